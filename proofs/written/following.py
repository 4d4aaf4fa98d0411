"""Following a run of sentences: each in turn, and then by cases or move by move."""

import re
from collections.abc import Sequence
from dataclasses import replace

from algebra.source import did_you_mean, quoted
from algebra.terms.logic import conj, conjuncts, disj, implies, negate
from algebra.terms.text import point_text
from algebra.terms.tree import TRUE, Term
from proofs.kernel import Theorem
from proofs.written import chains, endings, naming
from proofs.written.blocks import Block, cited, every
from proofs.written.failures import GLANCE, SEARCH
from proofs.written.findings import Findings
from proofs.written.sentences import Part, Sentence, Unreadable, range_in, split

_CASES = ("case", "otherwise")


def prove(block: Block, sentences: Sequence[Sentence]) -> Theorem | None:
    """That what the block assumes implies its goal. None if the findings say why not."""
    wanted, outer = implies(block.assumed, block.goal), replace(block, chosen={**block.chosen})
    _follow_to_the_end(block, sentences)
    return block.concluded(wanted, outer)


def _follow_to_the_end(block: Block, sentences: Sequence[Sentence]) -> None:
    kinds = _divider(block, sentences)
    leading, parts = split(sentences, *kinds)
    for sentence in leading:
        follow(block, sentence)
    if kinds == _CASES:
        _by_cases(block, parts)
    elif parts:
        _by_moves(block, parts)
    else:
        endings.finish(block)


def _divider(block: Block, sentences: Sequence[Sentence]) -> tuple[str, ...]:
    """Indentation does not matter, so whichever comes first of a case and a move is the outer one."""
    for sentence in sentences:
        if sentence.kind in _CASES:
            return _CASES
        if sentence.kind == "move" and block.branches:
            return ("move",)
    return ()


def follow(block: Block, sentence: Sentence) -> None:
    match sentence.kind:
        case "end of proof":
            block.findings.right(sentence.line)
        case "chain" | "so":
            chains.chain(block, sentence)
        case "suffices" | "show":
            chains.suffices(block, sentence)
        case "take" | "move":
            naming.take(block, sentence)
        case "write":
            naming.write(block, sentence)
        case "let" | "assume":
            _let(block, sentence)
        case _:
            raise Unreadable(sentence.line, f"this line does not belong in {block.what}")


def _let(block: Block, sentence: Sentence) -> None:
    text, line = range_in(sentence.text), sentence.line
    if block.reader.new_names(re.split(r"(?i) for ", text)[0]):
        naming.write(block, sentence)
        return
    condition = block.reader.read(text, line) if text else TRUE
    block.findings.right(line)
    if not _is_covered(block, condition):
        block.given = conj(block.given, condition)
    block.reader = block.reader.assuming(condition)


def _is_covered(block: Block, condition: Term) -> bool:
    point = block.failure(condition, GLANCE)
    if point is None and replace(block, spellings=()).step(condition, unfolds=False):
        return True
    if point := point or block.failure(condition, SEARCH):
        shown = block.shown(point, condition)
        block.findings.missing(f"{block.what} does not cover {point_text(shown)}", shown)
    else:
        block.findings.undecided(None, f"in {block.what}, it was not shown that {cited(condition)}")
    return False


def _case(block: Block, head: Sentence, others: Sequence[Term]) -> tuple[Term, Block]:
    """Its condition, and a block that assumes it. In `Case n = 2m + 1`, the name m is the case's own."""
    block.findings.right(head.line)
    what = f"the case at line {head.line}"
    if head.kind == "otherwise":
        condition = negate(disj(*others))
        return condition, block.within(condition, what=what)
    text = re.sub(r"^[0-9]+ ?(?=\(.*\)$)", "", head.text)  # `Case 1 (n > 0)`
    text = re.sub(r"(?i)(?<! is)(?<! not)(?<! are)(?<! both) (even|odd)\b", r" is \1", text)  # `Case n even`
    inner = block.within(TRUE, what=what)
    names, said = naming.read_with_names(inner, text, head.line)
    division = naming.division_in(conjuncts(said)[0], names) if names else None
    if names and division is None:
        raise Unreadable(head.line, f"{quoted(names[0].data)} is not declared")
    condition = division.needs if division else said
    inner = inner.within(condition)
    if names:
        naming.introduce(inner, names, said, head.line)
    return condition, inner


