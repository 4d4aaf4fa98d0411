"""A goal as SMT-LIB. What has no counterpart there becomes a function that the solver knows nothing about."""

import re
from collections.abc import Hashable, Sequence

from .logic import both, implies, share, within
from .printing import number
from .terms import FOLDS, SOURCES, Clock, Sort, Term, const, element, fresh, make, ordered, signature

_SAME = {"and": "and", "or": "or", "not": "not", "implies": "=>", "ite": "ite", "add": "+", "neg": "-", "eq": "="}
_SAME |= {"ne": "distinct", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "floor": "to_int", "whole": "to_int"}
_SAME |= {"union": "set.union", "meet": "set.inter", "minus": "set.minus", "subset": "set.subset"}
_SAME |= {"insert": "set.insert", "abs": "abs"}
_FORMS = {"min": "(ite (<= {0} {1}) {0} {1})", "max": "(ite (>= {0} {1}) {0} {1})", "ceil": "(- (to_int (- {0})))"}
_DIVISIONS = {  # by the sort of the arguments. A remainder has the sign of the divisor, unlike the solver's
    ("div", "real"): "(/ {0} {1})",
    ("floordiv", "real"): "(to_int (/ {0} {1}))",
    ("mod", "real"): "(- {0} (* {1} (to_real (to_int (/ {0} {1})))))",
    ("floordiv", "int"): "(ite (> {1} 0) (div {0} {1}) (div (- {0}) (- {1})))",
    ("mod", "int"): "(ite (> {1} 0) (mod {0} {1}) (- (mod (- {0}) (- {1}))))",
}
_LOWEST = {"pow": -100, "ipow": 0}  # exponent that is written out as a product
# How a script shows that it needs a theory. cvc5 is quicker when it is told of no others.
_THEORIES = {
    "UF": r"declare-fun \w+ \([^)]",
    "DT": "datatype",
    "I": r"Int|to_int| \d+[ )]",
    "R": "Real|\\.0",
    "FS": "Set",
}


def script(goal: Term, products: bool, quantifiers: bool, functions: bool) -> str:
    """Unsatisfiable only if the goal is valid.

    Without `products` or `quantifiers`, those are unknown functions too. Without `functions`, each call is a constant.
    """
    writer = _Writer(products, quantifiers, functions)
    denial = f"(assert (not {writer.term(goal, frozenset())}))"
    text = "\n".join([*writer.lines, denial, "(check-sat)"])
    uses = {name: name * bool(re.search(sign, text)) for name, sign in _THEORIES.items()}
    numbers = ("N" if products else "L") + (uses["I"] + uses["R"] or "I") + "A"
    general = (products and functions) or re.search("forall|exists", text)  # its general strategy is best on these
    logic = "ALL" if general else f"QF_{uses['UF']}{uses['DT']}{numbers}{uses['FS']}"
    return f"(set-logic {logic})\n{text}"


def _applied(name: str, args: Sequence[str]) -> str:
    return f"({name} {' '.join(args)})" if args else name


