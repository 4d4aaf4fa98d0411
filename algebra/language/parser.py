"""From text to a term: an allow-list over Python's syntax tree."""

import ast
from collections.abc import Sequence
from fractions import Fraction
from itertools import islice, pairwise

from algebra.errors import InputError, TooLarge
from algebra.language import operations
from algebra.language.operations import alike, collection, convert
from algebra.language.orders import ORDERS, gathered, needing, orders, written_items
from algebra.language.scope import Scope, called
from algebra.language.syntax import TOO_DEEP, syntax_tree
from algebra.limits import EXPRESSION_DEPTH, EXPRESSION_ORDERS, TERM_NODES, deep_stack
from algebra.source import did_you_mean, error_at, plain, quoted
from algebra.terms.domains import NAT, read_domain
from algebra.terms.functions import Function
from algebra.terms.logic import conj, negate, within
from algebra.terms.sorts import BOOL, INT, REAL, Sort, join, list_of, set_of
from algebra.terms.tree import FALSE, ONE, TRUE, ZERO, Term, apply, const, everything, fold, fresh

_BINARY = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div", ast.FloorDiv: "floordiv", ast.Mod: "mod",
    ast.Pow: "pow", ast.BitXor: "xor", ast.BitAnd: "bitand", ast.BitOr: "bitor", ast.LShift: "shl", ast.RShift: "shr",
}  # fmt: skip
_COMPARE = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
_CONSTANTS = {"pi": apply("pi"), "π": apply("pi"), "true": TRUE, "false": FALSE}
_FOLDS = ("sum", "prod", "xor", "all", "any")
_CALLABLE = (*operations.FUNCTIONS, *_FOLDS, "range")
BUILT_IN_NAMES = frozenset({*_CALLABLE, *_CONSTANTS, "nat", "real", "bool", "list", "set"})


