"""Chromium plays with every toy, from file://. A console error or a request for anything but a file fails the test."""

import random
import re
import shutil
from fractions import Fraction
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import proofs
from proofs import coin, hanoi, mastermind, scoring

EXAMPLES = Path(__file__).parents[3] / "examples"
CHEAP = [
    "binary.twenty-two", "xor.table", "hanoi.distance-bound", "nim.one-heap-misere", "scoring.three-stones",
    "coin.distance", "lightsout.worked-example", "mastermind.no-colour-one", "sevens.theorem-3c",
]  # fmt: skip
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


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        paths = [playwright.chromium.executable_path, *map(shutil.which, ("chromium", "chromium-browser"))]
        if not (found := next((path for path in paths if path and Path(path).exists()), None)):
            pytest.skip("the book's browser tests need Chromium: install it, or run `playwright install chromium`")
        yield (launched := playwright.chromium.launch(executable_path=found, args=["--disable-gpu"]))
        launched.close()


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
    for name, text in {"sides": SIDES, "cakes": CAKES, "draws": DRAWS}.items():
        files.append(folder / f"{name}.toml")
        files[-1].write_text(text)
    return proofs.book(folder / "site", only=CHEAP, files=files, title="<b>Ours</b>")


@pytest.fixture(scope="module")
def tab(browser):
    """One tab for all the tests, since a new one costs more than any of them."""
    page, faults = browser.new_page(reduced_motion="reduce", offline=True), []
    page.set_default_timeout(120_000)
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("dialog", lambda dialog: (faults.append("a dialog"), dialog.dismiss()))
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
    page.on("requestfailed", lambda request: faults.append(request.url))
    return page, faults


@pytest.fixture
def visit(book, tab):
    page, faults = tab

    def go(name):
        page.goto((book.index.parent / f"{name}.html").as_uri())
        return page

    faults.clear()
    page.set_viewport_size({"width": 340, "height": 700})
    page.emulate_media(color_scheme="light")
    yield go
    assert page.evaluate("document.documentElement.scrollWidth") <= 340, "the page is wider than a phone"
    assert faults == []


def status(page):
    return page.inner_text(".status")


def press(page, selector, times=1):
    """By the keyboard."""
    page.focus(selector)
    for _ in range(times):
        page.keyboard.press("Enter")


def test_the_front_page_leads_to_a_refutation_and_unfolds_it(visit, book):
    page = visit("index")
    assert page.inner_text("h1") == "<b>Ours</b>"
    assert page.locator(".shelf a").count() == len(book.pages)
    assert "It is false at n = 1" in page.inner_text("#fails")
    page.click("#fails a[href^='sevens.html']")
    page.wait_for_url("**/sevens.html#*")
    assert "refuted" in page.inner_text(".claim:target")


def test_the_cards_tell_a_birthday(visit):
    page = visit("binary")
    for card in page.locator(".cards button").all():
        if "22" in card.inner_text().split():
            card.click()
    assert status(page) == "Your day is 22: 16 + 4 + 2."
    assert page.locator("math").count() > 0


def test_xor_follows_its_digits(visit):
    page = visit("xor")
    press(page, "[aria-label='a, the digit worth 2']")
    assert status(page) == "7 XOR 12 = 11."
    assert page.locator(".result td").all_inner_texts() == ["1", "0", "1", "1", "= 11"]


def test_hanoi_steps_beside_its_counter(visit):
    page = visit("hanoi")
    page.fill("[name=discs]", "6")
    page.fill("[name=move]", "23")
    press(page, "[name=next]", 3)
    press(page, "[name=back]")
    pegs = page.eval_on_selector_all(".disc", "discs => discs.map(disc => +disc.dataset.peg)")
    assert tuple(pegs) == hanoi.kth_move(6, 25).pegs
    assert [digit[0] for digit in page.locator(".counter > span").all_inner_texts()] == list("011001")
    page.fill("[name=move]", "62")
    press(page, "[name=run]")
    page.wait_for_selector("[name=next][aria-disabled=true]")
    assert status(page).endswith("The tower has arrived.")


