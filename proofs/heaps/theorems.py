"""The periodicity theorem of Guy and Smith, proved in the kernel for every heap game at once.

Each lemma names the laws of `all`, `any` and comprehensions that it needs, so Z3 is left with linear arithmetic, and
the whole takes a fraction of a second. `s` is a pre-period, `p` a period, and no move takes more than `t` stones.
"""

from collections.abc import Sequence
from functools import cache

from algebra.errors import TooHard
from algebra.heaps import rules
from algebra.language.linking import Linker, visible
from algebra.language.reading import declare
from algebra.language.scope import Scope
from algebra.terms import folds
from algebra.terms.functions import inline
from algebra.terms.logic import at, conj, implies
from algebra.terms.tree import Term, apply, substitute
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.context import Context
from proofs.methods.definitions import admit
from proofs.methods.instances import unfolding

_LINKER = Linker(visible([rules.heap_value, rules.repeats, rules.agrees, rules.none_shorter, rules.alike]))
_DECLARED = declare({**rules.GAME, **rules.OTHER, **dict.fromkeys(["s", "p", "t", "n", "start", "step"], "int")})
VARIABLES = {variable.data: variable for variable in _DECLARED}

G, H = ", ".join(rules.GAME), ", ".join(rules.OTHER)
REACH = [f"all(k <= t for k in {takes})" for takes in rules.GAME]
WINDOW_END = "s + t + 1 + (0 if two == set() else s + p + 1)"
LEAST = f"repeats({G}, s, p) and implies(repeats({G}, start, step), start >= s and step >= p)"
SAME = f"heap_value({G}, n) == heap_value({H}, n)"


@cache
def written(text: str) -> Term:
    """A term as it is written, for a statement."""
    return _LINKER.read("a theorem", text, Scope().binding(list(_DECLARED)), None)


def _term(text: str) -> Term:
    return inline(written(text))


def _at(**values: Term | str) -> dict[Term, Term]:
    return {VARIABLES[name]: _term(value) if isinstance(value, str) else value for name, value in values.items()}


def _close(context: Context, goal: Term, facts: Sequence[Theorem]) -> Theorem:
    return _required(context, context.glue(goal, facts))


def _required(context: Context, theorem: Theorem | None) -> Theorem:
    if theorem is None:
        raise TooHard(context.deadline.fault or "a step of the periodicity theorem was not proved")
    return theorem


def _unfolded(call: Term) -> tuple[Theorem, Term]:
    """The equation of a call, and its right side."""
    return unfolding(call)[0], inline(call.data.at(call.data.body, call.args))


def _instances(quantifier: Term, *elements: Term) -> list[Theorem]:
    """One quantifier, at each of these elements."""
    return [law for element in elements for law in derived.instances(quantifier, element)]


def _plus(term: Term, other: Term, sign: int = 1) -> Term:
    return apply("add", term, other if sign > 0 else apply("neg", other))


def _admitted(context: Context, *texts: str) -> None:
    if admit(context, *map(_term, texts))[1]:
        raise TooHard(context.deadline.fault or "the rules of heap games were not admitted")


def _origin(item: Term, options: Term) -> derived.Named:
    loops, inner = 0, options
    while inner.op == "united":
        loops, inner = loops + 1, inner.args[3]
    return derived.origin(item, options, loops)


def _kinds(options: Term) -> list[Term]:
    """The three comprehensions under a mex, which reads its argument as `{each for each in ...}`."""
    unsplit, split = options.args[1].args
    return [*unsplit.args, split]


def _carries_on(context: Context, earlier: Term, end: str) -> Theorem:
    """Past the window, heaps n and n + p have the same options, if the period held for the `earlier` heaps.

    A move that leaves one heap leaves it in the periodic part. Of two heaps, the larger is in the periodic part, and
    far enough in to lose p stones.
    """
    n, p = VARIABLES["n"], VARIABLES["p"]
    reach = list(map(_term, REACH))
    (low_equation, low), (high_equation, high) = (_unfolded(_term(f"heap_value({G}, {m})")) for m in ("n", "n + p"))
    facts = [low_equation, high_equation]
    for heap, own, other, sign in ((n, low, high, 1), (_plus(n, p), high, low, -1)):
        # Were the other mex the greater, this one would be among the other's options, and so among its own.
        facts += [kernel.law("mex", *own.args), kernel.law("mex.below", *other.args, own)]
        facts += [*_origin(own, other.args[0]).laws, *derived.arrival(own, own.args[0], own)]
        other_heap = _plus(heap, p, sign)
        for bounded, here, there in zip(reach, _kinds(own.args[0]), _kinds(other.args[0]), strict=True):
            (k, *split), laws = _origin(own, there)
            facts += [*laws, *_instances(bounded, k)]
            rest = _plus(other_heap, k, -1)
            parts = [split[0], _plus(rest, split[0], -1)] if split else [rest]
            facts += _instances(earlier, *parts, *[_plus(part, p, -1) for part in parts])
            if split:  # the same first heap, or that heap moved by one period
                facts += derived.arrival(own, here, k, split[0])
                facts += derived.arrival(own, here, k, _plus(split[0], p, -sign))
            else:
                facts += derived.arrival(own, here, k)
    premise = conj(_term(f"s >= 0 and p >= 1 and t >= 0 and n >= {end}"), *reach, earlier)
    return _close(context, implies(premise, _term(f"heap_value({G}, n + p) == heap_value({G}, n)")), facts)


