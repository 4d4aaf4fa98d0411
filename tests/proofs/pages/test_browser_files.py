"""Chromium plays with the toys that are made from users' own files."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

import proofs
from tests.browsing import follow_hint, is_in_view, press, slide, status

EXAMPLES = Path(__file__).parents[3] / "examples"
NAMES = ["<script>", "</script><img src=x onerror=alert(1)>", r"\input{x}", "[red]", "=1+1", "{{ 7*7 }}", "a**b `c`"]
GRID = """
[puzzle]
state = { b = "list[0..1]" }
start = [[0, 0, 0, 0, 0, 0]]
moves = [{ choose = ["i"], when = "0 <= i < 3", to = ["[1 - b[c] if c % 3 == i else b[c] for c in range(6)]"] }]
[[claims]]
holds = "b[0] == b[3]"
"""
POINTS = """
[game]
position = ["n"]
play = "score"
[[game.moves]]
when = "n >= 1"
outcomes = [{ chance = "1/2", to = ["n - 1"], score = "1/3" }, { chance = "1/2", to = ["n"] }]
[[claims]]
holds = "lead == 0"
"""
SIDES = """
[game]
position = ["a", "b"]
moves = [{ by = "left", when = "a >= 1", to = ["a - 1", "b"] }, { by = "right", when = "b >= 1", to = ["a", "b - 1"] }]
[[claims]]
number = "a - b"
"""
CAKES = """
[game]
position = ["a", "b"]
where = "a >= 1 and b >= 1"
play = "misere"
moves = [
    { by = "left", choose = ["k"], when = "1 <= k < b", into = [["a", "k"], ["a", "b - k"]] },
    { by = "right", choose = ["k"], when = "1 <= k < a", into = [["k", "b"], ["a - k", "b"]] },
]
"""
# 2 and 3 are draws. Left wins from 6 at once by 10, or never by going round through 5. From 11 on, play climbs.
DRAWS = """
[game]
position = ["n"]
draws = true
moves = [
    { when = "1 <= n <= 3", to = ["n - 1"] },
    { when = "2 <= n <= 3", to = ["n"] },
    { by = "left", when = "n == 5", to = ["4"] },
    { by = "left", when = "n == 6", to = ["5"] },
    { by = "left", when = "n == 6", to = ["10"] },
    { by = "right", when = "n == 5", to = ["6"] },
    { by = "left", when = "n == 7", to = ["6"] },
    { by = "left", when = "n == 7", to = ["8"] },
    { by = "right", when = "n == 8", to = ["11"] },
    { when = "n >= 11", to = ["n + 1"] },
]
"""
# Nothing is scored, so all moves tie.
TIES = """
[game]
position = ["n"]
play = "score"
moves = [{ name = "take", choose = ["k"], when = "1 <= k <= min(2, n)", to = ["n - k"], score = "0" }]
"""
FAR = """
claims = [
    { name = "late", forall = { n = "nat" }, holds = "n*n <= 100*n" },
    { name = "assumed", forall = { m = "nat", n = "nat" }, assume = "m > 500 and n > m", holds = "n > 501" },
    { name = "between", forall = { x = "real" }, assume = "0 < x < 1", holds = "x*x >= x" },
    { name = "bounded", forall = { n = "3..60" }, holds = "n < 60" },
]
"""


@pytest.fixture(scope="module")
def book(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    claims = "".join(
        f"[[claims]]\nname = '{name}'\nforall = {{ n = 'nat' }}\nholds = 'n*n >= {1 + number % 2}*n'\n"
        + f"uses = ['{NAMES[0]}']\n" * (number > 0)
        for number, name in enumerate(NAMES)
    )
    (folder / "names.toml").write_text(claims)
    game = (EXAMPLES / "take-one-or-two.toml").read_text()
    (folder / "take.toml").write_text(re.sub(r'name = "Take[^"]*"', 'name = "<i>Take</i>"', game))
    files = [folder / "names.toml", folder / "take.toml", EXAMPLES / "chomp.toml", EXAMPLES / "water-jugs.toml"]
    (folder / "grid.toml").write_text(GRID)
    (folder / "points.toml").write_text(POINTS)
    files += [folder / "grid.toml", folder / "points.toml"]
    for name, text in {"sides": SIDES, "cakes": CAKES, "draws": DRAWS, "ties": TIES, "far": FAR}.items():
        files.append(folder / f"{name}.toml")
        files[-1].write_text(text)
    return proofs.book(folder / "site", files=files)


def test_a_game_file_is_played_beside_its_losing_positions(visit):
    page = visit("file-chomp")
    dots = re.findall(r"\((\d+), (\d+)\)", page.get_attribute(".p-grids svg", "aria-label"))
    assert len(dots) > 10 and all(int(bottom) == int(top) + 1 for bottom, top in dots)
    while "no move" not in status(page):
        follow_hint(page)
    assert status(page).endswith("you win!") and page.get_attribute(".here", "data-at") == "1,0"


def test_the_book_wins_from_a_lost_start(visit):
    page = visit("file-take")
    assert page.inner_text("h1") == "<i>Take</i>"
    page.click(".toy summary")
    page.select_option(".starts select", "6")
    page.click(".heaps .loose")
    assert status(page).startswith("You move to 4. The book moves to 3.")
    press(page, "[name=undo]")
    press(page, ".options button", 2)
    assert status(page).endswith("You have no move, so the book wins.")


def start_at(page, side, *coordinates):
    if not page.is_visible(".starts"):
        page.click(".toy summary")
    for choice, value in zip(page.locator(".starts select").all(), coordinates, strict=True):
        choice.select_option(value)
    page.select_option("[name=side]", label=side)


def test_each_side_has_its_own_moves(visit):
    page = visit("file-sides")
    assert page.locator(".rules b").all_inner_texts() == ["Left only:", "Right only:"]
    assert page.locator(".winners tbody tr").first.locator("td").all_inner_texts() == ["(1, 0)", "Left", "Left", "1"]
    start_at(page, "Left", "1", "2")
    assert page.locator(".options button").all_inner_texts() == ["(0, 2)"]
    press(page, ".options button")
    assert status(page) == "You move to (0, 2). The book moves to (0, 1). You have no move, so the book wins."
    page.select_option("[name=side]", label="Right")
    assert page.locator(".options button").all_inner_texts() == ["(1, 1)"]
    assert [page.get_attribute(kind, "data-at") for kind in (".here", ".reached")] == ["1,2,1", "1,1,0"]
    press(page, ".options button")
    press(page, ".options button")
    assert status(page).endswith("The book has no move, so you win!")


def test_a_sum_of_left_and_right_is_won_by_the_hints(visit):
    page = visit("file-cakes")
    assert page.locator(".winners th").count() == 3
    while "no move" not in status(page):
        follow_hint(page)
    assert status(page).endswith("You have no move, so you win!")


def test_draws_are_named_and_undecided_positions_are_not_guessed(visit):
    page = visit("file-draws")
    assert page.locator(".strip").first.locator(".drawn").evaluate_all("all => all.map(x => x.dataset.at)") == [
        "2,0",
        "3,0",
    ]
    start_at(page, "Right", "2")
    press(page, "[name=hint]")
    assert status(page) == "2 is a draw: best play goes on for ever. To keep it, move to 2."
    press(page, ".options button:text-is('2')")
    assert "You have been here before, and it is a draw" in status(page)
    start_at(page, "Right", "5")
    press(page, ".options button")
    assert status(page) == "You move to 6. The book moves to 10. You have no move, so the book wins."
    start_at(page, "Left", "7")
    press(page, ".options button:text-is('8')")
    assert status(page).startswith("8 is undecided") and page.get_attribute(".here", "data-at") == "7,0"
    start_at(page, "Left", "12")
    assert status(page).startswith("12 is undecided") and not page.locator(".options button").count()


def test_a_puzzle_is_walked(visit):
    page = visit("file-water-jugs")
    for state in ("(0, 9)", "(6, 3)", "(0, 3)", "(3, 0)"):
        press(page, f".options button:text-is('{state}')")
    assert status(page).startswith("You move to (3, 0). 4 moves so far.")


def test_a_puzzles_board_is_drawn_in_rows(visit):
    page = visit("file-grid")
    press(page, ".options button:has([aria-label='[0, 1, 0, 0, 1, 0]'])")
    assert page.locator(".heaps .squares > span").all_text_contents() == ["010", "010"]
    assert page.locator(".heaps .changed").all_text_contents() == ["1", "1"]


def test_names_stay_text_and_claims_are_tried(visit):
    page = visit("file-names")
    assert page.locator(".claim h3 > span:last-child").all_inner_texts() == NAMES
    assert page.locator("[name=claim] option").all_inner_texts() == NAMES
    marks = page.locator(".node text").all_text_contents()
    assert {"<script>", r"\input{x}", "[red]", "=1+1", "✓", "✗"} <= set(marks)
    assert page.locator("script").count() == 2 and page.locator("img").count() == 0
    page.select_option("[name=claim]", "[red]")
    page.fill(".sliders input", "1")
    assert status(page) == "✗ It fails here." and page.locator(".sides:visible dd").all_inner_texts() == ["1", "2"]
    page = visit("index")
    assert set(NAMES) <= set(page.locator(".found a").all_inner_texts())
    assert page.locator("script").count() == 1 and page.locator("img").count() == 0


def test_a_game_for_points_keeps_exact_scores_through_its_tosses(visit):
    page = visit("file-points")
    assert page.locator(".payoffs tbody tr").nth(1).locator("td").all_inner_texts()[:4] == ["1", "1/9", "2/9", "1/9"]
    page.click("[data-toy] summary")
    page.select_option(".starts select", label="n = 4")
    while page.locator(".options button").count():
        page.click(".options button")
    yours, other = map(Fraction, page.locator(".scores b").all_inner_texts())
    assert yours + other == Fraction(4, 3)
    end = "level" if yours == other else f"{abs(yours - other)} {'ahead' if yours > other else 'behind'}"
    assert status(page) == f"The game is over. You end {end}."


def test_a_hint_for_points_names_every_move_of_a_tie(visit):
    page = visit("file-ties")
    press(page, "[name=hint]")
    assert status(page).startswith("Best is take (k = 1) or take (k = 2). From here on, each gives you")
    assert page.locator(".options .hinted").count() == 2


@pytest.mark.parametrize("name", ["take", "chomp", "sides", "cakes", "water-jugs", "grid", "ties"])
def test_a_double_click_makes_one_move(visit, name):
    page = visit(f"file-{name}")
    before = page.inner_text(".heaps")
    page.locator(".options button").last.dblclick()
    assert page.get_attribute("[name=undo]", "aria-disabled") == "false"
    press(page, "[name=undo]")
    assert page.inner_text(".heaps") == before and page.get_attribute("[name=undo]", "aria-disabled") == "true"


@pytest.mark.parametrize("name", ["take", "chomp", "sides", "cakes"])
def test_a_losing_start_is_lost_and_a_phone_shows_the_hint_with_the_board(visit, name):
    page = visit(f"file-{name}")
    page.click("[name=lost]")
    page.click("[name=hint]")
    assert status(page).endswith("is lost: every move leaves the book a win.")
    assert is_in_view(page, ".heaps") and is_in_view(page, ".status")
    while "no move" not in status(page):
        press(page, ".options button")
    assert status(page).endswith("the book wins.")


def test_sliders_start_within_the_assumption_and_reach_the_counterexample(visit):
    page = visit("file-far")

    def values():
        return page.locator(".sliders b").all_inner_texts()

    for value, outcome in (0, "holds"), (100, "holds"), (101, "fails"):
        slide(page, 1, value)
        assert values() == [str(value)] and outcome in status(page)
    page.select_option("[name=claim]", "assumed")
    assert "holds" in status(page) and int(values()[0]) > 500 and not page.is_visible("[name=failure]")
    slide(page, 2, values()[0])
    assert "not met" in status(page)
    for claim, failure in ("between", "1/2"), ("bounded", "60"):
        page.select_option("[name=claim]", claim)
        page.click("[name=failure]")
        assert values() == [failure] and "fails" in status(page)
    assert page.get_attribute(".sliders input", "max") == page.input_value(".sliders input")
    page.click(".toy a:visible")
    assert "bounded" in page.inner_text(".claim:target")
