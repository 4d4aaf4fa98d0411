"""Words for a verdict, taken from its evidence."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from algebra import reals
from algebra.engines.digits import Automata
from algebra.errors import TooHard, Undefined
from algebra.rules.turns import TURN
from algebra.rules.valuations.comparisons import NUMBER
from algebra.rules.valuations.draws import STEPS
from algebra.terms.acceptors import BINARY
from algebra.terms.evaluate import Point
from algebra.terms.functions import Function, callees, reachable
from algebra.terms.primitives import Value
from algebra.terms.signatures import COMPARISONS
from algebra.terms.text import roughly, text, value_text
from algebra.terms.tree import QUANTIFIERS, TRUE, Term, const, rewrite, subterms
from proofs.kernel import Close, Evaluate, Proof, Refutation, Theorem
from proofs.methods.context import Context
from proofs.methods.direct import automata_on
from proofs.methods.searching.pins import evaluations
from proofs.statement import Statement

_LONGEST_VALUE = 200  # characters
_STEPS = 2_000_000
XOR = "`^` is XOR here; a power is written `**`"
_LIKE_A_POWER = re.compile(r"(?<![\w.])[0-9]+ \^ |\^ \(?(?:[2-9]|[1-9][0-9]+)\b")


def method(proof: Proof, lemmas: list[Theorem]) -> str:
    """The rules and engines of this proof itself, leaving out its lemmas and the admission of its functions."""
    if evaluations(proof.theorem):
        return "evaluation"
    rules, seen, stack = set(), set(lemmas), [proof.theorem]
    numerations: set[str] = set()
    while stack:
        theorem = stack.pop()
        if theorem not in seen and theorem.rule not in ("define", "total"):
            seen.add(theorem)
            rules.add(theorem.rule)
            match theorem.by:
                case Close(Automata() as automata):
                    numerations.add(automata.numeration)
                case Close(used) if used:
                    rules.add(used.name)
                case Evaluate(condition) if condition is proof.statement.body:
                    return "exhaustion" if proof.statement.forall else "evaluation"
            stack += theorem.premises
    if "sympy" in rules:
        engine = "polynomial normal forms"
    elif numerations:
        engine = automata_on(min(numerations - {BINARY}, default=BINARY))
    else:
        engine = "Z3" if "z3" in rules else "simplification"
    return f"induction, {engine}" if "induct" in rules else engine


def is_internal(function: Function) -> bool:
    """Whether it takes whose turn it is, a value to compare with or a count of moves, which no user can name."""
    return not {TURN, NUMBER, STEPS}.isdisjoint(function.parameters)


def definitions(statement: Statement) -> tuple[str, ...]:
    """A game or a lemma may have its own function with a name that the claim uses too. That one gets a prime."""
    functions = reachable(statement.assume, statement.holds)
    direct = callees(statement.assume, statement.holds)
    meanings: dict[tuple[object, ...], list[str]] = {}  # for each name and signature, its different definitions
    primed: dict[Function, Function] = {}
    for function in functions:  # those that the statement calls come first
        known = meanings.setdefault((function.name, *[parameter.sort for parameter in function.parameters]), [])
        if (plain := _definition(function, {})) not in known:
            known.append(plain)
        if known.index(plain) and function not in direct:
            name = function.name + "'" * known.index(plain)
            primed[function] = Function(name, function.parameters, function.sort, constant=function.constant)
    return tuple(dict.fromkeys(_definition(function, primed) for function in functions))


def _definition(function: Function, primed: Mapping[Function, Function]) -> str:
    def renamed(node: Term) -> Term:
        return primed[node.data](*node.args) if node.op == "call" and node.data in primed else node

    parts = function(*function.parameters), function.body, function.guard
    head, body, guard = (text(rewrite(part, renamed) if primed else part) for part in parts)
    return f"{head} = {body}" if function.guard is TRUE else f"{head} = {body}, where {guard}"


def refutation_lines(context: Context, refutation: Refutation) -> list[str]:
    statement, point = refutation.statement, refutation.point
    if refutation.cause == "undefined":
        lines = list(_undefined(context, statement.body, point, refutation))
    elif statement.holds in statement.names:
        lines = []
    elif statement.exists:
        lines = [f"no {', '.join(variable.data for variable in statement.exists)} works"]
    else:
        lines = list(dict.fromkeys(_sides(context, statement.holds, point, refutation)))[:8]
    if any(node.op == "xor" for node in subterms(statement.body)) and _LIKE_A_POWER.search(str(statement)):
        lines.append(XOR)
    return lines


def cautions(statement: Statement) -> list[str]:
    """A proof about `n^2` may not be the one that was wanted."""
    return [XOR] * any(
        node.op == "xor" and node.args[1] is const(2) and node.args[0].op == "var" for node in subterms(statement.body)
    )


class Deciding(NamedTuple):
    """A term whose value helps to decide a condition."""

    term: Term
    value: Value
    within: Point  # the elements that decide the quantifiers around it


def deciding(context: Context, term: Term, point: Point, refutation: Refutation) -> Iterator[Deciding]:
    """The values of both sides of each comparison that decides the term."""
    value = context.value(term, point, _STEPS)
    if value is None:
        return
    if term.op in ("and", "or") and value == (term.op == "or"):
        decisive = (arg for arg in term.args if context.value(arg, point, _STEPS) == value)
        yield from deciding(context, next(decisive, term.args[0]), point, refutation)
    elif term.op in ("and", "or", "not", "implies"):
        for arg in term.args:
            yield from deciding(context, arg, point, refutation)
    elif term.op == "ite":
        yield from deciding(context, term.args[1 if context.value(term.args[0], point) else 2], point, refutation)
    elif term.op in QUANTIFIERS and value == (term.op == "any") and term.args[1].op != "everything":
        variable, source, condition, body = term.args
        for element in context.value(source, point) or ():
            there = {**point, variable: element}
            if context.value(condition, there) and context.value(body, there, _STEPS) == value:
                inner = list(deciding(context, body, there, refutation)) or [Deciding(body, value, {})]
                yield from (found._replace(within={variable: element, **found.within}) for found in inner)
                break
    else:
        for side in term.args if term.op in (*COMPARISONS, "member", "subset") else [term]:
            shown, written = context.value(side, point, _STEPS), text(side, refutation.statement.names)
            if shown is not None and side not in refutation.point and written != value_text(shown):
                yield Deciding(side, shown, {})


def _sides(context: Context, term: Term, point: Point, refutation: Refutation) -> Iterator[str]:
    for within, run in groupby(deciding(context, term, point, refutation), key=lambda found: found.within):
        values = [f"{text(found.term, refutation.statement.names)} is {short(found.value)}" for found in run]
        where = "".join(f"for {variable.data} = {short(element)}: " for variable, element in within.items())
        yield from [where + ", ".join(values)] if within else values


def _undefined(context: Context, term: Term, point: Point, refutation: Refutation) -> Iterator[str]:
    """The smallest part that fails for the same reason as the whole."""

    def complaint(node: Term) -> str | None:
        context.evaluator.allow(_STEPS)
        try:
            context.evaluator.value(node, point)
        except Undefined as error:
            return str(error)
        except TooHard:
            pass
        return None

    cause = complaint(term)
    while inner := next(
        (a for a in term.args if a.free <= point.keys() and a.op != "everything" and complaint(a) == cause), None
    ):
        term = inner
    if cause and any(cause.startswith(f"{each.name}(") for each in reachable(term) if is_internal(each)):
        cause = "it is asked outside its domain"
    yield f"{text(term, refutation.statement.names)} is undefined: {cause}"


def short(value: object) -> str:
    written = value_text(value)
    if len(written) > _LONGEST_VALUE:
        written = f"{written[:40]}...{written[-20:]} ({len(written):,} characters)"
    if isinstance(value, reals.Irrational):
        with suppress(TooHard):
            written += f", about {reals.decimal(value, 6)}"
    return f"{written} (about {decimal})" if (decimal := roughly(value)) else written
