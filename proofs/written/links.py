"""Whether a link is one step, and if so its theorem.

The engines could prove far more than one step, so each way of stepping below shows them only some premises, and
either hides products from them or makes sums and sequences mere names. A link that restates what is to be shown gets
the least help, since that is where a proof can pass over all its work.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from algebra.engines.smt import Z3
from algebra.engines.smtlib import Encoding
from algebra.terms.logic import conj, conjuncts, implies
from algebra.terms.simplify import simplify
from algebra.terms.tree import FALSE, FOLDS, ZERO, Term, apply, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, LINEAR, Context, Hints
from proofs.methods.direct import directly, operators
from proofs.methods.portfolio import prove
from proofs.written import general, premises, shapes
from proofs.written.premises import Premise

ALGEBRA, EARLIER, HYPOTHESIS = "algebra", "an earlier line", "the hypothesis"

_LOGIC = {"var", "const", "and", "or", "not", "implies", "ite", "eq", "ne", "lt", "le", "gt", "ge"}
_POLYNOMIAL = {*_LOGIC, "add", "neg", "mul", "div", "pow", "ipow", "abs", "min", "max"}
_UNDERSTOOD = {*_POLYNOMIAL, "call", "factorial", "sum", "prod", "mod", "floordiv", "any", "all"}
_HIGHEST_DEGREE = 12  # above this, that the engines fail says little
_STRICT = ("lt", "gt")
_PLAINLY = Encoding(quantifiers=False)


class Known(NamedTuple):
    """What a link may rest on."""

    given: Term  # the ranges of the variables, and the case
    hypotheses: tuple[Term, ...]
    earlier: tuple[Term, ...]
    granted: tuple[Term, ...] = ()  # lines that are false, from which marking goes on as if they held
    goals: tuple[Term, ...] = ()  # spellings of what is to be shown, where restating that is no argument
    laws: tuple[Theorem, ...] = ()


class Step(NamedTuple):
    theorem: Theorem  # that some of what is known implies the link
    reason: str

    @property
    def uses_hypothesis(self) -> bool:
        return HYPOTHESIS in self.reason


class Links:
    """It remembers what the engines said, so that the proofs of a whole class share the work."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._said: dict[tuple[str, Term], Theorem | None] = {}

    def step(self, link: Term, known: Known, unfolds: bool = True) -> Step | None:
        if not link.free and (theorem := self.context.evaluate(link, steps=1_000_000)):
            return Step(theorem, "arithmetic")
        return next(filter(None, _Attempts(self, link, known, unfolds).each()), None)

    def backwards(self, goal: Term, enough: Term, known: Known) -> Step | None:
        """For `Suffices`, which may give the goal with its terms unfolded and the hypothesis put in."""
        attempts = _Attempts(self, goal, known, unfolds=True)
        facts = [part for hypothesis in known.hypotheses for part in _conclusions(hypothesis)]
        if _is_equation(goal):
            is_put_in = any(shapes.shows(enough, fact) for fact in facts)
            is_put_in &= bool(shapes.unknowns(enough)) or not shapes.is_remainder(goal)
        else:
            is_put_in = shapes.is_comparison(goal) and shapes.is_comparison(enough)
            is_put_in &= goal.op not in _STRICT or any(fact.op in _STRICT for fact in (enough, *facts))
            is_put_in = is_put_in and attempts.is_tight(facts, shapes.same_gap(goal, enough))
        if not facts or not is_put_in:
            return None
        return _step(self.by_logic(goal, attempts.everything) or self.by_algebra(goal, attempts.everything), HYPOTHESIS)

    def is_surely_no_step(self, link: Term, known: Known) -> bool:
        """For a link that `step` refused: whether that is the link's fault, and not the limit of these methods."""
        attempts = _Attempts(self, link, known, unfolds=True)
        if attempts.restates or self.by_algebra(link, attempts.everything):
            return True
        return _is_understood(link) and self._is_falsifiable(link, attempts.everything)

    def by_logic(self, link: Term, facts: Sequence[Premise]) -> Theorem | None:
        """Linear arithmetic, in which a product is a mere name."""
        terms = [link, *[fact.term for fact in facts]]
        for evident in (premises.of_spelling, premises.of_values, premises.of_multiples):
            facts = [*facts, *evident(self.context, terms)]
        goal = implies(conj(*[fact.term for fact in facts]), link)
        theorem = self._remembered("logic", goal, lambda: self.context.close(goal, [], Z3(LINEAR, effort=10)))
        return theorem and self._discharged(theorem, link, facts)

    def by_algebra(self, link: Term, facts: Sequence[Premise]) -> Theorem | None:
        """Whatever the engines can do, with each unknown a mere name."""
        facts = [*facts, *premises.of_values(self.context, [link])]
        goal, names = _abstract(link, facts)
        theorem = self._remembered("algebra", goal, lambda: self._directly(goal))
        theorem = theorem and kernel.instantiate(theorem, {name: node for node, name in names.items()})
        return theorem and self._discharged(theorem, link, facts)

    def by_powers(self, link: Term, given: Premise) -> Theorem | None:
        """Laws such as 4**k == 2**(2*k) and 2**k <= 3**k, which the kernel has only by induction."""
        names = {
            node: var(f"unknown {i}", node.sort)
            for i, node in enumerate(shapes.unknowns(simplify(link)))
            if node.op not in shapes.POWERS
        }
        goal = implies(given.term, shapes.with_names(simplify(link), names))
        theorem = self._remembered("powers", goal, lambda: prove(self._bare, goal, LEVELS[0]))
        theorem = theorem and kernel.instantiate(theorem, {name: node for node, name in names.items()})
        return theorem and self._discharged(theorem, link, [given])

    def instances(self, laws: Iterable[general.Law]) -> list[Premise]:
        """Of those that can be proved."""
        found = []
        for law in laws:
            if theorem := self.as_side_condition(law.term):
                instance = kernel.instantiate(theorem, law.values)
                found.append(Premise(instance.term, [instance]))
        return found

    def as_side_condition(self, goal: Term) -> Theorem | None:
        """For what no writer is asked to show, such as that a term has a value."""
        return self._remembered("side", goal, lambda: prove(self._bare, goal, LEVELS[0]))

    @property
    def _bare(self) -> Context:
        return replace(self.context, lemmas=(), hints=Hints(), gaps={})

    def _directly(self, goal: Term) -> Theorem | None:
        bare = self._bare
        if operators(goal) <= _POLYNOMIAL:
            if theorem := bare.close(goal, [], Z3(_PLAINLY, LEVELS[0].effort)):
                return theorem
            if bare.falsifiable:
                return None
        return directly(bare, goal, LEVELS[0])

    def _is_falsifiable(self, link: Term, facts: Sequence[Premise]) -> bool:
        bare = self._bare
        return not bare.close(_abstract(link, facts)[0], [], Z3(_PLAINLY, LEVELS[1].effort)) and bare.falsifiable

    def _remembered(self, way: str, goal: Term, work: Callable[[], Theorem | None]) -> Theorem | None:
        if (way, goal) not in self._said:
            theorem = work()
            if theorem is None and self.context.deadline.missed:
                return None
            self._said[way, goal] = theorem
        return self._said[way, goal]

    def _discharged(self, theorem: Theorem, link: Term, facts: Sequence[Premise]) -> Theorem | None:
        """Only the premises that the proof assumes are left."""
        support = [each for fact in facts for each in fact.theorems]
        goal = implies(conj(*[fact.term for fact in facts if not fact.theorems]), link)
        if goal is theorem.term:
            return theorem
        return self._remembered("support", goal, lambda: self.context.glue(goal, [theorem, *support]))