def _by_cases(block: Block, parts: Sequence[Part]) -> None:
    """Where an earlier case stops short of the goal, a `So` after the last one may draw on them all."""
    conditions: list[Term] = []
    unfinished: list[tuple[Term, Block]] = []
    goal = block.goal
    for part in parts:
        condition, inner = _case(block, part.head, conditions)
        conditions.append(condition)
        body = part.body
        if _divider(inner, body):
            _follow_to_the_end(inner, body)
        else:
            for place, sentence in enumerate(body):
                may_leave = unfinished and part is parts[-1] and place and sentence.kind == "so"
                if may_leave and _leaves_the_cases(block, [*unfinished, (condition, inner)], conditions, sentence):
                    _follow_to_the_end(block, body[place:])
                    return
                follow(inner, sentence)
            if not endings.reaches_goal(inner):
                unfinished.append((condition, inner))
                continue
        _export(block, inner, implies(condition, goal))
    for _, inner in unfinished:
        endings.finish(inner)
    moves = disj(*[branch.when for branch in block.branches]) if block.branches else TRUE
    _is_covered(replace(block, given=conj(block.given, moves)), disj(*conditions))


def _export(block: Block, inner: Block, fact: Term) -> None:
    block.lemmas += filter(None, [inner.concluded(implies(block.assumed, fact), block)])
    block.earlier += (fact,)


def _leaves_the_cases(
    block: Block, cases: Sequence[tuple[Term, Block]], conditions: Sequence[Term], sentence: Sentence
) -> bool:
    """Whether the sentence follows from all the cases together. If so, the block learns what each has shown."""
    facts = []
    for condition, inner in cases:
        own = inner.chosen.keys() - block.chosen.keys()
        shown = [fact for fact in inner.earlier if fact not in block.earlier and fact.free.isdisjoint(own)]
        facts.append(implies(condition, conj(*shown)))
    earlier = (*block.earlier, *facts, disj(*conditions))
    trial = replace(block, findings=Findings(), earlier=earlier, lemmas=[], said=[], above=None)
    try:
        chains.chain(trial, sentence)
    except Unreadable:
        return False
    if not trial.findings.is_clean:
        return False
    for (_, inner), fact in zip(cases, facts, strict=True):
        _export(block, inner, fact)
    _is_covered(block, disj(*conditions))
    block.earlier += (disj(*conditions),)
    return True


def _by_moves(block: Block, parts: Sequence[Part]) -> None:
    left = list(block.branches)
    for head, body in parts:
        named = naming.moves_named(block.branches, head.text) if head.text else left
        if not named:  # it may be a list
            names = re.split(r", ?| and ", head.text)
            named = [branch for name in names for branch in naming.moves_named(block.branches, name)]
        if not named:
            advice = did_you_mean(head.text, [branch.name for branch in block.branches])
            raise Unreadable(head.line, f"there is no move {quoted(head.text)}.{advice}")
        block.findings.right(head.line)
        inner = block.within(TRUE, what=f"the move at line {head.line}", goal=every(named), branches=tuple(named))
        block.lemmas += filter(None, [prove(about_moves(inner), body)])
        left = [branch for branch in left if branch not in named]
    for name in dict.fromkeys(branch.name for branch in left):
        own = tuple(branch for branch in left if branch.name == name)
        inner = block.within(TRUE, goal=every(own), branches=own, has_said=False)
        if endings.reaches_goal(inner):  # it cannot be made here, or it changes nothing that matters
            block.lemmas += inner.lemmas
        else:
            block.findings.missing(f"{block.what} says nothing of the move {quoted(name)}")


def about_moves(block: Block) -> Block:
    """The names of the moves' choices come into scope."""
    block.reader = block.reader.binding([k for branch in block.branches for k in branch.choices])
    if len({branch.when for branch in block.branches}) == 1:
        block.reader = block.reader.assuming(block.branches[0].when)
    return block
