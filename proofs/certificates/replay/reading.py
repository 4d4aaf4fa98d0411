"""From a certificate's JSON to terms, functions and the claim. docs/certificates.md specifies the format."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, TypeVar

from . import defined
from .chances import Outcome
from .graphs import Graph, Move
from .logic import both
from .meanings import Meaning
from .printing import Printer, number
from .terms import (
    FOLDS,
    OPERATORS,
    SOURCES,
    TRUE,
    Function,
    Sort,
    Term,
    called,
    const,
    fits,
    fresh,
    leaf,
    make,
    require,
    subterms,
    var,
)
from .values import Value

T = TypeVar("T")
_KINDS = (*OPERATORS, *FOLDS, "const", "var", "empty", "undefined", "everything", "call", "accepts")
_DIGITS = "-?[0-9]{1,400000}"


def pick(table: Sequence[T], index: Any) -> T:
    require(type(index) is int and 0 <= index < len(table), "it refers to something that does not come before it")
    return table[index]  # type: ignore[no-any-return]


def typed(value: Any, kind: type[T]) -> T:
    require(type(value) is kind, f"a value should be of the type {kind.__name__}")
    return value  # type: ignore[no-any-return]


def _sort(text: Any) -> Sort:
    written = re.fullmatch(r"((?:list\[|set\[){0,20})(?:bool|int|real)(\]*)", text)
    require(written and written[1].count("[") == len(written[2]), "there is no such sort")
    require("set" not in text or "real" not in text, "a set cannot hold reals")
    return str(text)


def _constant(text: str) -> bool | Fraction:
    if text in ("true", "false"):
        return text == "true"
    require(re.fullmatch(f"{_DIGITS}(/{_DIGITS})?", text), "a constant is not a number")
    return Fraction(*[int(Decimal(part)) for part in text.split("/")])


def _require_no_companion(*terms: Term) -> None:
    """Companions serve the steps. One can be true of a function that never ends, so no claim may speak of them."""
    require(not any(node.op == "call" and node.data.about for node in subterms(*terms)), "it calls a companion")


@dataclass
class Domain:
    sort: Sort
    low: int | None = None
    high: int | None = None
    items: "Domain | None" = None

    @staticmethod
    def read(text: str) -> "Domain":
        if collection := re.fullmatch(r"(list|set)\[(.*)\]", text):
            return Domain(_sort(f"{collection[1]}[{(items := Domain.read(collection[2])).sort}]"), items=items)
        if ends := re.fullmatch(rf"({_DIGITS})?\.\.({_DIGITS})?", "0.." if text == "nat" else text):
            low, high = (None if end is None else int(Decimal(end)) for end in ends.groups())
            return Domain("int", low, high)
        return Domain(_sort(text))

    def __str__(self) -> str:
        if self.items:
            return f"{self.sort.partition('[')[0]}[{self.items}]"
        if self.low is None and self.high is None:
            return self.sort
        ends = "..".join("" if end is None else number(end) for end in (self.low, self.high))
        return "nat" if ends == "0.." else ends

    def contains(self, term: Term) -> Term:
        if self.items:
            inside = self.items.contains(item := fresh("item", self.items.sort, [term]))
            return TRUE if inside is TRUE else make("all", item, term, TRUE, inside)
        low = TRUE if self.low is None else make("le", const(self.low), term)
        return both(low, TRUE if self.high is None else make("le", term, const(self.high)))

    def values(self) -> Iterator[Value]:
        if self.items:
            items = list(itertools.islice(self.items.values(), 64))
            require(len(items) < 64 and (self.sort[0] == "s" or not items), "a domain is infinite")
            kind = frozenset if self.sort[0] == "s" else tuple
            return (kind(some) for size in range(len(items) + 1) for some in itertools.combinations(items, size))
        if self.low is None or self.high is None:
            require(self.sort == "bool", "a domain is infinite")
            return iter((False, True))
        return iter(range(self.low, self.high + 1))


Domains = dict[Term, Domain]


def inside(domains: Domains) -> Term:
    return both(*[domain.contains(variable) for variable, domain in domains.items()])


def points(domains: Sequence[Domain]) -> Iterator[tuple[Value, ...]]:
    if not domains:
        yield ()
    for first in domains[0].values() if domains else ():
        yield from ((first, *rest) for rest in points(domains[1:]))


_MOST_PLAYERS = 26


class Tables:
    """The functions and terms that a certificate numbers."""

    def __init__(self, functions: list[Any], terms: list[Any], graphs: Sequence[Any] = ()) -> None:
        self.meanings: dict[Function, Meaning] = {}  # of the functions that are defined over a graph
        self.functions: list[Function] = []
        self._terms: list[Term] = []
        self.place = ""  # what is being read, for a complaint
        self._rows = functions, terms, graphs

    def read(self) -> None:
        functions, terms, graph_rows = self._rows
        for index, row in enumerate(functions):
            self.place = f"function {index}"
            self.functions.append(self._function(row))
        for index, row in enumerate(terms):
            self.place = f"term {index}"
            self._terms.append(self._term(*row))
        graphs = []
        for index, row in enumerate(graph_rows):
            self.place = f"graph {index}"
            graphs.append(self._graph("the game" if len(graph_rows) == 1 else f"game {index}", row))
        own = [(index, function) for index, function in enumerate(self.functions) if not function.about]
        for index, function in own:
            self.place = f"function {index}"
            if "graph" in functions[index]:
                self.meanings[function] = self._meaning(functions[index], graphs)
        for index, function in own:
            self.place = f"function {index}"
            self._define(function, functions[index])
        self.place = "the functions"
        for meaning in self.meanings.values():
            meaning.require_no_circle(list(self.meanings))
        defined.complete([function for function in self.functions if not function.about])

    def _meaning(self, row: dict[str, Any], graphs: list[Graph]) -> Meaning:
        require("guard" not in row and "body" not in row, "a function of a graph has no body of its own")
        condition = self.term(row["condition"], "bool") if row["means"] == "always" else None
        return Meaning(pick(graphs, row["graph"]), typed(row["means"], str), condition)

    def _define(self, function: Function, row: dict[str, Any]) -> None:
        if function in self.meanings:
            self.meanings[function].define(function, self.meanings)
        else:
            function.guard, function.body = self.term(row["guard"], "bool"), self.term(row["body"])
        parts = function.guard, function.body
        require(fits(function.body.sort, function.sort), "its body has another sort")
        require(all(part.free <= {*function.parameters} for part in parts), "a variable is no parameter")
        _require_no_companion(*parts)

    def _graph(self, name: str, row: dict[str, Any]) -> Graph:
        def integers(indices: Any) -> list[Term]:
            return [self.term(index, "int") for index in typed(indices, list)]

        moves = []
        for move in typed(row["moves"], list):
            bounds = [(low, high) for low, high in map(integers, typed(move["bounds"], list))]
            parts = [[self.term(index) for index in typed(part, list)] for part in typed(move["into"], list)]
            outcomes = [self._outcome(each) for each in typed(move.get("outcomes", []), list)]
            visits = [self._number(index) for index in typed(move.get("visits", []), list)]
            choose, when = integers(move["choose"]), self.term(move["when"], "bool")
            moves.append(Move(choose, when, parts, bounds, outcomes, visits, typed(move.get("by", ""), str)))
        domains, where = self.domains(row["positions"]), self.term(row["where"], "bool")
        measure = None if row["decreases"] is None else integers(row["decreases"])
        players = typed(row.get("players", 0), int)
        require(0 <= players <= _MOST_PLAYERS, "there cannot be that many players")
        declared = partial(_in_domains, domains)
        graph = Graph(name, list(domains), declared, inside(domains), where, moves, measure, players)
        graph.require_well_formed()
        _require_no_companion(*graph.terms())
        return graph

    def _outcome(self, row: dict[str, Any]) -> Outcome:
        happens, stays = self.term(row["happens"], "bool"), self.term(row["stays"], "bool")
        chance, score = self._number(row["chance"]), self._number(row["score"])
        return Outcome(chance, score, self.term(row["next"], "int"), happens, stays)

    def _number(self, index: Any) -> Term:
        term = self.term(index)
        require(fits(term.sort, "real"), "a number is needed")
        return term

    def _function(self, row: dict[str, Any]) -> Function:
        if "defined" in row:
            other = pick(self.functions, row["defined"])
            require(not other.about and not other.abbreviation, "that function has no companion")
            return defined.companion(other)
        parameters = tuple(var(typed(name, str), _sort(sort)) for name, sort in row["parameters"])
        require(len({*parameters}) == len(parameters), "a parameter is there twice")
        return Function(typed(row["name"], str), parameters, _sort(row["sort"]), typed(row["abbreviation"], bool))

    def _term(self, op: str, *rest: Any) -> Term:
        require(op in _KINDS, "there is no such kind of term")
        if op == "const":
            return const(_constant(*rest))
        if op == "var":
            name, sort = rest
            return var(typed(name, str), _sort(sort))
        if op in ("empty", "undefined", "everything"):
            return leaf(op, _sort(*rest))
        data = pick(self.functions, rest[0]) if op == "call" else typed(rest[0], str) if op == "accepts" else None
        return make(typed(op, str), *[pick(self._terms, index) for index in rest[data is not None :]], data=data)

    def term(self, index: Any, sort: Sort | None = None) -> Term:
        term = pick(self._terms, index)
        require(term.op not in SOURCES and fits(term.sort, sort or term.sort), f"term {index} has the wrong sort")
        return term

    def domains(self, rows: list[Any]) -> Domains:
        domains = {self.term(index): Domain.read(text) for index, text in typed(rows, list)}
        well_sorted = all(v.op == "var" and v.sort == domain.sort for v, domain in domains.items())
        require(well_sorted and len(domains) == len(rows), "a domain needs a variable of its own, and of its sort")
        return domains


class Claim:
    """For all `forall` that meet `assume`, there are `exists` such that `holds`. The `conditions` hold too."""

    def __init__(self, tables: Tables, row: dict[str, Any]) -> None:
        self.forall, self.exists = tables.domains(row["forall"]), tables.domains(row["exists"])
        self.assume, self.holds = tables.term(row["assume"], "bool"), tables.term(row["holds"], "bool")
        self.conditions = [tables.term(index, "bool") for index in typed(row["conditions"], list)]
        _require_no_companion(self.assume, self.holds)
        body = self.holds
        for variable, domain in reversed(self.exists.items()):
            if domain.low is None or domain.high is None:
                body = make("any", variable, leaf("everything", variable.sort), domain.contains(variable), body)
            else:
                span = make("range", const(domain.low), const(domain.high + 1))
                body = make("any", variable, span, TRUE, body if defined.defined(body) is TRUE else defined.sure(body))
        self.body = body if self.assume is TRUE else make("implies", self.assume, body)
        require(self.body.free <= {*self.forall} and not {*self.forall} & {*self.exists}, "a variable is not declared")
        self._meanings = {f: tables.meanings[f] for f in called(self.body) if f in tables.meanings}
        self._graphs = list(dict.fromkeys(meaning.graph for meaning in self._meanings.values()))
        self._agreements = [t for f, meaning in self._meanings.items() for t in meaning.agreement(f, tables.meanings)]

    def obligations(self) -> Iterator[Term]:
        """What the steps must show under either verdict: the listed conditions, and those of the graphs."""
        yield from self.conditions
        yield from self._agreements
        for graph in self._graphs:
            yield from graph.obligations()

    @property
    def play_ends(self) -> bool:
        """Whether the conditions show that, of each game that the claim speaks of."""
        return all(meaning.graph.measure is not None for meaning in self._meanings.values() if meaning.must_end)

    def text(self, printer: Printer) -> str:
        forall = _declared("all", self.forall, printer)
        assume = "" if self.assume is TRUE else f"if {printer.text(self.assume)}: "
        return forall + assume + _declared("some", self.exists, printer) + printer.text(self.holds)

    def condition_texts(self, printer: Printer) -> Iterator[str]:
        for condition in self.conditions:
            domains = {node: Domain(node.sort) for node in subterms(condition) if node in condition.free}
            yield _declared("all", domains, printer) + printer.text(condition)
        for graph in self._graphs:
            ending = "" if graph.measure is None else ", and all play ends"
            yield f"in {graph.name}, each move leads to a position, and no move is left out{ending}"
        if self._agreements:
            yield "parts side by side have the XOR of their Grundy values"

    def definitions(self, printer: Printer) -> list[str]:
        named = [function.about or function for function in called(self.assume, self.holds, *self.conditions)]
        lines = []
        for function in called(*[f(*f.parameters) for f in named]):
            meaning = self._meanings.get(function)
            lines.append(meaning.text(function, printer) if meaning else printer.definition(function))
        return lines + [line for graph in self._graphs for line in graph.texts(printer)]


def _in_domains(domains: Domains, printer: Printer) -> str:
    return ", ".join(f"{printer.name(variable)} in {domain}" for variable, domain in domains.items())


def _declared(word: str, domains: Domains, printer: Printer) -> str:
    return f"for {word} {_in_domains(domains, printer)}: " if domains else ""
