"""Firefox sets the book's formulas, which are MathML, and runs its script.

Playwright needs a Firefox of its own, so the one that is installed is driven by Mozilla's Marionette.
"""

import shutil
from pathlib import Path

import pytest

import proofs

GAME = Path(__file__).parents[3] / "examples" / "take-one-or-two.toml"
FORMULAS = """
[[claims]]
name = "a sum"
forall = { n = "nat" }
holds = "sum(k**2 for k in range(1, n + 1)) == n*(n + 1)*(2*n + 1)/6"
[[claims]]
name = "tall things"
forall = { n = "1..4" }
holds = "sqrt(n + 1) + binomial(2*n, n) + (n/3)**2 > abs(n - 2) + n // 2"
[[claims]]
name = "a long line"
forall = { n = "nat" }
holds = "(n + 1)**7 == n**7 + 7*n**6 + 21*n**5 + 35*n**4 + 35*n**3 + 21*n**2 + 7*n + 2"
"""

# For each element of these kinds: its tag, and whether its parts lie where they should.
_LAID_OUT = """
for (const fold of document.querySelectorAll("details")) fold.open = true;
const box = (element) => element.getBoundingClientRect();
const middle = (element) => (box(element).top + box(element).bottom) / 2;
const tests = {
  math: (all) => all.every((part) => box(part).width > 0),
  mfrac: ([above, below]) => box(above).bottom <= box(below).top + 1,
  msup: ([base, power]) => middle(power) < middle(base) && box(power).left >= box(base).right - 1,
  msqrt: ([inside]) => box(inside).left > box(inside.parentElement).left + 3,
  munderover: ([sign, from, to]) => middle(to) < middle(sign) && middle(sign) < middle(from),
};
const shown = [...document.querySelectorAll(Object.keys(tests))].filter((element) => !element.closest("[hidden]"));
return shown.map((each) => [each.localName, tests[each.localName]([...each.children]), each.textContent]);
"""


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("the formulas are tested in Firefox too, which is not installed")
    driver = pytest.importorskip("marionette_driver.marionette", reason="Firefox is driven by marionette-driver")
    log = tmp_path_factory.mktemp("firefox") / "log"
    prefs = {"network.dns.disabled": True}
    browser = driver.Marionette(app="fxdesktop", bin=program, port=0, headless=True, gecko_log=str(log), prefs=prefs)
    try:
        browser.start_session()
        browser.set_window_rect(width=1100, height=900)
        yield browser
    finally:
        browser.cleanup()


@pytest.fixture(scope="module")
def site(firefox, tmp_path_factory):
    folder = tmp_path_factory.mktemp("formulas")
    (folder / "formulas.toml").write_text(FORMULAS)
    return proofs.book(folder / "site", files=[folder / "formulas.toml", GAME]).index.parent


def visit(firefox, site, name, width):
    """In a frame, since Firefox has no window as narrow as a phone."""
    (site / "frame.html").write_text(f'<!doctype html><iframe src="{name}.html" width="{width}" height="700"></iframe>')
    firefox.navigate((site / "frame.html").as_uri())
    firefox.switch_to_frame(0)


@pytest.mark.parametrize("width", [340, 1000])
def test_formulas_are_typeset_within_the_page(firefox, site, width):
    visit(firefox, site, "file-formulas", width)
    found = firefox.execute_script(_LAID_OUT)
    assert {tag for tag, _, _ in found} == {"math", "mfrac", "msup", "msqrt", "munderover"}
    assert [(tag, text) for tag, is_right, text in found if not is_right] == []
    assert firefox.execute_script("return document.documentElement.scrollWidth") <= width


def test_a_hint_is_given_and_a_double_click_makes_one_move(firefox, site):
    def find(selector):
        return firefox.find_element("css selector", selector)

    visit(firefox, site, "file-take-one-or-two", 340)
    before = find(".heaps").text
    find("[name=hint]").click()
    assert find(".status").text.startswith("To win, take ")
    mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    mouse.click(element=find(".options .hinted")).click().perform()
    assert find(".heaps").text != before
    find("[name=undo]").click()
    assert find(".heaps").text == before
