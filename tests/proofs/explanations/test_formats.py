"""Every format is well formed, and users' text stays text in it."""

import json
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from proofs import Claim, Game, Move, Puzzle, check, explain, table
from proofs.cli import run
from proofs.explanations import statement_mathml

NAMES = ["<script>", r"\input{x}", "[red]", "=1+1", "[a](b) *c* `d` $e$ | #&%~^_", "1. x", "\x1b[31m\n石 é Ω 🎲"]
ROOT = Path(__file__).parents[3]


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def game():
    moves = [Move(name=name, when="石_α > 0", to="石_α - 1") for name in NAMES]
    return Game(name=NAMES[0], position="石_α", moves=moves)


@pytest.fixture(scope="module")
def results(game):
    wrong = [check(Claim(losing="石_α == 0", game=game, name=name)) for name in NAMES]
    return [check(Claim(losing="石_α % 2 == 0", game=game, name=NAMES[0])), *wrong]


@pytest.fixture(scope="module")
def told(results):
    first, *rest = map(explain, results)
    return sum(rest, first)


def test_text(told):
    assert all(f"\n{name}\n==" in told.text() for name in NAMES[:-1])
    assert "\x1b" not in told.text()


def test_html(told, results, game):
    for source in (told.html(), told.fragment(), told._repr_html_(), results[1]._repr_html_(), game._repr_html_()):
        page = Page(source)
        assert "math" in page.tags
        assert "script" not in page.tags
        assert page.attributes.isdisjoint({"src", "href", "style"})
        assert all(name in page.text for name in NAMES[:-1])
    assert "石_α" in Page(statement_mathml(results[0])).text


def test_markdown(told):
    page = Page(MarkdownIt().enable("table").render(told.markdown()))
    assert page.tags.isdisjoint({"script", "a", "ol"})
    assert "table" in page.tags
    assert all(page.text.count(name) > len(NAMES) for name in NAMES[:-1])


def test_latex_has_no_command_of_the_users(told):
    assert told.latex().isascii()
    assert r"\input" not in told.latex()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles(told, tmp_path):
    (tmp_path / "told.tex").write_text((told + explain("binary.carry") + explain("hanoi.middle-peg")).latex())
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "told.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    assert "Missing character" not in (tmp_path / "told.log").read_text(errors="replace")


def test_tables_and_puzzles_display_themselves():
    king = Game(position="a, b", where="a <= b", moves=Move(when="a > 0", to=["a - 1", "b"]), play="misere")
    assert "Only the first of the 861 positions" in Page(table(king, 40)._repr_html_()).text
    assert "Here b is 3" in Page(table(king, 3, fixed={"b": 3})._repr_html_()).text
    assert "starts at 5" in Page(Puzzle(state="n", start="5", moves=Move(to="n + 1"))._repr_html_()).text
    assert "no table" in Game(position="n", moves=Move(to="n - 1"))._repr_html_()


def test_the_command(tmp_path, capsys):
    file, page = tmp_path / "two.toml", tmp_path / "two.html"
    file.write_text('[[claims]]\nname = "yes"\nholds = "1 < 2"\n[[claims]]\nname = "no"\nholds = "2 < 1"\n')
    assert run(["explain", str(file), "-o", str(page)]) == 1
    assert page.read_text(encoding="utf-8").count("<article>") == 2
    assert run(["explain", str(file), "--claim", "yes", "--format", "markdown", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["document"][:6], [result["id"] for result in printed["results"]]) == ("# yes\n", ["yes"])
    for wrong in ([str(file), "-o", str(file)], [str(file), "--claim", "yse"], ["nim.boutn"], ["missing.toml"], [""]):
        assert run(["explain", *wrong]) == 2
    assert file.read_text().startswith("[[claims]]")


def test_the_tutorial_runs(tmp_path):
    import nbclient
    import nbformat

    notebook = nbformat.read(ROOT / "docs" / "tutorial.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [cell.outputs[-1]["data"]["text/html"] for cell in notebook.cells if cell.cell_type == "code"]
    assert ["refuted" in html for html in shown] == [False, False, True, False, False, True]
    assert "the hypothesis" in shown[4]
