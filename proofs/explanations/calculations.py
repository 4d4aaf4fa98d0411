"""The algebra of an induction step, line by line. This module proposes the lines, and the kernel checks each one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from algebra.terms import folds
from algebra.terms.functions import Function, reachable
from algebra.terms.logic import conj, equal, negate, plus
from algebra.terms.simplify import difference, linear, simplify
from algebra.terms.sorts import BOOL
from algebra.terms.text import text
from algebra.terms.tree import FALSE, ONE, TRUE, ZERO, Term, apply, ground, replace, rewrite, subterms
from proofs.checking.report import is_internal
from proofs.explanations.document import Chain, Link
from proofs.explanations.expanding import multiplied_out, regrouped
from proofs.explanations.study import Study
from proofs.explanations.wording import MIRRORED
from proofs.methods.direct import BY_CASES

_WEAK = {"eq": "eq", "le": "le", "lt": "le", "ge": "ge", "gt": "ge"}
_LINEAR = ("add", "neg", "mul")
_LONGEST_LINE = 90  # nodes
_MOST_CASES = 5


@dataclass(frozen=True)
class Case:
    condition: Term
    chain: Chain | None  # None if the case cannot arise
    hypotheses: tuple[Term, ...] = ()  # those that were put in
    is_base: bool = False
    modulus: Term | None = None  # if the chain ends in a sum of multiples of this


def tidy(term: Term) -> Term:
    """Collect sums such as (n - 1) + 1, and leave all else as its author wrote it."""

    def step(node: Term) -> Term:
        if node.op == "ite" and not node.args[0].free and (test := simplify(node.args[0])).op == "const":
            return node.args[1 if test.data else 2]
        if node.op in ("mod", "floordiv") and all(arg.op == "const" for arg in node.args):
            return simplify(node)
        flat = node.op in _LINEAR and all(part.op in (*_LINEAR, "var", "const") for part in subterms(node))
        if flat and all(atom.op in ("var", "const") for atom in linear(simplify(node))):
            return min(simplify(node), node, key=lambda form: form.size if len(node.free) > 1 else 0)
        return node

    return rewrite(term, step)


class Calculator:
    """`granted` is the induction hypothesis as the kernel has it, and `hypotheses` are its parts as they are shown."""

    def __init__(self, study: Study, premise: Term, granted: Term, hypotheses: Sequence[Term]) -> None:
        self._study, self._premise, self._granted, self._hypotheses = study, premise, granted, hypotheses
        self._known: dict[Term, Term] = {}  # those that suit the goal: as they are used, and as they are shown

    def cases(self, goal: Term) -> list[Case]:
        """How the goal follows from the hypotheses. Empty if no way is found."""
        if goal.op not in _WEAK or goal.args[0].sort == BOOL:
            return []
        mirrored = _recursive(_opened(goal.args[1]))[0] > _recursive(_opened(goal.args[0]))[0]
        self._known = {
            tidy(_opened(_turned(term, mirrored))): term for term in self._hypotheses if term.op in (goal.op, "eq")
        }
        goal = _turned(goal, mirrored)
        left = tidy(_opened(goal.args[0]))
        smaller = [node for term in self._known for node in _recursive(term.args[0])[1]]
        rank, nodes = _recursive(left)
        unfolded = tidy(replace(left, {node: _unfolded(node, smaller) for node in nodes}))
        if ({*smaller} - {*nodes}).isdisjoint(subterms(unfolded)) or unfolded.size > 4 * _LONGEST_LINE:
            return []
        names = sorted({node.data.name for node in [*nodes, *ground(goal.args[0])] if _recurses(node)})
        reason = {
            3: "splitting off one term",
            2: f"the definition{'s' * (len(names) > 1)} of {' and '.join(names)}",
        }.get(rank, "splitting off factors")
        cases: list[Case] = []
        for condition, line in _by_cases(self._study, self._premise, TRUE, unfolded):
            if len(cases) == _MOST_CASES or not (case := self._case(condition, goal, line, reason, rank > 1)):
                return []
            cases.append(case)
        return cases

    def _case(self, condition: Term, goal: Term, line: Term, reason: str, anyhow: bool) -> Case | None:
        """With `anyhow`, the last line may be left to a solver."""
        study, here, (left, right) = self._study, conj(self._premise, condition), goal.args
        if condition is not TRUE and study.check(here, FALSE):
            return Case(condition, None)
        if line.size > _LONGEST_LINE or not study.check(here, equal(left, line)):
            return None

        def chain(*links: Link) -> Chain:
            return Chain(study.math(left), [Link("eq", study.math(line), reason), *links])

        op, present, inductive = goal.op, {*ground(line)}, conj(here, self._granted)
        if (
            right is ZERO
            and line.op == left.op == "mod"
            and op == "eq"
            and (case := self._multiples(condition, left, line, reason))
        ):
            return case
        used = {term: shown for term, shown in self._known.items() if term.args[0] in present}
        middle = replace(line, {term.args[0]: term.args[1] for term in used})
        for first, second in dict.fromkeys([(_WEAK[op], op), (op, _WEAK[op])]) if used else ():
            follows = study.check(inductive, apply(first, line, middle))
            if follows and (rest := _algebra(study, here, second, middle, right)) is not None:
                put = Link(first, study.math(middle), "the induction hypothesis")
                return Case(condition, chain(put, *rest), tuple(used.values()))
        if (rest := _algebra(study, here, op, line, right)) is not None:
            return Case(condition, chain(*rest), is_base=True)
        if anyhow and study.check(inductive, apply(op, line, right)):
            return Case(condition, chain(Link(op, study.math(right), "the induction hypothesis, and a solver")))
        return None

    def _multiples(self, condition: Term, left: Term, line: Term, reason: str) -> Case | None:
        """The dividend, as a multiple of the hypothesis's dividend plus a multiple of the modulus."""
        study, premise, (dividend, modulus) = self._study, conj(self._premise, condition), line.args
        for known, shown in self._known.items():
            remainder = known.args[0]
            if remainder.op != "mod" or remainder.args[1] is not modulus or known.args[1] is not ZERO:
                continue
            if (split := regrouped(dividend, remainder.args[0], modulus)) is None:
                continue
            lines = [left.args[0], dividend, split]
            if study.check(premise, conj(*map(equal, lines, lines[1:]))) and study.check(
                conj(premise, self._granted), known
            ):
                links = [Link("eq", study.math(dividend), reason), Link("eq", study.math(split), "regrouping")]
                return Case(condition, Chain(study.math(lines[0]), links), (shown,), modulus=modulus)
        return None