class _Writer:
    def __init__(self, products: bool, quantifiers: bool, functions: bool) -> None:
        self.products, self.quantifiers, self.functions = products, quantifiers, functions
        self.lines: list[str] = []
        self.names: dict[Hashable, str] = {}

    def name(self, key: Hashable, declaration: str = "") -> str:
        if key not in self.names:
            self.names[key] = f"n{len(self.names)}"
            if declaration:
                self.lines.append(declaration.replace("@", self.names[key]))
        return self.names[key]

    def sort(self, sort: Sort) -> str:
        if "[" not in sort:
            return sort.capitalize()
        item = self.sort(element(sort))
        datatype = f"(declare-datatype @ ((nil@) (cons@ (head@ {item}) (tail@ @))))"
        return f"(Set {item})" if sort[0] == "s" else self.name(sort, datatype)

    def unknown(self, key: Hashable, parts: Sequence[str], sorts: Sequence[Sort]) -> str:
        *takes, gives = map(self.sort, sorts)
        return _applied(self.name((key, *sorts), f"(declare-fun @ ({' '.join(takes)}) {gives})"), parts)

    def term(self, term: Term, bound: frozenset[Term], sort: Sort = "") -> str:
        if term.op == "const":
            if term.sort == "bool":
                return str(term.data).lower()
            top, bottom = number(abs(term.data.numerator)), number(term.data.denominator)
            size = f"(/ {top}.0 {bottom}.0)" if "real" in (sort, term.sort) else top
            return f"(- {size})" if term.data < 0 else size
        if (term.sort, sort) == ("int", "real"):
            return f"(to_real {self.term(term, bound)})"
        if term.op == "var":
            return self.name(term) if term in bound else self.unknown(term, [], [term.sort])
        key = term, bound & term.free
        if key not in self.names:
            Clock.check()
            body = self.fold(*key) if term.op in FOLDS else self.node(*key)
            parameters = " ".join(f"({self.name(v)} {self.sort(v.sort)})" for v in ordered(key[1]))
            head = f"({parameters}) {self.sort(term.sort)}"
            self.lines.append(f"(define-fun {self.name(key)} {head} {body})")
        return _applied(self.names[key], [self.name(v) for v in ordered(key[1])])

    def node(self, term: Term, bound: frozenset[Term]) -> str:
        op, args = term.op, term.args
        if op == "empty":
            return f"nil{self.sort(term.sort)}" if term.sort[0] == "l" else f"(as set.empty {self.sort(term.sort)})"
        sorts = [term.sort] if op == "undefined" else signature(op, [arg.sort for arg in args], term.data)
        parts = [self.term(arg, bound, sort) for arg, sort in zip(args, sorts, strict=False)]
        last = args[-1].data if args and args[-1].op == "const" and args[-1].sort != "bool" else None
        if op in _SAME:
            return parts[0] if op in ("add", "and", "or") and len(parts) == 1 else _applied(_SAME[op], parts)
        if op in ("floordiv", "mod") and sorts[0] == "int" and last and last > 0:
            return _applied("mod" if op == "mod" else "div", parts)
        if op in _FORMS or ((op, sorts[0]) in _DIVISIONS and (self.products or last)):
            return (_FORMS.get(op) or _DIVISIONS[op, sorts[0]]).format(*parts)
        if op == "mul":
            known = [part for part, arg in zip(parts, args, strict=True) if arg.op == "const"]
            rest = [part for part, arg in zip(parts, args, strict=True) if arg.op != "const"]
            while len(rest) > 1 and not self.products:  # of a product, only that the order does not matter
                a, b, *rest = rest
                ab, ba = (self.unknown(op, pair, [term.sort] * 3) for pair in ([a, b], [b, a]))
                rest.append(f"(ite (<= {a} {b}) {ab} {ba})")
            return _applied("*", [*known, *rest]) if len(known + rest) > 1 else (known + rest)[0]
        if op in ("pow", "ipow") and self.products and type(last) is int and _LOWEST[op] <= last <= 100:
            one = self.term(const(1), bound, term.sort)
            product = _applied("*", [one, one, *[parts[0]] * abs(last)])
            return product if last >= 0 else f"(/ {one} {product})"
        if op in ("cons", "head", "tail"):
            kind = self.sort(args[-1].sort)
            plain = _applied(op + kind, parts)
            return f"(ite (= {parts[0]} nil{kind}) nil{kind} {plain})" if op == "tail" else plain
        if op == "member" and args[1].sort[0] == "s":
            return _applied("set.member", parts)
        if not self.functions and not bound:
            return self.unknown(term, [], [term.sort])
        return self.unknown((op, term.data), parts, sorts)

    def fold(self, term: Term, bound: frozenset[Term]) -> str:
        if term.op in ("all", "any") and self.quantifiers:
            x = fresh(term.args[0].data, term.args[0].sort, [term])
            matrix = (implies if term.op == "all" else both)(within(x, term.args[1]), share(term, x))
            binder = "forall" if term.op == "all" else "exists"
            return f"({binder} (({self.name(x)} {self.sort(x.sort)})) {self.term(matrix, bound | {x})})"
        key, inputs = self.outline(term, (), whole=True)
        return self.unknown(key, [self.term(part, bound) for part in inputs], [*(t.sort for t in inputs), term.sort])

    def outline(self, node: Term, own: tuple[Term, ...], whole: bool = False) -> tuple[str, list[Term]]:
        """A fold is a function of its largest parts that are free of its variables. This gives its shape, and those."""
        Clock.check()
        if node in own:
            return f"#{own.index(node)}", []
        if not whole and node.op not in SOURCES and node.free.isdisjoint(own):
            return node.sort, [node]
        if node.op in FOLDS:
            x, source, *scope = node.args
            parts = [self.outline(source, own), *[self.outline(part, (x, *own)) for part in scope]]
        elif node.op in ("add", "mul"):  # the order of the normal form depends on the names of variables
            fixed = [arg for arg in node.args if arg.free.isdisjoint(own)]
            args = [arg for arg in node.args if arg not in fixed] + ([make(node.op, *fixed)] if fixed else [])
            parts = sorted((self.outline(arg, own) for arg in args), key=lambda part: part[0])
        else:
            parts = [self.outline(arg, own) for arg in node.args]
        shape = f"({self.name((node.op, node.data, node.sort))} {' '.join(shape for shape, _ in parts)})"
        return shape, [term for _, inputs in parts for term in inputs]
