"""Small changes to the text of an expression."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress

from algebra.errors import InputError
from algebra.language.reading import Expression, as_text
from algebra.language.syntax import syntax_tree
from algebra.source import plain

_NEIGHBOURS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt, ast.Eq], ast.Gt: [ast.GtE, ast.Lt], ast.GtE: [ast.Gt, ast.Eq],
    ast.Eq: [ast.NotEq, ast.Lt], ast.NotEq: [ast.Eq, ast.Lt], ast.In: [ast.NotIn], ast.NotIn: [ast.In],
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Add], ast.Pow: [ast.Mult], ast.Mod: [ast.FloorDiv],
    ast.Div: [ast.FloorDiv], ast.FloorDiv: [ast.Div, ast.Mod], ast.LShift: [ast.RShift], ast.RShift: [ast.LShift],
    ast.BitXor: [ast.BitOr, ast.Add], ast.BitOr: [ast.BitXor], ast.BitAnd: [ast.BitOr],
    ast.And: [ast.Or], ast.Or: [ast.And],
}  # fmt: skip
_OPPOSITES = {"min": "max", "max": "min", "floor": "ceil", "ceil": "floor", "all": "any", "any": "all"}


class Text:
    """An expression that is known to be well formed. One from SymPy that has no text of its own allows no edit."""

    def __init__(self, expression: Expression) -> None:
        self.given, self._bytes, self._tree = expression, b"", None
        with suppress(InputError):
            written = plain(as_text(expression))
            self._bytes, self._tree = written.encode(), syntax_tree(written)  # the tree's columns count bytes

    @property
    def source(self) -> str:
        return self._bytes.decode()

    def _source(self, node: ast.expr) -> str:
        return self._bytes[node.col_offset : node.end_col_offset].decode()

    def conjuncts(self) -> list[Expression]:
        """The conditions that it joins by `and`, or in a chain such as `0 <= k < n`."""

        def split(node: ast.expr) -> list[str]:
            if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
                return [part for value in node.values for part in split(value)]
            if isinstance(node, ast.Compare) and len(node.ops) > 1:
                links = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
                return [ast.unparse(ast.Compare(left, [op], [right])) for left, op, right in links]
            return [self._source(node)]

        return [*split(self._tree)] if self._tree else [self.given]

    def edits(self, alike: Sequence[str] = ()) -> Iterator[tuple[str, str]]:
        """Each change of one constant, operator or variable: its kind, and the new text. Some are ill sorted.

        Any of the names that are `alike` may also take another's place.
        """
        if self._tree is None:
            return
        called = {node.func for node in ast.walk(self._tree) if isinstance(node, ast.Call)}
        for node in ast.walk(self._tree):
            if isinstance(node, ast.expr):
                before, after = self._bytes[: node.col_offset].decode(), self._bytes[node.end_col_offset :].decode()
                for kind, new in _changes(node, self._source(node), node in called):
                    yield kind, _joined(before, new, after)
                if isinstance(node, ast.Name) and node.id in alike:
                    yield from (("quantity", before + other + after) for other in alike if other != node.id)


def _changes(node: ast.expr, source: str, called: bool) -> Iterator[tuple[str, str]]:
    match node:
        case ast.Constant(value=bool()):
            yield "constant", str(not node.value)
        case ast.Constant(value=int() as value):
            yield from (("constant", str(value + step)) for step in (1, -1))
        case ast.Constant():
            yield "constant", f"{source} + 1"
        case ast.Name() if called:
            yield from [("operator", _OPPOSITES[source])] if source in _OPPOSITES else []
        case ast.Name(ctx=ast.Load()):
            yield from (("variable", new) for new in (f"{source} + 1", f"not {source}"))
        case ast.Call():
            yield "operator", f"not {source}"
        case ast.UnaryOp():
            yield "operator", ast.unparse(node.operand)
        case ast.BinOp():
            for op in _NEIGHBOURS[type(node.op)]:
                yield "operator", ast.unparse(ast.BinOp(node.left, op(), node.right))
        case ast.BoolOp():
            yield "operator", ast.unparse(ast.BoolOp(_NEIGHBOURS[type(node.op)][0](), node.values))
        case ast.Compare():
            for i, old in enumerate(node.ops):
                for op in _NEIGHBOURS[type(old)]:
                    ops = [*node.ops[:i], op(), *node.ops[i + 1 :]]
                    yield "operator", ast.unparse(ast.Compare(node.left, ops, node.comparators))


def _joined(before: str, middle: str, after: str) -> str:
    """With brackets around the middle only where they matter."""
    bare, bracketed = before + middle + after, f"{before}({middle}){after}"
    with suppress(InputError):
        if ast.dump(syntax_tree(bare)) == ast.dump(syntax_tree(bracketed)):
            return bare
    return bracketed
