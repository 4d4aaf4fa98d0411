"""The first values of an induction, and the start of a puzzle."""

import re
from collections.abc import Sequence

from algebra.source import plain
from algebra.terms.tree import Term, subterms
from proofs.kernel import Theorem
from proofs.written import following, shapes
from proofs.written.blocks import Block, cited
from proofs.written.failures import GLANCE, at_point, how_it_fails
from proofs.written.sentences import Part, Unreadable

_MOST_BASES = 200
_RUN = r"(-?[0-9]{1,9})(?: ?(?:\.\.|to) ?(-?[0-9]{1,9}))?"


def bases_of(parts: Sequence[Part], n: Term, low: int | None) -> list[tuple[int, Part]]:
    """Each value, with what is said of it. A base that names no value is the claim's first."""
    found: list[tuple[int, Part]] = []
    for head, body in parts:
        text = re.sub(r"(?i)^(?:for|when|if|at) |^\((.*)\)$", r"\1", plain(head.text))
        if re.fullmatch(rf"(?i){n.data} ?= ?{_RUN}(?:(?:,|,? and|,? or) ?(?:{n.data} ?= ?)?{_RUN})*", text):
            runs = [range(int(first), int(last or first) + 1) for first, last in re.findall(rf"(?<![\w.]){_RUN}", text)]
            if len(found) + sum(map(len, runs)) > _MOST_BASES:
                raise Unreadable(head.line, f"there are too many bases; the limit is {_MOST_BASES}")
            found += [(value, Part(head, body)) for run in runs for value in run]
        elif low is None or re.match(rf"{n.data} ?[<>!]?=?(?: ?-?[0-9]+$|(?<==))", text):
            raise Unreadable(head.line, f"give the base as in `Base {n.data} = 0: ...`")
        else:
            found.append((low, Part(head, [head._replace(kind="chain")] * bool(text) + body)))
    return found


def prove_base(block: Block, part: Part) -> Theorem | None:
    """With no chain, the case is evaluated."""
    line = part.head.line
    block.is_one_step_away = True
    block.findings.right(line, "" if part.body else "evaluated")
    if (point := block.failure(block.goal, GLANCE)) is not None:
        shown = block.shown(point, block.goal)
        how = how_it_fails(block.context, block.goal, point)
        block.findings.wrong(line, "false", f"{block.what} fails: {at_point(shown)}{how}", shown)
        block.granted += (block.goal,)
    goal = block.goal
    theorem = following.prove(block, part.body)
    if point is None and goal is block.goal and not _is_about(block, goal):
        block.findings.undecided(line, f"the working is true, but it is not that of {cited(goal)}")
    return theorem


def _is_about(block: Block, goal: Term) -> bool:
    """Whether the numbers of the case occur in its working, if it has any."""
    if not block.said or goal.free or not shapes.is_comparison(goal):
        return True
    values = {block.context.value(node) for node in subterms(*block.said) if node.sort.is_number and not node.free}
    if remainder := next((side for side in goal.args if side.op == "mod"), None):
        return block.context.value(remainder.args[0]) in values
    left, right = map(block.context.value, goal.args)
    return {left, right} <= values or (left != right and {abs(left - right), 0} <= values)
