"""Marking the links of a chain, and `Suffices`."""

from dataclasses import replace

from algebra.source import plain, quoted
from algebra.terms.definedness import defined
from algebra.terms.evaluate import Point
from algebra.terms.logic import conj, conjuncts, disj, implies
from algebra.terms.tree import FALSE, TRUE, ZERO, Term, apply
from proofs.written import shapes
from proofs.written.blocks import Block, cited
from proofs.written.failures import GLANCE, SEARCH, at_point, how_it_fails
from proofs.written.hypotheses import Hypothesis
from proofs.written.links import Step
from proofs.written.reader import ABOVE
from proofs.written.sentences import Sentence, Unreadable

_CONTINUES = ("=", "<", ">", "!=", "≡", "≢")
_ONE_STEP = "Write it as a chain, with one unfolding, one use of the hypothesis or one piece of algebra in each link."


def chain(block: Block, sentence: Sentence) -> None:
    require_hypothesis(block, sentence)
    block.findings.right(sentence.line)
    for link in _links_in(block, sentence):
        block.said.append(link)
        block.has_said |= bool(link.free) or not block.goal.free
        step = mark_link(block, link, sentence.line)
        block.has_tidied = step is not None and not step.uses_hypothesis


def require_hypothesis(block: Block, sentence: Sentence) -> None:
    if sentence.cites_hypothesis and block.hypothesis.term is TRUE:
        block.findings.wrong(sentence.line, "unjustified", "it cites the hypothesis, and there is none here")


def _links_in(block: Block, sentence: Sentence) -> list[Term]:
    reader, text = block.reader, sentence.text
    if plain(text).startswith(_CONTINUES):
        if block.above is None:
            raise Unreadable(sentence.line, f"{quoted(text)} begins with a relation, and continues no chain")
        reader, text = reader.naming({ABOVE: block.above}), f"{ABOVE} {text}"
    links = conjuncts(reader.read(text, sentence.line))
    block.above = links[-1].args[1] if links and shapes.is_comparison(links[-1]) else None
    return links


def mark_link(block: Block, link: Term, line: int, unfolds: bool = True) -> Step | None:
    """Marking then goes on as if it held."""
    about = moves_meant(block, link)
    inner, step = replace(block, given=conj(block.given, about)), None
    point = inner.failure(link, GLANCE)
    if point is None:
        step = inner.step(link, unfolds) or _step_that_divides(inner, link, unfolds)
        if step is None or not _has_value(inner, link):
            point = _searched(inner, link, line, is_true=step is not None)
    if point is None:
        block.findings.right(line, step.reason if step else "")
        block.earlier += (implies(about, link),)
        block.reader = block.reader.assuming(link) if about is TRUE else block.reader
        return step
    as_if = [*block.earlier, *block.granted]
    if block.granted and inner.by_logic(link, as_if) and not inner.by_logic(FALSE, as_if):
        block.findings.right(line, "it follows from a line that is false")
    else:
        shown, how = block.shown(point, link), how_it_fails(block.context, link, point)
        block.findings.wrong(line, "false", f"{cited(link)} fails: {at_point(shown)}{how}", shown)
    block.granted += (implies(about, link),)
    return None


def _step_that_divides(block: Block, link: Term, unfolds: bool) -> Step | None:
    """That a divisor such as `x(k)` is not 0 is shown for the writer."""
    quotients = [node for node in shapes.outside_unknowns(link) if node.op == "div"]
    nonzero = conj(*[apply("ne", node.args[1], ZERO) for node in quotients if shapes.unknowns(node.args[1])])
    if nonzero is TRUE:
        return None
    known = conj(block.given, *block.hypothesis.stated, *block.earlier)
    theorem = block.links.as_side_condition(implies(known, nonzero))
    if theorem is None:
        return None
    block.lemmas.append(theorem)
    return replace(block, given=conj(block.given, nonzero)).step(link, unfolds)


def moves_meant(block: Block, link: Term) -> Term:
    """A link about several moves at once is about those that have its choices."""
    choices = {k for branch in block.branches for k in branch.choices} & link.free
    whens = [branch.when for branch in block.branches if choices <= {*branch.choices}]
    return disj(*whens) if block.branches else TRUE


def _has_value(block: Block, link: Term) -> bool:
    needed = defined(link)
    if needed is TRUE or not link.free:
        return True
    hypothesis = conj(*block.hypothesis.stated)
    with_earlier = conj(block.given, *block.earlier)
    premises = dict.fromkeys([block.given, with_earlier, conj(with_earlier, hypothesis, defined(hypothesis))])
    return any(block.links.as_side_condition(implies(premise, needed)) for premise in premises)


def _searched(block: Block, link: Term, line: int, is_true: bool) -> Point | None:
    """For a link that is not known to hold. If there is no counterexample, the findings say what there is instead."""
    point = block.failure(link, SEARCH)
    if point is None and not is_true and shapes.weight(link) < max(1, shapes.weight(block.hypothesis.term)):
        # The hypothesis is about something else, and so is no excuse where it does not hold.
        earlier = tuple(fact for fact in block.earlier if not fact.free.isdisjoint(block.witnesses))
        point = replace(block, hypothesis=Hypothesis(), earlier=earlier).failure(link, GLANCE)
    if point is None and is_true:
        block.findings.undecided(line, f"{cited(link)} is not shown to have a value everywhere")
    elif point is None:
        refuse(block, link, line)
    return point


def refuse(block: Block, link: Term, line: int) -> None:
    """For a link that is not one step, and of which no counterexample was found."""
    if not block.links.is_surely_no_step(link, block.known(link)):
        block.findings.undecided(line, f"{cited(link)} was neither proved in one step nor found false")
    elif any(shapes.is_part_of(link, goal) for goal in block.spellings):
        message = f"{cited(link)} is what has to be shown, with no working. {_ONE_STEP}"
        block.findings.wrong(line, "unjustified", message)
    else:
        block.findings.wrong(line, "unjustified", f"{cited(link)} does not follow in one step. {_ONE_STEP}")


def suffices(block: Block, sentence: Sentence) -> None:
    line, enough = sentence.line, block.reader.read(sentence.text, sentence.line)
    if any(shapes.says_the_same(enough, goal) for goal in (block.goal, *block.spellings)):
        block.findings.right(line, "this is what has to be shown")
        return
    inner = replace(block, earlier=(*block.earlier, *conjuncts(enough)))
    for part in conjuncts(block.goal):
        if step := inner.step(part) or block.links.backwards(part, enough, inner.known(part)):
            block.lemmas.append(step.theorem)
            block.findings.right(line, step.reason)
        elif (point := replace(inner, given=conj(block.given, enough)).failure(part, SEARCH)) is not None:
            shown = block.shown(point, part)
            message = f"it does not suffice: {at_point(shown)}it holds, and {cited(part)} does not"
            block.findings.wrong(line, "false", message, shown)
        else:
            refuse(replace(inner, spellings=()), part, line)
    may_be_bluffed = block.spellings and (shapes.unknowns(enough) or block.hypothesis.term is TRUE)
    block.goal, block.spellings, block.options = enough, (enough,) if may_be_bluffed else (), ()
    block.has_said = block.is_one_step_away = True
