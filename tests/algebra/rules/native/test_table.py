"""Compiled tables against a plain memoised search, and on games that are deep, sparse or ill-formed."""

import itertools
from collections.abc import Callable, Iterator
from functools import cache, reduce
from operator import xor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.errors import Endless, OutOfTime, TooHard, Undefined
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.limits import Deadline
from algebra.rules.graph import Move, Rules
from algebra.rules.native import Table, memory, table
from algebra.rules.native.table import Cleared
from algebra.rules.valuations import USUAL, Quantity
from algebra.rules.valuations.impartial import Misere
from algebra.terms.domains import NAT
from algebra.terms.evaluate import Evaluator
from algebra.terms.sorts import BOOL
from algebra.terms.tree import Term, substitute, var
from tests.concurrently import in_threads
from tests.strategies import SCALE

Position = tuple[int, ...]
LOSING, GRUNDY = var("losing", BOOL), var("grundy")
SCOPE = Scope().binding([*map(var, "abcjkn"), LOSING, GRUNDY])
NEVER = Deadline()
LOST, VALUES, MISERE = USUAL.outcome, USUAL.finest, Misere().outcome


def move(when: str, to: str, **bounds: tuple[str, str]) -> Move:
    ends = tuple((parse(low, SCOPE), parse(high, SCOPE)) for low, high in bounds.values())
    parts = tuple(tuple(parse(t, SCOPE) for t in part.split(",")) for part in to.split(";") if part)
    return Move("", tuple(map(var, bounds)), parse(when, SCOPE), parts, ends)


def game(names: str, *moves: Move, where: str = "True") -> Rules:
    return Rules(dict.fromkeys(map(var, names), NAT), parse(where, SCOPE), moves)


def scan(on: Table, text: str, work: int = 10**9) -> Cleared:
    """The text may speak of `losing`, and for a table of Grundy values of `grundy` too."""
    condition = parse(text, SCOPE)
    if on._quantity is VALUES:
        return on.first_failure(substitute(condition, {LOSING: parse("grundy == 0", SCOPE)}), GRUNDY, NEVER, work)
    return on.first_failure(condition, LOSING, NEVER, work)


def reference(rules: Rules, quantity: Quantity) -> Callable[[Position], int]:
    evaluate = Evaluator().value

    def options(rule: Move, point: dict[Term, int], chosen: int = 0) -> Iterator[list[Position]]:
        if chosen < len(rule.choose):
            for k in range(*[evaluate(end, point) for end in rule.bounds[chosen]]):
                yield from options(rule, {**point, rule.choose[chosen]: k}, chosen + 1)
        elif evaluate(rule.when, point):
            yield [tuple(evaluate(term, point) for term in part) for part in rule.parts]

    @cache
    def value(position: Position) -> int:
        point = dict(zip(rules.coordinates, position, strict=True))
        if not evaluate(rules.legal, point):
            return -1
        values = {reduce(xor, map(value, parts), 0) for rule in rules.moves for parts in options(rule, point)}
        assert -1 not in values
        if quantity is VALUES:
            return min(set(range(len(values) + 1)) - values)
        return int(1 not in values and bool(values or quantity is LOST))

    return value


TAKE = game("n", move("n >= 1", "n - 1"), move("n >= 2", "n - 2"))


@st.composite
def games(draw: st.DrawFn) -> Rules:
    """Each move lowers (a, b) in lexicographic order, and may raise b. None changes c."""
    moves = []
    for _ in range(draw(st.integers(0, 3))):
        extra = draw(st.sampled_from(["True", "(a + b) % 3 != 0", "a ^ b != c", "b <= 3 or c == 1"]))
        step = draw(st.integers(1, 3))
        forms = [
            move(f"a >= {step} and ({extra})", f"a - {step}, b + {draw(st.integers(0, 2))}, c"),
            move(f"b >= {step} and ({extra})", f"a, b // {step + 1}, c"),
            move(f"1 <= k <= b and ({extra})", "a, b - k, c", k=("-1", "b + 3")),
            move(f"1 <= k <= a and ({extra})", f"a - k, {step} * k, c", k=("1", "a + 1")),
            move(f"j + k >= 1 and ({extra})", "a - j, b - k, c", j=("0", "a + 1"), k=("j % 2", "min(b, 2) + 1")),
        ]
        moves.append(draw(st.sampled_from(forms)))
    return game("abc", *moves, where=draw(st.sampled_from(["True", "c % 2 == 1"])))


