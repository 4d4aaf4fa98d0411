"""Play for points, by any number of players, with chance. payoffs.py has the definitions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from algebra.rules import best
from algebra.rules.arguments import Argument, EveryMove, Everywhere, Label, SomeMove, Stressed
from algebra.rules.best import Contest
from algebra.rules.graph import Move, Position, Rules, Way, move_text
from algebra.rules.valuations import payoffs
from algebra.rules.valuations.valuation import Functions, Offer, Quantity, Valuation, ValueAt, by_calling, by_formula
from algebra.terms.domains import Domain
from algebra.terms.logic import conj, disj, equal, negate
from algebra.terms.primitives import Value
from algebra.terms.sorts import INT, REAL, Sort
from algebra.terms.text import point_text, value_text
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const, substitute, var

if TYPE_CHECKING:
    from algebra.rules.positions import Positions

SEAT = var("seat'")  # no user can write this name
MOST_PLAYERS = 26

_IDEA = "No move gives more than the formula, and some move gives just that."
_ENDING = (
    "So the label is the most that one move can give, counting the labels where it leads. The true value obeys the "
    "same rule. Working up from the end of play, the two agree at every position."
)
_TIES = "Of equally good moves, a player makes the one that is listed first, with the least choices."
_AIMS = {
    1: "The aim is to score as many points as possible{}.",
    2: "Each player aims to end as far ahead of the other as possible{}.",
    3: "Each player aims to score as many points as possible{}, whatever the others get.",
}


class _Payoff(Quantity):
    letter = "V"

    def __init__(self, valuation: "Score", sort: Sort) -> None:
        self.valuation, self.sort = valuation, sort

    def contests(self, rules: Rules, value_at: ValueAt) -> list[Contest]:
        chosen_by = self.valuation.finest
        here = value_at(chosen_by, (*[ZERO for _ in chosen_by.index], *rules.coordinates))
        return [Contest(rules, partial(self.valuation.worth, rules, value_at=value_at), here)]

    def argument(self, rules: Rules, functions: Functions, formula: Term) -> Argument | None:
        """With three players or more, what a move is worth depends on the others' points too."""
        if self is not self.valuation.finest or rules.players > 2:
            return None
        here = self.here(rules, functions)
        worths = [self.valuation.worth(rules, move, by_formula(rules, formula)) for move in rules.moves]
        live, gives = can_move(rules), _gives(rules)
        no_more = tuple(conj(live, apply("le", worth, formula)) for worth in worths)
        just = tuple(equal(worth, formula) for worth in worths)
        return Argument(
            conclusion=equal(here, formula),
            unfolded=(),
            scans=(),
            conditions=(
                Everywhere(
                    "at the end", (Stressed("With no move, the label is 0."),), negate(live), equal(formula, ZERO)
                ),
                EveryMove("no more", (Stressed("No move gives more than the label."), gives), TRUE, no_more),
                SomeMove(
                    "attained",
                    (Stressed("If there is a move, one gives just the label."),),
                    live,
                    just,
                    role="a best move",
                ),
            ),
            followed=best.followed(self.contests(rules, by_calling(functions))),
            labels=(Label("label", formula),),
            idea=_IDEA,
            ending=_ENDING,
        )

    def obeyed(self, rules: Rules, formula: Term) -> list[Term]:
        """Without the greatest of a list, which engines cannot read."""
        no_more, just = [], []
        for move in rules.moves:
            worth = self.valuation.worth(rules, move, by_formula(rules, formula))
            no_more.append(move.over("all", apply("le", worth, formula)))
            just.append(move.over("any", equal(worth, formula)))
        return [conj(*no_more), disj(*just, conj(negate(rules.can_move), equal(formula, ZERO)))]

    def why(self, positions: "Positions", position: Position) -> list[str]:
        here, ways = positions.text(position), self.valuation.valued_ways(positions, position)
        if not ways:
            return [f"{here} has no move, so there are no more points"]
        chosen = max(ways, key=lambda each: each.worth)
        if self is self.valuation.lead:
            value = f"the lead is {value_text(chosen.worth)}"
        else:
            value = ", ".join(f"points({seat}) is {value_text(points)}" for seat, points in enumerate(chosen.points))
        aim = "a lead of" if self.valuation.lead else "the mover"

        def line(each: ValuedWay) -> str:
            reached = " or ".join(map(positions.text, dict.fromkeys(each.way.parts)))
            move, gives = each.way.move, f"gives {aim} {value_text(each.worth)}"
            if move.does:
                choices = dict(zip(move.choose, each.way.choices, strict=True))
                return f"the move to {reached}{point_text(choices, ' with ')} {gives}"
            return f"{move_text(move, each.way.choices)}, to {reached}, {gives}"

        first = f"at {here} {value}; the best move is {move_text(chosen.way.move, chosen.way.choices, noun='')}"
        return [first, *positions.listed(ways, line)]


