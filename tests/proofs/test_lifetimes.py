"""What the user drops is freed: a game, its functions and their terms, its tables and its machine code."""

import gc
import weakref

import pytest

from algebra.rules.native import machine, memory, table
from algebra.terms.functions import Function
from proofs import Claim, Definition, Game, Move, Puzzle, Sequence, check, discover, explain, write_certificate


def take_away():
    return Game(position="n", moves=[Move(choose="k", when="1 <= k <= 4 and k <= n", to="n - k")])


def far_position(folder):
    assert check(Claim(game=take_away(), assume="n == 50000", holds="grundy == 1")).verdict == "refuted"


def game_with_its_account(folder):
    result = check(Claim(game=take_away(), losing="n % 5 == 0"))
    assert str(explain(result)) and write_certificate(result, folder)


def discovery(folder):
    assert discover(take_away()).formula


def puzzle(folder):
    jumps = Puzzle(state="x", start=0, moves=[Move(to="x + 2")])
    assert check(Claim(game=jumps, unreachable="x % 2 == 1")).verdict == "proved"


def definitions(folder):
    tower = Sequence("T", initial={0: 0}, rule="2*T(n - 1) + 1")
    half = Definition("half", {"n": "nat"}, "0 if n < 2 else half(n - 2) + 1")
    claim = Claim("T(n) == 2**n - 1 and half(n) == n // 2", forall={"n": "nat"}, using=[tower, half])
    assert check(claim).verdict == "proved"


def watch(monkeypatch, *kinds):
    """Weak references to every object of these classes that is made from now on."""
    made = []
    for kind in kinds:

        def init(self, *args, original=kind.__init__, **kwargs):
            made.append(weakref.ref(self))
            original(self, *args, **kwargs)

        monkeypatch.setattr(kind, "__init__", init)
    return made


@pytest.mark.parametrize("work", [far_position, game_with_its_account, discovery, puzzle, definitions])
def test_nothing_outlives_its_owner(work, tmp_path, monkeypatch):
    work(tmp_path)  # this makes what all games share
    made = watch(monkeypatch, Game, Puzzle, Function, table.Table, machine.Compiled, memory.Block)
    work(tmp_path)
    while gc.collect():
        pass
    assert made and [reference() for reference in made if reference() is not None] == []


def test_large_tables_do_not_wait_for_pythons_own_collection(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "_BYTES_A_COLLECTION", 1_000)
    made, usual = watch(monkeypatch, memory.Memory), gc.get_threshold()
    gc.set_threshold(0)
    try:
        far_position(tmp_path)
        first = made[:]
        far_position(tmp_path)
    finally:
        gc.set_threshold(*usual)
    assert first and not any(reference() for reference in first)