def test_a_lemma_in_the_graph_opens_its_proof(visit):
    page = visit("hanoi")
    lemma = page.locator("#claim-hanoi\\.distance-step .working")
    assert not lemma.is_visible()
    page.focus(".node[href='#claim-hanoi.distance-step']")
    assert page.locator(".node.faded[href='#claim-hanoi.distance-bound']").count() == 1
    page.keyboard.press("Enter")
    assert lemma.is_visible()


def test_nim_is_won_by_the_hints_and_lost_after_a_slip(visit):
    page = visit("nim")
    while "win" not in status(page):
        heaps = [int(name.partition(" = ")[2]) for name in page.locator(".heaps b").all_inner_texts()]
        digits = "".join(f"{number:03b}" for number in [*heaps, heaps[0] ^ heaps[1] ^ heaps[2]])
        assert "".join(page.locator(".bits tbody td").all_inner_texts()) == digits
        press(page, "[name=hint]")
        press(page, ".options button:text-is('{}')".format(status(page).removeprefix("Move to ").rstrip(".")))
    assert status(page).endswith("you win!")
    press(page, "[name=again]")
    while "win" not in status(page):
        page.locator(".heaps .loose").first.click()
    assert status(page).endswith("the book wins.")
    assert page.locator(".p-grids circle").count() == 64


def test_the_slider_gives_the_payoff(visit):
    page = visit("scoring")
    for stones, bonus in (7, "0.5"), (2, "-1"), (20, "-9.25"), (24, "10"):
        page.fill("[name=stones]", str(stones))
        page.fill("[name=bonus]", bonus)
        solution = scoring.solve(stones, bonus)
        shown = re.search(r"= (\S+)\. .* take (.*)\.", status(page).replace("−", "-"))
        assert Fraction(shown[1]) == solution.payoff
        assert shown[2] == " or ".join(str(move.take) for move in solution.best)


def test_the_chances_rotate_and_their_plots_follow_the_dark(visit):
    page = visit("coin")
    assert "C is the favourite, with 60.6%" in status(page)
    page.select_option("[name=rule]", "2")
    page.focus("[name=stones]")
    page.keyboard.press("ArrowRight")
    assert f"{float(coin.solve(5, '1/6', players=3, rule=2).chances[0]):.1%}" in status(page)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        ink = page.eval_on_selector("body", "body => getComputedStyle(body).color")
        fills = page.eval_on_selector_all(".plot text", "all => all.map(text => getComputedStyle(text).fill)")
        assert set(fills) == {ink}
        assert (int(re.search(r"\d+", ink)[0]) > 128) == (scheme == "dark")


def test_lights_out_is_solved_and_its_quiet_patterns_are_quiet(visit):
    page = visit("lightsout")

    def board():
        return page.eval_on_selector_all(".lights button", "all => all.map(light => light.ariaPressed == 'true')")

    page.select_option("[name=start]", "All on")
    page.focus(".lights button")
    for key in ("ArrowDown", "ArrowRight", "Space"):
        page.keyboard.press(key)
    before = board()
    assert [light for light, on in enumerate(before) if not on] == [1, 5, 6, 7, 11]
    press(page, ".quiet button")
    page.wait_for_selector(".status:has-text('just as it was')")
    assert board() == before
    press(page, "[name=hint]")
    page.evaluate("for (let light; (light = document.querySelector('.lights .marked')); ) light.click()")
    assert status(page).startswith("All dark") and not any(board())
    page.select_option("[name=start]", "One corner")
    assert "no solution" in status(page) and "odd" in page.inner_text(".quiet")


def test_the_pictures_of_lights_out_have_the_papers_counts(visit):
    page = visit("lightsout")
    assert [group.locator("svg").count() for group in page.locator(".patterns").all()] == [44, 55, 41]
    assert "512 positions and 2,299 moves" in page.inner_text("#layers")
    assert page.locator(".leaf b").all_inner_texts() == ["value 0", "value 1", "value 2", "value 0"]


