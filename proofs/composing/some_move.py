"""A move that does what an argument needs: one formula if there is one, and else a formula for each case."""

from collections.abc import Sequence
from typing import NamedTuple

from algebra.rules.graph import Move
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, equal, negate, plus
from algebra.terms.tree import TRUE, ZERO, Term, apply, const, replace, substitute
from proofs.composing.labelling import MOST_REMAINDERS, Labelling, collected, highest_power
from proofs.composing.polynomials import minus, ratio, written
from proofs.composing.samples import Samples, among
from proofs.composing.script import Line, Part, Say, Words, all_of, joined
from proofs.composing.solving import solved
from proofs.composing.spelling import added, letters, tidy, times

_MOST_CASES = 24
_IN_A_CASE = ("in this case",)


class Guess(NamedTuple):
    move: Move
    choices: dict[Term, Term]

    @property
    def allowed(self) -> Term:
        return substitute(inline(self.move.when), self.choices)


class SomeMoves:
    """Each move has a target, which it must bring about. `wanted` is the label to reach, if there is one."""

    def __init__(self, labelling: Labelling, targets: Sequence[Term], wanted: Term) -> None:
        self._labelling, self._rules, self._targets, self._wanted = labelling, labelling.rules, targets, wanted
        self._guesses = self._all_guesses()

    def lines(self, samples: Samples, since: Words) -> list[Line] | None:
        """`since` says what is known of the position that the move starts from."""
        return (
            self._one(samples, since)
            or self._to_a_power(samples)
            or self._by_remainders(samples)
            or self._with_an_exception(samples)
            or self._wherever_it_works(samples)
        )

    def _achieved(self, guess: Guess) -> Term:
        return tidy(substitute(self._targets[self._rules.moves.index(guess.move)], guess.choices))

    def _all_guesses(self) -> list[Guess]:
        moves, labelling = self._rules.moves, self._labelling
        targets = [self._achieved(Guess(move, {})) for move in moves]
        guesses = [Guess(moves[i], moves[i].chosen(values)) for i, values in solved(self._rules, targets)]
        for move in [move for move in moves if len(move.choose) == 1]:
            values = [*self._by_congruence(move), *map(const, range(1, MOST_REMAINDERS + 1))]
            guesses += [Guess(move, {move.choose[0]: value}) for value in values]
            if self._wanted is not TRUE and len(self._rules.coordinates) == 1:
                guesses += self._towards(move, self._rules.at(labelling.shown, [self._wanted]))
        return sorted(guesses, key=lambda guess: sum(value.size for value in guess.choices.values()))

    def _solution(self, move: Move, term: Term, value: Term) -> Term | None:
        """The choice after which the term has this value."""
        if move.splits or len(move.choose) != 1:
            return None
        (k,), gap = move.choose, minus(self._labelling.after(move, term), value)
        if (factor := gap.top.get((k,))) not in (1, -1):
            return None
        found = written(minus(k, times(const(factor), written(gap.top))).top)
        return None if k in found.free else found

    def _towards(self, move: Move, heap: Term) -> list[Guess]:
        value = self._solution(move, self._labelling.position[0], heap)
        return [Guess(move, {move.choose[0]: value})] if value else []

    def _by_congruence(self, move: Move) -> list[Term]:
        remainder, formula = self._labelling.remainder, self._labelling.formula
        aim = formula.args[1] if formula.op == "eq" else self._wanted
        if remainder is None or not aim.sort.is_number or not (value := self._solution(move, remainder.args[0], aim)):
            return []
        exact = collected(replace(value, {remainder.args[0]: remainder}))
        return [exact, apply("mod", value, remainder.args[1])]

    def _one(self, samples: Samples, since: Words = _IN_A_CASE) -> list[Line] | None:
        guess = next((each for each in self._guesses if samples.all(conj(each.allowed, self._achieved(each)))), None)
        return guess and self._played(guess, samples, since)

    def _take(self, guess: Guess) -> Say:
        choices = joined([(k, " = ", value) for k, value in guess.choices.items()], ", ")
        name: Words = (f"move {guess.move.name}" if not guess.move.is_named else guess.move.name,)
        if len(self._rules.moves) == 1 and choices:
            return Say(("Take ", *choices))
        if not choices:
            return Say(("Play ", *name))
        return Say(("Play ", *name, " with ", *choices))

    def _played(self, guess: Guess, samples: Samples, since: Words = _IN_A_CASE) -> list[Line]:
        """A choice that is a number is put in. Any other goes by its name."""
        labelling, lines = self._labelling, list[Line]([self._take(guess)])
        named = Guess(guess.move, {k: value for k, value in guess.choices.items() if not value.free})
        if needs := [part for part in conjuncts(tidy(named.allowed)) if part.free]:
            lines.append(Say(("We have ", conj(*needs)), (*since, ", so the move is allowed")))
        if self._achieved(guess) is TRUE:
            return lines
        if not guess.move.splits:
            lines += self._where_it_leads(guess, named, samples)
        if labelling.is_kind and len(labelling.position) == 1:
            return [
                *lines,
                Say(("So ", labelling.after(guess.move, labelling.position[0], named.choices), f" is {labelling.aim}")),
            ]
        return [*lines, Say(("So ", self._achieved(named)))]

    def _where_it_leads(self, guess: Guess, named: Guess, samples: Samples) -> list[Line]:
        labelling, remainder = self._labelling, self._labelling.remainder
        number = remainder.args[0] if remainder else labelling.position[0]
        briefly, fully = (labelling.after(guess.move, number, each.choices) for each in (named, guess))
        lines: list[Line] = [Say(("Then ", equal(briefly, fully)))] * (briefly is not fully)
        if remainder is None or not labelling.is_periodic:
            return lines
        modulus, names = remainder.args[1], {value: k for k, value in guess.choices.items()}
        taken = [atom for atom in ratio(fully).atoms() if atom.op == "mod" and atom.args[1] is modulus]
        if len(taken) == 1:
            whole = added(taken[0].args[0], apply("neg", names.get(taken[0], taken[0])))
            divides = equal(apply("mod", whole, modulus), ZERO)
            is_named = taken[0] in names
            return [*lines[is_named:], Say(("Also ", divides), ("a number less its remainder",))]
        values = samples.values(apply("mod", fully, modulus))
        return [Say(("Then ", equal(apply("mod", briefly, modulus), const(values[0]))))] if len(values) == 1 else lines

    def _by_remainders(self, samples: Samples) -> list[Line] | None:
        remainder = self._labelling.remainder
        if remainder is None or not self._labelling.modulus or not self._labelling.is_periodic:
            return None
        cases: list[Line] = []
        for r in samples.values(remainder):
            here = samples.where(case := equal(remainder, const(r)))
            labels = [equal(self._wanted, const(v)) for v in here.values(self._wanted)] if self._wanted.free else [TRUE]
            for label in labels:
                if len(cases) == _MOST_CASES or (lines := self._one(here.where(label))) is None:
                    return None
                cases.append(Part(("Case ", conj(case, label), ":"), lines))
        return cases

    def _with_an_exception(self, samples: Samples) -> list[Line] | None:
        """One move that works wherever it is allowed, and another for the few positions that are left."""
        for guess in self._guesses:
            unsure = conj(*[part for part in conjuncts(guess.allowed) if not samples.all(part)])
            usual, rest = samples.where(unsure), samples.where(negate(unsure))
            if len(usual.points) > len(rest.points) and usual.all(self._achieved(guess)) and (other := self._one(rest)):
                facts = self._facts(rest)
                said: list[Line] = [Say(("We have ", *all_of(facts)), ("by the cases of the formula",))] * bool(facts)
                return [
                    Part(("Case ", tidy(unsure), ":"), self._played(guess, usual)),
                    Part(("Otherwise:",), said + other),
                ]
        return None

    def _wherever_it_works(self, samples: Samples) -> list[Line] | None:
        """The same, where the first move is allowed but does not always lead to the right place."""
        for guess in self._guesses:
            needs = conjuncts(conj(guess.allowed, self._achieved(guess)))
            unsure = conj(*[part for part in needs if not samples.all(part)])
            usual, rest = samples.where(unsure), samples.where(negate(unsure))
            if len(usual.points) > len(rest.points) and (other := self._one(rest)):
                few = rest.values(heap := self._labelling.position[0])
                said: list[Line] = [Say(("We have ", among(heap, few)))] * (len(few) <= 2)
                return [
                    Part(("Case ", tidy(unsure), ":"), self._played(guess, usual)),
                    Part(("Otherwise:",), said + other),
                ]
        return None

    def _facts(self, samples: Samples) -> list[Term]:
        """What the positions of a case have in common."""
        remainder, n, facts = self._labelling.remainder, self._labelling.position[0], []
        if remainder and len(values := samples.values(remainder)) == 1:
            facts.append(equal(remainder, const(values[0])))
        if self._wanted.free and len(values := samples.values(added(self._wanted, apply("neg", n)))) == 1:
            facts.append(equal(self._wanted, plus(n, values[0])))
        return facts

    def _to_a_power(self, samples: Samples) -> list[Line] | None:
        if (number := self._labelling.power_of_two()) is None:
            return None
        p, power = next(letters("p", number, *[move.when for move in self._rules.moves])), highest_power(number)
        for move in self._rules.moves:
            if (value := self._solution(move, number, p)) is None:
                continue
            guess = Guess(move, {move.choose[0]: value})
            if samples.all(substitute(conj(guess.allowed, self._achieved(guess)), {p: power})):
                between = conj(apply("lt", p, number), apply("lt", number, times(const(2), p)))
                said = [Say(("Write ", equal(p, power))), Say(("Then ", between), ("the position is hot",))]
                return [*said, *self._played(guess, samples, ("by those bounds",))]
        return None