@settings(derandomize=True, deadline=None, max_examples=9 * SCALE, database=None)
@given(
    games(), st.sampled_from([LOST, VALUES, MISERE]), st.sampled_from([1, 7, 1 << 16]), st.sampled_from([0, 1 << 22])
)
def test_random_games_agree_with_a_plain_search(rules: Rules, quantity: Quantity, fuel: int, small_box: int) -> None:
    lost = 0 if quantity is VALUES else 1
    expected = reference(rules, quantity)
    with pytest.MonkeyPatch.context() as patch:  # pause and grow as often as possible
        patch.setattr(table, "SLICE", fuel)
        patch.setattr(memory, "SLICE", 16 * fuel)
        patch.setattr(memory, "_FIRST_FRAMES", 1)
        patch.setattr(memory, "_FIRST_SLOTS", 2)
        patch.setattr(memory, "_SMALL_BOX_BYTES", small_box)
        patch.setattr(memory, "_BOX_BYTES_PER_VALUE", 8)
        compiled = Table(rules, quantity)
        assert compiled.value((5, 4, 1), NEVER) == expected((5, 4, 1))
        order = sorted(itertools.product(range(7), repeat=3), key=sum)
        failures = (p for p in order if expected(p) >= 0 and (sum(p) == 6 or (p[0] > 1 and expected(p) == lost)))
        first = next(failures)
        assert scan(compiled, "a + b + c < 6 and not (a > 1 and losing)") == Cleared(first, sum(first))
        assert list(compiled.box((4, 5, 2), NEVER)) == [*map(expected, itertools.product(*map(range, (5, 6, 3))))]
        assert compiled.value((3, 3, 2**50 + 1), NEVER) == expected((3, 3, 2**50 + 1))


@pytest.mark.parametrize("quantity", [LOST, VALUES, MISERE])
@pytest.mark.parametrize(
    "rule",
    [
        move("1 <= k <= min(a, b)", "a - k, b - k", k=("1", "min(a, b) + 1")),
        move("0 <= k < a", "k, a - 1 - k", k=("0", "a")),
        move("k >= 1 and k * b < a and b > 0", "a - k * b, b", k=("0", "a")),
        move("1 <= k <= a", "a - k, 2 * k", k=("1", "a + 1")),
        move("1 <= k <= a", "0, b", k=("1", "a + 1")),
        move("1 <= k <= a and k != 3", "a - k, b", k=("1", "a + 1")),
        move("1 <= k <= a and (k - 3) * (k - 3) > 1", "a - k, b", k=("1", "a + 1")),
        move("1 <= k <= a and (k < 2 or k > 4)", "a - k, b", k=("1", "a + 1")),
        move("1 <= k <= a and (k < 2) == (k < 4)", "a - k, b", k=("1", "a + 1")),
        move("1 <= k <= a", "(a - k) // 2, k % 3", k=("1", "a + 1")),
    ],
)
def test_long_moves_whether_straight_or_not(rule: Move, quantity: Quantity) -> None:
    rules = game("ab", rule, move("b >= 2", "a, b - 2"))
    expected = reference(rules, quantity)
    assert list(Table(rules, quantity).box((14, 9), NEVER)) == [*map(expected, itertools.product(range(15), range(10)))]


