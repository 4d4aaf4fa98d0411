"""From a result to its Lean file."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from algebra.errors import InputError, OutOfTime, TooHard
from algebra.limits import LEAN_SECONDS, Deadline, deep_stack, positive_seconds
from proofs.certificates.writing import file_name, make_folder
from proofs.claims.result import LeanFile, Result
from proofs.files.writing import replacing
from proofs.lean import prelude, running
from proofs.lean.routes import ROUTES
from proofs.lean.scripts import Script
from proofs.lean.stating.names import Declined, comment
from proofs.lean.stating.theorems import Stated, stated

VERSION = "4.33.0"
OPTIONS = """set_option autoImplicit false
set_option linter.unusedVariables false
set_option synthInstance.maxSize 100000
set_option inductive.autoPromoteIndices false"""
_PROOF_OPTIONS = """set_option linter.unusedSimpArgs false
set_option maxHeartbeats 0
set_option maxRecDepth 100000"""
_COMPILED = "native_decide"


def export_lean(result: Result, folder: str | os.PathLike[str], *, timeout: float = LEAN_SECONDS) -> Result:
    """The result with its `lean` field. Only a proved or refuted one gets that. `timeout` is for all of Lean's runs."""
    if not isinstance(result, Result) or not isinstance(folder, str | os.PathLike):
        raise InputError("export_lean needs a Result and a folder")
    if result.verdict not in ("proved", "refuted"):
        return result
    if result.evidence is None:
        raise InputError("this result came from another process, without its evidence; check it with jobs=1")
    path = make_folder(Path(folder), "Lean files") / Path(file_name(result)).with_suffix(".lean")
    try:
        with deep_stack(), (deadline := Deadline(positive_seconds(timeout))).watched():
            script, text, status = _first_accepted(stated(result), deadline)
    except (Declined, TooHard, RecursionError, OutOfTime) as error:
        path.unlink(missing_ok=True)
        return replace(result, lean=LeanFile("declined", reason=str(error) or "it takes too long to write"))
    with replacing(path) as file:
        file.write(text)
    return replace(
        result, lean=LeanFile(status, str(path), route=script.route, trusts_compiler=_trusts_compiler(script))
    )


def _first_accepted(theorem: Stated, deadline: Deadline) -> tuple[Script, str, str]:
    reasons: list[str] = []
    for script in _scripts(theorem, reasons):
        text = file_text(script)
        if not running.is_installed():
            return script, text, "unchecked"
        seconds = deadline.remaining() * script.share
        if (complaint := running.complaint(text, seconds, _trusts_compiler(script))) is None:
            return script, text, "accepted"
        reasons.append(complaint)
        if not deadline.remaining():
            break
    raise Declined(next(iter(reasons), "no route serves a proof of this kind"))


def _scripts(theorem: Stated, reasons: list[str]) -> Iterator[Script]:
    for route in [theorem.restated.route.load()] if theorem.restated else ROUTES:
        try:
            yield from route(theorem)
        except Declined as error:
            reasons.append(str(error))


def _trusts_compiler(script: Script) -> bool:
    texts = [script.text, *[each.text for each in prelude.needed_by(script.text)]]
    return any(_COMPILED in prelude.words_in(text) for text in texts)


def file_text(script: Script) -> str:
    theorem = script.stated
    meanings = prelude.needed_by(theorem.text)
    lemmas = prelude.needed_by(script.text, have=meanings)
    head = [f"{theorem.result.id}: {theorem.result.verdict}. For Lean {VERSION}, with no library."]
    head.append("Read as far as `Theorem`. Lean checks the rest, and lists at the end the axioms that it used.")
    if _trusts_compiler(script):
        head.append(f"The proof uses `{_COMPILED}`, so it trusts Lean's compiler as well as its kernel.")
    parts = [comment("\n".join(head)) + "\n" + OPTIONS, *[each.text for each in meanings], theorem.text]
    parts += [comment("The proof.") + "\n" + _PROOF_OPTIONS, *[each.text for each in lemmas], script.text]
    return "\n\n".join([*parts, "#print axioms main\n"])
