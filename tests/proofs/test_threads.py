"""The public API from several threads at once, and in a child that is forked meanwhile."""

import subprocess
import sys
import threading
import warnings

from proofs import Claim, Definition, Game, Move, check, heaps
from tests.concurrently import in_child, in_threads, needs_fork


def nim():
    first = Move(choose="k", when="1 <= k <= a", to=["a - k", "b"])
    return Game(position="a, b", moves=[first, Move(choose="k", when="1 <= k <= b", to=["a", "b - k"])])


def false_claim_is_refuted(game, a, b):
    result = check(Claim(game=game, assume=f"a == {a} and b == {b}", holds="grundy != a ^ b"), timeout=120)
    return (result.verdict, result.counterexample) == ("refuted", {"a": a, "b": b})


def test_threads_share_a_game_that_none_has_examined():
    game, filters = nim(), warnings.filters[:]
    assert all(in_threads(lambda i: false_claim_is_refuted(game, 50 + 3 * i, 90 - 2 * i), range(12)))
    assert warnings.filters == filters


def test_threads_share_definitions_that_none_has_read():
    even = Definition("even", {"n": "nat"}, "n == 0 or odd(n - 1)")
    odd = Definition("odd", {"n": "nat"}, "n != 0 and even(n - 1)")

    def verdict(holds):
        return check(Claim(holds, forall={"n": "nat"}, using=[even, odd]), timeout=120).verdict

    assert in_threads(verdict, ["even(n) != odd(n)", "even(n) or n < 9"] * 2) == ["proved", "refuted"] * 2


def test_threads_ask_about_one_heap_game():
    assert {(found.preperiod, found.period) for found in in_threads(heaps.period, ["0.77"] * 3)} == {(71, 12)}


@needs_fork
def test_a_child_that_is_forked_in_the_middle_of_a_check():
    inside, go_on = threading.Event(), threading.Event()

    def options(n):
        if n == 30 and threading.current_thread() is other:
            inside.set()
            go_on.wait()
        return [n - k for k in (1, 2) if k <= n]

    claim, found = Claim(game=Game(position="n", options=options), losing="n % 3 == 0 and n != 60"), []
    other = threading.Thread(target=lambda: found.append(check(claim, timeout=120).counterexample))
    other.start()
    try:
        assert inside.wait(120)
        in_the_child = in_child(lambda: (check(claim).counterexample, false_claim_is_refuted(nim(), 60, 70)))
    finally:
        go_on.set()
        other.join()
    assert in_the_child == ({"n": 60}, True) and found == [{"n": 60}]


def test_the_longest_expression_in_a_thread_with_a_small_stack():
    script = """if True:
        import threading, proofs
        def read():
            try: proofs.Claim("1" + "+1" * 45_000 + " > 0")
            except proofs.InputError: pass
            print("survived")
        threading.stack_size(1 << 20)
        threading.Thread(target=read).start()"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "survived\n"