class Lead(_Payoff):
    name = meaning = noun = "lead"
    definition_in_words = (
        "The ",
        Stressed("lead"),
        " at a position is by how many points the player to move can expect to beat the other, from there on, if "
        "each plays to make that difference as large as possible for themselves.",
    )

    def rule(self, rules: Rules, value_at: ValueAt) -> Term:
        return best.greatest_worth(rules, partial(self.valuation.worth, rules, value_at=value_at))


class Points(_Payoff):
    name = meaning = "points"
    noun = "expected total"
    definition_in_words = (
        Stressed("points(i)"),
        " is the total that the player i seats after the mover can expect from a position on. The mover's "
        "own is points(0).",
    )

    def __init__(self, valuation: "Score", sort: Sort, seats: int) -> None:
        super().__init__(valuation, sort)
        self.index = {SEAT: Domain(INT, 0, seats - 1)}

    def rule(self, rules: Rules, value_at: ValueAt) -> Term:
        """Seat 0 comes first, since the others' points follow from its move."""
        lead, own = self.valuation.lead, value_at(self, (ZERO, *rules.coordinates))
        worth = partial(self.valuation.worth, rules, value_at=value_at)
        if rules.players == 1:
            return best.greatest_worth(rules, worth)
        if lead is None:
            mover = best.greatest_worth(rules, worth)
            other = best.by_first_best(rules, worth, own, partial(self.by, rules, seat=SEAT, value_at=value_at))
        else:
            ahead = value_at(lead, rules.coordinates)
            mover = best.by_first_best(rules, worth, ahead, partial(self.by, rules, seat=ZERO, value_at=value_at))
            other = apply("add", own, apply("neg", ahead))
        return apply("ite", equal(SEAT, ZERO), mover, other)

    def by(self, rules: Rules, move: Move, seat: Term, value_at: ValueAt) -> Term:
        """The seat's points, if this move is made."""
        return payoffs.points_by(rules, move, seat, lambda each, to: value_at(self, (each, *to)))


@dataclass(frozen=True)
class ValuedWay(Offer):
    way: Way
    points: tuple[Value, ...]  # of each seat


class Numbered(str):
    """The number of a move that has no name, which is printed as what the move does."""

    does: str


class BestMove(NamedTuple):
    move: str  # its name, or else its number
    choices: tuple[tuple[str, int], ...]

    def __str__(self) -> str:
        if isinstance(self.move, Numbered):
            return self.move.does + point_text(dict(self.choices), " with ")
        name = f"move {self.move}" if self.move.isdigit() else self.move
        return f"{name} ({point_text(dict(self.choices))})" if self.choices else name


class ScoreRow(NamedTuple):
    position: Position  # the parameters come last
    lead: Value | None  # None unless there are two players
    points: tuple[Value, ...]
    best: tuple[BestMove, ...] = ()  # all that tie; the first is made


