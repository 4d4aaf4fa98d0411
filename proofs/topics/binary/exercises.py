"""An exercise on binary numbers. The draws are fixed for good: handed-out sheets depend on them."""

import re
from typing import Any

from algebra.errors import InputError
from algebra.source import quoted
from proofs.exercises.course import Lesson
from proofs.exercises.examples import ExampleExercise, Need
from proofs.exercises.marks import Exercise
from proofs.library.papers import NISHIMURA
from proofs.playing.draws import Draws


def binary(draws: Draws) -> Exercise:
    secret = draws.vary(22, range(33, 128))

    def read(text: str) -> dict[str, Any]:
        if not (found := re.fullmatch(r"(?:0b)?([01][01 ]{0,80}?) ?(?:₂|_2|\(2\))?\.?", text.lower())):
            raise InputError(f"{quoted(text)} is not a row of zeros and ones")
        return {"digits": [int(digit) for digit in found[1].replace(" ", "")]}

    worth = "sum(digits[i]*2**(len(digits) - 1 - i) for i in range(len(digits)))"
    hint = "Take away the largest power of two that fits, and do the same with what is left."
    return ExampleExercise(
        question="A magician's cards begin with 1, 2, 4, 8, ..., and a number is on just those cards whose first "
        f"numbers add up to it. Which cards show {secret}? That is: write {secret} in binary.",
        form="binary digits, the largest place first, such as 1101",
        hint=hint,
        given={"number": secret},
        read=read,
        needs=[Need("the sum", f"{worth} == {secret}", lambda at: f"Your digits add up to {at(worth)}.", hint)],
    )


LESSONS = {
    "binary": Lesson(binary, NISHIMURA, "a number is a sum of powers of two"),
}
