"""What runs in the pytest plugin's process: it lists the claims of a file, or checks one of them."""

from functools import cache
from typing import Any

from algebra.errors import InputError
from algebra.limits import CLAIM_SECONDS
from proofs.checking.batches import Question
from proofs.checking.checker import Checker
from proofs.files.problems import load


@cache
def _questions(path: str) -> dict[str, Question]:
    return {question.unanswered("").id: question for question in load(path).asked()}


@cache
def _checker(timeout: str) -> Checker:
    try:
        return Checker(float(timeout or CLAIM_SECONDS))
    except ValueError:
        raise InputError(f"gameproof_timeout: a positive number of seconds is needed, not {timeout!r}") from None


def answer(path: str, name: str | None, timeout: str) -> dict[str, Any]:
    try:
        if name is None:
            return {"names": list(_questions(path))}
        if name not in _questions(path):
            return {"failure": f"{path} no longer has this claim"}
        result = _questions(path)[name].answer(_checker(timeout))
    except InputError as error:
        return {"failure": str(error)}
    return {"failure": str(result)} if result.status else {}