def _abstract(link: Term, facts: Sequence[Premise]) -> tuple[Term, dict[Term, Term]]:
    goal = simplify(implies(conj(*[fact.term for fact in facts]), link))
    names = {node: var(f"unknown {i}", node.sort) for i, node in enumerate(shapes.unknowns(goal))}
    return shapes.with_names(goal, names), names


def _is_understood(link: Term) -> bool:
    """Whether the ways of stepping know all that a reader would find plain about its functions."""
    nodes = list(shapes.outside_unknowns(simplify(link)))
    if not {node.op for node in nodes} <= _UNDERSTOOD or _mixes_powers(link):
        return False
    if any(node.op in ("mod", "floordiv") and node.args[1].free for node in nodes):
        return False
    exponents = [node.args[1] for node in nodes if node.op in shapes.POWERS]
    if any(exponent.op == "const" and abs(exponent.data) > _HIGHEST_DEGREE for exponent in exponents):
        return False
    sums = [node for node in nodes if node.op in FOLDS]
    return len(set(map(_but_for_its_last_terms, sums))) <= 1


def _but_for_its_last_terms(series: Term) -> tuple[Term, ...]:
    _, source, condition, body = series.args
    ends = (source.args[0], shapes.varying(source.args[1])) if source.op == "range" else ()
    return condition, body, *ends


