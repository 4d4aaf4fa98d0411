"""What a page says about one result, as pieces of HTML."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from algebra.limits import deep_stack
from algebra.terms.functions import callees
from proofs.claims.result import Result
from proofs.explanations import claims, statement_mathml
from proofs.explanations.accounts import account, claim_in_words, functions_of, meanings_for, study_of
from proofs.explanations.document import Block
from proofs.explanations.formats import html
from proofs.explanations.refutations import failure
from proofs.kernel import Refutation

_HEADING_LEVEL = 4


@dataclass(frozen=True)
class Passages:
    statement: str = ""  # in one line
    account: str = ""  # the whole explanation
    definitions: str = ""  # those that were asked for
    failure: str = (
        ""  # of a refuted claim: what it says, and why that is false at the counterexample, with any play from there
    )


def _html(blocks: Sequence[Block]) -> str:
    return html.fragment(blocks, _HEADING_LEVEL)


@deep_stack()
def passages(result: Result, correction: Result | None, topic: str | None, shows: Sequence[str]) -> Passages:
    """`shows` has the heads of the definitions to write out."""
    told = Passages(statement_mathml(result), _html(account(result, correction, topic).blocks))
    if (study := study_of(result)) is None:
        return told
    functions, meanings = functions_of(study.claim, study.statement), meanings_for(result, topic)
    wanted = [function for function in functions if claims.head_of(function) in shows]
    told = replace(told, definitions=_html(claims.definitions(wanted, meanings)))
    if not isinstance(result.evidence, Refutation):
        return told
    named = [function for function in callees(study.statement.body) if function in functions]
    sentences = [block for function in named for block in claims.meaning(function, meanings)]
    facts, play = failure(study, result.evidence)
    said = [*sentences, *claim_in_words(study.claim, study.statement), *facts, *play]
    return replace(told, failure=_html(said))


@deep_stack()
def definitions_in(results: Iterable[Result]) -> str:
    """All that a file's claims use, each once."""
    origins = [result.origin for result in results if result.origin]
    used = {each.name: each for origin in origins for each in functions_of(origin.claim, origin.statement)}
    return _html(claims.definitions(list(used.values())))