class Score(Valuation):
    """Its values are integers if every score is one and nothing is left to chance."""

    play = "score"
    columns = ScoreRow._fields[1:]
    ending = "Play stops where there is no move."

    def __init__(self, rules: Rules) -> None:
        outcomes = [outcome for move in rules.moves for outcome in move.outcomes]
        sort = INT if all(each.chance is ONE and each.score.sort == INT for each in outcomes) else REAL
        self.players, self.turns = rules.players, _turns(rules)
        self.has_chance = any(len(move.outcomes) > 1 for move in rules.moves)
        self.aims = _AIMS[min(rules.players, 3)].format(", on average" if self.has_chance else "")
        self.choosing = (self.aims, _TIES)
        self.points = Points(self, sort, rules.players)
        self.lead = Lead(self, sort) if rules.players == 2 else None
        self.outcome = self.finest = self.lead or self.points
        self.quantities = (self.points, self.lead) if self.lead else (self.points,)

    def worth(self, rules: Rules, move: Move, value_at: ValueAt) -> Term:
        """What the mover makes greatest, if this move is made."""
        if self.lead:
            return payoffs.lead_by(rules, move, partial(value_at, self.lead))
        return self.points.by(rules, move, ZERO, value_at)

    def aim(self, points: Sequence[Value], seat: int = 0) -> Value:
        """What the player in this seat makes greatest, given the points of each."""
        return points[seat] - points[1 - seat] if self.lead else points[seat]

    def points_at(self, positions: "Positions", position: Position) -> tuple[Value, ...]:
        """What each seat can expect from here on."""
        function = positions.game.functions[self.points]
        terms = [function(const(seat), *positions.rules.coordinates) for seat in range(self.players)]
        return tuple(positions.evaluate(term, position) for term in terms)

    def valued_ways(
        self, positions: "Positions", position: Position, known: Callable[[Position], Sequence[Value]] | None = None
    ) -> list[ValuedWay]:
        """In the order in which they win a tie. `known` stands for `points_at`, if there is a quicker way to that."""
        points_at = known or partial(self.points_at, positions)

        def valued(way: Way) -> ValuedWay:
            sequels, points = positions.sequels(position, way), [0] * self.players
            for sequel in sequels:
                points[0] += sequel.chance * sequel.score
                for seat, later in enumerate(points_at(sequel.position), sequel.next):
                    points[seat % self.players] += sequel.chance * later
            return ValuedWay(self.aim(points), sequels, way, tuple(points))

        return [valued(way) for way in list(positions.ways(position))]

    def offers(self, positions: "Positions", position: Position) -> list[ValuedWay]:
        return self.valued_ways(positions, position)

    def position_worth(self, outcome: Value) -> Value:
        return outcome

    def row(self, position: Position, finest: Sequence[Value]) -> ScoreRow:
        """From the points of each seat."""
        return ScoreRow(position, finest[0] - finest[1] if self.lead else None, tuple(finest))


def _gives(rules: Rules) -> str:
    outcomes = [outcome for move in rules.moves for outcome in move.outcomes]
    words = " What a move gives is its score, plus the label where it leads."
    if rules.players == 2:
        words = " What a move gives is its score, less the label where it leads, since that is the other player's."
        if any(outcome.next is not ONE for outcome in outcomes):
            words = " What a move gives is its score and the label where it leads: added if the same player moves there"
            words += ", and else subtracted."
    if len(outcomes) > len(rules.moves):
        words += " Each outcome is weighted by its chance."
    if any(move.visits for move in rules.moves):
        words += " A toss that stays in place is solved, as is told below."
    return words


def _turns(rules: Rules) -> str:
    if rules.players == 1:
        return "One player makes all the moves, and play stops where there is no move."
    in_order = all(outcome.next is ONE for move in rules.moves for outcome in move.outcomes)
    who = "Two players" if rules.players == 2 else f"The {rules.players} players sit in a circle, and"
    unless = "" if in_order else ", except where a move says who is next"
    return f"{who} take turns{unless}. Play stops where there is no move."


def can_move(rules: Rules) -> Term:
    """A guess with few quantifiers: a move with one choice can be made if it can with the least."""
    listed, ways = best.written_out(rules), []
    for number, move in enumerate(rules.moves):
        if number in listed:
            ways += [way.when for way in listed[number]]
        elif len(move.choose) > 1 or rules.has_lists:
            ways.append(move.over("any", TRUE))
        else:
            ways.append(substitute(move.when, move.chosen(lowest_choices(move))))
    return disj(*ways)


def lowest_choices(move: Move) -> tuple[Term, ...]:
    chosen: dict[Term, Term] = {}
    for choice, (low, _) in zip(move.choose, move.bounds, strict=True):
        chosen[choice] = substitute(low, chosen)
    return tuple(chosen.values())