def _mixes_powers(link: Term) -> bool:
    """Whether its powers differ in more than a constant in the exponent."""
    powers = [node for node in shapes.unknowns(simplify(link)) if node.op in shapes.POWERS]
    return len({(node.args[0], shapes.varying(node.args[1])) for node in powers}) > 1


class _Attempts:
    """The ways in which one link may be one step, the cheap ones first."""

    def __init__(self, links: Links, link: Term, known: Known, unfolds: bool) -> None:
        self._links, self._link, self._known, self._unfolds = links, link, known, unfolds
        self.restates = any(shapes.says_the_same(link, goal) for goal in known.goals)
        self._unknowns = shapes.unknowns(simplify(link))
        self._given = [Premise(known.given), *[Premise(law.term, [law]) for law in known.laws]]
        self._given += premises.of_digits(links.context, link)
        self._hypotheses = list(map(Premise, known.hypotheses))
        self._earlier = [*map(Premise, known.earlier), *premises.of_lemmas(links.context, link)]
        self._unfolded = premises.unfolded(*self._unknowns) if unfolds else []

    def _with_laws(self, facts: Sequence[Premise]) -> list[Premise]:
        terms = [self._link, *[fact.term for fact in facts]]
        return [*self._given, *facts, *(premises.of_powers(terms, self._known.given) if self._unfolds else [])]

    @property
    def everything(self) -> list[Premise]:
        return self._with_laws([*self._hypotheses, *self._earlier, *self._unfolded])

    def each(self) -> Iterator[Step | None]:
        link, logic, algebra = self._link, self._links.by_logic, self._links.by_algebra
        hypotheses, earlier, unfolded = self._hypotheses, self._earlier, self._unfolded
        opened = f"unfolding {self._what_unfolds()}"
        yield _step(logic(link, self._with_laws([])), self._plain_reason())
        if unfolded:
            yield _step(logic(link, self._with_laws(unfolded)), opened)
        if earlier or self._known.granted:
            yield _step(logic(link, [*self._given, *earlier, *map(Premise, self._known.granted)]), EARLIER)
        if hypotheses:
            yield _step(logic(link, [*self._given, *hypotheses, *earlier]), HYPOTHESIS)
        source = HYPOTHESIS if hypotheses else EARLIER
        if (hypotheses or earlier) and self._unfolds:
            yield from self._unfolding_with_facts(f"{opened}, and {source}" if unfolded else source)

        if self.restates and not _is_equation(link):
            yield self._by_signs() or self._by_rearranging()
            return
        yield _step(algebra(link, self._with_laws([])), self._plain_reason())
        if unfolded:
            yield _step(algebra(link, self._with_laws(unfolded)), opened)
        if earlier:
            facts = [*self._given, *earlier] if self.restates else self._with_laws(earlier)
            yield _step(algebra(link, facts), EARLIER)
        if self.restates:
            return
        if hypotheses and not self._lands():
            yield _step(algebra(link, self._with_laws([*hypotheses, *earlier])), HYPOTHESIS)
        if self._only_puts_in():
            yield _step(algebra(link, self.everything), f"{opened}, and {source}" if unfolded else source)
        if _mixes_powers(link) and not shapes.is_remainder(link) and self._unfolds:
            yield _step(self._links.by_powers(link, self._given[0]), "the laws of powers")
            if laws := self._links.instances(general.larger_powers(self._unknowns)):
                yield _step(algebra(link, self._with_laws(laws)), "the laws of powers")
        if self._unfolds and (laws := self._links.instances(general.split_sums(self._unknowns))):
            parts = shapes.unknowns(*self._unknowns, *[simplify(law.term) for law in laws])
            yield _step(algebra(link, self._with_laws([*laws, *premises.unfolded(*parts)])), "splitting the sum")

    def _unfolding_with_facts(self, reason: str) -> Iterator[Step | None]:
        """To reach the goal itself like this, an equation may unfold just one term, and use no law of powers."""
        if not self.restates:
            yield _step(self._links.by_logic(self._link, self.everything), reason)
        elif self._link.op == "eq" and not shapes.is_remainder(self._link):
            for node in self._unknowns:
                facts = [*self._given, *self._hypotheses, *self._earlier, *premises.unfolded(node)]
                yield _step(self._links.by_logic(self._link, facts), reason)

    def _lands(self) -> bool:
        """Whether one of its sides is a side of the goal, to which it might jump without the algebra."""
        sides = {shapes.normal(side) for goal in self._known.goals if shapes.is_comparison(goal) for side in goal.args}
        return shapes.is_comparison(self._link) and any(
            side.free and shapes.normal(side) in sides for side in self._link.args
        )

    def _only_puts_in(self) -> bool:
        """Whether the link shows a side of some fact, and would be an equation if the facts were."""
        facts = [part for fact in (*self._known.hypotheses, *self._known.earlier) for part in _conclusions(fact)]
        shown = [fact for fact in facts if shapes.shows(self._link, fact)]
        return bool(shown) and (_is_equation(self._link) or self.is_tight(shown, shapes.as_equation(self._link)))

    def is_tight(self, facts: Sequence[Term], equation: Term) -> bool:
        """Whether the equation would hold if the facts only just did."""
        terms = [equation, *map(shapes.as_equation, facts)]
        tight = [*map(Premise, terms[1:]), *self._unfolded]
        laws = premises.of_powers([*terms, *[each.term for each in self._unfolded]], self._known.given)
        return self._links.by_algebra(equation, [*self._given, *tight, *laws]) is not None

    def _by_signs(self) -> Step | None:
        """Each product is known only to be positive, negative or not."""
        signs = []
        for node in filter(shapes.is_product, shapes.outside_unknowns(simplify(self._link))):
            conditions = [apply(op, node, ZERO) for op in ("gt", "ge", "lt", "le")]
            for condition in conditions:
                if theorem := self._links.by_algebra(condition, self._with_laws([])):
                    signs.append(Premise(theorem.term, [theorem]))
                    break
        if not signs:
            return None
        return _step(self._links.by_logic(self._link, [*self._given, *self._earlier, *signs]), "signs")

    def _by_rearranging(self) -> Step | None:
        """An earlier inequality, which only just holds where this one does."""
        link, algebra = self._link, self._links.by_algebra
        for fact in reversed([fact for fact in self._known.earlier if fact is not shapes.as_equation(fact)]):
            tight = [*self._given, Premise(shapes.as_equation(fact))]
            is_scaled = algebra(shapes.as_equation(link), tight) and not algebra(FALSE, tight)
            if is_scaled or (shapes.is_comparison(link) and algebra(shapes.same_gap(link, fact), self._given)):
                return _step(algebra(link, [*self._given, *self._earlier]), EARLIER)
        return None

    def _plain_reason(self) -> str:
        present = operators(self._link)
        if present & {"xor", "bitand", "bitor"}:
            return "binary digits"
        if "mod" in present:
            return "remainders"
        return ALGEBRA if self._link.op == "eq" else "signs and sizes"

    def _what_unfolds(self) -> str:
        words = {"sum": "the sum", "prod": "the product", "factorial": "the factorial"}
        names = [node.data.name if node.op == "call" else words.get(node.op) for node in self._unknowns]
        return " and ".join(dict.fromkeys(filter(None, names))) or "a definition"


def _step(theorem: Theorem | None, reason: str) -> Step | None:
    return Step(theorem, reason) if theorem else None


def _is_equation(link: Term) -> bool:
    return link.op == "eq" or shapes.is_remainder(link) or (not shapes.is_comparison(link) and "mod" in operators(link))


def _conclusions(fact: Term) -> Iterator[Term]:
    for part in conjuncts(fact):
        yield from _conclusions(part.args[1]) if part.op == "implies" else [part]
