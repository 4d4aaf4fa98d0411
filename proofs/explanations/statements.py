"""A result's statement in one line."""

from algebra.terms.domains import Domains
from algebra.terms.tree import TRUE, apply, const
from proofs.claims.result import Result
from proofs.explanations.document import Code, Line, Math, listed
from proofs.explanations.study import origin_of
from proofs.explanations.wording import LONGEST, Words, kind, without
from proofs.subjects.puzzle.puzzle import Puzzle
from proofs.subjects.sevens.subject import Sevens


def statement_line(result: Result) -> Line:
    if (origin := origin_of(result)) is None:
        return [Code(result.statement)]
    statement, game = origin.statement, origin.claim.game
    if Words(statement.names).size(statement.body) > LONGEST:
        return ["The statement is too long to typeset."]
    forall, assume = statement.forall, statement.assume
    ranges: list[Line] = []
    if isinstance(game, Sevens):
        ranges.append(
            [f"positions of Sevens with {game.players} players and {game.suits} suit{'s' * (game.suits > 1)}"]
        )
        forall = {variable: domain for variable, domain in forall.items() if variable not in game.draft.variables}
        assume = without(assume, game.draft.legal)
    line: Line = ["For all ", *listed(ranges)] if (ranges := ranges + _ranges(forall)) else []
    if assume is not TRUE:
        line += [", if " if line else "If ", Math(assume, statement.names)]
    line += [": "] * bool(line)
    if statement.exists:
        line += ["for some ", *listed(_ranges(statement.exists)), ", "]
    if isinstance(game, Puzzle):  # its name for the claim is a sentence, which as one formula could not wrap
        return [*line, Code(statement.names[statement.holds])]
    return [*line, Math(statement.holds, statement.names)]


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
