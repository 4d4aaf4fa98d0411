"""Spelling a condition so that automata can read it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from algebra import automata
from algebra.errors import TooHard
from algebra.terms.acceptors import Acceptor
from algebra.terms.definedness import sure
from algebra.terms.functions import inline
from algebra.terms.logic import at, conj, equal, total
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import difference, linear, simplify
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import (
    ONE,
    QUANTIFIERS,
    ZERO,
    Term,
    apply,
    const,
    rebuild,
    replace,
    substitute,
    subterms,
)
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.admitted import totality
from proofs.methods.context import Context
from proofs.methods.digits import quadratics, views
from proofs.methods.digits.irrationals import Irrationals, bounded, by_z3
from proofs.methods.digits.quotients import with_small_quotients
from proofs.methods.digits.spelled import Change, Spelled, Unreadable, at_each, change_of, joined, named, new_variable
from proofs.methods.direct import for_automata, nonlinear, operators
from proofs.methods.facts.instances import unfolding

# A condition needs another spelling only if it has one of these.
OPERATORS = {"mul", "pow", "ipow", "sqrt", "isqrt", "v2", "bit_length", "popcount", "call", "accepts"}
_MOST_SPLITS = 4


def numeration_needed(context: Context, term: Term) -> str | None:
    """The digits on which automata could read the term, if that takes another spelling. It is cheap to ask."""
    term = simplify(inline(term))
    if operators(term).isdisjoint(OPERATORS) or for_automata(term):
        return None
    try:
        return _Speller(context, partly=False, is_draft=True).numeration(term)
    except Unreadable:
        return None


def on_digits(context: Context, term: Term, partly: bool = False) -> Spelled | None:
    """The term as automata can read it, if that takes another spelling. With `partly`, what cannot be read may stay."""
    if not partly and not numeration_needed(context, term):
        return None
    term = simplify(inline(term))
    try:
        spelled = _Speller(context, partly, is_draft=False).spell(term)
    except (Unreadable, TooHard):
        return None
    return None if spelled.term is term else spelled


def with_automata(context: Context, formula: Term) -> Term:
    """With an automaton for each view of a function of digits. They agree wherever the formula is defined."""
    has_views = any(map(views.recursive, subterms(inline(formula))))
    spelled = on_digits(context, formula, partly=True) if has_views else None
    return formula if spelled is None else spelled.term


class _Speller:
    """A draft builds no automaton and proves nothing. It shows cheaply whether the rest of the term could be read."""

    def __init__(self, context: Context, partly: bool, is_draft: bool) -> None:
        self._context, self._partly, self._is_draft = context, partly, is_draft
        self._done: dict[Term, Spelled] = {}
        self._numerations: set[str] = set()
        self._irrationals = Irrationals(context, is_draft, self._numerations)

    def numeration(self, term: Term) -> str | None:
        """The one numeration in which all of the new spelling is read, if that has an automaton."""
        nodes = list(subterms(self.spell(term).term))
        numerations = self._numerations | {Acceptor.read(n.data).numeration for n in nodes if n.op == "accepts"}
        if len(numerations) != 1 or not all(automata.supports(node, *numerations) for node in nodes):
            return None
        return numerations.pop()

    def spell(self, node: Term) -> Spelled:
        if node not in self._done:
            self._context.deadline.check()
            try:
                self._done[node] = self._spell(node)
            except Unreadable:
                if not self._partly or node.sort != BOOL:
                    raise
                self._done[node] = Spelled(node)
        return self._done[node]

    def _spell(self, node: Term) -> Spelled:
        if not node.args:
            return Spelled(node)
        if node.op in QUANTIFIERS:
            return self._quantified(node)
        if node.op == "call" and node.data.about and totality(node.data):  # that a function has a value
            guard = self.spell(simplify(node.data.at(sure(node.data.about.guard), node.args)))
            return joined(guard.term, [guard], partial(unfolding, node))
        if node.op in (*COMPARISONS, "accepts") and node.args[0].sort.is_number:
            return self._atom(node)
        if node.op == "mod" and node.args[1].op == "const" and node.args[1].data in range(2, views.MOST_VALUES + 1):
            return self._remainder(node)
        if found := views.recursive(node):
            return self._viewed([found])
        return self._by_parts(node)

    def _by_parts(self, node: Term) -> Spelled:
        if not automata.supports(node) and node.op != "accepts":
            if self._partly:
                return Spelled(node)
            raise Unreadable
        parts = [self.spell(arg) for arg in node.args]
        return joined(rebuild(node, [part.term for part in parts]), parts)

    def _quantified(self, node: Term) -> Spelled:
        """Two quantifiers agree if they do at the witness of each."""
        k, source = node.args[0], self.spell(node.args[1])
        change = (node.args[1].op == "everything" and change_of(k, conj(*node.args[2:]))) or Change(k, k)
        parts = [Spelled(simplify(part)) for part in at(node, change.old)]
        if self._partly and node.op == "any":
            parts = [with_small_quotients(self._context, part.term) for part in parts]
        inner = [*[self.spell(part.term) for part in parts], *parts]
        new = rebuild(node, [k, source.term, inner[0].term, inner[1].term])

        def facts() -> list[Theorem | None]:
            (first,), of_old = derived.witnesses(node, 1)
            (second,), of_new = derived.witnesses(new, 1)
            there, back = substitute(change.new, {k: first}), substitute(change.old, {k: second})
            laws = [*of_old, *of_new, *derived.instances(new, there), *derived.instances(node, back)]
            return [*laws, *at_each(joined(new, inner).facts(), k, [there, second])]

        return Spelled(node) if new is node else joined(new, [source], facts)

    def _atom(self, atom: Term) -> Spelled:
        roundings = [node for node in subterms(*atom.args) if node.free <= atom.free and quadratics.is_rounding(node)]
        if roundings:
            return self._rounded(atom, roundings[0])
        if atom.op == "accepts":
            return self._by_parts(atom)
        return self._comparison(atom, difference(*atom.args))

    def _rounded(self, atom: Term, rounding: Term) -> Spelled:
        value = new_variable(atom)
        bounds = quadratics.bounds(rounding, value)
        assert bounds is not None
        within = self.spell(simplify(bounds))
        is_value = joined(within.term, [within], lambda: [bounded(self._context, rounding, value, bounds)])
        return named(rounding, value, is_value, self.spell(simplify(replace(atom, {rounding: value}))))

    def _comparison(self, atom: Term, gap: Term, splits: int = _MOST_SPLITS) -> Spelled:
        """The atom compares the gap with 0."""
        counted = [node for node in linear(gap) if views.recursive(node)]
        if quadratics.has_root(gap):
            return self._irrationals.of_surds(atom, gap)
        if nonlinear(gap):
            found = self._irrationals.of_squares(atom, gap)
        elif counted:
            found = self._of_counts(atom, gap, counted)
        else:
            found = None
        if found is not None:
            return found
        chooses = [node for node in linear(gap) if node.op in ("min", "max", "abs")]
        if nonlinear(gap) or any(views.recursive(node) for node in subterms(*chooses)):
            return self._by_cases(atom, gap, splits)
        return self._by_parts(atom)

    def _by_cases(self, atom: Term, gap: Term, splits: int) -> Spelled:
        """Where `abs`, `min` or `max` hides the gap's shape, each case is taken alone."""
        choices = {n: _choice(n) for n in subterms(gap) if n.op in ("abs", "min", "max") and n.sort == INT}
        if not choices or not splits or not (test := next(iter(choices.values()))[0]).free <= gap.free:
            raise Unreadable
        same = {node: values for node, (own, *values) in choices.items() if own is test}
        same |= {node: values[::-1] for node, (own, *values) in choices.items() if own is difference(ZERO, test)}
        gaps = [simplify(replace(gap, {node: values[i] for node, values in same.items()})) for i in (0, 1)]
        atoms = [apply("ge", test, ZERO), *[apply(atom.op, each, ZERO) for each in gaps]]
        parts = [self._comparison(*pair, splits - 1) for pair in zip(atoms, [test, *gaps], strict=True)]
        split = equal(atom, apply("ite", *atoms))
        return joined(apply("ite", *[part.term for part in parts]), parts, lambda: [by_z3(self._context, split)])

    def _of_counts(self, atom: Term, gap: Term, counted: Sequence[Term]) -> Spelled | None:
        """A function of digits against a constant, or against another. Far from that, it may be cut off."""
        form = linear(gap)
        offset, weights = form.get(ONE, Fraction(0)), [form[node] for node in counted]
        if len(form) - (ONE in form) != len(counted) or weights not in ([1], [-1], [1, -1], [-1, 1]):
            return None
        found = list(filter(None, map(views.recursive, counted)))
        bound = int(abs(offset)) + 1
        if len({function.base for function, _ in found}) > 1 or bound > views.MOST_VALUES // len(found) - 1:
            return None
        try:
            seen = self._viewed(found, bound=bound)
        except Unreadable:  # each may have few values by itself
            return None
        return joined(apply(atom.op, apply("mul", const(int(weights[0])), seen.term), const(-offset)), [seen])

    def _remainder(self, node: Term) -> Spelled:
        form, modulus = linear(node.args[0]), node.args[1].data
        found = {leaf: each for leaf in form if (each := views.recursive(leaf))}
        if not found or node.sort != INT:
            return self._by_parts(node)
        parts = {leaf: self._viewed([found[leaf]], modulus) if leaf in found else self.spell(leaf) for leaf in form}
        if form == {node.args[0]: 1}:
            return parts[node.args[0]]
        summed = total([apply("mul", const(weight), parts[leaf].term) for leaf, weight in form.items()])
        return joined(apply("mod", summed, node.args[1]), parts.values())

    def _viewed(
        self, calls: Sequence[tuple[views.Recursive, Term]], modulus: int | None = None, bound: int | None = None
    ) -> Spelled:
        functions = tuple(function for function, _ in calls)
        args = [self.spell(arg) for _, arg in calls]
        self._numerations.add(functions[0].numeration)
        if modulus is None and bound is None and functions[0].value.op != "call":
            raise Unreadable  # the built-in ones have no bound
        if self._is_draft:
            summed = total([ONE, *[arg.term for arg in args]])
            return Spelled(equal(summed, ZERO) if functions[0].value.sort == BOOL else summed)
        computed = views.computed(self._context, views.View(functions, modulus, bound))
        if computed is None:
            raise Unreadable
        term, theorem = computed.at(*[arg.term for arg in args])
        return joined(term, args, lambda: [theorem])


def _choice(node: Term) -> tuple[Term, Term, Term]:
    """A number, the node's value where that is at least 0, and its value where that is at most 0."""
    if node.op == "abs":
        return node.args[0], node.args[0], difference(ZERO, node.args[0])
    left, right = node.args
    return (difference(left, right), left, right) if node.op == "max" else (difference(left, right), right, left)