SPLITS = [
    move("a == 2", ""),
    move("1 <= k <= b", "", k=("0", "b + 1")),
    move("b >= 2", "a, b - 2"),
    move("a >= 1", "a - 1, b + 1; a // 2, b"),
    move("1 <= k < a", "k, b; a - k, b", k=("0", "a + 2")),
    move("1 <= k and 2 * k < b", "a, k; a, b - k", k=("1", "b")),
    move("0 <= k < a and k % 3 != 1", "k, b; a - 1 - k, 1", k=("0", "a")),
    move("0 <= k < a", "a - 1 - k, 0; k * k % a, 2", k=("0", "a")),
    move("j + k + 2 <= a", "j, b; k, 0; a - 2 - j - k, b", j=("0", "a"), k=("0", "a")),
]


@settings(derandomize=True, deadline=None, max_examples=8 * SCALE, database=None)
@given(st.lists(st.sampled_from(SPLITS), min_size=2, max_size=4), st.sampled_from([3, 1 << 16]))
def test_moves_that_split_agree_with_a_plain_search(moves: list[Move], fuel: int) -> None:
    rules = game("ab", *moves)
    expected = reference(rules, VALUES)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(table, "SLICE", fuel)
        patch.setattr(memory, "_FIRST_FRAMES", 1)
        patch.setattr(memory, "_FIRST_SLOTS", 2)
        compiled = Table(rules, VALUES)
        assert compiled.value((9, 3), NEVER) == expected((9, 3))
        assert list(compiled.box((12, 12), NEVER)) == [*map(expected, itertools.product(range(13), repeat=2))]


def test_a_game_that_splits_has_only_grundy_values_and_each_part_must_be_legal() -> None:
    rules = game("n", move("n >= 2", "n - 1; n - 2"), where="n >= 1")
    with pytest.raises(TooHard, match="only Grundy values"):
        Table(rules, LOST)
    with pytest.raises(Undefined, match=r"from \(2\) to \(0\)"):
        Table(rules, VALUES).value((5,), NEVER)
    with pytest.raises(Endless):
        Table(game("n", move("n >= 1", "0; n")), VALUES).value((3,), NEVER)


def test_a_scan_goes_by_sum_and_then_lexicographically() -> None:
    compiled = Table(game("abc"), LOST)
    assert scan(compiled, "a + b + c < 4 or a == 0").suspect == (1, 0, 3)
    assert scan(compiled, "b != 2 and a != 2").suspect == (0, 2, 0)
    assert scan(compiled, "a != 3").suspect == (3, 0, 0)
    assert scan(Table(game("abc"), LOST), "losing", work=10) == Cleared(None, 3)


def test_a_scan_stops_where_the_condition_has_no_native_value() -> None:
    compiled = Table(TAKE, VALUES)
    assert scan(compiled, "grundy == n % 3 and 1 // (n - 9) < 5") == Cleared((9,), 9)
    assert scan(compiled, "1 << n > 0") == Cleared((63,), 63)


def test_a_second_scan_reuses_the_values() -> None:
    compiled = Table(TAKE, VALUES)
    first, second = (scan(compiled, "losing == (n % 3 == 0)", work=3000) for _ in range(2))
    assert (first, second) == (Cleared(None, 999), Cleared(None, 1666))


def test_a_late_counterexample() -> None:
    compiled = Table(game("n", move("n >= 1", "n - 1"), move("n >= 1", "n // 2")), LOST)
    assert scan(compiled, "losing == (n == 0 or (n & -n) & 699050 != 0)").suspect == (2097152,)


def test_deep_play() -> None:
    assert Table(TAKE, VALUES).value((2_000_000,), NEVER) == 2


def test_sparse_positions() -> None:
    rules = game("n", move("n >= 1", "n // 2"), move("n >= 1", "n // 3"), move("n >= 1", "n // 5"))
    assert Table(rules, VALUES).value((2**62,), NEVER) == reference(rules, VALUES)((2**62,))


@pytest.mark.parametrize(("jump", "length"), [("n", 1), ("n + 1", 2), ("n + 2999", 3000)])
def test_a_cycle_is_reported(jump: str, length: int) -> None:
    compiled = Table(game("n", move("n >= 1", "n - 1"), move("n == 70", jump)), VALUES)
    with pytest.raises(Endless) as caught:
        compiled.value((5000,), NEVER)
    assert caught.value.cycle == [("grundy", (n,)) for n in [70, *range(69 + length, 69, -1)]]
    assert compiled.value((69,), NEVER) == 1


