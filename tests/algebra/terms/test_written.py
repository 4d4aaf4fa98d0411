"""Long lists, sets, chains and tables of initial values are read, decided, printed, explained and replayed."""

import pytest

from algebra.language.parser import parse
from algebra.limits import INITIAL_VALUES, deep_stack
from algebra.terms.evaluate import Evaluator
from algebra.terms.simplify import simplify
from algebra.terms.text import text
from algebra.terms.written import RUN, items_of
from proofs import (
    Claim,
    Definition,
    Formula,
    Game,
    InputError,
    Move,
    Sequence,
    check,
    explain,
    replay,
    write_certificate,
)

VALUES = [7 * i % 1009 for i in range(1500)]
ITEMS = ", ".join(map(str, VALUES))


@pytest.mark.parametrize("count", [0, 1, RUN - 1, RUN, RUN + 1, 2 * RUN, 2 * RUN + 1, 15_000])
def test_a_list_of_any_length_is_what_was_written(count):
    values = [7 * i % 1009 for i in range(count)]
    with deep_stack():
        term = parse(str(values))
        assert text(term) == str(values) and Evaluator().value(term) == tuple(values)
        assert [item.data for item in items_of(simplify(term))[0]] == values


@pytest.mark.parametrize(
    "shape",
    ["len(@)", "@[0]", "@[700]", "@[-1]", "@[1:][299]", "len(@ + [1] + @)", "([3] + @)[1500]", "sum(k for k in @)"],
)
def test_the_normal_form_of_a_long_list_keeps_its_value(shape):
    with deep_stack():
        assert simplify(parse(shape.replace("@", f"[{ITEMS}]"))).data == eval(shape.replace("@", "VALUES"))


@pytest.mark.parametrize(
    "written",
    [
        *[sign.join(str(value + 1) for value in VALUES) for sign in (" + ", " - ", "*", " ^ ", " | ", " & ")],
        " ^ ".join(f"({value} > 5)" for value in VALUES),
        " and ".join(f"{value} < 2000" for value in VALUES),
        f"max({ITEMS})",
        f"len({{{ITEMS}}})",
        f"len({' + '.join(f'[{value}]' for value in VALUES)})",
        f"len({' | '.join(f'{{{value}}}' for value in VALUES)})",
    ],
    ids=lambda written: written[:16],
)
def test_a_long_chain_has_python_s_value(written):
    with deep_stack():
        assert Evaluator().value(parse(written)) == eval(written)


def squares(count, step=1):
    return Sequence("T", initial={i: i * i for i in range(0, count, step)}, rule="T(n - 1) + 2*n - 1")


def chain_of_formulas():
    return [Formula("f0(n)", "n"), *[Formula(f"f{i + 1}(n)", f"f{i}(n) + 1") for i in range(1500)]]


@pytest.mark.parametrize(
    ("make", "counterexample"),
    [
        (lambda: Claim(f"[{ITEMS}][i] == 7*i % 1009", forall={"i": "0..1499"}), None),
        (lambda: Claim(f"[{ITEMS}][i] < 1008", forall={"i": "0..1499"}), {"i": 144}),
        (lambda: Claim(f"sum([{ITEMS}, x]) > x and len([x, {ITEMS}]) == 1501", forall={"x": "int"}), None),
        (lambda: Claim("T(n) == n*n", forall={"n": "nat"}, using=[squares(1200)]), None),
        (lambda: Claim("T(2*n) == 4*n*n and T(701) > 0", forall={"n": "nat"}, using=[squares(1200, 2)]), {"n": 0}),
        (lambda: Claim("f1500(n) == n + 1500", forall={"n": "int"}, using=chain_of_formulas()), None),
    ],
    ids=["list", "false list", "variable items", "initial values", "initial values with gaps", "formulas"],
)
def test_a_long_claim_from_end_to_end(make, counterexample, tmp_path):
    result = check(make(), timeout=120)
    assert (result.verdict, result.counterexample) == ("refuted" if counterexample else "proved", counterexample)
    assert replay(write_certificate(result, tmp_path)).status == "accepted"
    assert result.verdict in str(explain(result)).lower()


def test_a_long_chain_of_definitions():
    last = Definition("f0", {"n": "int"}, "n")
    for i in range(1200):
        last = Definition(f"f{i + 1}", {"n": "int"}, f"f{i}(n) + 1", using=[last])
    assert check(Claim("f1200(1) == 1201", using=[last]), timeout=120).verdict == "proved"


def test_a_long_circle_of_formulas_is_refused():
    with pytest.raises(InputError, match="calls itself"):
        Claim("f0(1) > 0", using=[Formula(f"f{i}(n)", f"f{(i + 1) % 30}(n)") for i in range(30)])


def test_the_limit_on_initial_values_is_named():
    with pytest.raises(InputError, match="the limit is 20,000"):
        squares(INITIAL_VALUES + 1)


def test_a_game_whose_list_is_too_long_to_compile_is_searched_all_the_same():
    odd = list(range(1, 3000, 2))
    game = Game(position="n", moves=[Move(choose="k", when=f"1 <= k <= n and k in {odd}", to="n - k")])
    assert check(Claim(game=game, losing="n % 2 == 0 and n != 60"), timeout=120).counterexample == {"n": 60}
