"""The manual's examples run as printed.

A `python` block is run, as a doctest if it has prompts. In a `console` block each `$ gameproof ...` line is run, and
its output compared; `...` stands for any text. A block whose first line is `# name.toml` is saved under that name.
"""

import doctest
import math
import re
import shlex
import shutil
from pathlib import Path

import pytest

from proofs.cli import run
from proofs.render import progress

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(progress, "_LOG_SECONDS", math.inf)  # a busy machine would print its progress
    names = {}
    for kind, block in re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL):
        if saved := re.match(r"# ([\w-]+\.\w+)\n", block):
            Path(saved[1]).write_text(block, encoding="utf-8")
        elif kind == "python" and ">>>" not in block:
            exec(block, names)
        elif kind == "python":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            report = []
            failures = doctest.DocTestRunner(optionflags=FLAGS).run(test, out=report.append, clear_globs=False).failed
            assert not failures, "".join(report)
            names = test.globs
        elif kind == "console":
            for command, shown in re.findall(r"^\$ gameproof (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
                capsys.readouterr()
                run(shlex.split(command, comments=True))
                output = "".join(capsys.readouterr())
                assert doctest.OutputChecker().check_output(shown.strip(), output.strip(), FLAGS), (
                    f"{command}\n{output}"
                )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []
