"""The algebra of an induction step, line by line. This module proposes the lines, and the kernel checks each one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from algebra.terms import folds
from algebra.terms.logic import conj, negate, plus, total
from algebra.terms.simplify import linear, simplify
from algebra.terms.tree import ONE, TRUE, Term, apply, const, ground, replace, rewrite, subterms
from proofs.explanations.document import Chain, Link
from proofs.explanations.study import Study

_WEAK = {"eq": "eq", "le": "le", "lt": "le", "ge": "ge", "gt": "ge"}
_MIRRORED = {"eq": "eq", "le": "ge", "lt": "gt", "ge": "le", "gt": "lt"}
_LONGEST_LINE = 90  # nodes
_MOST_CASES = 5
_MOST_MONOMIALS = 10

Polynomial = dict[tuple[Term, ...], Fraction]


@dataclass(frozen=True)
class Case:
    condition: Term
    chain: Chain
    hypotheses: tuple[int, ...]  # the numbers of those that were put in


def tidy(term: Term) -> Term:
    """Collect sums such as (n - 1) + 1, and leave all else as its author wrote it."""

    def step(node: Term) -> Term:
        if node.op in ("add", "neg", "mul") and node.sort.is_number:
            flat = all(part.op in ("add", "neg", "mul", "var", "const") for part in subterms(node))
            if flat and all(atom.op in ("var", "const") for atom in linear(simplify(node))):
                return min(simplify(node), node, key=lambda form: form.size if len(node.free) > 1 else 0)
        return node

    return rewrite(term, step)


def calculation(study: Study, premise: Term, granted: Term, goal: Term, hypotheses: Sequence[Term]) -> list[Case]:
    """How the goal follows from the hypotheses, which are the goal at smaller points. Empty if no way is found."""
    if goal.op not in _WEAK or goal.args[0].sort.name == "bool":
        return []
    mirrored = _recursive(goal.args[1])[0] > _recursive(goal.args[0])[0]
    goal, *known = [
        tidy(apply(_MIRRORED[term.op], *reversed(term.args)) if mirrored else term) for term in [goal, *hypotheses]
    ]
    left = goal.args[0]
    rank, nodes = _recursive(left)
    unfolded = tidy(replace(left, {node: _unfolded(node) for node in nodes}))
    smaller = {node for term in known for node in _recursive(term.args[0])[1]} - {*nodes}
    if smaller.isdisjoint(subterms(unfolded)) or unfolded.size > 4 * _LONGEST_LINE:
        return []
    reason = {3: f"the definition of {nodes[0].data}", 2: "splitting off one term", 1: "splitting off one factor"}[rank]
    reason = "the definitions" if len({node.data for node in nodes}) > 1 else reason
    cases = []
    for condition, line in _by_cases(study, premise, TRUE, unfolded):
        here = conj(premise, condition)
        if len(cases) == _MOST_CASES or line.size > _LONGEST_LINE or not study.check(here, apply("eq", left, line)):
            return []
        if (rest := _finish(study, here, granted, line, goal, known)) is None:
            return []
        cases.append(
            Case(condition, Chain(study.math(left), [Link("eq", study.math(line), reason), *rest[0]]), rest[1])
        )
    return cases


def _recursive(term: Term) -> tuple[int, list[Term]]:
    """The terms to unfold, with a rank: defined functions before sums, and sums before powers."""

    def rank(node: Term) -> int:
        if node.op == "call":
            return 3 * bool(node.data.group)
        if node.op in ("sum", "prod"):
            return 2 * (node.args[1].sort.name == "list")
        return int(node.op in ("pow", "ipow", "factorial") and bool(node.args[-1].free))

    ranks = {node: rank(node) for node in ground(term) if node.free}
    best = max(ranks.values(), default=0)
    return best, [node for node in ranks if ranks[node] == best > 0]


def _unfolded(node: Term) -> Term:
    if node.op == "call":
        return node.data.at(node.data.body, node.args)  # type: ignore[no-any-return]
    if node.op in ("sum", "prod"):
        return folds.unroll(node).args[1]
    *base, last = node.args
    return apply("mul", node.args[0], apply(node.op, *base, plus(last, -1)))


def _by_cases(study: Study, premise: Term, condition: Term, term: Term) -> Iterator[tuple[Term, Term]]:
    """The term with each choice in it made: by the premise where that settles it, and else both ways."""
    choice = next((node for node in ground(term) if node.op == "ite"), None)
    if choice is None:
        yield condition, term
        return
    test, then, otherwise = choice.args
    branches = [(test, then), (negate(test), otherwise)]
    settled = next(([(TRUE, v)] for t, v in reversed(branches) if study.check(conj(premise, condition), t)), None)
    for added, value in settled or branches:
        yield from _by_cases(study, premise, conj(condition, added), replace(term, {choice: value}))


def _finish(
    study: Study, premise: Term, granted: Term, line: Term, goal: Term, hypotheses: Sequence[Term]
) -> tuple[list[Link], tuple[int, ...]] | None:
    """The lines from the unfolded left side to the right side, and the hypotheses that they use."""
    op, right, present = goal.op, goal.args[1], {*ground(line)}
    inductive = conj(premise, granted)
    used = tuple(i for i, hypothesis in enumerate(hypotheses) if hypothesis.args[0] in present)
    middle = replace(line, {hypotheses[i].args[0]: hypotheses[i].args[1] for i in used})
    for first, second in dict.fromkeys([(_WEAK[op], op), (op, _WEAK[op])]) if used else ():
        if study.check(inductive, apply(first, line, middle)):
            if (rest := _algebra(study, premise, second, middle, right)) is not None:
                return [Link(first, study.math(middle), "the induction hypothesis"), *rest], used
    if (rest := _algebra(study, premise, op, line, right)) is not None:
        return rest, ()
    if study.check(inductive, apply(op, line, right)):
        near = (i for i, hypothesis in enumerate(hypotheses) if present.intersection(_recursive(hypothesis)[1]))
        return [Link(op, study.math(right), "the induction hypothesis, by a solver")], tuple(near)
    return None


def _algebra(study: Study, premise: Term, op: str, left: Term, right: Term) -> list[Link] | None:
    if left is right and op == _WEAK[op]:
        return []
    if not study.check(premise, apply(op, left, right)):
        return None
    defined = any(node.op == "call" and node.data.group for node in subterms(left, right))
    reason = "algebra" if op == "eq" else "an inequality, shown by a solver"
    last = Link(op, study.math(right), f"{reason}, with the definitions" if defined else reason)
    middle = multiplied_out(left)
    if middle and middle not in (left, right) and study.check(premise, apply("eq", left, middle)):
        if op == "eq" and middle is multiplied_out(right):
            last = Link(op, study.math(right), "which multiplies out to the same")
        return [Link("eq", study.math(middle), "multiplying out"), last]
    return [last]


def multiplied_out(term: Term) -> Term | None:
    """A sum of products, the highest powers first; None if there is nothing to multiply out, or too much."""
    products = [node for node in subterms(term) if node.op in ("mul", "pow", "ipow", "div")]
    if not term.sort.is_number or not any(node.args[0].op == "add" or node.args[-1].op == "add" for node in products):
        return None
    if len(polynomial := _polynomial(term)) > _MOST_MONOMIALS:
        return None
    summands = []
    for atoms in sorted(polynomial, key=lambda atoms: (-len(atoms), [atom.order for atom in atoms])):
        counts = {atom: atoms.count(atom) for atom in atoms}
        factors = [atom if count == 1 else apply("pow", atom, const(count)) for atom, count in counts.items()]
        size = abs(polynomial[atoms])
        factors = [const(size)] * (size != 1 or not factors) + factors
        product = apply("mul", *factors) if len(factors) > 1 else factors[0]
        summands.append(product if polynomial[atoms] > 0 else apply("neg", product))
    return total(summands)


def _polynomial(term: Term) -> Polynomial:
    op, args = term.op, term.args
    if op == "const":
        return {(): Fraction(term.data)} if term.data else {}
    if op == "add":
        return _collected([pair for arg in args for pair in _polynomial(arg).items()])
    if op == "neg":
        factors = [const(-1), *args]
    elif op == "div" and args[1].op == "const" and args[1].data:
        factors = [args[0], const(1 / Fraction(args[1].data))]
    elif op in ("pow", "ipow") and args[1].op == "const" and args[1].data in range(7):
        factors = [args[0]] * args[1].data
    elif op == "mul":
        factors = list(args)
    else:
        return {(term,): Fraction(1)}
    result = _polynomial(ONE)
    for factor in map(_polynomial, factors):
        result = _collected([(a + b, x * y) for a, x in result.items() for b, y in factor.items()])
        if len(result) > 4 * _MOST_MONOMIALS:
            return {(term,): Fraction(1)}
    return result


def _collected(pairs: Sequence[tuple[tuple[Term, ...], Fraction]]) -> Polynomial:
    result: Polynomial = {}
    for atoms, factor in pairs:
        key = tuple(sorted(atoms, key=lambda atom: (atom.depth, str(atom.data), atom.order)))
        result[key] = result.get(key, 0) + factor
    return {atoms: factor for atoms, factor in result.items() if factor}
