"""Between the provers' terms and the replay's, by way of a certificate's tables."""

import json
from fractions import Fraction

from algebra.rules.graph import Move, Rules
from algebra.rules.reachable import always_function
from algebra.rules.valuations.impartial import Misere, Normal
from algebra.terms import tree
from algebra.terms.domains import read_domain
from algebra.terms.functions import Function
from proofs.certificates import writing
from proofs.certificates.replay.reading import Tables
from proofs.statement import Statement


def carried(*terms):
    """The same terms, as the replay reads them."""
    tables = writing._Tables()
    numbers = tables._each(terms)
    tables._add_bodies()
    read = Tables(*json.loads(json.dumps([tables._functions, tables._terms])))
    read.read()
    return [read.term(number) for number in numbers]


def statement(fields):
    """A certificate's claim and point, for the provers' evaluator to judge. None of the replay's code is used."""

    def sort(text):
        return read_domain(text).sort

    functions = [
        "defined" not in row
        and Function(row["name"], [tree.var(name, sort(kind)) for name, kind in row["parameters"]], sort(row["sort"]))
        for row in fields["functions"]
    ]

    def term(number):
        match fields["terms"][number]:
            case ["const", text]:
                return tree.const(text == "true" if text in ("true", "false") else Fraction(text))
            case ["var", name, kind]:
                return tree.var(name, sort(kind))
            case ["empty" | "everything" as op, kind]:
                return getattr(tree, op)(sort(kind))
            case ["undefined", kind]:
                return tree.undefined(sort(kind), "")
            case ["call", function, *args]:
                return functions[function](*map(term, args))
            case ["add" | "mul" | "and" | "or", only]:  # the provers write none of these with one argument
                return term(only)
            case [op, *args]:
                return (tree.fold if op in tree.FOLDS else tree.apply)(op, *map(term, args))

    for function, row in zip(functions, fields["functions"], strict=True):
        if function and "graph" in row:
            define_over(function, row, fields["graphs"][row["graph"]], term)
        elif function:
            function.guard = term(row["guard"])
            function.define(term(row["body"]))
    claim = fields["claim"]
    forall, exists = ({term(v): read_domain(domain) for v, domain in claim[key]} for key in ("forall", "exists"))
    point = [term(number) for number in fields.get("counterexample") or []]
    return Statement(term(claim["holds"]), forall, term(claim["assume"]), exists), point


def define_over(function, row, graph, term):
    """The choices run far past the certificate's own bounds, which are no part of what it states."""
    wide = (tree.const(-50), tree.const(50))
    moves = []
    for move in graph["moves"]:
        choose, to = tuple(map(term, move["choose"])), tuple(tuple(map(term, part)) for part in move["into"])
        moves.append(Move("", choose, term(move["when"]), to, (wide,) * len(choose)))
    rules = Rules({term(v): read_domain(domain) for v, domain in graph["positions"]}, term(graph["where"]), (*moves,))
    if row["means"] == "always":
        steps, extra = function.parameters[0], function.parameters[1 + len(rules.coordinates) :]
        function.define(always_function(rules, steps, extra, term(row["condition"]))(*function.parameters))
    else:
        quantity = next(q for kind in (Normal(), Misere()) for q in kind.quantities if q.meaning == row["means"])
        function.guard = rules.legal
        function.define(quantity.rule(rules, lambda _, position: function(*position)))


def saved(fields, path):
    """With a checksum that fits, as a forger would give it."""
    rest = {name: value for name, value in fields.items() if name != "sha256"}
    path.write_text(json.dumps(rest | {"sha256": writing._sha256(rest)}))
    return path
