"""The argument about a game: its labels, its sections, and that these give the claim."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from algebra.language.operations import convert
from algebra.rules import obligations
from algebra.rules.graph import Rules
from algebra.rules.valuations.forcing import Kinds
from algebra.rules.valuations.valuation import OfOptions
from algebra.terms.functions import Function
from algebra.terms.logic import conj, conjuncts, implies, negate
from algebra.terms.sorts import BOOL
from algebra.terms.tree import FALSE, TRUE, Term, ground, rewrite
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS
from proofs.methods.recursion import Recursion
from proofs.subjects.game.setting import ExaminedGame
from proofs.written.blocks import Block
from proofs.written.sections import Sections
from proofs.written.sentences import Part, Sentence, Unreadable, split

KINDS = ("cold", "label", "ends", "section")
_CALL = (
    r"(?i)(?P<names>.*?) (?:an? )?(?:(?P<cold>cold|losing)|(?P<hot>hot|winning)|(?P<drawn>drawn))(?: position)? "
    r"(?:just |exactly )?(?:if and only if|iff?|when) (?P<formula>.*?)(?:,? and \w+ otherwise)?"
)
_LABEL = r"(?i)(?P<names>.*?) (?:with|by) (?P<formula>.*)"


def about_a_game(claim: Block, sentences: Sequence[Sentence], setting: ExaminedGame) -> Theorem | None:
    """That what the claim's block assumes implies its goal."""
    leading, parts = split(sentences, *KINDS)
    if leading:
        raise Unreadable(leading[0].line, "a proof about a game begins as in `Call n cold if n mod 3 = 0`")
    return (_with_draws if setting.has_plain_draws else _by_labels)(claim, parts, setting)


def _by_labels(claim: Block, parts: Sequence[Part], setting: ExaminedGame) -> Theorem | None:
    game, findings = setting.game, claim.findings
    said = [part.head for part in parts if part.head.kind in ("cold", "label")]
    if said[1:]:
        raise Unreadable(said[1].line, "the positions are labelled already")
    labelling = said[0] if said else None
    quantity, *others = game.mentioned(claim.goal)
    is_lead = quantity is game.valuation.outcome and game.rules.players == 2
    is_supported = game.valuation.must_end and not game.rules.is_partizan and not others
    if (
        not (isinstance(quantity, OfOptions) or is_lead)
        or not is_supported
        or (game.rules.splits and quantity is not game.valuation.adds_by_xor)
    ):
        findings.undecided(None, "the notation has no argument for a claim of this kind")
        return None
    here = game.here(quantity)
    formula = _formula(claim, labelling, here, game.rules.coordinates[: setting.size])
    argument = quantity.argument(game.rules, game.functions, formula)
    assert argument is not None
    parameters = set(game.rules.coordinates[setting.size :])
    region = conj(*[part for part in conjuncts(claim.given) if part.free <= parameters])
    sections = Sections(claim, setting, argument, region, parts)
    shown = sections.conditions()
    measure, lowered = sections.ending(partial(obligations.lower, game.rules))
    formulas = {game.functions[quantity]: formula}
    rest = sections.gives_the_claim(_stated(claim.goal, formulas))
    if not findings.is_clean or rest is None or None in shown:
        return None
    rules = replace(game.rules, measure=measure)
    argued = Recursion(claim.context, rules, setting.facts + lowered, LEVELS[0], region).prove(
        argument, list(filter(None, shown))
    )
    return _concluded(claim, game.rules, formulas, [argued.theorem], rest) if argued else None


def _with_draws(claim: Block, parts: Sequence[Part], setting: ExaminedGame) -> Theorem | None:
    """The positions that are called neither cold nor drawn are hot."""
    game, prover = setting.game, setting.with_draws
    forcing, position = prover.forcing, game.rules.coordinates[: setting.size]
    called = {"cold": FALSE, "drawn": FALSE}
    for head in [part.head for part in parts if part.head.kind in ("cold", "label")]:
        word, condition = _called(claim, head, forcing.is_lost, position)
        if called.get(word) is not FALSE:
            raise Unreadable(head.line, "say once which positions are cold, and once which are drawn")
        called[word] = condition
    kinds = Kinds(called["cold"], conj(called["drawn"], negate(called["cold"])))
    sections = Sections(claim, setting, forcing.by_kinds(kinds), TRUE, parts)
    shown = sections.conditions()
    rank, lowered = sections.ending(partial(forcing.keeps_rank, kinds))
    formulas = {forcing.is_won.data: kinds.hot, forcing.is_lost.data: kinds.cold}
    rest = sections.gives_the_claim(_stated(claim.goal, formulas))
    if not claim.findings.is_clean or rest is None or None in shown:
        return None
    theorems = prover.by_shown_conditions(claim.context, kinds.sets, rank, list(filter(None, shown)), lowered)
    return _concluded(claim, game.rules, formulas, theorems, rest)


def _stated(goal: Term, formulas: Mapping[Function, Term]) -> Term:
    def stated(node: Term) -> Term:
        return node.data.at(formulas[node.data], node.args) if node.op == "call" and node.data in formulas else node

    return rewrite(goal, stated)


def _concluded(
    claim: Block, rules: Rules, formulas: Mapping[Function, Term], theorems: Sequence[Theorem], rest: Theorem
) -> Theorem | None:
    """From theorems about every position, each taken at those that the claim speaks of."""
    calls = [node for node in ground(claim.goal) if node.op == "call" and node.data in formulas]
    places = [dict(zip(rules.coordinates, call.args, strict=True)) for call in calls]
    facts = [kernel.instantiate(theorem, place) for theorem in theorems for place in places]
    return claim.context.glue(implies(claim.given, claim.goal), [rest, *facts])


def _formula(claim: Block, labelling: Sentence | None, here: Term, position: Sequence[Term]) -> Term:
    """The writer's, or else the claim's own."""
    if labelling is None:
        if claim.goal.op == "eq" and claim.goal.args[0] is here:
            return convert(claim.goal.args[1], here.sort)
        raise Unreadable(None, "say which positions are cold, as in `Call n cold if n mod 3 = 0`")
    word, formula = _called(claim, labelling, here, position)
    if word == "drawn":
        raise Unreadable(labelling.line, "this game has no draws")
    return negate(formula) if word == "hot" else formula


def _called(claim: Block, labelling: Sentence, here: Term, position: Sequence[Term]) -> tuple[str, Term]:
    """The word that the sentence gives to some positions, and its formula."""
    line, is_call = labelling.line, labelling.kind == "cold"
    said = re.fullmatch(_CALL if is_call else _LABEL, labelling.text)
    if said is None or is_call != (here.sort == BOOL):
        example = "Call n cold if n mod 3 = 0" if here.sort == BOOL else "Label n with n mod 3"
        raise Unreadable(line, f"for this claim, begin as in `{example}`")
    names = re.findall(r"[^\W\d]\w*", said["names"])
    reader = claim.reader
    if len(names) == len(position) and "position" not in names:
        reader = reader.naming(dict(zip(names, position, strict=True)))
    formula = reader.read(said["formula"], line, here.sort)
    if not formula.free <= here.free:
        raise Unreadable(line, "it may speak only of the position and the parameters")
    claim.findings.right(line)
    return next((word for word in ("cold", "hot", "drawn") if said.groupdict().get(word)), "label"), formula
