"""The Grundy value of a sum of two games is the XOR of their values."""

from algebra.games.graphs import GAME, gamma, gamma_of_sum, moves
from proofs import Claim, Consider, Definition, Formula, Induction, Instance
from proofs.library.entries import entry
from proofs.library.papers import NISHIMURA
from proofs.library.xor import cancellation, reachable

BOTH = {"g": GAME, "s": "nat", "h": GAME, "t": "nat"}
ON_N = Induction("n", at=[{"n": "n - 1"}])
_RULES = [gamma, gamma_of_sum, moves]
_SUM, _G, _H = "gamma_of_sum(g, s, h, t)", "gamma(g, s)", "gamma(h, t)"

adds = Formula("adds(g, s, h, t)", f"{_SUM} == {_G} ^ {_H}", using=_RULES)


def _values(name: str, variables: dict[str, str], value: str, start: str) -> tuple[Definition, Claim]:
    """The values of the options u below n, gathered one at a time, and that these are the values in the rules."""
    call = f"{name}({', '.join(variables)}, {{}})"
    body = f"""set() if n <= 0 else {call.format("n - 1")}
    | ({{{value.format("n - 1")}}} if n - 1 in moves({start}) else set())"""
    plain = {variable: "int" if domain == "nat" else domain for variable, domain in variables.items()}
    values = Definition(name, {**plain, "n": "int"}, body, returns="set[int]", decreases="n", using=_RULES)
    return values, Claim(
        f"{call.format('n')} == {{{value.format('u')} for u in range(n) if u in moves({start})}}",
        forall={**variables, "n": "nat"},
        using=[values, *_RULES],
        hints=[ON_N],
        name=f"{name} gathers the options' values",
    )


alone, alone_gathers = _values("alone", {"g": GAME, "s": "nat"}, "gamma(g, {})", "g, s")
first, first_gathers = _values("first", BOTH, "gamma_of_sum(g, {}, h, t)", "g, s")
second, second_gathers = _values("second", BOTH, "gamma_of_sum(g, s, h, {})", "h, t")

mex_of_set = Claim(
    "mex(values) >= 0 and implies(0 <= c <= mex(values), (c in values) == (c < mex(values)))",
    forall={"values": "set[int]", "c": "int"},
    hints=[Consider("c", "mex(values)", "c in {each for each in values}")],
    name="a set has every number below its mex, and not the mex",
)
missing = Claim(
    f"{_G} >= 0 and implies(0 <= c <= {_G}, (c in alone(g, s, s)) == (c < {_G}))",
    forall={"g": GAME, "s": "nat", "c": "int"},
    hints=[Instance(alone_gathers, n="s"), Consider("c in {gamma(g, u) for u in range(s) if u in moves(g, s)}")],
    name="the options have every lower value, and not the position's own",
)
_OPTIONS = "first(g, s, h, t, s) | second(g, s, h, t, t)"
sum_missing = Claim(
    f"{_SUM} >= 0 and implies(0 <= c <= {_SUM}, (c in {_OPTIONS}) == (c < {_SUM}))",
    forall={**BOTH, "c": "int"},
    hints=[Instance(first_gathers, n="s"), Instance(second_gathers, n="t"), Instance(mex_of_set, values=_OPTIONS)],
    name="the options of a sum have every lower value, and not its own",
)

# That the theorem holds where one game is at a position below n, and the other is as it was.
_UP_TO = {"g": GAME, "s": "int", "h": GAME, "t": "int", "n": "int"}
column = Definition(
    "column",
    {"g": GAME, "h": GAME, "t": "int", "n": "int"},
    "n <= 0 or adds(g, n - 1, h, t) and column(g, h, t, n - 1)",
    decreases="n",
    using=[adds],
)
row = Definition(
    "row",
    {"g": GAME, "s": "int", "h": GAME, "n": "int"},
    "n <= 0 or adds(g, s, h, n - 1) and row(g, s, h, n - 1)",
    decreases="n",
    using=[adds],
)
across = Claim(
    "(a ^ b == c) == (a == c ^ b) and a ^ b == b ^ a", forall=dict.fromkeys("abc", "int"), name="XOR can change sides"
)
in_first = Claim(
    f"(c in first(g, s, h, t, n)) == (c ^ {_H} in alone(g, s, n))",
    forall={**BOTH, "n": "nat", "c": "int"},
    assume="column(g, h, t, n)",
    using=[column, first, alone, gamma],
    hints=[ON_N, Instance(across, a="gamma(g, n - 1)", b=_H), Consider("column(g, h, t, n)")],
    name="the values that a move in the first game reaches",
)
in_second = Claim(
    f"(c in second(g, s, h, t, n)) == (c ^ {_G} in alone(h, t, n))",
    forall={**BOTH, "n": "nat", "c": "int"},
    assume="row(g, s, h, n)",
    using=[row, second, alone, gamma],
    hints=[ON_N, Instance(across, a="gamma(h, n - 1)", b=_G), Consider("row(g, s, h, n)")],
    name="the values that a move in the second game reaches",
)
step = Claim(
    "adds(g, s, h, t)",
    forall=BOTH,
    assume="column(g, h, t, s) and row(g, s, h, t)",
    using=[adds],
    hints=[
        Instance(reachable, a=_G, b=_H, c=_SUM),
        *[
            hint
            for c in (_SUM, f"({_G} ^ {_H})")
            for hint in (
                Instance(sum_missing, c=c),
                Instance(in_first, n="s", c=c),
                Instance(in_second, n="t", c=c),
                Instance(missing, c=f"{c} ^ {_H}"),
                Instance(missing, g="h", s="t", c=f"{c} ^ {_G}"),
            )
        ],
        Instance(cancellation, a=_G, b=_H, c="0"),
        Instance(cancellation, a=_H, b=_G, c="0"),
    ],
    name="the theorem holds at a position if it holds at the earlier ones",
)
everywhere = Claim(
    "column(g, h, t, s) and row(g, s, h, t)",
    forall=BOTH,
    hints=[
        Induction("s + t", at=[{"s": "s - 1"}, {"t": "t - 1"}]),
        Instance(step, s="s - 1"),
        Instance(step, t="t - 1"),
    ],
    name="the theorem holds at all earlier positions",
)

theorem = entry(
    "nim.sum-theorem",
    "The Grundy value of a sum of two finite impartial games is the XOR of their values",
    NISHIMURA.at("Figure 8"),
    Claim(f"{_SUM} == {_G} ^ {_H}", forall=BOTH, using=_RULES, hints=[Instance(step), Instance(everywhere)]),
    idea="The theorem of Sprague and Grundy, which the paper does not state; it is what takes Proposition 4 from two "
    "heaps to three. By induction a move changes the XOR, and by xor.mex it can reach any smaller one.",
    near_miss={"holds": f"{_SUM} == {_G} & {_H}"},
)
