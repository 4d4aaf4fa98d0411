"""The whole account of a result, section by section."""

from algebra.terms.functions import Function, reachable
from algebra.terms.tree import subterms
from proofs.explanations import claims, credit
from proofs.explanations.document import Block, Code, Items, Section, Strong, bullets, displayed, paragraph, section
from proofs.explanations.games import Play, rules_in_words
from proofs.explanations.glossary import glossary
from proofs.explanations.invariants import puzzle_claim, puzzle_rules
from proofs.explanations.reasoning import proof
from proofs.explanations.refutations import counterexample
from proofs.explanations.sevens import sevens_rules
from proofs.explanations.study import Study
from proofs.games.game import Game
from proofs.kernel import Proof, Refutation
from proofs.library.entries import entry_of
from proofs.puzzles.setting import Reaching
from proofs.result import Result
from proofs.sevens import Sevens
from proofs.subject import Setting

_MEANINGS = {
    "proved": "The claim is true in every case that it speaks of.",
    "refuted": "The claim is false. One case where it fails is enough to show that.",
    "checked": "No case was found where the claim fails, but it is not proved.",
    "unknown": "Nothing was established: the claim may be true or false.",
    "invalid": "The claim is not well posed, so it is neither proved nor refuted.",
}
_DEFINITIONS_UNFOLDED = 3


def account(result: Result, correction: Result | None) -> Section:
    study = Study(result, result._origin) if result._origin else None
    blocks: list[Block] = [paragraph(Strong(f"{result.verdict.capitalize()}."), f" {_MEANINGS[result.verdict]}")]
    if result.source:
        place = ", ".join(filter(None, vars(result.source).values()))
        blocks.append(paragraph("This is ", Code(result.id), f" in the library. Source: {place}."))
    if study is None:
        body = section("The claim", [displayed(Code(result.statement))])
    else:
        body = [*section("The rules", _rules(study)), *section("The claim", _claim(study)), *_definitions(study)]
    findings = _findings(result, study) + _corrected(result, correction)
    notation = section("How to read the signs", glossary([*body, *findings]), folded=True)
    trust = section("What it rests on", credit.rests_on(result), folded=True)
    return Section(result.title or result.id, [*blocks, *body, *notation, *findings, *trust])


def _subject(study: Study) -> object:
    return study.setting or (study.claim.game and study.claim.game._draft)


def _rules(study: Study) -> list[Block]:
    game, subject = study.claim.game, _subject(study)
    if isinstance(game, Game):
        grundy = any(study.statement.names.get(node) == "grundy" for node in subterms(study.statement.body))
        return rules_in_words(game._board, game._rules, game._options is not None, grundy)
    if isinstance(subject, Reaching):
        return puzzle_rules(study, subject)
    return sevens_rules(study, game) if isinstance(game, Sevens) else []


def _claim(study: Study) -> list[Block]:
    game = study.claim.game
    if isinstance(_subject(study), Reaching):
        return puzzle_claim(study)
    return claims.stated(study.statement, study.words, game._draft if game else Setting())


def _definitions(study: Study) -> list[Block]:
    statement = study.statement
    apart: set[Function] = {term.data for term in statement.names if term.op == "call"}
    if isinstance(game := study.claim.game, Sevens):
        apart = {*reachable(game._draft.legal, *statement.names)}
    items = [claims.definition(function) for function in claims.used(statement, apart)]
    return section("The definitions", [Items(items)] if items else [], folded=len(items) > _DEFINITIONS_UNFOLDED)


def _findings(result: Result, study: Study | None) -> list[Block]:
    evidence = result._evidence
    note = (
        [paragraph("The library's note, which is a guide and not a checked step: ", result.idea)] if result.idea else []
    )
    if study and isinstance(evidence, Refutation):
        return counterexample(study, evidence) + section("A note", note)
    if study and isinstance(evidence, Proof):
        idea, steps = proof(study, evidence.theorem)
        return [
            *section("The idea", [paragraph(*idea), *note]),
            *section("Small cases", _small_cases(study)),
            *section("The lemmas", _lemmas(study), folded=True),
            *section("The proof", steps),
        ]
    lines = [f"No counterexample was found for {result.bound}. That says nothing of other cases."] * bool(result.bound)
    if result.reason:
        lines.append(f"{'What is wrong' if result.verdict == 'invalid' else 'Why there is no proof'}: {result.reason}.")
    if result.verdict in ("proved", "refuted"):
        lines.append("Its steps stayed in the process that checked it. Check the claim again here to see them.")
    known = [*map(paragraph, lines), *bullets([line.strip()] for line in result.explanation), *note]
    cases = _small_cases(study) if study and result.verdict == "checked" else []
    return section("What is known", known) + section("Small cases", cases)


def _small_cases(study: Study) -> list[Block]:
    if isinstance(study.claim.game, Sevens) or isinstance(study.setting, Reaching):
        return []
    return (Play(study, study.game).small_positions() if study.game else []) or claims.small_cases(study)


def _briefly(result: Result) -> list[Block]:
    """Another result's name, title and statement."""
    if result._origin is None:
        return [paragraph(Code(result.id), ": ", Code(result.statement))]
    entry = entry_of(result._origin.claim)
    return [paragraph(Code(result.id), f": {entry.title}." if entry else ""), *_claim(Study(result, result._origin))]


def _lemmas(study: Study) -> list[Block]:
    used = [result for theorem, result in study.lemmas.items() if theorem in study.steps]
    lead = paragraph("A lemma is a claim that was proved first. Each has an explanation of its own.")
    return [lead, Items([_briefly(result) for result in used])] if used else []


def _corrected(result: Result, correction: Result | None) -> list[Block]:
    if correction is not None:
        verdict = paragraph("Its verdict: ", Strong(correction.verdict), f". {_MEANINGS[correction.verdict]}")
        return section("The corrected statement", [*_briefly(correction), verdict])
    return []
