"""The wording of a file's exercise. It is made from the claim that is marked, so the two cannot differ."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from algebra.language.paper_text import paper_text
from algebra.terms.sorts import BOOL
from algebra.terms.tree import TRUE, Term, subterms
from proofs.claims.claim import Claim
from proofs.claims.result import Origin, Result
from proofs.explanations import claims
from proofs.explanations.document import Block, Inline, Items, Line, Math, OnPaper, Paragraph, paragraph
from proofs.explanations.formats.plain import flat
from proofs.explanations.narrators import narrator_of
from proofs.explanations.statements import statement_line
from proofs.explanations.study import Study
from proofs.explanations.wording import declared, without

_SHORT = 60  # characters


class Question(NamedTuple):
    """In the order of reading."""

    words: str  # the teacher's own
    rules: Sequence[Block] = ()
    asked: Sequence[Block] = ()

    def blocks(self) -> list[Block]:
        return [*[paragraph(line) for line in self.words.split("\n") if line.strip()], *self.rules, *self.asked]

    def text(self, space: str = " ") -> str:
        """A paragraph on each line. `space` is put between the signs of a short formula."""
        return "\n".join(_lines(self.blocks(), "", space))


def _lines(blocks: Sequence[Block], lead: str, space: str) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Items):
            for item in block.items:
                yield from _lines(item, "- ", space)
        elif isinstance(block, Paragraph):
            yield lead + "".join(_on_paper(part, space) for part in block.line)


def _on_paper(part: Inline, space: str) -> str:
    """A learner copies the question into a proof, where `^` is a power."""
    if isinstance(part, OnPaper):
        return part.text
    if not isinstance(part, Math):
        return flat([part])
    if part.names.keys().isdisjoint(subterms(part.term)):
        shown = paper_text(part.term)
    else:
        shown = flat([part]).replace(" ^ ", " xor ").replace("**", "^").replace(" == ", " = ")
    return shown.replace(" ", space) if len(shown) <= _SHORT else shown


def _undecided(claim: Claim) -> Result:
    return Result(id=claim.name, statement=str(claim), verdict="unknown", _origin=Origin(claim, claim.draft, None, ()))


def rules_of(claim: Claim) -> list[Block]:
    result, narrator = _undecided(claim), narrator_of(claim.game)
    assert result.origin
    return narrator.rules(Study(result, result.origin, narrator.words(claim.draft)))


def _definitions(*about: Claim) -> list[Block]:
    functions = [f for each in about for f in claims.used(each.draft, narrator_of(each.game).explained(each.draft))]
    found = claims.definitions(list(dict.fromkeys(functions)))
    return [block for items in found if isinstance(items, Items) for item in items.items for block in item]


def _stated(lead: str, claim: Claim) -> list[Block]:
    if claim.game is None:
        return [paragraph(f"{lead} ", *statement_line(_undecided(claim)), ".")]
    line: Line = [lead]
    blocks = narrator_of(claim.game).claim(claim.draft)
    while blocks and isinstance(first := blocks[0], Paragraph):
        blocks = blocks[1:]
        line += [] if first.line[0] == "In symbols: " else [" ", *first.line]
    return [Paragraph(line), *blocks]


def to_prove(claim: Claim) -> list[Block]:
    lemmas = [lemma for lemma in claim.uses if isinstance(lemma, Claim)]
    allowed = [block for lemma in lemmas for block in _stated("You may use this lemma.", lemma)]
    return [*_definitions(claim, *lemmas), *_stated("Prove the claim.", claim), *allowed]


def to_refute(claim: Claim) -> list[Block]:
    return [*_definitions(claim), *_stated("Find a counterexample to the claim.", claim)]


def to_find(claim: Claim, sought: Term) -> list[Block]:
    statement = claim.draft
    words, setting = narrator_of(claim.game).words(statement), claim.game and claim.game.draft
    if sought.sort == BOOL:
        line: Line = ["Find a condition that holds just when ", *words.say(sought)]
    else:
        line = ["Find a formula for ", *words.noun(sought)]
    if own := {v: domain for v, domain in statement.forall.items() if not setting or v not in setting.variables}:
        line += [", where ", *declared(own)]
    if (assumed := without(statement.assume, setting.legal if setting else TRUE)) is not TRUE:
        line += [", given that ", *words.say(assumed)]
    return [*_definitions(claim), paragraph(*line, ".")]
