"""Between the provers' terms and the replay's, by way of a certificate's tables."""

import json
from fractions import Fraction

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
            case [op, *args]:
                return (tree.fold if op in tree.FOLDS else tree.apply)(op, *map(term, args))

    for function, row in zip(functions, fields["functions"], strict=True):
        if function:
            function.guard = term(row["guard"])
            function.define(term(row["body"]))
    claim = fields["claim"]
    forall, exists = ({term(v): read_domain(domain) for v, domain in claim[key]} for key in ("forall", "exists"))
    point = [term(number) for number in fields.get("counterexample") or []]
    return Statement(term(claim["holds"]), forall, term(claim["assume"]), exists), point


def saved(fields, path):
    """With a checksum that fits, as a forger would give it."""
    rest = {name: value for name, value in fields.items() if name != "sha256"}
    path.write_text(json.dumps(rest | {"sha256": writing._sha256(rest)}))
    return path
