"""Chromium opens a test module's `book`, from file://. A console error or any other request fails the test."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        paths = [playwright.chromium.executable_path, *map(shutil.which, ("chromium", "chromium-browser"))]
        if not (found := next((path for path in paths if path and Path(path).exists()), None)):
            pytest.skip("the book's browser tests need Chromium: install it, or run `playwright install chromium`")
        yield (launched := playwright.chromium.launch(executable_path=found, args=["--disable-gpu"]))
        launched.close()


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