_PLAY = """plays => plays.map(([secret, turn, changed]) => {
  const click = (name) => document.querySelector(`[name=${name}]`).click();
  const hide = (code) => document.querySelectorAll(".secret button").forEach((pin, i) => {
    for (let tries = 6; tries && pin.textContent != code[i]; tries--) pin.click();
  });
  click("again");
  hide(secret);
  for (let guesses = 1; guesses < 12; guesses++) {
    click("guess");
    if (guesses == turn) hide(changed);
  }
  const rows = [...document.querySelectorAll(".guesses li")];
  return rows.map((row) => [row.firstChild.textContent, row.querySelector(".answer").ariaLabel]);
})"""


def test_mastermind_finds_a_changed_code_within_eight(visit):
    page, draw = visit("mastermind"), random.Random(1)
    secret, turn, changed = re.findall(r"\d+", page.text_content("#longest p"))
    plays = [[secret, int(turn), changed]]
    for _ in range(40):
        code, pin = "".join(draw.choices("123456", k=4)), draw.randrange(4)
        plays.append([code, draw.randint(1, 5), code[:pin] + draw.choice("123456") + code[pin + 1 :]])
    games = page.evaluate(_PLAY, plays)
    assert len(games[0]) == max(map(len, games)) == 8
    for (secret, turn, changed), rows in zip(plays, games, strict=True):
        for number, (guess, answer) in enumerate(rows, 1):
            said = tuple(map(int, re.findall(r"\d", answer)))
            assert said == mastermind.score(secret if number <= turn else changed, guess)
        assert said == (4, 0)


def test_mastermind_allows_one_change_of_one_pin(visit):
    page = visit("mastermind")
    press(page, "[name=guess]")
    for selector in ("[aria-label^='Pin 1']", "[aria-label^='Pin 2']", "[name=guess]", "[aria-label^='Pin 1']"):
        press(page, selector)
    assert page.locator(".secret button").all_inner_texts() == ["4", "6", "2", "5"]
    assert status(page).endswith("Your change is used up.")


def test_sevens_plays_out_the_counterexample(visit):
    page = visit("sevens")
    said = []
    while page.get_attribute("[name=next]", "aria-disabled") == "false":
        press(page, "[name=next]")
        said.append(status(page))
    assert said[:3] == ["X plays A1.", "Seat 1 plays A2.", "Seat 2 plays B1."]
    assert "X is last" in said[-1] and page.locator(".suits .down").count() == 4
    press(page, "[name=back]")
    assert page.locator(".hands .card").all_inner_texts() == ["B2"]
    page.select_option("[name=case]", "sevens.theorem-3c")
    assert page.locator(".suits .down").count() == 0 and "third case" in page.inner_text(".toy blockquote:visible")


def test_a_game_file_is_played_beside_its_losing_positions(visit):
    page = visit("file-chomp")
    dots = re.findall(r"\((\d+), (\d+)\)", page.get_attribute(".p-grids svg", "aria-label"))
    assert len(dots) > 10 and all(int(bottom) == int(top) + 1 for bottom, top in dots)
    while "no move" not in status(page):
        press(page, "[name=hint]")
        press(page, f".options button:text-is('{status(page).removeprefix('Move to ')[:-1]}')")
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
        press(page, "[name=hint]")
        press(page, f".options button:text-is('{status(page).removeprefix('Move to ')[:-1]}')")
    assert status(page).endswith("You have no move, so you win!")


def test_draws_are_named_and_undecided_positions_are_not_guessed(visit):
    page = visit("file-draws")
    assert page.locator(".strip").first.locator(".drawn").evaluate_all("all => all.map(x => x.dataset.at)") == [
        "2,0",
        "3,0",
    ]
    start_at(page, "Right", "2")
    press(page, "[name=hint]")
    assert status(page) == "2 is a draw: best play goes on for ever. Move to 2."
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
    assert status(page) == "✗ It fails here." and page.locator(".sides dd").all_inner_texts() == ["1", "2"]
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
