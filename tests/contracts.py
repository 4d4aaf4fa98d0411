"""A kind of contract for import-linter: the code that a verdict trusts is a fixed list of modules.

What a listed module imports is listed too, so the trusted code cannot grow unseen.
"""

from importlinter import Contract, ContractCheck, fields, output

PARTS = ("kernel", "meaning", "oracles")


def faults(graph, kernel, meaning, oracles, consulted):
    """`consulted` are untrusted modules that the second part calls on: they propose, and the kernel decides."""
    listed = [*kernel, *meaning, *oracles, *consulted]
    found = [f"{name} is listed twice" for name in set(listed) if listed.count(name) > 1]
    found += [f"there is no module {name}" for name in listed if name not in graph.modules]
    if found:
        return found
    for part, allowed in [(kernel, kernel), (oracles, [*kernel, *meaning, *oracles]), (meaning, listed)]:
        for name in part:
            imported = graph.find_modules_directly_imported_by(name)
            own = [other for other in imported if other.partition(".")[0] in ("algebra", "proofs")]
            found += [f"{name} imports {other}, which is not trusted" for other in own if other not in allowed]
    unused = [name for name in consulted if graph.find_modules_that_directly_import(name).isdisjoint(meaning)]
    return found + [f"no trusted module consults {name}" for name in unused]


class Trusted(Contract):
    kernel = fields.ListField(subfield=fields.StringField())
    meaning = fields.ListField(subfield=fields.StringField())
    oracles = fields.ListField(subfield=fields.StringField())
    consulted = fields.ListField(subfield=fields.StringField())

    def check(self, graph, verbose):
        found = faults(graph, self.kernel, self.meaning, self.oracles, self.consulted)
        return ContractCheck(kept=not found, metadata={"faults": sorted(found)})

    def render_broken_contract(self, check):
        for fault in check.metadata["faults"]:
            output.print_error(fault)