@pytest.mark.parametrize(
    ("rules", "error", "message"),
    [
        (game("n", move("True", "n - 1")), Undefined, r"from \(0\) to \(-1\)"),
        (game("n", move("n > 3", "n - 1"), where="n != 4"), Undefined, r"from \(5\) to \(4\)"),
        (game("n", move("6 // (5 - n) > 9", "0")), Undefined, r"a move from \(5\)"),
        (game("n", where="1 // (n - 2) != 9"), Undefined, r"whether \(2\)"),
        (game("n", move("n > 0", "2 * n")), TooHard, "64-bit"),
        (game("n", where="(n + 1) << 62 > 0"), TooHard, "64-bit"),
        (game("n", move("n > 0 and k == 6 // n", "0", k=("0", "6 // n + 1"))), TooHard, "64-bit"),
    ],
)
def test_faults_of_the_rules(rules: Rules, error: type[Exception], message: str) -> None:
    compiled = Table(rules, LOST)
    with pytest.raises(error, match=message):
        compiled.box((9,), NEVER)
    with pytest.raises(error, match=message):
        scan(compiled, "True")


def test_the_memory_cap(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(memory, "MEMORY_BYTES", 9 << 20)
    climbing = Table(game("n", move("n >= 5", "n + 1")), LOST)
    with pytest.raises(TooHard, match="memory"):
        climbing.value((5,), NEVER)
    assert scan(climbing, "losing") == Cleared(None, 5)
    compiled = Table(TAKE, VALUES)
    result = scan(compiled, "grundy == n % 3")
    assert result.suspect is None
    assert result.cleared > 10_000
    assert compiled.value((10_000,), NEVER) == 1
    with pytest.raises(TooHard, match="memory"):
        compiled.box((10**30,), NEVER)


class Countdown(Deadline):
    def __init__(self, checks: int) -> None:
        self.checks = checks

    def check(self) -> None:
        self.checks -= 1
        if self.checks < 0:
            raise OutOfTime


def test_endless_moves_still_meet_the_deadline() -> None:
    rules = game("n", move("False", "0", j=("0", "n"), k=("0", "0")))
    with pytest.raises(OutOfTime):
        Table(rules, LOST).value((2**62,), Countdown(3))


def test_a_table_survives_being_stopped_anywhere() -> None:
    compiled = Table(TAKE, VALUES)
    for checks in range(25):
        with pytest.raises(OutOfTime):
            compiled.value((5000 * checks + 9,), Countdown(checks % 9))
            compiled.value((10**6,), Countdown(0))
    assert list(compiled.box((150_000,), NEVER)) == [n % 3 for n in range(150_001)]


def test_bad_requests() -> None:
    compiled = Table(TAKE, LOST)
    with pytest.raises(Undefined, match="not a legal position"):
        compiled.value((-1,), NEVER)
    with pytest.raises(TooHard, match="64 bits"):
        compiled.value((2**64,), NEVER)
    with pytest.raises(ValueError, match="coordinates"):
        compiled.value((1, 2), NEVER)
    with pytest.raises(ValueError, match="losing only"):
        compiled.first_failure(parse("grundy == 0", SCOPE), GRUNDY, NEVER, 10)
    assert not compiled.box((-1,), NEVER)


def test_threads_share_a_table() -> None:
    heaps = [move(f"k <= {h}", to, k=("1", f"{h} + 1")) for h, to in [("a", "a - k, b"), ("b", "a, b - k")]]
    shared = Table(game("ab", *heaps), VALUES)
    positions = [(3 * i, 7 * i % 200) for i in range(100)]
    assert in_threads(lambda position: shared.value(position, NEVER), positions) == [a ^ b for a, b in positions]
    suspects = in_threads(lambda a: scan(shared, f"grundy == a ^ b and a < {a}").suspect, range(50, 58))
    assert suspects == [(a, 0) for a in range(50, 58)]
