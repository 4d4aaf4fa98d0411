"""What is claimed: the statement, the definitions that it uses, and its first cases."""

from collections.abc import Mapping, Sequence
from itertools import islice

from algebra.closure import components
from algebra.terms.domains import points
from algebra.terms.evaluate import Point
from algebra.terms.functions import Function, reachable
from algebra.terms.logic import conjuncts
from algebra.terms.signatures import COMPARISONS
from algebra.terms.sorts import BOOL
from algebra.terms.text import text
from algebra.terms.tree import TRUE, Term, subterms
from proofs.claims.subject import Setting
from proofs.explanations.document import Block, Code, Items, Line, Math, Paragraph, Table, displayed, paragraph
from proofs.explanations.study import Study
from proofs.explanations.wording import LONGEST, Words, declared, without
from proofs.statement import Statement

_CASES = 6
_WITNESSES = 200
_SYMBOLS = 30  # nodes; a longer claim is given in words alone
_LONGEST_HEADING = 30  # nodes
_LONGEST_DEFINITION = 400


def stated(statement: Statement, words: Words, subject: Setting) -> list[Block]:
    """The subject's own variables and assumptions are left to its rules."""
    blocks: list[Block] = [paragraph("Take any position.")] * bool(subject.variables)
    if others := {v: domain for v, domain in statement.forall.items() if v not in subject.variables}:
        blocks.append(paragraph("Suppose that ", *declared(others), "."))
    if (assume := without(statement.assume, subject.legal)) is not TRUE:
        if subject.variables and not others:
            blocks = words.laid_out(["Take any position in which "], assume)
        else:
            blocks += words.laid_out(["Suppose also that " if blocks else "Suppose that "], assume)
    lead: Line = ["Then " if blocks else "The claim is that "]
    if statement.exists:
        lead += ["there is a choice, in which ", *declared(statement.exists), ", such that "]
    holds = statement.holds
    if words.size(holds) <= LONGEST and not words.differs(holds) and holds.op != "and":
        return [*blocks, Paragraph(lead), displayed(words.math(holds))]
    told = words.laid_out(lead, holds)
    symbols = [displayed("In symbols: ", words.math(holds))] * (
        2 < words.size(holds) < _SYMBOLS and words.differs(holds)
    )
    return [*blocks, *told, *symbols]


def used(statement: Statement, apart: set[Function]) -> list[Function]:
    """The functions of the statement, but for those that are explained `apart`."""
    functions = reachable(statement.holds, statement.assume)
    return list({function.name: function for function in reversed(functions) if function not in apart}.values())[::-1]


def head_of(function: Function) -> str:
    return text(function(*function.parameters))


def definitions(functions: list[Function], meanings: Mapping[str, str] | None = None) -> list[Block]:
    """Each comes after those that it uses. `meanings` has the rest of a sentence about each head."""
    groups = components(functions, lambda function: [each for each in function.calls() if each in functions])
    ordered = [function for group in groups for function in group]
    items = [[*meaning(function, meanings or {}), *_definition(function)] for function in ordered]
    return [Items(items)] if items else []


def meaning(function: Function, meanings: Mapping[str, str]) -> list[Block]:
    if (sentence := meanings.get(head_of(function))) is None:
        return []
    parts = [Code(part) if place % 2 else part for place, part in enumerate(sentence.split("`"))]
    return [paragraph(Math(function(*function.parameters)), " ", *parts)]


def _definition(function: Function) -> list[Block]:
    words, head, body = Words({}), function(*function.parameters), function.body
    where: Line = [] if function.guard is TRUE else ["If ", *words.say(function.guard), ", then "]
    if body.op == "undefined" or body.size > _LONGEST_DEFINITION:
        return [paragraph(Math(head), " is given by a program." if body.op == "undefined" else " is too long to show.")]
    if body.op != "ite":
        if body.sort == BOOL:
            return words.laid_out([*where, Math(head), " is true exactly when "], body, depth=1)
        return [paragraph(*where, Math(head), " = ", Math(body), ".")]
    cases: list[tuple[Line, Term]] = []
    while body.op == "ite":
        cases.append((["otherwise, if " if cases else "if ", *words.say(body.args[0]), ", it is "], body.args[1]))
        body = body.args[2]
    cases.append((["otherwise it is "], body))
    items = [[paragraph(*lead, Math(value))] for lead, value in cases]
    return [paragraph(*where, Math(head), " is defined by cases:"), Items(items)]


def sides(study: Study, holds: Term) -> list[Term]:
    """The terms whose values show how a condition comes out."""
    found: list[Term] = []
    for part in conjuncts(holds):
        atom = part.args[0] if part.op == "not" else part
        if atom.op not in (*COMPARISONS, "member") or atom in study.words.names:
            found.append(part)
            continue
        for side in atom.args:
            value = side.args[0] if side.op in COMPARISONS and side not in study.words.names else side
            found += [value.args[0], side] if value.op == "mod" else [side]
    constant = {"const", "empty", "cons", "insert"}
    worth = [side for side in found if side.op != "var" and any(node.op not in constant for node in subterms(side))]
    return list(dict.fromkeys(worth))[:5]


def values_table(study: Study, holds: Term, cases: Sequence[Point]) -> list[Block]:
    """The rows stop at the first case whose values are not quick to compute."""
    terms, rows = sides(study, holds), list[list[Line]]()
    for point in cases:
        if None in (values := [study.value(term, point) for term in terms]):
            break
        pairs = [*point.items(), *zip(terms, values, strict=True)]
        rows.append([[study.shown(value, term.sort)] for term, value in pairs])
    if not rows or not terms or max(map(study.words.size, terms)) > LONGEST:
        return []
    header: list[Line] = [[Math(variable)] for variable in cases[0]]
    key: list[Block] = []
    for term in terms:
        long = study.words.size(term) > _LONGEST_HEADING
        header.append([f"({len(key) + 1})" if long else study.math(term)])
        key += [paragraph(f"Column ({len(key) + 1}) is ", study.math(term), ".")] * long
    return [Table(header, rows), *key]


def _with_witness(study: Study, point: Point) -> Point | None:
    """The point, with the first values for `exists` that work there."""
    exists = study.statement.exists
    if not exists:
        return point
    choices = ({**point, **dict(zip(exists, values, strict=True))} for values in points(list(exists.values())))
    return next(
        (there for there in islice(choices, _WITNESSES) if study.value(study.statement.holds, there, 500)), None
    )


def small_cases(study: Study) -> list[Block]:
    statement = study.statement
    cases = study.cases if statement.forall else []
    if len(statement.forall) > 1 and len(cases) > _CASES:  # the very smallest differ little
        cases = cases[:: max(1, (len(cases) - 1) // (_CASES - 1))]
    cases = [chosen for point in cases[:_CASES] if (chosen := _with_witness(study, point))]
    if len(cases) < 3 or (sides(study, statement.holds) == [statement.holds] and not statement.exists):
        return []
    table = values_table(study, statement.holds, cases)
    lead = paragraph("These were computed exactly. They illustrate the claim, and do not prove it.")
    return [lead, *table] if table else []
