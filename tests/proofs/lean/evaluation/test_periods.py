from proofs import heaps
from tests.proofs.lean.leaning import accepted, is_refused, needs_lean

pytestmark = needs_lean


def test_the_period_of_kayles_is_least(tmp_path):
    text = accepted(heaps.period("0.77").result, tmp_path, "period")
    assert is_refused(text, "71", "72")
    assert is_refused(text, "71", "70")


def test_two_games_are_alike(tmp_path):
    text = accepted(heaps.compare("0.3", [1, 3]).result, tmp_path, "period")
    assert is_refused(text, "[1, 3]", "[1, 2]")


def test_the_first_difference(tmp_path):
    accepted(heaps.compare("0.33", [1, 3]).result, tmp_path, "period")
