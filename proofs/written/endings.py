"""Whether the lines of a block have reached its goal."""

from collections.abc import Iterator

from algebra.terms.functions import Function
from algebra.terms.logic import conj, conjuncts, equal, implies, negate
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import FALSE, ZERO, Term, apply, rewrite, subterms, var
from proofs.written import chains, shapes
from proofs.written.blocks import Block, Branch, cited
from proofs.written.failures import SEARCH, at_point
from proofs.written.premises import Premise

_REMAINDER = Function("remainder", [var("dividend"), var("divisor")], INT)  # of which the engines know nothing


def reaches_goal(block: Block) -> bool:
    """By logic from the links. The hypothesis counts only where a link has used it."""
    facts = [fact for fact in (*block.earlier, *block.granted) if fact not in block.borrowed]
    if block.branches:
        return all(_says_where_it_leads(block, each) for each in block.branches) and block.by_logic(block.goal, facts)
    if not block.has_said and not block.is_one_step_away:
        return block.by_logic(FALSE, [])  # nothing need be said of a case that cannot arise
    goals = list(dict.fromkeys([block.goal, *block.spellings]))
    if any(block.by_logic(goal, facts) for goal in goals):
        return True
    if any(block.by_logic(goal, [*facts, same]) for goal in goals for same in _in_other_forms(block, goal)):
        return True
    return block.is_one_step_away and all(map(block.step, conjuncts(block.goal)))


def _in_other_forms(block: Block, goal: Term) -> Iterator[Term]:
    """That the last side written is a side of the goal, as `k^2 + 2k + 1` is `(k+1)^2`. Its lemma is kept."""
    if block.above is None or not block.has_tidied or not shapes.is_comparison(goal):
        return
    last = block.above
    is_half_done = not (shapes.is_multiplied_out(last) or shapes.is_factored(last))
    for side in goal.args:
        if not side.free or (is_half_done and shapes.is_factored(side)):
            continue
        if {*shapes.unknowns(simplify(side))} != {*shapes.unknowns(simplify(last))}:
            continue
        if theorem := block.links.by_algebra(equal(last, side), [Premise(block.given)]):
            block.lemmas.append(theorem)
            yield equal(last, side)


def _says_where_it_leads(block: Block, branch: Branch) -> bool:
    """Z3 could work out by itself where a move leads. So it is not told the move, or else not what a remainder is."""
    conclusion = simplify(branch.conclusion)
    if {*conjuncts(conclusion)} <= {*conjuncts(simplify(block.given))} or block.by_logic(negate(branch.when), []):
        return True
    others = {k for each in block.branches for k in each.choices} - {*branch.choices}
    said = [link for link in block.said if link.free.isdisjoint(others)]
    sides = {simplify(side) for link in said if shapes.is_comparison(link) for side in link.args}
    remainders = [node for node in subterms(conclusion) if node.op == "mod" and node.sort == INT]
    hidden = {node for node in remainders if sides.isdisjoint([node.args[0], difference(ZERO, node.args[0])])}
    facts = [block.given, *said, *[fact for fact in block.earlier if not fact.free.isdisjoint(block.chosen)]]
    facts += [branch.when, *map(_range_of, remainders)] if remainders else []
    divisors = {node.args[1] for node in hidden}

    def hide(node: Term) -> Term:
        is_hidden = node.op == "mod" and node.sort == INT and node.args[1] in divisors
        return _REMAINDER(*node.args) if is_hidden else node

    premise, conclusion = (rewrite(shapes.normal(term), hide) for term in (conj(*facts), conclusion))
    return bool(said) and block.links.by_logic(conclusion, [Premise(premise)]) is not None


def _range_of(remainder: Term) -> Term:
    divisor = remainder.args[1]
    return implies(apply("gt", divisor, ZERO), conj(apply("le", ZERO, remainder), apply("lt", remainder, divisor)))


def finish(block: Block) -> None:
    if reaches_goal(block):
        return
    goal, findings = block.goal, block.findings
    point = block.failure(goal, SEARCH)
    shown = block.shown(point, goal) if point is not None else {}
    wanted = conj(*[branch.conclusion for branch in block.branches]) if block.branches else goal
    wanted_text = cited(block.spellings[-1] if block.spellings else wanted)
    if block.last_take and point is None:
        chains.refuse(block, goal, block.last_take)
    elif block.last_take:
        message = f"this choice fails: {at_point(shown)}{wanted_text} does not hold"
        findings.wrong(block.last_take, "false", message, shown)
    elif block.is_one_step_away and point is None and not block.links.is_surely_no_step(goal, block.known(goal)):
        findings.undecided(None, f"in {block.what}, {wanted_text} was neither proved in one step nor found false")
    elif block.options:
        findings.missing(f"{block.what} does not say what to take", shown)
    else:
        fails = f", which {at_point(shown)}is false" if point is not None else ""
        findings.missing(f"{block.what} does not reach {wanted_text}{fails}", shown)
