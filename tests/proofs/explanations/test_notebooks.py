"""Each kind of answer has a display in a notebook, in which a user's text stays text."""

import pickle
from html.parser import HTMLParser

import pytest

import proofs
from proofs import Claim, Game, Move, coin, exercises, hanoi, heaps, lightsout, mastermind, playing, scoring, sevens

MARKUP = "<img src=x onerror=alert(1)>"
GAME = Game(name=MARKUP, position="n", moves=Move(name=MARKUP, when="n > 0", to="n - 1"))
CLAIM = Claim("n < 10", forall={"n": "3..9"}, name=MARKUP)


def shown(answer):
    """The text of its display."""
    parser, tags, texts = HTMLParser(), set(), []
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), texts.append
    parser.feed(answer._repr_html_())
    assert tags.isdisjoint({"img", "script"})
    return "".join(texts)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda: CLAIM, [MARKUP, "not checked yet", "n < 10"]),
        (lambda: proofs.discover(GAME), ["Found and proved", "losing: n % 2 == 0", "[[claims]]"]),
        (lambda: proofs.audit(CLAIM, misses=1), [MARKUP, "1 false near miss, none proved", "refused: "]),
        (lambda: proofs.verify("nim.one-heap-misere"), ["refuted, as expected", "at n = 1"]),
        (lambda: exercises.exercise("take-losing"), ["takes 1 or 2 stones", "Answer with", "Hint"]),
        (lambda: exercises.exercise("take-losing").mark("n is even"), ["wrong: n % 2 == 0", "It fails at n = 2"]),
        (lambda: exercises.exercise("take-losing").mark(MARKUP), [f"unreadable: {MARKUP}"]),
        (lambda: heaps.period([1, 2]), ["period 3", "repeating: 0 1 2", "proved"]),
        (lambda: heaps.compare([1], [1, 2]), ["first differ at the heap of 2"]),
        (lambda: scoring.solve(6, -1), ["Best: take 1 or 2"]),
        (lambda: coin.table(3, "1/2"), ["on 1 stone", "on 3 stones", "4/9"]),
        (lambda: hanoi.kth_move(3, 2), ["Disc 2 goes from peg 1 to peg 2", "peg 3: 1"]),
        (lambda: sevens.rank(["X.", "X.."], [1, 2]), ["rank 2: X is never last"]),
        (lambda: mastermind.solve(2, 2), ["at worst: 3", "proved"]),
        (lambda: mastermind.advise([], 2, 2), ["Guess 11", "4 secrets left"]),
        (lambda: mastermind.advise(["11=0,0", "22=0,0"], 2, 2), ["No secret is left"]),
        (lambda: lightsout.solve(lightsout.Grid(2, 2), [1, 1, 1, 0]), ["Solvable in 1 press", "from 0: 0."]),
        (lambda: lightsout.solve(lightsout.Grid(1, 2), [1, 0]), ["No solution", "they are: 0, 1."]),
    ],
)
def test_an_answer_is_told(answer, words):
    text = shown(answer())
    assert [each for each in words if each not in text] == []


def test_a_match_shows_the_game_so_far_and_its_replies():
    match = playing.play("nim", start=[1, 2])
    assert "The last stone wins" in shown(match) and "send()" in shown(match)
    assert MARKUP in shown(match.send(MARKUP))
    assert "1. you: " in shown(match.send("1 from B"))
    match.send("1 from A"), match.send("1 from B")
    assert "The game is over" in shown(match) and "send()" not in shown(match)


def test_what_is_made_from_files_is_told(tmp_path):
    (tmp_path / "claims.toml").write_text(f"claims = [{{ name = '{MARKUP}', forall.n = '3..9', holds = 'n < 9' }}]")
    results = proofs.check_file(tmp_path / "claims.toml")
    assert MARKUP in shown(results) and "at n = 9" in shown(results)
    assert isinstance(results, list) and pickle.loads(pickle.dumps(results)) == results
    assert "accepted" in shown(proofs.replay(proofs.write_certificate(results[0], tmp_path)))
    assert MARKUP in shown(proofs.book(tmp_path / "site", files=tmp_path / "claims.toml"))
    (tmp_path / "answers.txt").write_text(f"name: {MARKUP}\nseed: 0\ntake-losing: n is even\n")
    assert f"{MARKUP}: 0 of 1 right" in shown(exercises.grade(tmp_path / "answers.txt"))
    family = "family.parameters.a = '2..3'\nheap.subtract = '1, $a'\n"
    (tmp_path / "family.toml").write_text(f"{family}claims = [{{ name = '{MARKUP}', holds = 'period == 3' }}]")
    assert f"a = 3  {MARKUP} is refuted" in shown(proofs.sweep(tmp_path / "family.toml", jobs=1))


def test_a_long_list_of_results_keeps_the_surprise():
    results = proofs.verify("nim.one-heap-misere-corrected")
    results *= 50
    results.append(proofs.check(Claim("1 > 2", name="surprise")))
    assert "surprise" in shown(results) and "50 proved, 1 refuted. Only 40 are shown" in shown(results)


def test_a_written_proof_is_shown_line_by_line():
    proof = f"Note: {MARKUP}\n(n + 1)^2 = n^2 + 2n + 1\n= n^2 + 2n + 2"
    result = proofs.check(Claim("(n + 1)**2 > n**2", forall={"n": "nat"}, proof=proof))
    for text in shown(result), shown(result.proof):
        assert text.count("he proof is wrong (false) at line 3") == 1
        assert (
            f"1Note: {MARKUP}" in text and "2(n + 1)^2 = n^2 + 2n + 1right" in text and "3= n^2 + 2n + 2wrong" in text
        )
