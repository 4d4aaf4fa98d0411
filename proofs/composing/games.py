"""The argument by cold and hot positions, or by labels. Its sections are the conditions of the textbook's argument."""

from collections.abc import Iterator
from functools import partial

from algebra.rules import obligations
from algebra.rules.arguments import Argument, Condition, EveryMove, Everywhere, SomeMove, Stressed
from algebra.terms.domains import inside
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import TRUE, ZERO, Term, apply, variables
from proofs.composing import every_move
from proofs.composing.labelling import Labelling, collected, highest_power
from proofs.composing.samples import Samples, among
from proofs.composing.script import Draft, Line, Note, Part, Say, Words, joined
from proofs.composing.some_move import SomeMoves
from proofs.composing.spelling import variable_first
from proofs.methods.context import Context
from proofs.statement import Statement
from proofs.subjects.game.setting import ExaminedGame
from proofs.written.sections import Demand


def by_labels(statement: Statement, setting: ExaminedGame, context: Context) -> Iterator[Draft]:
    """For a claim that gives a formula for every position."""
    game, rules, holds = setting.game, setting.game.rules, inline(statement.holds)
    quantity = next(iter(game.mentioned(holds)), None)
    if quantity is None or not game.valuation.must_end or rules.is_partizan or statement.exists:
        return
    if holds.op != "eq" or holds.args[0] is not game.here(quantity) or game.mentioned(formula := holds.args[1]):
        return
    if any(x.sort != INT for x in rules.coordinates[: setting.size]) or not formula.free <= {*rules.coordinates}:
        return
    if (
        formula.sort not in (BOOL, INT)
        or any(len(move.outcomes) > 1 for move in rules.moves)
        or (rules.splits and quantity is not game.valuation.adds_by_xor)
    ):
        return
    parameters = {*rules.coordinates[setting.size :]}
    given = conjuncts(conj(inside(statement.forall), inline(statement.assume)))
    region = conj(inline(rules.legal), *[part for part in given if part.free <= parameters])
    labelling = Labelling.of(rules, setting.size, formula, Samples.of(context, rules.domains, region))
    if not labelling.remainder and len(labelling.position) > 1:
        return
    argument, sections = quantity.argument(rules, game.functions, labelling.shown), list[Line]()
    if argument is None:
        return
    for condition in argument.conditions:
        if (part := section(labelling, condition)) is None:
            return
        sections.append(part)
    if ending := play_ends(labelling, partial(obligations.lower, rules)):
        yield Draft((argument.idea,), [*_opening(labelling, argument), *sections, ending, Note((argument.ending,))])


def written_tuple(terms: tuple[Term, ...]) -> Words:
    return terms if len(terms) == 1 else ("(", *joined([(term,) for term in terms], ", "), ")")


def _opening(labelling: Labelling, argument: Argument) -> list[Line]:
    position, lines = written_tuple(labelling.position), list[Line]()
    if labelling.is_kind:
        aim = " and ".join(f"{label.word} is {label.means}" for label in argument.labels)
        lines.append(Say(("Call ", *position, " ", Stressed("cold"), " if ", labelling.formula)))
        if number := labelling.power_of_two():
            lines.append(Note(("That is, ", number, " is a power of 2.")))
            lines.append(Note(("The greatest power of 2 up to ", number, " is ", highest_power(number), ".")))
        return [*lines, Note(("Call the others ", Stressed("hot"), f". We show that {aim}."))]
    lines.append(Say(("Label ", *position, " with ", labelling.formula)))
    if labelling.shown is not labelling.formula:
        lines.append(Note(("We write this as ", labelling.shown, ".")))
    if labelling.rules.splits:
        lines.append(Note(("The label of several parts is the XOR of their labels.",)))
    return lines


def section(labelling: Labelling, condition: Condition) -> Part | None:
    premise, title = inline(condition.premise), condition.name.capitalize()
    heading: Words = (Stressed(f"{title}:"),)
    says = condition.says
    if isinstance(condition, EveryMove):
        lines = _every_move(labelling, condition, labelling.samples.where(premise))
    elif not isinstance(condition, SomeMove):
        lines = _everywhere(labelling, condition, premise)
    elif own := [v for v in variables(premise) if v not in labelling.rules.domains]:
        (value,) = own
        heading = (Stressed(title), " ", value, ":")
        samples = labelling.samples.with_each(own, [(ZERO, labelling.formula)], premise)
        since: Words = ("as ", apply("lt", value, labelling.shown))
        lines = SomeMoves(labelling, condition.targets, value).lines(samples, since)
    else:
        known = "hot" if {*condition.targets} != {TRUE} else "cold"
        since = (f"as the position is {known}",) if labelling.is_kind else ("as the position has a move",)
        lines = SomeMoves(labelling, condition.targets, TRUE).lines(labelling.samples.where(premise), since)
    plain = tuple(str(word) if isinstance(word, str) else word for word in says)
    return Part(heading, [Note(plain), *lines]) if lines else None


def _everywhere(labelling: Labelling, condition: Condition, premise: Term) -> list[Line]:
    assert isinstance(condition, Everywhere)
    ends = labelling.samples.where(premise).values(heap := labelling.position[0])
    if premise is not TRUE and len(ends) == 1:
        return [Say(("We have ", among(heap, ends)), ("there is no move",)), Say(("So ", condition.conclusion))]
    return [Say(("We have ", variable_first(condition.conclusion)))]


def _every_move(labelling: Labelling, condition: EveryMove, samples: Samples) -> list[Line] | None:
    parts: list[Line] = []
    for move, conclusion in zip(labelling.rules.moves, condition.conclusions, strict=True):
        if not (ways := samples.with_move(move)):
            continue
        if (lines := every_move.lines_for(labelling, move, conclusion, ways)) is None:
            return None
        parts += [Part((f"Move {move.name}:",), lines)] if labelling.rules.moves[1:] else lines
    return parts


def play_ends(labelling: Labelling, demand: Demand) -> Say | None:
    """The simplest number that falls: a heap, their sum, or the distance to a limit."""
    rules, position = labelling.rules, labelling.position
    size = collected(apply("add", *position, ZERO))
    limits = [end for part in conjuncts(inline(rules.legal)) if part.op in ("le", "lt") for end in part.args[1:]]
    measures = [(x,) for x in (*position, size)] + [
        (collected(apply("add", end, apply("neg", size))),) for end in limits
    ]
    for measure in [*measures, rules.measure or ()]:
        falls = (labelling.samples.with_move(move).all(inline(demand(move, measure))) for move in rules.moves)
        if measure and all(falls):
            reason = "in each part that a move leaves" if rules.splits else "with every move"
            reason = reason if rules.measure else "from each cold position to the next"
            return Say(
                (Stressed("Play ends:"), " ", *written_tuple(measure), " decreases"),
                (f"{reason}, and it is never negative",),
            )
    return None
