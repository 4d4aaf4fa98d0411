"""A fixed number of heaps, each move in one of them, and a formula that combines a label of each by XOR.

Automata can read the XOR, and Z3 a label such as `a % (m + 1)`, but neither reads both. So each heap is shown to be
like one of Nim: every move changes its label, and every smaller label can be reached. What follows for the formula is
then a lemma about the labels alone. In misere play a label 0 must also be able to rise to 1, if its heap has a move.
"""

from collections.abc import Sequence
from typing import NamedTuple

from algebra.engines.digits import Automata
from algebra.rules.arguments import Argument, EveryMove, Everywhere, SomeMove
from algebra.rules.graph import Rules
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, disj, equal, implies, nim_sum
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import FALSE, ONE, TRUE, ZERO, Term, apply, fresh, rebuild, substitute, subterms
from proofs import kernel
from proofs.kernel import Substitution, Theorem
from proofs.methods.context import LEVELS, Context, Level, NamedMove
from proofs.methods.moves.good_moves import good_move
from proofs.methods.recursion import Facts, Plan, Recursion, Shown


class Heap(NamedTuple):
    moves: frozenset[int]  # by their numbers; no other move changes its label
    label: Term
    name: Term  # a variable that stands for the label


def as_nim(context: Context, rules: Rules, textbook: Argument, formula: Term) -> Plan | None:
    heaps = _heaps(rules, simplify(inline(formula)))
    if heaps is None:
        return None
    shown = _Sum(context, rules, heaps, LEVELS[0]).shown(textbook)
    return None if shown is None else Plan(textbook, Facts.none(rules), shown=shown, is_shortcut=True)


def _heaps(rules: Rules, formula: Term) -> list[Heap] | None:
    """The operands of the XORs and what they are compared with, if each move changes just one of them."""
    nodes = list(subterms(formula))
    operands = [arg for node in nodes if node.op == "xor" for arg in node.args if arg.op != "xor"]
    covered = frozenset().union(*[operand.free for operand in operands])
    compared = [node.args for node in nodes if node.op == "eq" and any(arg.op == "xor" for arg in node.args)]
    operands += [side for sides in compared for side in sides if not side.free <= covered]
    changed = [
        {x for x, to in zip(rules.coordinates, move.to, strict=True) if inline(to) is not x} for move in rules.moves
    ]
    heaps: list[Heap] = []
    for label in dict.fromkeys(operands):
        if moves := frozenset(number for number, own in enumerate(changed) if own & label.free):
            heaps.append(Heap(moves, label, fresh(f"label{len(heaps)}", INT, rules.variables)))
    numbers = sorted(number for heap in heaps for number in heap.moves)
    heaps.sort(key=lambda heap: min(heap.moves))
    return heaps if len(heaps) > 1 and numbers == list(range(len(rules.moves))) else None


def _named(term: Term, names: Substitution) -> Term:
    """With a variable for each of these terms, the outermost first."""
    return names.get(term) or rebuild(term, [_named(arg, names) for arg in term.args])


def _is_lower(new: Term, old: Term) -> Term:
    return conj(apply("le", ZERO, new), apply("lt", new, old))