def parse(text: str, scope: Scope | None = None, sort: Sort | None = None) -> Term:
    """The term that the text stands for, converted to `sort` if one is given. Raises InputError."""
    text = plain(text)
    with deep_stack():
        tree, reader = syntax_tree(text), _Reader(text)
        return (
            reader.read(tree, scope or Scope(), sort) if sort is None else reader.needed(tree, scope or Scope(), sort)
        )


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.encoded = text.encode()  # the tree's columns count bytes
        self.depth = 0
        self.done: dict[ast.expr, Term] = {}  # the middle of `a < b < c` is asked for twice
        self.orders = 0  # for which a loop's body has been written out

    def error(self, node: ast.expr, message: str) -> InputError:
        return error_at(self.text, len(self.encoded[: node.col_offset].decode()), message)

    def source(self, node: ast.expr) -> str:
        return self.encoded[node.col_offset : node.end_col_offset].decode()

    def needed(self, node: ast.expr, scope: Scope, sort: Sort) -> Term:
        try:
            return convert(self.read(node, scope, sort), sort)
        except TypeError as error:
            raise self.error(node, str(error)) from None

    def read(self, node: ast.expr, scope: Scope, hint: Sort | None = None) -> Term:
        """`hint` is the sort that the place expects; it settles the sort of `[]`."""
        self.depth += 1
        try:
            if self.depth > EXPRESSION_DEPTH:
                raise self.error(node, TOO_DEEP)
            if node not in self.done:
                self.done[node] = self._term(node, scope, hint)
            if self.done[node].size > TERM_NODES:
                raise TypeError("the expression is too large")
            return self.done[node]
        except (TypeError, TooLarge) as error:
            raise self.error(node, str(error)) from None
        finally:
            self.depth -= 1

    def _term(self, node: ast.expr, scope: Scope, hint: Sort | None) -> Term:
        match node:
            case ast.Constant(value=bool() | int() as value):
                return const(value)
            case ast.Constant(value=float()):
                if len(self.source(node).lower().partition("e")[2].lstrip("+-0")) > 3:
                    raise TypeError("a decimal's exponent may have at most three digits")
                return const(Fraction(self.source(node).replace("_", "")))
            case ast.Name(id=name):
                return self._name(name, scope)
            case ast.UnaryOp(op=ast.Not()):
                return apply("not", self.needed(node.operand, scope, BOOL))
            case ast.UnaryOp(op=ast.Invert()):
                return apply("invert", self.needed(node.operand, scope, INT))
            case ast.UnaryOp():
                operand = self.needed(node.operand, scope, REAL)
                if isinstance(node.op, ast.UAdd):
                    return operand
                return const(-operand.data) if operand.op == "const" else apply("neg", operand)
            case ast.BinOp() if type(node.op) in _BINARY:
                return self._arithmetic(node, scope, hint)
            case ast.BoolOp():
                parts = []
                for operand_node in node.values:
                    parts.append(self.needed(operand_node, scope, BOOL))
                    scope = scope.assuming(parts[-1] if isinstance(node.op, ast.And) else negate(parts[-1]))
                return _connected("and" if isinstance(node.op, ast.And) else "or", parts)
            case ast.Compare():
                sides = zip(node.ops, pairwise([node.left, *node.comparators]), strict=True)
                return _connected("and", [self._comparison(op, left, right, scope) for op, (left, right) in sides])
            case ast.IfExp():
                test = self.needed(node.test, scope, BOOL)
                scopes = [scope.assuming(test), scope.assuming(negate(test))]
                return apply("ite", test, *alike(self._together([node.body, node.orelse], scopes, hint)))
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                return self._call(name, self._spread(node.args, scope), scope, hint)
            case ast.Call(func=ast.Constant() | ast.BinOp()):
                raise TypeError("write `*` to multiply, as in `2*(n + 1)`")
            case ast.List() | ast.Tuple() | ast.Set():
                kind = "set" if isinstance(node, ast.Set) else "list"
                inner = hint.inner if hint else None
                items = alike(self._together(node.elts, [scope] * len(node.elts), inner))
                sorts = [item.sort for item in items] + ([inner] if inner and (inner == REAL or not items) else [])
                return collection(items, Sort(kind, join(*sorts or [INT])))
            case ast.ListComp() | ast.SetComp():
                op = "joined" if isinstance(node, ast.ListComp) else "united"
                return self._generator(op, node.elt, node.generators, scope, hint.inner if hint else None)
            case ast.Subscript():
                return self._subscript(node, scope)
        raise TypeError(f"{quoted(self.source(node))} is not part of the language")

    def _together(self, nodes: Sequence[ast.expr], scopes: Sequence[Scope], hint: Sort | None) -> list[Term]:
        """Terms that should have one sort. Those written as empty collections take it from the others."""
        terms: dict[int, Term] = {}
        for i in sorted(range(len(nodes)), key=lambda i: self.source(nodes[i]).strip("[]") in ("", "set()")):
            terms[i] = self.read(nodes[i], scopes[i], hint)
            hint = terms[i].sort if terms[i].sort.inner else hint
        return [terms[i] for i in range(len(nodes))]

    def _name(self, name: str, scope: Scope) -> Term:
        meaning = scope.names.get(name) or (scope.names.get("pi") if name == "π" else None) or _CONSTANTS.get(name)
        if isinstance(meaning, Term):
            return meaning
        callable_only = scope.names.get(called(name))
        if meaning is None and callable_only is not None and not isinstance(callable_only, Term | Function):
            return callable_only.applied([], scope)  # which says what it lacks
        if meaning is not None or name in _CALLABLE:
            raise TypeError(f"`{name}` is a function, and needs its arguments")
        known = [word for word, other in scope.names.items() if isinstance(other, Term)]
        advice = did_you_mean(name, [*known, "pi"]) or (f" The variables here: {', '.join(known)}." if known else "")
        raise TypeError(f"{quoted(name)} is not declared.{advice or ' Declare a variable with `forall`.'}")

    def _arithmetic(self, node: ast.BinOp, scope: Scope, hint: Sort | None) -> Term:
        spine = [node]  # a long sum leans to the left, and does not count as deep
        while isinstance(left := spine[-1].left, ast.BinOp) and type(left.op) in _BINARY:
            spine.append(left)
        operands = self._together([spine[-1].left, spine[-1].right], [scope, scope], hint)
        for link in reversed(spine[:-1]):
            operands.append(self.read(link.right, scope, operands[-1].sort))
        ops = [_BINARY[type(link.op)] for link in reversed(spine)]
        return operations.chain(operands[0], list(zip(ops, operands[1:], strict=True)), scope)

    def _comparison(self, op: ast.cmpop, left: ast.expr, right: ast.expr, scope: Scope) -> Term:
        if type(op) in _COMPARE:
            a, b = self._together([left, right], [scope, scope], None)
            return operations.compare(_COMPARE[type(op)], a, b)
        if not isinstance(op, ast.In | ast.NotIn):
            raise TypeError("`is` is not part of the language; write `==`")
        item = self.read(left, scope)
        if item.sort == REAL and (isinstance(right, ast.Set) or _only_over_ranges(right)):  # a set holds no reals
            right = _as_list(right, scope)
        written_out = isinstance(right, ast.List | ast.Tuple)
        source = self._source(right, scope, list_of(item.sort) if written_out or item.sort != REAL else None)
        if source.op == "everything":
            raise TypeError("`in` needs values written out, a list, a set or `range(a, b)`")
        if item.sort.is_number and source.sort.element == BOOL:
            source = convert(source, Sort(source.sort.name, INT))
        if item.sort == BOOL and source.sort.element.is_number:
            item = convert(item, INT)
        if source.op == "range" and item.sort == INT:
            # The bounds are compared as one, so that both are evaluated, as in Python.
            low, high = apply("le", source.args[0], item), apply("lt", item, source.args[1])
            total = all(bound.op in ("const", "var") for bound in source.args)
            inside = within(item, source) if total else operations.binary("bitand", low, high, scope)
        elif item.sort == REAL and source.sort == set_of(INT):
            below = apply("floor", item)
            inside = operations.binary("bitand", apply("eq", below, item), apply("member", below, source), scope)
        elif source.op == "range" or (item.sort == REAL and source.sort.element == INT):
            each = fresh("each", INT, [item])
            listed = fold("joined", each, source, TRUE, collection([each], list_of(REAL)))
            inside = apply("member", item, listed)
        else:
            inside = apply("member", convert(item, source.sort.element), source)
        return inside if isinstance(op, ast.In) else apply("not", inside)

    def _spread(self, nodes: Sequence[ast.expr], scope: Scope) -> list[ast.expr]:
        """With a node for each item of a `*p`."""
        spread: list[ast.expr] = []
        for node in nodes:
            if not isinstance(node, ast.Starred):
                spread.append(node)
                continue
            items = written_items(self.read(node.value, scope))
            if items is None:
                raise self.error(node, "`*` needs a list that is written out, or the `p` of `for p in rotations(a, b)`")
            for item in items:
                spread.append(ast.copy_location(ast.Name("item", ast.Load()), node))
                self.done[spread[-1]] = item
        return spread

    def _call(self, name: str, nodes: Sequence[ast.expr], scope: Scope, hint: Sort | None) -> Term:
        meaning = scope.names.get(name)
        if meaning is None or (isinstance(meaning, Term) and meaning.op == "call"):
            meaning = scope.names.get(called(name), meaning)
        if isinstance(meaning, Term):
            advice = (
                "it speaks of the current position"
                if meaning.op == "call" and meaning.args
                else "to multiply, write `*`"
            )
            raise TypeError(f"`{name}` is not a function, and takes no arguments; {advice}")
        if isinstance(meaning, Function):
            operations.expect_arguments(name, len(meaning.parameters), nodes)
            sorts = [parameter.sort for parameter in meaning.parameters]
            return meaning(*[self.needed(node, scope, sort) for node, sort in zip(nodes, sorts, strict=True)])
        if meaning is not None:
            return meaning.applied([self.read(node, scope) for node in nodes], scope)
        if name == "set" and not nodes:
            return collection([], hint if hint and hint.name == "set" else set_of(INT))
        if name in (*_FOLDS, "mex", "set", "min", "max") and len(nodes) == 1:
            result = self._gathered(name, nodes[0], scope)
            if result is not None:
                return result
        if name == "sorted" and len(nodes) == 1 and isinstance(nodes[0], ast.GeneratorExp):
            return operations.built_in(
                name, [self._generator("joined", nodes[0].elt, nodes[0].generators, scope, None)]
            )
        if name in _FOLDS:
            raise TypeError(f"`{name}` takes a generator, as in `{name}(... for k in range(a, b))`")
        if name == "range":
            raise TypeError("a range can only follow `in`")
        if name in ORDERS:
            raise TypeError(f"`{name}` can only follow `for ... in`, as in `any(f(*p) for p in {name}(a, b, c))`")
        if name not in operations.FUNCTIONS:
            known = [word for word, other in scope.names.items() if not isinstance(other, Term)]
            advice = did_you_mean(name, [*known, *scope.elsewhere, *_CALLABLE, *ORDERS])
            raise TypeError(f"{quoted(name)} is not a function of the language.{advice}")
        if name == "implies" and len(nodes) == 2:
            premise = self.needed(nodes[0], scope, BOOL)
            return apply("implies", premise, self.needed(nodes[1], scope.assuming(premise), BOOL))
        return operations.built_in(name, [self.read(node, scope) for node in nodes])

    def _gathered(self, name: str, node: ast.expr, scope: Scope) -> Term | None:
        """A function of a generator, or of a whole list or set."""
        op = {"mex": "united", "set": "united", "min": "joined", "max": "joined", "xor": "xored"}.get(name, name)
        if name in ("min", "max"):  # only a list has them
            node = _as_list(node, scope)
        if isinstance(node, ast.GeneratorExp):
            result = self._generator(op, node.elt, node.generators, scope, INT if name == "mex" else None)
        elif (items := self.read(node, scope, set_of(INT) if name == "mex" else None)).sort.inner:
            each = fresh("each", items.sort.element, [items])
            result = fold(op, each, items, TRUE, _summand(op, each, INT if name == "mex" else None))
            if op == "joined":
                result = items
        else:
            return operations.built_in(name, [items]) if name == "mex" else None
        if name in ("min", "max"):
            if result.sort.element == BOOL:
                result = convert(result, list_of(INT))
            written = written_items(result) if isinstance(node, ast.GeneratorExp) else None
            if written:
                return operations.built_in(name, written) if len(written) > 1 else written[0]
            return apply("least" if name == "min" else "greatest", result)
        return apply("mex", result) if name == "mex" else result

    def _generator(
        self, op: str, element: ast.expr, clauses: Sequence[ast.comprehension], scope: Scope, item: Sort | None
    ) -> Term:
        if not clauses:
            return _summand(op, self.read(element, scope, item), item)
        clause = clauses[0]
        if (each_order := self._orders(clause.iter, scope)) and not clause.is_async:
            copies = [self._in_order(op, element, clauses, scope, item, order) for order in each_order]
            return needing(each_order[0], gathered(op, copies))
        if not isinstance(clause.target, ast.Name) or clause.is_async:
            raise self.error(clause.target, "`for` takes one name")
        source = self._source(clause.iter, scope, None)
        variable = fresh(clause.target.id, source.sort.element, [*scope.terms(), *scope.known])
        naturals = source.op == "everything" and getattr(clause.iter, "id", "") == "nat"
        conditions = [NAT.contains(variable)] if naturals else []
        scope = scope.naming({clause.target.id: variable}).assuming(conj(within(variable, source), *conditions))
        for condition in clause.ifs:
            conditions.append(self.needed(condition, scope, BOOL))
            scope = scope.assuming(conditions[-1])
        body = self._generator(op, element, clauses[1:], scope, item)
        return fold(op, variable, source, _connected("and", conditions or [TRUE]), body)

    def _orders(self, node: ast.expr, scope: Scope) -> list[tuple[Term, ...]]:
        """If the node is `rotations(a, b, c)` or its like, the orders that it stands for."""
        if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and not node.keywords):
            return []
        kind = node.func.id
        if kind not in ORDERS or kind in scope.names:
            return []
        items = [self.read(arg, scope) for arg in self._spread(node.args, scope)]
        if len(items) < 2:
            raise self.error(node, f"`{kind}` takes two or more values, each written out, as in `{kind}(a, b, c)`")
        found = list(islice(orders(kind, items), EXPRESSION_ORDERS + 1))
        self.orders += len(found)
        if self.orders > EXPRESSION_ORDERS:
            raise self.error(node, f"there are too many orders to write out; the limit is {EXPRESSION_ORDERS:,}")
        return found

    def _in_order(
        self,
        op: str,
        element: ast.expr,
        clauses: Sequence[ast.comprehension],
        scope: Scope,
        item: Sort | None,
        order: Sequence[Term],
    ) -> tuple[Term, Term]:
        """The condition and the body of the first loop, for one of its orders."""
        target = clauses[0].target
        if isinstance(target, ast.Name):
            items = alike(list(order))
            scope = scope.naming({target.id: collection(items, list_of(join(*[each.sort for each in items])))})
        else:
            names = [part.id for part in getattr(target, "elts", ()) if isinstance(part, ast.Name)]
            if not len(order) == len(set(names)) == len(getattr(target, "elts", ())):
                raise self.error(target, f"`for` takes one name here, or {len(order)} different ones")
            scope = scope.naming(dict(zip(names, order, strict=True)))
        done, self.done = self.done, {}
        conditions = []
        for condition in clauses[0].ifs:
            conditions.append(self.needed(condition, scope, BOOL))
            scope = scope.assuming(conditions[-1])
        body = self._generator(op, element, clauses[1:], scope, item)
        self.done = done
        return _connected("and", conditions or [TRUE]), body

    def _source(self, node: ast.expr, scope: Scope, hint: Sort | None) -> Term:
        """What follows `in`."""
        match node:
            case ast.Call(func=ast.Name(id="range"), keywords=[]) if "range" not in scope.names:
                if len(node.args) not in (1, 2):
                    raise self.error(node, "write `range(b)` or `range(a, b)`; for a step, add `if k % 2 == 0`")
                return apply("range", *[ZERO, *[self.needed(arg, scope, INT) for arg in node.args]][-2:])
            case ast.Name(id="nat" | "int" | "real" | "bool" as name) if name not in scope.names:
                return everything(read_domain(name).sort)
            case ast.Subscript(value=ast.Name(id="list" | "set" as name)) if name not in scope.names:
                domain = read_domain(self.source(node))
                if str(domain) != str(domain.sort):
                    raise self.error(node, f"write `{domain.sort}`, and put the bounds after `if`")
                return everything(domain.sort)
        source = self.read(node, scope, hint)
        if source.sort.inner is None:
            raise self.error(node, "`in` needs values written out, a list, a set or `range(a, b)`")
        return source

    def _subscript(self, node: ast.Subscript, scope: Scope) -> Term:
        if isinstance(node.value, ast.Name) and not isinstance(scope.names.get(node.value.id, ONE), Term):
            raise TypeError(f"write `{node.value.id}(...)`, with round brackets")
        items = self.read(node.value, scope)
        if items.sort.name != "list":
            raise TypeError("only a list can be indexed")

        def place(bound: ast.expr) -> Term:
            term = self.needed(bound, scope, INT)
            return apply("add", apply("len", whole_list), term) if term.op == "const" and term.data < 0 else term

        def cut(bound: ast.expr) -> Term:
            term = place(bound)
            return term if term is self.needed(bound, scope, INT) else apply("max", ZERO, term)

        whole_list = items
        if not isinstance(node.slice, ast.Slice):
            order = written_items(items) if isinstance(node.value, ast.Name) else None
            number = self.needed(node.slice, scope, INT)
            if order and number.op == "const" and -len(order) <= number.data < len(order):
                return order[int(number.data)]
            index = place(node.slice)
            return apply("head", items) if index is ZERO else apply("index", items, index)
        if node.slice.step:
            raise TypeError("a slice cannot have a step")
        if node.slice.upper:
            items = apply("take", items, cut(node.slice.upper))
        if node.slice.lower:
            start = cut(node.slice.lower)
            items = apply("tail", items) if start is ONE else apply("drop", items, start)
        return items


