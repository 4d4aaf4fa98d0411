"""What a claim about numbers asks for, and the lines that show a part of it outright."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from algebra.language.paper_text import paper_text
from algebra.terms.domains import Domains, inside
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, equal, premise_and_conclusion
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import Term, apply, const, rewrite, substitute
from proofs.composing.calculations import WEAK, comparison, division, multiple, remainder_in
from proofs.composing.polynomials import ratio
from proofs.composing.script import Chain, Draft, Line, Link, Part, Say
from proofs.composing.signs import Signs
from proofs.composing.spelling import at, indexed, letters
from proofs.methods.context import Context
from proofs.methods.induction import least_value
from proofs.statement import Statement

_MOST_CASES = 8


class Goal(NamedTuple):
    context: Context
    forall: Domains
    premise: Term
    holds: Term
    exists: Domains

    @staticmethod
    def of(statement: Statement, context: Context) -> "Goal":
        holds = inline(statement.holds)
        premise, holds = (conj(), holds) if statement.exists else premise_and_conclusion(holds)
        given = conj(inside(statement.forall), inline(statement.assume), premise)
        return Goal(context, statement.forall, given, holds, statement.exists)

    def letters(self, preferred: str, *others: Term) -> Iterator[Term]:
        return letters(preferred, self.holds, self.premise, *self.forall, *self.exists, *others)

    def counters(self) -> Iterator[tuple[Term, int, Term]]:
        """Each variable that is only bounded below, with its first value and what else is assumed."""
        for n in self.forall:
            first = least_value(n, self.premise) if n.sort == INT and n in self.holds.free else None
            own = [part for part in conjuncts(self.premise) if n in part.free]
            if first is not None and all(part.free == {n} and least_value(n, part) is not None for part in own):
                yield n, first, conj(*[part for part in conjuncts(self.premise) if part not in own])

    def is_true(self, condition: Term, point: Point) -> bool:
        return self.context.value(condition, point, 20_000) is True


def outright(condition: Term, signs: Signs) -> list[Line] | None:
    """By algebra and signs."""
    lines: list[Line] = []
    for part in conjuncts(condition):
        if divided := remainder_in(part):
            working, start = multiple(*divided, signs), divided[0]
        elif part.op in WEAK and part.args[0].sort.is_number:
            working, start = comparison(part.args[0], part.op, part.args[1], signs), part.args[0]
        else:
            return None
        if working is None:
            return None
        lines += [*working.lines(start, signs), *[Say(("So ", part))] * bool(divided)]
    return lines


def particular(goal: Goal, values: dict[Term, Term], signs: Signs) -> list[Line]:
    """The claim with numbers put in, and each side worked out. The marker evaluates whatever has no line here."""
    lines: list[Line] = []
    for part in conjuncts(substitute(goal.holds, values)):
        if divided := remainder_in(part):
            dividend, divisor, remainder = divided
            value = _value(goal, dividend)
            if value.op == divisor.op == "const" and divisor.data:
                lines.append(_brief([dividend, value, division(divisor, const(value.data // divisor.data), remainder)]))
            elif working := multiple(value, divisor, remainder, signs):
                lines.append(_brief([dividend, value, *[link.side for link in working.links]]))
        elif part.op in WEAK and part.args[0].sort.is_number:
            left, right = (_value(goal, side) for side in part.args)
            first, last = _brief([part.args[0], left]), _brief([right, part.args[1]])
            if left is right:
                lines.append(_brief([part.args[0], left, part.args[1]]))
            elif left.op == right.op == "const":
                lines.append(
                    Chain(
                        first.start, [*first.links, Link("lt" if left.data < right.data else "gt", right), *last.links]
                    )
                )
            elif working := comparison(left, part.op, right, signs):
                working.links = [*first.links, *working.links, *last.links]
                lines += working.lines(first.start, signs)
    return [line for line in lines if not isinstance(line, Chain) or line.links]


def _value(goal: Goal, term: Term) -> Term:
    def worked_out(node: Term) -> Term:
        if node.free or not node.sort.is_number:
            return node
        value = goal.context.value(node, {}, 20_000)
        return const(value) if isinstance(value, int | Fraction) else node

    return ratio(rewrite(simplify(rewrite(term, worked_out)), worked_out)).cancelled().term()


def _brief(sides: Sequence[Term]) -> Chain:
    start, *rest = {paper_text(side): side for side in map(indexed, sides)}.values()
    return Chain(start, [Link("eq", side) for side in rest])


def directly(goal: Goal) -> Iterator[Draft]:
    if lines := outright(at(goal.holds, {}), Signs(goal.premise)):
        yield Draft(("No induction is needed: a calculation covers every case at once.",), lines)


def by_remainders(goal: Goal) -> Iterator[Draft]:
    """For a claim about the remainder of a polynomial in one variable."""
    holds = goal.holds.args[0] if goal.holds.op == "not" else goal.holds
    if holds.op not in ("eq", "ne", "member") or holds.args[0].op != "mod" or len(holds.free) != 1:
        return
    (n,), remainder = holds.free, holds.args[0]
    dividend, divisor = remainder.args
    if divisor.op != "const" or divisor.data not in range(2, _MOST_CASES + 1) or ratio(dividend).atoms() != [n]:
        return
    q, signs, cases = next(goal.letters("qp")), Signs(goal.premise), list[Line]()
    for r in range(divisor.data):
        case = equal(apply("mod", n, divisor), const(r))
        if not any(goal.is_true(goal.premise, {n: r + divisor.data * times}) for times in (0, 1, 1000, -1000)):
            continue
        spelled, left = division(divisor, q, const(r)), const(goal.context.value(remainder, {n: r}))
        there = substitute(dividend, {n: spelled})
        if (working := multiple(there, divisor, left, signs)) is None:
            return
        chain = Chain(dividend, [Link("eq", there, ("as ", equal(n, spelled))), *working.links])
        cases.append(
            Part(
                ("Case ", case, ":"), [Say(("Write ", equal(n, spelled))), chain, Say(("So ", equal(remainder, left)))]
            )
        )
    yield Draft(("Take cases, by the remainder when ", n, " is divided by ", divisor, "."), cases)
