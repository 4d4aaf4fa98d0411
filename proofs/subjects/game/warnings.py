"""Where a game's `decreases` or a claim's `strategy` is wrong."""

from collections.abc import Iterator, Sequence

from algebra.rules import obligations
from algebra.rules.graph import SIDES, Move, Rules, move_text, position_text
from algebra.rules.turns import TURN, other, turn_of
from algebra.rules.valuations.impartial import LastMoveDecides
from algebra.rules.valuations.score import Score
from algebra.rules.valuations.valuation import by_calling
from algebra.rules.valued import ValuedGame
from algebra.terms.domains import Domain
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import conj, disj, equal, negate, nim_sum
from algebra.terms.sorts import BOOL, INT
from algebra.terms.text import point_text
from algebra.terms.tree import FALSE, TRUE, ZERO, Term, apply, replace, substitute, subterms
from proofs.checking.warnings import first_failure, is_lower, values_text
from proofs.methods.context import Context, NamedMove
from proofs.statement import Statement


def wrong_measure(context: Context, rules: Rules, measure: Sequence[Term]) -> Iterator[str]:
    for move in rules.moves:
        for part in move.parts:
            there = [rules.at(term, part) for term in measure]
            lowered = obligations.whenever(rules, move, is_lower(there, measure))
            domains = {**rules.domains, **dict.fromkeys(move.choose, Domain(INT))}
            point = first_failure(context, Statement(lowered, domains))
            if point is None or not context.value(conj(rules.where, move.when, rules.at(rules.legal, part)), point):
                continue
            made = move_text(move, [point[k] for k in move.choose])
            ends = f"from {position_text(rules.position(point))} to {values_text(context, part, point)}"
            values = f"from {values_text(context, measure, point)} to {values_text(context, there, point)}"
            yield f"`decreases` is wrong: {made} leads {ends}, which takes it {values}"
            return


def wrong_strategy(context: Context, game: ValuedGame, statement: Statement, is_proved: bool) -> Iterator[str]:
    """A position that is a win, and that the claim says is one, where none of the hinted moves wins."""
    if game.rules.is_partizan or not game.valuation.must_end:
        yield from _wins_nothing(context, game, statement)
        return
    if not game.valuation.standings:
        yield from _gives_too_little(context, game, statement)
        return
    rules, outcome = game.rules, game.here(game.valuation.quantities[0])
    if rules.splits and game.valuation.adds_by_xor is None:
        return
    at_a_loss = {game.here(q): TRUE if q.sort == BOOL else ZERO for q in game.valuation.quantities}
    needed = negate(replace(statement.conclusion, at_a_loss))
    lost = outcome
    # A formula that is proved for every position stands for the outcome, and lets an engine look beyond any table.
    sides = statement.holds.args if statement.holds.op == "eq" else ()
    if is_proved and outcome in sides and statement.assume is rules.where and statement.forall == rules.domains:
        lost = sides[1] if sides[0] is outcome else sides[0]

    def wins(named: NamedMove) -> Term:
        move = rules.moves[named.number]
        return substitute(apply("and", move.when, _leaves_a_loss(game, move, lost)), move.chosen(named.choices))

    good = [wins(named) for named in context.hints.strategy]
    assume = conj(statement.assume, needed, negate(lost), rules.can_move)
    point = first_failure(context, Statement(disj(*good), statement.forall, assume))
    if point is None or not context.value(assume, point) or not all(context.fails(each, point) for each in good):
        return
    faults = "; ".join(dict.fromkeys(_fault(context, rules, named, point) for named in context.hints.strategy))
    yield f"the `strategy` is wrong at {point_text(point)}, which is a win: {faults}"


