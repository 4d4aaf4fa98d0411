"""The facts that an engine needs about the lists in a goal, which leave it only arithmetic and equality.

A fold over a list that is joined or sliced is made of the folds over its segments and of its single items. What a
quantifier says of a segment is tried on each item that is known to lie there, and on those that decide the others.
"""

import itertools
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from algebra.engines.smt import Z3
from algebra.engines.smtlib import Encoding
from algebra.terms import folds
from algebra.terms.logic import equal, plus
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import FOLDS, QUANTIFIERS, TRUE, ZERO, Term, apply, const, fold, fresh, ground, subterms
from algebra.terms.written import long_items
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context, Level
from proofs.methods.facts.families import remainder_laws
from proofs.methods.facts.instances import apply_law, plain_laws, signs, step_laws, unfolding
from proofs.methods.facts.lookups import by_cases
from proofs.methods.lists import lemmas
from proofs.methods.lists.changes import Layout, changed, is_tabulated, spliced
from proofs.methods.lists.cuts import Slice, cuts_of, read_of

_EFFORT = 16  # times the level's: the facts are many, though each is easy
_PRODUCTS_EFFORT = 4  # the same where unknowns are multiplied, on which Z3 seldom gives up early
_MOST_FACTS = 2_500
_SMALL_ITEMS = 12
_MOST_PLACES = 24  # at which a quantifier over a range is tried


def is_list_fold(node: Term) -> bool:
    return node.op in FOLDS and node.op != "choice" and node.args[1].sort.name == "list" and node.args[1].op != "range"


def _of_each_item(comparison: Term) -> Term | None:
    """`max(xs) <= 1` and its like as a quantifier, which splits over segments. They agree unless xs is empty."""
    extreme, limit = comparison.args
    if extreme.op not in ("least", "greatest") or limit.op != "const":
        return None
    item = fresh("each", extreme.sort, [extreme])
    op = "all" if (extreme.op == "greatest") == (comparison.op in ("lt", "le")) else "any"
    return simplify(fold(op, item, extreme.args[0], TRUE, apply(comparison.op, item, limit)))


