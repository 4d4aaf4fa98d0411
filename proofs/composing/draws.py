"""The argument by cold, hot and drawn positions, for a game on one heap whose play need not end."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from algebra.rules.arguments import Condition, SomeMove, Stressed
from algebra.rules.graph import Move
from algebra.rules.valuations.forcing import Kinds
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, negate
from algebra.terms.sorts import INT
from algebra.terms.tree import FALSE, TRUE, Term
from proofs.composing import games
from proofs.composing.labelling import MOST_REMAINDERS, Labelling
from proofs.composing.samples import Samples, among
from proofs.composing.script import Draft, Line, Note, Part, Say
from proofs.composing.some_move import SomeMoves
from proofs.composing.spelling import tidy
from proofs.methods.context import Context
from proofs.subjects.game.setting import ExaminedGame
from proofs.written.shapes import without_not


def by_kinds(setting: ExaminedGame, context: Context) -> Iterator[Draft]:
    """For any claim about the game, once a formula for the result of every position is proved."""
    rules, prover = setting.game.rules, setting.with_draws
    if prover.everywhere is None or [x.sort for x in rules.coordinates] != [INT]:
        return
    forcing, formulas, (heap,) = prover.forcing, prover.everywhere[0], rules.coordinates
    samples = Samples.of(context, rules.domains, inline(rules.legal))
    kinds = _kinds(formulas[forcing.is_lost], formulas[forcing.is_won], samples)
    if kinds is None:
        return
    # Away from the draws, the rest of the formula tells cold from hot.
    decided = samples.where(negate(kinds.level))
    own = conj(*[part for part in conjuncts(kinds.cold) if not decided.all(part)])
    labelling, argument = Labelling.of(rules, 1, own, samples), forcing.by_kinds(kinds)
    sections = [_section(labelling, kinds, condition) for condition in argument.conditions]
    ending = games.play_ends(labelling, partial(forcing.keeps_rank, kinds))
    if None in sections or ending is None:
        return
    named = [("cold", kinds.cold), ("drawn", kinds.level)]
    opening: list[Line] = [
        Say(("Call ", heap, " ", Stressed(word), " if ", said)) for word, said in named if said is not FALSE
    ]
    aim = ", ".join(f"{label.word} is {label.means}" for label in argument.labels)
    opening.append(Note(("Call the others ", Stressed("hot"), f". We show that {aim}.")))
    yield Draft((argument.idea,), [*opening, *filter(None, sections), ending, Note((argument.ending,))])


def _kinds(cold: Term, hot: Term, samples: Samples) -> Kinds | None:
    """The draws are told by the failure of what the other two formulas share."""
    drawn = without_not(tidy(negate(conj(*[part for part in conjuncts(cold) if part in conjuncts(hot)]))))
    kinds = Kinds(tidy(cold), drawn)
    return kinds if samples.where(kinds.hot).all(hot) else None


def _section(labelling: Labelling, kinds: Kinds, condition: Condition) -> Part | None:
    if condition.premise is not kinds.level:
        return games.section(labelling, condition)
    drawn = labelling.samples.where(kinds.level)
    if isinstance(condition, SomeMove):
        staying = replace(labelling, formula=kinds.level, shown=kinds.level, aim="drawn")
        lines = SomeMoves(staying, condition.targets, TRUE).lines(drawn, ("as the position is drawn",))
    else:
        moves = [(move, ways) for move in labelling.rules.moves if (ways := drawn.with_move(move))]
        lines = [Part((f"Move {move.name}:",), _never_cold(labelling, kinds, move, ways)) for move, ways in moves]
    heading = (Stressed(f"{condition.name.capitalize()}:"),)
    return Part(heading, [Note(tuple(map(str, condition.says))), *lines]) if lines else None


def _never_cold(labelling: Labelling, kinds: Kinds, move: Move, ways: Samples) -> list[Line]:
    """It stays among the draws, or else lands on one of a few hot positions."""
    there, stays = labelling.after(move, labelling.position[0]), labelling.after(move, kinds.level)
    drawn, hot = (Say(("So ", there, f" is {word}")) for word in ("drawn", "hot"))
    landings = ways.where(negate(stays)).values(there)
    if not landings:
        return [drawn]
    listed = [Say(("We have ", among(there, landings)), ("the rule of the move",))] * (len(landings) <= MOST_REMAINDERS)
    return [Part(("Case ", stays, ":"), [drawn]), Part(("Otherwise:",), [*listed, hot])]