def definitions_at(study: Study, premise: Term, goal: Term) -> list[Term]:
    """What their definitions say of the calls in the goal, where that needs no split into cases."""
    equations = []
    calls = [node for node in ground(tidy(_opened(goal))) if node.free and node.op == "call" and node.data.group]
    for node in [call for call in calls if not is_internal(call.data)][:3]:
        ways = list(islice(_by_cases(study, premise, TRUE, tidy(_unfolded(node, []))), 2))
        if len(ways) == 1 and ways[0][1].size < _LONGEST_LINE and study.check(premise, equal(node, ways[0][1])):
            equations.append(equal(node, ways[0][1]))
    return equations


def _turned(relation: Term, mirrored: bool) -> Term:
    return apply(MIRRORED[relation.op], *reversed(relation.args)) if mirrored else relation


def _recurses(node: Term) -> bool:
    return node.op == "call" and any(function.group for function in reachable(node.data.body))


def _opened(term: Term) -> Term:
    """Without the abbreviations that hide a recursive function."""

    def step(node: Term) -> Term:
        hides = _recurses(node) and node.data.transparent
        return node.data.at(_opened(node.data.body), node.args) if hides else node

    return rewrite(term, step)


def _recursive(term: Term) -> tuple[int, list[Term]]:
    """The terms to unfold, with a rank: sums before defined functions, and those before powers."""

    def rank(node: Term) -> int:
        if node.op == "call":
            return 2 * bool(node.data.group)
        if node.op in ("sum", "prod"):
            return 3 * (node.args[1].sort.name == "list")
        return int(node.op in ("pow", "ipow", "factorial") and bool(node.args[-1].free))

    ranks = {node: rank(node) for node in ground(term) if node.free}
    best = max(ranks.values(), default=0)
    return best, [node for node in ranks if ranks[node] == best > 0]


def _unfolded(node: Term, smaller: Sequence[Term]) -> Term:
    """A power is split so that one of the smaller ones is a factor."""
    if node.op == "call":
        function: Function = node.data
        return function.at(function.body, node.args)
    if node.op in ("sum", "prod"):
        return folds.unroll(node).args[1]
    if node.op == "factorial":
        return apply("mul", node.args[0], apply(node.op, plus(node.args[0], -1)))
    base, exponent = node.args
    for other in [other for other in smaller if other.op == node.op and other.args[0] is base]:
        if (gap := difference(exponent, other.args[1])).op == "const" and gap.data in range(1, 10):
            return apply("mul", simplify(apply(node.op, base, gap)) if gap is not ONE else base, other)
    return node


def _by_cases(study: Study, premise: Term, condition: Term, term: Term) -> Iterator[tuple[Term, Term]]:
    """The term with each choice in it made: by the premise where that settles it, and else both ways."""
    choice = next((node for node in ground(term) if node.op == "ite"), None)
    if choice is None:
        yield condition, term
        return
    test, then, otherwise = choice.args
    branches = [(test, then), (negate(test), otherwise)]
    settled = next(([(TRUE, v)] for t, v in reversed(branches) if study.check(conj(premise, condition), t)), None)
    for added, value in settled or branches:
        yield from _by_cases(study, premise, conj(condition, added), replace(term, {choice: value}))


def _algebra(study: Study, premise: Term, op: str, left: Term, right: Term) -> list[Link] | None:
    if tidy(left) is tidy(right) and op == _WEAK[op]:
        return []
    if not study.check(premise, apply(op, left, right)):
        return None
    present = {node.op for node in subterms(left, right)}
    reason = "algebra" if op == "eq" and present.isdisjoint(BY_CASES) else "arithmetic, checked by a solver"
    last = Link(op, study.math(right), reason + ", with the definitions" * any(map(_recurses, subterms(left, right))))
    middle = multiplied_out(left)
    if middle and text(middle) not in map(text, (left, right)) and study.check(premise, equal(left, middle)):
        if op == "eq" and middle is multiplied_out(right):
            last = Link(op, study.math(right), "this multiplies out to the same")
        return [Link("eq", study.math(middle), "multiplying out"), last]
    return [last]