class ListFacts:
    """It starts with the facts that follow the lists' own shapes. Each `deepen` adds those about deciding items."""

    def __init__(self, context: Context, level: Level, goal: Term, given: Sequence[Theorem] = ()) -> None:
        self._context = context
        products = any(node.op == "mul" and node.args[0].op != "const" for node in subterms(simplify(goal)))
        self.engine = Z3(
            Encoding(products, quantifiers=False), level.effort * (_PRODUCTS_EFFORT if products else _EFFORT)
        )
        self.facts: list[Theorem] = []
        self.expansions: dict[Term, Term] = {}  # what a fold equals, if the cuts lie in order within its list
        self._said: set[Term] = {TRUE}
        self._met: dict[Term, None] = {}
        self._pending: deque[Term] = deque()
        self._folds: dict[Term, list[Term]] = defaultdict(list)  # by their source
        self._items: dict[Term, dict[Term, None]] = defaultdict(dict)  # those that may be in each list
        self._places: dict[Term, dict[Term, None]] = defaultdict(dict)  # at which each list variable is read
        self._signs: dict[tuple[Term, bool], None] = {}  # each quantifier over a range, and whether it may be true
        self._done: set[tuple[Term, ...]] = set()
        terms = [simplify(term) for term in (goal, *[fact.term for fact in given])]
        self._stated = dict.fromkeys(ground(*terms))
        self._spliced = dict(filter(None, map(spliced, self._stated)))
        self._cuts = cuts_of([*terms, *[apply("len", items) for items in self._spliced.values()]])
        self._depth = 0
        for term in terms:
            self._note_signs(term, term is not terms[0])
        self.facts += given
        self._meet(*terms)
        self._saturate()

    def close(self, goal: Term, more: Sequence[Theorem] = ()) -> Theorem | None:
        return self._context.close(goal, [*self.facts, *more], self.engine)

    def unfold(self) -> None:
        """Add what the definitions say of the calls that have been met."""
        for call in [node for node in self._met if node.op == "call" and self._is_new(node)]:
            self._add(*unfolding(call))
        self._saturate()

    def deepen(self) -> bool:
        """Whether there was more to say."""
        known, self._depth = len(self.facts), self._depth + 1
        for node in [
            node for nodes in self._folds.values() for node in nodes if self._is_new(node, const(self._depth))
        ]:
            self._bound(node)
        self._drain()
        for node in [node for nodes in self._folds.values() for node in nodes if node.op in QUANTIFIERS]:
            if self._is_new(node, TRUE):
                self._add(kernel.law("witness", node))
        for node, true in sorted(self._signs, key=lambda entry: (entry[0].op == "any") != entry[1]):
            self._decide_range(node, true)
            self._drain()
        for items, places in list(self._places.items()):
            for place, number in itertools.product(list(places), [p for p in places if p.op == "const"]):
                if place.op != "const" and number is not ZERO and self._is_new(items, place, number):
                    self._equal(partial(apply, "index", items), place, number)
        self._add(*[fact for law in remainder_laws(self._stated) for fact in apply_law(law)], meet=False)
        self._saturate()
        return len(self.facts) > known

    def _is_new(self, *key: Term) -> bool:
        is_new = key not in self._done
        self._done.add(key)
        return is_new

    def _add(self, *theorems: Theorem, meet: bool = True) -> None:
        for theorem in theorems:
            term = simplify(theorem.term)
            if term not in self._said and len(self._said) < _MOST_FACTS:
                self._said.add(term)
                self.facts.append(theorem)
                if meet:
                    self._meet(term)
                    if theorem.rule != "law":
                        self._note_signs(term, True)

    def _meet(self, *terms: Term) -> None:
        stack = list(reversed(terms))
        while stack:
            node = stack.pop()
            if node in self._met:
                continue
            self._met[node] = None
            self._pending.append(node)
            if node.op not in FOLDS:
                stack += reversed(node.args)
            elif node.op != "choice":
                stack += list(ground(node))[1:]

    def _saturate(self) -> None:
        self._drain()
        for source, nodes in list(self._folds.items()):
            for node, item in [(node, item) for node in nodes for item in self._items[source]]:
                if node.op in QUANTIFIERS and self._is_new(node, item, TRUE):
                    self._add(kernel.law("instance", node, item))
        self._drain()

    def _drain(self) -> None:
        while self._pending:
            self._context.deadline.check()
            node = self._pending.popleft()
            if is_list_fold(node):
                self._fold(node)
            elif node.op in ("sum", "xored") and node.args[1].op == "range" and node in self._stated:
                self._over_places(node)
            elif node.op in ("index", "head"):
                self._indexed(node)
            elif node.op == "member" and node.args[1].sort.name == "list":
                self._member(node)
            elif node.op in ("least", "greatest"):
                self._add(kernel.law(node.op, *node.args))
            elif node.op in ("lt", "le", "gt", "ge") and node in self._stated and (each := _of_each_item(node)):
                self.expansions[node] = each
                self._meet(each)
            elif node.sort.name != "list":
                self._add(*[fact for law in plain_laws(node, False) for fact in apply_law(law)], meet=False)
            if node.sort.name == "list" and node.op not in ("range", "empty", "cons"):
                self._list(node)

    def _list(self, items: Term) -> None:
        self._add(kernel.law("len", items), meet=False)
        if items.op in ("take", "drop", "append", "sorted"):
            self._add(kernel.law(items.op, *items.args), meet=False)
        elif items.op == "tail":
            self._add(kernel.law("len.step", *items.args), meet=False)
        elif items.op == "joined":
            self._add(*lemmas.about_fold(self._context, items, lemmas.length))
        if items.op in ("append", "tail") or is_tabulated(items):
            self.expansions[apply("len", items)] = Layout.of(items).length
        if items.op == "append":
            self._add(kernel.law("append.step", *items.args), meet=False)
        for split in self._cuts.splits(items):
            self._add(*lemmas.about_slices(self._context, split.lemma, *split.terms))

    def _fold(self, node: Term) -> None:
        source = node.args[1]
        if node.op == "joined":
            return
        cut = [self._equal(partial(folds.over, node), source, split.parts) for split in self._cuts.splits(source)]
        if source.op == "append":
            self._expand(node, kernel.law("appended", node))
        elif source.op == "sorted":
            self._expand(node, kernel.law("reordered", node))
            self._folds[source].append(node)
        elif source in self._spliced:
            self._add(*lemmas.same_items(self._context, source, self._spliced[source]))
            self.expansions[node] = self._equal(partial(folds.over, node), source, self._spliced[source])
        elif source.op == "joined":
            for theorem in lemmas.about_fold(self._context, node, lemmas.fused):
                self._expand(node, theorem)
                if (
                    node.op in ("sum", "xored")
                    and is_list_fold(theorem.term.args[1])
                    and source.args[1].sort == source.sort
                ):
                    self._compare(node, theorem.term.args[1], folds.over(node, source.args[1]))
        elif node.op in ("sum", "xored") and by_cases(node) is not node and self._is_new(node, node):
            self._compare(node, node, by_cases(node))
            self._fold(node)
        elif (plain := Slice.of(source).term) is not source and Slice.of(plain).term is plain:
            self.expansions[node] = self._equal(partial(folds.over, node), source, plain)
            self._add(kernel.law("unroll", node), meet=False)
        elif source.op == "ite":
            for branch in source.args[1:]:
                self._equal(partial(folds.over, node), source, branch)
            self.expansions[node] = simplify(
                apply("ite", source.args[0], *[folds.over(node, b) for b in source.args[1:]])
            )
        else:
            self._folds[source].append(node)
            if cut:
                self.expansions.setdefault(node, cut[0])
            self._meet(simplify(folds.over(node, Slice.of(source).base)))
            self._add(kernel.law("unroll", node), meet=False)
            if node.op == "sum":
                self._add(*lemmas.about_fold(self._context, node, lemmas.sum_signs))
            if node.op == "xored":
                self._add(*lemmas.about_fold(self._context, node, lemmas.xor_bounds))

    def _over_places(self, node: Term) -> None:
        if node.op == "sum":
            self._add(*lemmas.about_fold(self._context, node, lemmas.sum_signs))
        else:
            self._add(*lemmas.about_fold(self._context, node, lemmas.xor_bounds))
        if found := changed(self._context, node):
            self._add(*found.facts)
            self.expansions[node] = found.value

    def _compare(self, node: Term, equal_fold: Term, other: Term) -> None:
        """Two folds over one list. If their terms agree at small items, they are expected to be equal."""
        self._add(*lemmas.agreeing(self._context, equal_fold, other))
        if node.args[0].sort != INT or equal(folds.part(equal_fold, ZERO), folds.part(other, ZERO)).free:
            return
        items = map(const, range(_SMALL_ITEMS))
        same = [self._context.value(equal(folds.part(equal_fold, n), folds.part(other, n))) for n in items]
        if all(same):
            self.expansions[node] = simplify(other)

    def _expand(self, node: Term, equation: Theorem) -> None:
        self._add(equation)
        self.expansions[node] = simplify(equation.term.args[1])

    def _equal(self, function: Callable[[Term], Term], argument: Term, value: Term) -> Term:
        """The function at a value that its argument may equal. Simplified, an engine might not know it for that."""
        there = simplify(function(value))
        variable = fresh("argument'", value.sort, [function(argument), value])
        law = kernel.law("equals", equal(function(variable), there), variable, value)
        self._add(kernel.instantiate(law, {variable: argument}))
        return there

    def _bound(self, node: Term) -> None:
        """What the terms of a fold say of its value."""
        if node.op == "sum" and self._depth == 2:
            self._add(*lemmas.about_fold(self._context, node, lemmas.sum_of_ones))
        if node.op == "sum" and self._depth == 1:
            for item in list(self._items[node.args[1]]):
                self._add(*lemmas.about_fold(self._context, node, lemmas.sum_with, item))

    def _indexed(self, node: Term) -> None:
        items, place = read_of(node)
        if items.op == "sorted":
            for other in list(self._places[items]):
                self._add(
                    *[kernel.law("sorted.order", *items.args, *ends) for ends in ((place, other), (other, place))]
                )
        if items.op in ("var", "sorted"):
            self._places[items][place] = None
        elif item := Layout.of(items).written.get(place):
            self.expansions[node] = item
        self._add(kernel.law("index", items, place))
        if items.op == "append" and not long_items(items):
            self._add(*lemmas.about_slices(self._context, "index.append", *items.args, place))
        elif is_tabulated(items):
            self._add(*lemmas.item_at(self._context, items, place))
        elif items.op == "take":
            self._add(*lemmas.about_slices(self._context, "index.take", *items.args, place))
        elif items.op in ("drop", "tail"):
            whole, dropped = items.args if items.op == "drop" else (items.args[0], const(1))
            self._add(*lemmas.about_slices(self._context, "index.drop", whole, dropped, place))
        elif node.op == "index":
            self._add(kernel.law("index.step", items, place), meet=items.op == "cons")

    def _member(self, node: Term) -> None:
        item, items = node.args
        if items.op == "joined":
            self._add(kernel.law("gathered", items, item))
            return
        if items.op == "sorted":
            self._add(kernel.law("sorted.member", *items.args, item))
        self._items[items][item] = self._items[Slice.of(items).term][item] = None
        self._add(*[fact for law in step_laws(node) for fact in apply_law(law)], meet=False)

    def _note_signs(self, term: Term, true: bool) -> None:
        self._signs |= dict.fromkeys(entry for entry in signs(term, true) if not is_list_fold(entry[0]))

    def _numbers(self, node: Term) -> Iterator[Term]:
        """The ends of a quantifier's range, and the numbers at which it would read what is read elsewhere."""
        variable, source = node.args[:2]
        if variable.sort != INT:
            return
        reads = [read for read in subterms(*node.args[2:]) if read.op == "index" and variable in read.args[1].free]
        if source.op == "range" and all(read.args[0].op == "var" for read in reads):
            yield from (source.args[0], simplify(plus(source.args[1], -1)))
        for read in reads:
            shift = difference(read.args[1], variable)
            if shift.free <= node.free:
                yield from (difference(place, shift) for place in self._places.get(read.args[0], ()))

    def _decide_range(self, node: Term, true: bool) -> None:
        """Name the number behind an `any` that is true or an `all` that is false. Try the others at each place."""
        if (node.op == "any") == true:
            numbers, laws = [simplify(folds.chosen(node))], [kernel.law("witness", node)]
        else:
            numbers = list(dict.fromkeys(self._numbers(node)))[:_MOST_PLACES]
            laws = [kernel.law("instance", node, number) for number in numbers]
        self._add(*laws)
        for number in numbers:
            self._note_signs(simplify(folds.part(node, number)), true)