def periodicity(context: Context, end: str = WINDOW_END) -> Theorem:
    """A period that holds from s to the end of the window holds for ever."""
    window_call = f"agrees({G}, s, {end}, p)"
    _admitted(context, window_call)
    premise = conj(_term("s >= 0 and p >= 1 and t >= 0"), *map(_term, REACH), _term(window_call))
    equation, window = _unfolded(_term(window_call))
    earlier = _unfolded(_term(f"agrees({G}, s, n, p)"))[1]
    goal, before, first_fault = implies(premise, earlier), _at(n="n - 1"), folds.chosen(earlier)
    facts = [
        equation,
        kernel.law("witness", earlier),
        *_instances(window, first_fault),
        *_instances(substitute(earlier, before), first_fault),
        kernel.instantiate(_carries_on(context, earlier, end), before),
    ]
    below = _induction(context, goal, "n", before, facts)
    always = _term(f"repeats({G}, s, p)")
    past = _at(n=_plus(fault := folds.chosen(always), _term("1")))
    facts = [kernel.law("witness", always), kernel.instantiate(below, past)]
    return _close(context, implies(premise, always), facts + _instances(substitute(earlier, past), fault))


def _induction(
    context: Context, goal: Term, measure: str, smaller: dict[Term, Term], facts: Sequence[Theorem]
) -> Theorem:
    return _required(context, derived.induction(context, goal, [_term(measure)], [smaller], facts))


def least_period(context: Context, periodic: Theorem) -> Theorem:
    """From finitely many values: s and p are a pre-period and a period, and no others are less.

    Any other period holds from s on as well, since steps of p lead to where it starts. So it is no shorter, if none
    within one period is. If it started before s, then p would hold at s - 1.
    """
    shortest, late = f"none_shorter({G}, s, p)", f"heap_value({G}, s - 1 + p) != heap_value({G}, s - 1)"
    _admitted(context, shortest)
    ours, theirs = _term(f"repeats({G}, s, p)"), _term(f"repeats({G}, start, step)")
    n, step = VARIABLES["n"], VARIABLES["step"]
    goal = implies(
        conj(ours, theirs, _term("p >= 1 and step >= 1 and n >= s")),
        _term(f"heap_value({G}, n + step) == heap_value({G}, n)"),
    )
    facts = _instances(ours, n, _plus(n, step)) + _instances(theirs, n)
    from_s = _induction(context, goal, "max(start - n, 0)", _at(n="n + p"), facts)
    equation, each = _unfolded(_term(shortest))
    differs = at(each, step)[1]
    facts = [
        periodic,
        equation,
        *_instances(each, step),
        kernel.law("witness", differs),
        kernel.instantiate(from_s, _at(n=folds.chosen(differs))),
        *_instances(theirs, _term("s - 1"), _term("s - 1 + p")),
        *_instances(ours, _term("s - 1 + step")),
    ]
    evidence = conj(periodic.term.args[0], _term(shortest), _term(f"s == 0 or {late}"))
    return _close(context, implies(evidence, implies(_term("start >= 0 and step >= 1"), _term(LEAST))), facts)


def sameness(context: Context, periodic: Theorem) -> Theorem:
    """Two games with one period are the same for ever, if they are until the first period ends."""
    _admitted(context, first := f"alike({G}, {H}, s + p)")
    other = kernel.instantiate(periodic, _at(**dict(zip(rules.GAME, rules.OTHER, strict=True))))
    equation, early = _unfolded(_term(first))
    evidence = conj(periodic.term.args[0], other.term.args[0], _term(first))
    facts = [periodic, other, equation, *_instances(early, VARIABLES["n"])]
    facts += [fact for theorem in (periodic, other) for fact in _instances(theorem.term.args[1], _term("n - p"))]
    goal = implies(evidence, implies(_term("n >= 0"), _term(SAME)))
    return _induction(context, goal, "n", _at(n="n - p"), facts)
