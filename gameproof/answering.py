"""The pytest plugin's process. For each line of JSON it lists the claims of a file, or checks one of them."""

import json
import signal
import sys
from functools import cache
from typing import Any

from gameproof import _import_our_own


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # pytest decides
    _import_our_own()
    from algebra.errors import InputError
    from algebra.limits import CLAIM_SECONDS
    from proofs.checking.batches import Question
    from proofs.checking.checker import Checker
    from proofs.files.problems import load

    @cache
    def questions(path: str) -> dict[str, Question]:
        return {question.unanswered("").id: question for question in load(path).asked()}

    @cache
    def checker(timeout: str) -> Checker:
        try:
            return Checker(float(timeout or CLAIM_SECONDS))
        except ValueError:
            raise InputError(f"gameproof_timeout: a positive number of seconds is needed, not {timeout!r}") from None

    def reply(path: str, name: str | None, timeout: str) -> dict[str, Any]:
        if name is None:
            return {"names": list(questions(path))}
        if name not in questions(path):
            return {"failure": f"{path} no longer has this claim"}
        result = questions(path)[name].answer(checker(timeout))
        return {"failure": str(result)} if result.status else {}

    for line in sys.stdin:
        try:
            answer = reply(**json.loads(line))
        except InputError as error:
            answer = {"failure": str(error)}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
