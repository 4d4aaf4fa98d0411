"""A goal about lists as one about integers, for the engines that read nothing else.

Each fold is written out over segments and items, and a variable stands for each of those. What the premise says of
them is guessed from a small stock of bounds, of which Z3 keeps those that follow.
"""

import itertools
from collections.abc import Iterable, Sequence

from algebra.engines.smt import Z3
from algebra.terms.evaluate import Point
from algebra.terms.logic import at, conj, conjuncts, equal, implies, negate, within
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL
from algebra.terms.tree import FOLDS, ONE, TRUE, ZERO, Term, apply, fold, rebuild, substitute, var, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context, Level
from proofs.methods.lists.cuts import read_of
from proofs.methods.lists.facts import ListFacts
from proofs.methods.lists.samples import typical

_SAMPLES, _EXAMPLES = 600, 20  # tried, and kept: each guess that they rule out saves a question to Z3
_STEPS = 2_000  # of the evaluator, for each


class Numbers:
    """For the conditions that are to be shown from the premise, all of them or any."""

    def __init__(
        self, context: Context, level: Level, premise: Term, wanted: Sequence[Term], given: Sequence[Theorem] = ()
    ) -> None:
        self._context, self._premise = context, premise
        self.known = ListFacts(context, level, implies(premise, apply("or", *wanted, negate(premise))), given)
        for _ in range(level.depth):
            self.known.deepen()
        self.values: dict[Term, Term] = {}  # what each new variable stands for
        self._variables: dict[Term, Term] = {}
        met = (point for point in typical(premise, _SAMPLES) if context.value(premise, point, _STEPS))
        self._examples = list(itertools.islice(met, _EXAMPLES))

    def _is_false(self, term: Term, point: Point) -> bool:
        return term.free <= point.keys() and self._context.value(term, point, _STEPS) is False

    def of(self, term: Term) -> Term:
        """The term in the new variables. It may differ from the term wherever the cuts are out of order."""
        return simplify(self._abstract(simplify(term)))

    def _abstract(self, term: Term) -> Term:
        if not any(variable.sort.inner for variable in term.free):
            return term
        if (expansion := self.known.expansions.get(term)) is not None:
            return self._abstract(expansion)
        if term.op not in FOLDS and not any(arg.sort.inner for arg in term.args):
            return rebuild(term, map(self._abstract, term.args))
        key = term
        if term.op in FOLDS:  # the name of its variable makes no difference
            each = var("each'", term.args[0].sort)
            key = simplify(fold(term.op, each, term.args[1], *at(term, each)))
        if key not in self._variables:
            variable = self._variables[key] = var(f"part{len(self.values)}'", term.sort)
            self.values[variable] = term
        return self._variables[key]

    def back(self, term: Term) -> Term:
        return substitute(term, self.values)

    def assumptions(self, about: Iterable[Term]) -> tuple[Term, Theorem] | None:
        """What the premise says of these variables, and the proof that it does."""
        parts = conjuncts(self.of(self._premise))
        linked = set(about)
        for _ in parts:
            linked.update(*[part.free for part in parts if not linked.isdisjoint(part.free)])
        stated = [part for part in parts if part.free <= linked]
        atoms = [variable for variable in variables(*linked) if variable in self.values]
        conditions = [variable for variable in atoms if variable.sort == BOOL]
        bounds = [apply(op, n, end) for n in atoms if n.sort != BOOL for op in ("ge", "le") for end in (ZERO, ONE)]
        plain = self.following([*stated, *conditions, *map(negate, conditions), *bounds])
        either = [implies(c, bound) for c in conditions if c not in plain for bound in bounds if bound not in plain]
        reads = {n: read_of(self.values[n]) for n in atoms if self.values[n].op in ("index", "head")}
        for n, (items, place) in reads.items():
            inside = self.of(within(place, apply("range", ZERO, apply("len", items))))
            either += [implies(inside, bound) for bound in bounds if bound.args[0] is n and bound not in plain]
        for m, n in itertools.combinations(reads, 2):
            either.append(implies(self.of(equal(reads[m][1], reads[n][1])), equal(m, n)))
        found = conj(*plain, *self.following(either))
        theorem = self.known.close(implies(self._premise, self.back(found)))
        return None if theorem is None else (found, theorem)

    def following(self, guesses: Sequence[Term]) -> list[Term]:
        """Those that follow from the premise. Each model of Z3's rules out the guesses that are false in it."""
        left = {guess: simplify(self.back(guess)) for guess in guesses}
        for point in self._examples:
            left = {guess: term for guess, term in left.items() if not self._is_false(term, point)}
        while left:
            watch = tuple(dict.fromkeys(term for term in left.values() if term.op != "const"))
            engine = Z3(self.known.engine.encoding, self.known.engine.effort, watch)
            goal = implies(self._premise, conj(*left.values()))
            answer = kernel.close(goal, self.known.facts, engine, self._context.deadline)
            if isinstance(answer, Theorem):
                break
            kept = {guess: term for guess, term in left.items() if term is TRUE or answer.values.get(term)}
            left = kept if len(kept) < len(left) else {}
        return list(left)