def _as_list(node: ast.expr, scope: Scope) -> ast.expr:
    """A list for a set that is made on the spot, where order and repeats do not matter. Any other node stays."""
    match node:
        case ast.Set():
            return ast.copy_location(ast.List(node.elts, ast.Load()), node)
        case (
            ast.SetComp(elt=item, generators=clauses)
            | ast.Call(func=ast.Name(id="set"), args=[ast.GeneratorExp(elt=item, generators=clauses)], keywords=[])
        ) if isinstance(node, ast.SetComp) or "set" not in scope.names:
            return ast.copy_location(ast.ListComp(item, clauses), node)
        case ast.BinOp(op=ast.BitOr()):
            left, right = _as_list(node.left, scope), _as_list(node.right, scope)
            if left is not node.left and right is not node.right:
                return ast.copy_location(ast.BinOp(left, ast.Add(), right), node)
    return node


def _only_over_ranges(node: ast.expr) -> bool:
    sources = [part.iter for part in ast.walk(node) if isinstance(part, ast.comprehension)]
    return all(isinstance(source, ast.Call) and getattr(source.func, "id", "") == "range" for source in sources)


def _connected(op: str, parts: Sequence[Term]) -> Term:
    flat = [piece for part in parts for piece in (part.args if part.op == op else [part])]
    return apply(op, *flat) if len(flat) > 1 else flat[0]


def _summand(op: str, term: Term, item: Sort | None) -> Term:
    """One element's part in a fold."""
    if op in ("joined", "united"):
        sort = item if item and item.is_number and (op == "united" or item == REAL) else term.sort
        return collection([term], Sort("list" if op == "joined" else "set", sort))
    return convert(term, {"all": BOOL, "any": BOOL, "xored": INT}.get(op, REAL))
