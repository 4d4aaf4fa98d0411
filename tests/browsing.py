"""What a reader does with a toy of the book."""

import re


def status(page):
    return page.inner_text(".status")


def press(page, selector, times=1):
    """By the keyboard."""
    page.focus(selector)
    for _ in range(times):
        page.keyboard.press("Enter")


def follow_hint(page):
    """Makes the last move that the hint names."""
    press(page, "[name=hint]")
    position = re.search(r".*(?:move to|leaving) (.*?)(?:; or make any other.*)?\.$", status(page))[1]
    press(page, f".options .hinted:text-is('{position}')")


def slide(page, slider, value):
    """By the value that is shown. A slider that has no such stop is left at its last."""
    page.eval_on_selector(
        f".sliders label:nth-child({slider}) input",
        """(slider, value) => {
          for (let stop = 0; stop <= slider.max && (!stop || slider.ariaValueText != value); stop++) {
            slider.value = stop;
            slider.dispatchEvent(new Event("input"));
          }
        }""",
        str(value),
    )


def is_in_view(page, selector):
    box = page.locator(selector).bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= page.viewport_size["height"]
