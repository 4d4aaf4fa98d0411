"""From text to Python's syntax tree, with plain words for what cannot be read. Nothing is ever executed."""

import ast
import re
import warnings

from algebra.errors import InputError
from algebra.limits import EXPRESSION_CHARACTERS, EXPRESSION_DEPTH
from algebra.source import error_at, plain
from algebra.threads import new_lock, on_a_large_stack

_parsing = new_lock()  # the filters of warnings, and the count of the tree's depth, are the whole interpreter's
_SHALLOW = 1_000  # characters, which any thread's stack has room to parse

TOO_DEEP = f"the expression is nested too deeply; the limit is {EXPRESSION_DEPTH} levels"

# Each is wrong wherever it stands. A comment would hide the rest of a statement.
_NEVER = [
    (r"#", "`#` is not part of the language; put comments outside the quotes"),
    (r"(?<![0-9_])(?:_*[0-9]){4001}", "a number may have at most 4,000 digits"),
    (r"[\ud800-\udfff]", "this is not a character; the text may be in another encoding"),
]
# Each explains why Python's grammar refused the text.
_SLIPS = [
    (r"['\"‘’“”]", "the language has no quoted text"),
    (r"===", "write `==` to compare"),
    (r"=<", "write `<=`"),
    (r"<=>|<->", "write `==` between two conditions, each in brackets"),
    (r"=>|->", "write `>=` to compare, or `implies(a, b)` or `assume` for an implication"),
    (r"(?<![=!<>])=(?!=)", "`=` does not compare; write `==`"),
    (r"<>", "write `!=`"),
    (r"&&", "write `and`"),
    (r"\|\|", "write `or`"),
    (r"!(?!=)", "write `factorial(n)` for n!, and `not` for negation"),
    (r"\bmod\b", "write `%` for the remainder"),
    (r"\bxor\b", "write `^` for XOR"),
    (r"\b(AND|OR|NOT|And|Or|Not|IF|ELSE)\b", "write this word in small letters"),
    (r"√", "write `sqrt(x)`"),
    (r"(?<![\w.])[0-9]+(?![0-9]|[eE][-+]?[0-9]|_|[xob][0-9a-f])(?=[^\W\d])", "write `*` to multiply, as in `2*n`"),
]


def syntax_tree(text: str) -> ast.expr:
    if not text:
        raise InputError("the expression is empty")
    if len(text) > EXPRESSION_CHARACTERS:
        raise InputError(f"the expression is too long; the limit is {EXPRESSION_CHARACTERS:,} characters")
    _look_for(_NEVER, text)
    depth = 0
    for bracket in re.finditer(r"[][(){}]", text):
        depth += 1 if bracket[0] in "([{" else -1
        if depth >= EXPRESSION_DEPTH:
            raise error_at(text, bracket.start(), TOO_DEEP)
    try:
        tree = _python_tree(text)
    except (RecursionError, MemoryError):
        raise InputError(TOO_DEEP) from None
    except (SyntaxError, ValueError) as error:
        _look_for(_SLIPS, text)
        column = (getattr(error, "offset", None) or len(text) + 1) - 1
        cause = str(getattr(error, "msg", error)).replace("invalid syntax", "this cannot be read")
        raise error_at(text, min(column, len(text)), cause) from None
    if isinstance(tree, ast.Tuple) and not text.startswith("("):
        raise error_at(
            text,
            text.rindex(","),
            "a comma cannot stand here; write `and` between conditions, and 1000 or 1.5 with no comma",
        )
    return tree


def _python_tree(text: str) -> ast.expr:
    with _parsing, warnings.catch_warnings(action="ignore"):
        if len(text) <= _SHALLOW:
            return ast.parse(text, mode="eval").body
        return on_a_large_stack(lambda: ast.parse(text, mode="eval").body)


def free_names(text: str) -> list[str]:
    """The names that no `for` binds, from the left. There are none if the text cannot be read."""
    try:
        pending: list[tuple[ast.AST, frozenset[str]]] = [(syntax_tree(plain(text)), frozenset())]
    except InputError:
        return []
    found = {}
    while pending:
        node, bound = pending.pop()
        parts: list[tuple[ast.AST, frozenset[str]]] = []
        if isinstance(node, ast.Name) and node.id not in bound:
            found[node.id] = True
        elif isinstance(node, ast.GeneratorExp | ast.ListComp | ast.SetComp):
            for clause in node.generators:
                parts.append((clause.iter, bound))
                bound |= {name.id for name in ast.walk(clause.target) if isinstance(name, ast.Name)}
                parts += [(condition, bound) for condition in clause.ifs]
            parts.append((node.elt, bound))
        else:
            parts = [(child, bound) for child in ast.iter_child_nodes(node)]
        pending += reversed(parts)
    return list(found)


def branches(text: str) -> list[str]:
    """The expressions that `if` and `else` choose from. There are none if the text cannot be read."""
    text = plain(text)
    try:
        pending = [syntax_tree(text)]
    except InputError:
        return []
    encoded, found = text.encode(), []  # the tree's columns count bytes
    for node in pending:
        if isinstance(node, ast.IfExp):
            pending += [node.body, node.orelse]
        else:
            found.append(encoded[node.col_offset : node.end_col_offset].decode())
    return found


def _look_for(mistakes: list[tuple[str, str]], text: str) -> None:
    for pattern, advice in mistakes:
        if found := re.search(pattern, text):
            raise error_at(text, found.start(), advice)