def _wins_nothing(context: Context, game: ValuedGame, statement: Statement) -> Iterator[str]:
    """With Left and Right, or with draws: a win that the claim needs, for a side whose hinted moves all miss it."""
    played = game.in_turns or game
    valuation, rules = played.valuation, game.rules
    if rules.splits or not isinstance(valuation, LastMoveDecides):
        return
    here = by_calling(played.functions), played.rules.coordinates
    wins, loses = inline(valuation.wins(*here)), inline(valuation.loses(*here))
    for side in SIDES if rules.is_partizan else [""]:
        own, next_turn = ({TURN: turn_of(each)} for each in (side, other(side))) if side else ({}, {})
        hinted = [named for named in context.hints.strategy if rules.moves[named.number].is_open_to(side)]
        won, good = substitute(wins, own), []
        for named in hinted:
            move = rules.moves[named.number]
            leaves_a_loss = rules.at(substitute(loses, next_turn), move.to)
            good.append(substitute(apply("and", move.when, leaves_a_loss), move.chosen(named.choices)))
        lost = substitute(loses, own)
        at_a_loss = {lost: TRUE} if lost is negate(won) else {lost: TRUE, won: FALSE}
        can_move = disj(*[move.over("any", TRUE) for move in rules.moves if move.is_open_to(side)])
        assume = conj(statement.assume, won, negate(replace(inline(statement.conclusion), at_a_loss)), can_move)
        point = first_failure(context, Statement(disj(*good), statement.forall, assume)) if hinted else None
        if point is not None and context.value(assume, point) and all(context.fails(each, point) for each in good):
            faults = "; ".join(dict.fromkeys(_fault(context, rules, named, point, "does not win") for named in hinted))
            whose = f" for {side.title()}" if side else ""
            yield f"the `strategy` is wrong at {point_text(point)}, which is a win{whose}: {faults}"


def _gives_too_little(context: Context, game: ValuedGame, statement: Statement) -> Iterator[str]:
    """In play for points: a position where no hinted move is a best one, or gives enough for the claim."""
    rules, score, best = game.rules, game.valuation, game.here(game.valuation.finest)
    assert isinstance(score, Score)
    if not set(game.mentioned(statement.body)) <= set(score.quantities):
        return
    worths, good = [], []
    for named in context.hints.strategy:
        move = rules.moves[named.number]
        worth = substitute(score.worth(rules, move, by_calling(game.functions)), move.chosen(named.choices))
        enough = equal(worth, best)
        if best in subterms(statement.holds) and not statement.exists:
            enough = disj(enough, replace(statement.holds, {best: worth}))
        worths.append(worth)
        good.append(apply("and", substitute(move.when, move.chosen(named.choices)), enough))
    assume = conj(statement.assume, rules.can_move)
    point = first_failure(context, Statement(disj(*good), statement.forall, assume))
    if point is None or not context.value(assume, point) or not all(context.fails(each, point) for each in good):
        return
    faults = []
    for named, worth in zip(context.hints.strategy, worths, strict=True):
        gives = f"gives {values_text(context, [worth], point)}"
        faults.append(_fault(context, rules, named, point, gives))
    most = values_text(context, [best], point)
    yield f"the `strategy` is wrong at {point_text(point)}, where a best move gives {most}: {'; '.join(faults)}"


def _leaves_a_loss(game: ValuedGame, move: Move, lost: Term) -> Term:
    added = game.valuation.adds_by_xor
    if len(move.parts) == 1 or added is None:
        return game.rules.at(lost, move.to)
    return equal(nim_sum([game.rules.at(game.here(added), part) for part in move.parts]), ZERO)


def _fault(context: Context, rules: Rules, named: NamedMove, point: Point, does: str = "") -> str:
    """`does` says what is wrong with the move if it can be made. By default, that it leaves a win."""
    move = rules.moves[named.number]
    choices = [context.value(choice, point) for choice in named.choices]
    if None in choices:
        return f"its choice for {move_text(move, [])} is undefined"
    there = {**point, **dict(zip(move.choose, choices, strict=True))}
    if not context.value(move.when, there):
        return f"{move_text(move, choices)} cannot be made"
    if does:
        return f"{move_text(move, choices)} {does}"
    left = " + ".join(values_text(context, part, there) for part in move.parts) or "nothing"
    return f"{move_text(move, choices)} leaves {left}, a win for the opponent"
