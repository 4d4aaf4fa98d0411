"""A result's statement in one line."""

from algebra.terms.domains import Domains
from algebra.terms.tree import TRUE, apply, const
from proofs.claims.result import Result
from proofs.explanations.document import Code, Line, Math, listed
from proofs.explanations.narrators import narrator_of
from proofs.explanations.numerals import as_written
from proofs.explanations.study import origin_of
from proofs.explanations.wording import LONGEST, Words, kind


def statement_line(result: Result) -> Line:
    if (origin := origin_of(result)) is None:
        return [Code(result.statement)]
    statement, narrator = as_written(origin.claim, origin.statement), narrator_of(origin.claim.game)
    if Words(statement.names).size(statement.body) > LONGEST:
        return ["The statement is too long to typeset."]
    in_words, forall, assume = narrator.scope(statement)
    ranges = in_words + _ranges(forall)
    line: Line = ["For all ", *listed(ranges)] if ranges else []
    if assume is not TRUE:
        line += [", if " if line else "If ", Math(assume, statement.names)]
    if line:
        line.append(": ")
    if statement.exists:
        line += ["for some ", *listed(_ranges(statement.exists)), ", "]
    return [*line, *narrator.conclusion(statement)]


def _ranges(domains: Domains) -> list[Line]:
    lines: list[Line] = []
    for domain in dict.fromkeys(domains.values()):
        names = [variable for variable in domains if domains[variable] == domain]
        if domain.low is not None and domain.high is None:
            bounded = apply("ge", names[-1], const(domain.low))
            lines.append(["integers ", *listed([[Math(term)] for term in [*names[:-1], bounded]], last=", ")])
        else:
            noun, _, rest = kind(domain, plural=True).partition(" of " if domain.items else " from ")
            tail = f" {'of' if domain.items else 'from'} {rest}" * bool(rest)
            lines.append([f"{noun} ", *listed([[Math(name)] for name in names], last=", "), tail])
    return lines
