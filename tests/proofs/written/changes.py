"""Every way to change one sign, number or relation in a proof."""

import re

_RELATIONS = {"=": ["<", ">=", "!="], "<": [">", "<=", "="], ">": ["<", ">=", "="], "!=": ["="], "≡": ["≢"]}
_RELATIONS |= {"<=": [">=", "<", "="], ">=": ["<=", ">", "="], "+": ["-"], "-": ["+"]}


def changes(proof):
    """Each is the number of the line, and the whole changed proof. Reasons in square brackets are only shown."""
    lines = proof.splitlines()
    for number, line in enumerate(lines):
        for found in re.finditer(r"[<>!]=|[-+=<>≡]|[0-9]+", re.sub(r"   \[.*", "", line)):
            for other in _RELATIONS.get(found[0]) or [int(found[0]) + 1, abs(int(found[0]) - 1)]:
                changed = f"{line[: found.start()]}{other}{line[found.end() :]}"
                yield number + 1, "\n".join([*lines[:number], changed, *lines[number + 1 :]])