class _Sum:
    def __init__(self, context: Context, rules: Rules, heaps: Sequence[Heap], level: Level) -> None:
        self._context, self._rules, self._heaps, self._level = context, rules, heaps, level
        self._recursion = Recursion(context, rules, Facts.none(rules), level)
        self._legal, self._new = inline(rules.legal), fresh("label", INT, rules.variables)
        self._labels = {heap.name: heap.label for heap in heaps}
        self._is_natural = conj(*[apply("ge", heap.label, ZERO) for heap in heaps])
        self._natural = self._recursion.show(Everywhere("", (), TRUE, self._is_natural))
        self._reaches: dict[Heap, Shown | None] = {}

    def shown(self, textbook: Argument) -> tuple[Shown, ...] | None:
        if self._natural is None:
            return None
        found = []
        for condition in textbook.conditions:
            if isinstance(condition, SomeMove):
                shown = self._some_move(condition, list(textbook.values))
            elif isinstance(condition, EveryMove):
                shown = self._every_move(condition)
            else:
                assert isinstance(condition, Everywhere)
                shown = self._everywhere(condition)
            if shown is None:
                return None
            found.append(shown)
        return tuple(found)

    def _after(self, number: int) -> tuple[Heap, Term]:
        """The heap that a move is in, and its label afterwards."""
        heap = next(heap for heap in self._heaps if number in heap.moves)
        return heap, simplify(inline(self._rules.after(self._rules.moves[number], heap.label)))

    def _on_labels(self, term: Term, number: int | None = None) -> Term:
        names = {} if number is None else {self._after(number)[1]: self._new}
        return _named(simplify(inline(term)), names | {heap.label: heap.name for heap in self._heaps})

    def _lemma(self, premise: Term, conclusion: Term) -> Theorem | None:
        """Automata prove it of any natural labels, and are not given what the premise says of anything else."""
        read = [part for part in conjuncts(self._on_labels(premise)) if part.free.isdisjoint(self._rules.coordinates)]
        goal = implies(conj(self._on_labels(self._is_natural), *read), conclusion)
        return self._context.close(goal, [], Automata(self._level.states))

    def _glued(self, premise: Term, conclusion: Term, facts: Sequence[Theorem]) -> Theorem | None:
        assert self._natural is not None
        goal = inline(implies(conj(self._legal, premise), conclusion))
        return self._context.glue(goal, [*self._natural.theorems, *facts])

    def _everywhere(self, condition: Everywhere) -> Shown | None:
        lemma = self._lemma(condition.premise, self._on_labels(condition.conclusion))
        theorem = lemma and self._glued(
            condition.premise, condition.conclusion, [kernel.instantiate(lemma, self._labels)]
        )
        return None if theorem is None else Shown(condition, [theorem])

    def _every_move(self, condition: EveryMove) -> Shown | None:
        theorems, afterwards = [], [self._after(number) for number in range(len(self._rules.moves))]
        differs = [conj(apply("ge", there, ZERO), apply("ne", there, heap.label)) for heap, there in afterwards]
        changes = self._recursion.show(EveryMove("", (), TRUE, tuple(differs)))
        if changes is None:
            return None
        for number, (move, conclusion) in enumerate(zip(self._rules.moves, condition.conclusions, strict=True)):
            on_labels = implies(self._on_labels(differs[number], number), self._on_labels(conclusion, number))
            lemma = self._lemma(condition.premise, on_labels)
            if lemma is None:
                return None
            here = kernel.instantiate(lemma, {**self._labels, self._new: afterwards[number][1]})
            theorem = self._glued(conj(condition.premise, move.when), conclusion, [here, changes.theorems[number]])
            if theorem is None:
                return None
            theorems.append(theorem)
        return Shown(condition, theorems)

    def _reaching(self, heap: Heap, premise: Term, label: Term | None = None) -> Shown | None:
        """That some move gives the heap this label, or else the new one."""
        numbers = range(len(self._rules.moves))
        targets = [equal(self._after(n)[1], label or self._new) if n in heap.moves else FALSE for n in numbers]
        return self._recursion.show(SomeMove("", (), premise, tuple(targets)))

    def _some_move(self, condition: SomeMove, values: Sequence[Term]) -> Shown | None:
        """The move of Nim; or in misere play, one that leaves a label 0 or 1."""
        is_misere = not self._on_labels(condition.premise).free.isdisjoint(self._rules.coordinates)
        is_misere |= TRUE in condition.targets
        ways, named, facts = [], list[NamedMove](), list[Theorem]()
        for heap in self._heaps:
            if heap not in self._reaches:
                self._reaches[heap] = self._reaching(heap, _is_lower(self._new, heap.label))
            if (reaches := self._reaches[heap]) is None:
                return None
            target = self._on_labels(condition.targets[min(heap.moves)], min(heap.moves))
            balancing = nim_sum([*[other.name for other in self._heaps if other is not heap], *values])
            for label in [balancing, ZERO, ONE] if is_misere else [balancing]:
                ways.append(conj(_is_lower(label, heap.name), substitute(target, {self._new: label})))
                self._use(reaches, {self._new: substitute(label, self._labels)}, named, facts)
        if is_misere and TRUE not in condition.targets:
            rising = []
            for heap in self._heaps:
                target = self._on_labels(condition.targets[min(heap.moves)], min(heap.moves))
                rising += [equal(heap.name, ZERO), substitute(target, {self._new: ONE})]
                if not self._rises(heap, named, facts):
                    return None
            ways.append(conj(*rising))
        lemma = self._lemma(condition.premise, disj(*ways))
        if lemma is None:
            return None
        some = disj(*[good_move(self._rules, move, condition.targets) for move in named])
        theorem = self._glued(condition.premise, some, [kernel.instantiate(lemma, self._labels), *facts])
        return None if theorem is None else Shown(condition, [theorem], tuple(dict.fromkeys(named)))

    def _rises(self, heap: Heap, named: list[NamedMove], facts: list[Theorem]) -> bool:
        can_move = disj(*[self._rules.moves[number].over("any", TRUE) for number in sorted(heap.moves)])
        shown = self._reaching(heap, conj(equal(heap.label, ZERO), can_move), ONE)
        if shown:
            self._use(shown, {}, named, facts)
        return shown is not None

    def _use(self, shown: Shown, at: Substitution, named: list[NamedMove], facts: list[Theorem]) -> None:
        facts += [kernel.instantiate(theorem, at) for theorem in (*shown.theorems, *shown.laws)]
        named += [NamedMove(number, tuple(substitute(k, at) for k in choices)) for number, choices in shown.moves]
