"""Sevens in words: its rules, the names in its claims, and a position played card by card."""

import re

from algebra.counts import counted
from algebra.games.sevens import advice
from algebra.games.sevens.positions import LETTERS, Position
from algebra.terms.domains import Domains
from algebra.terms.evaluate import Point
from algebra.terms.functions import Function, reachable
from algebra.terms.sorts import BOOL
from algebra.terms.tree import Term, subterms
from proofs.explanations.document import Block, Line, Table, bullets, cells, listed, paragraph
from proofs.explanations.narrator import Narrator, if_smallest
from proofs.explanations.study import Study
from proofs.explanations.wording import Phrases, Words, without
from proofs.hooks import Late
from proofs.statement import Statement
from proofs.subjects.sevens.subject import Sevens

_NAMES = {
    "x": "is the number of X's cards",
    "wins": "says that X can make sure of being out first",
    "never_last": "says that X can make sure of not being out last",
    "rank": "is the best place that X can make sure of",
}
_FEATURES = {
    "x": "X's cards in suit {}",
    "s": "the opponents' cards in suit {} before X's last card there",
    "w": "the opponents' cards in suit {} after X's last card there, or all of them if X has none (the tail)",
    "runs": "the unbroken runs of X's cards in suit {}",
    "pairs": "the places in suit {} where two of X's cards are neighbours",
    "lead": "X's cards at the very start of suit {}",
    "other_runs": "the unbroken runs of opponents' cards in suit {} before X's last card there",
    "other_pairs": "the places in suit {}, before X's last card there, where two opponents' cards are neighbours",
    "other_lead": "the opponents' cards at the very start of suit {}",
}
_PHRASES: Phrases = {
    "wins": ("X cannot make sure of winning", "X can make sure of winning"),
    "never_last": ("X can be made to come last", "X can make sure of not coming last"),
}


class SevensNarrator(Narrator[Sevens]):
    toy = Late("proofs.topics.sevens.toy:counterexamples")

    def words(self, statement: Statement) -> Words:
        return Words(statement.names, phrases=_PHRASES)

    def rules(self, study: Study) -> list[Block]:
        return _rules(study, self.subject)

    def explained(self, statement: Statement) -> set[Function]:
        return {*reachable(self.subject.draft.legal, *statement.names)}

    def scope(self, statement: Statement) -> tuple[list[Line], Domains, Term]:
        game = self.subject
        positions = f"positions of Sevens with {game.players} players and {counted(game.suits, 'suit')}"
        others = {v: domain for v, domain in statement.forall.items() if v not in game.draft.variables}
        return [[positions]], others, without(statement.assume, game.draft.legal)

    def small_cases(self, study: Study) -> list[Block]:
        return []

    def counterexample(self, study: Study, point: Point) -> Line:
        line = _position(self.subject.layout.position(point))
        if others := {v: value for v, value in point.items() if v not in self.subject.draft.variables}:
            line += [" Take ", *study.point(others), "."]
        return [*line, *if_smallest(study), *_counts(study, point)]

    def at_point(self, term: Term, point: Point) -> Term:
        """As it is, since with values put in, a name such as `wins` would be lost."""
        return term

    def played_out(self, study: Study, point: Point) -> list[Block]:
        return _card_by_card(study, self.subject, point)


def _rules(study: Study, game: Sevens) -> list[Block]:
    sees = "X is shown the deal" if game.shown else "X sees only its own cards, the sizes of the hands and each turn"
    present, variables = {*subterms(study.statement.body)}, list(game.draft.variables)
    lines: list[Line] = [
        [
            *listed([[study.math(v)] for v in variables[: game.suits]]),
            ": each suit, as a list with true for X's cards.",
        ],
        [
            *listed([[study.math(v)] for v in variables[game.suits : -1]]),
            ": the size of each opponent's hand, by seat.",
        ],
        [study.math(variables[-1]), ": the seat that starts. X has seat 0."],
    ]
    for name, term in game.draft.names.items():
        feature = re.fullmatch(r"([a-z])_(\w+)", name)
        meaning = f"counts {_FEATURES[feature[2]].format(feature[1].upper())}" if feature else _NAMES[name]
        if term in present and term in study.words.names:
            lines.append([study.math(term), f" {meaning}."])
    return [
        paragraph(
            f"Sevens has {game.players} players here, and {counted(game.suits, 'suit')}. The cards of a "
            "suit must be played in order. On each turn, a player who holds the next card of some suit must play one "
            f"such card, and otherwise passes. The aim is to be out of cards early. We follow one player, X. {sees}. "
            "The opponents see everything, and work together."
        ),
        *bullets(lines),
    ]


def _seat(seat: int) -> str:
    return f"seat {seat}" if seat else "X"


def _counts(study: Study, point: Point) -> Line:
    """The values of the named numbers in the claim, such as `a_s`."""
    named = [node for node in subterms(study.statement.body) if node in study.words.names and node.sort != BOOL]
    known: list[Line] = []
    for node in dict.fromkeys(named):
        value = study.value(node, point)
        if value is not None:
            known.append([study.math(node), " = ", study.shown(value, node.sort)])
    return [" Here ", *listed(known), "."] if known else []


def _position(position: Position) -> Line:
    """Cards are named as they are in play: A1 is the next card of suit A."""
    suits = [[f"{LETTERS[k]}{n}" for n in range(1, len(suit) + 1)] for k, suit in enumerate(position.suits)]
    own = [
        card
        for cards, suit in zip(suits, position.suits, strict=True)
        for card, is_own in zip(cards, suit, strict=True)
        if is_own
    ]
    orders = listed([[f"suit {LETTERS[k]} is {' '.join(cards)}"] for k, cards in enumerate(suits)])
    hands = listed([[f"seat {seat} holds {size}"] for seat, size in enumerate(position.hands, 1)])
    return [
        *["In the order of play, ", *orders, ". X holds ", *listed(cells(own))],
        *[". Of the other cards, ", *hands, f". The first turn goes to {_seat(position.first)}."],
    ]


def _card_by_card(study: Study, game: Sevens, point: Point) -> list[Block]:
    position = game.layout.position(point)
    found = advice.ranking(position, game.shown, study.context.deadline)
    if found.deal is None:
        order = found.order and ", else in ".join(LETTERS[k] for k in found.order)
        plan = f" Its plan: on each turn, play in suit {order}." if order else ""
        return [paragraph("X is out before every opponent, however the other cards were dealt.", plan)]
    hands: list[list[str]] = [[] for _ in range(game.players)]
    for k, suit in enumerate(found.deal):
        for number, seat in enumerate(suit, 1):
            hands[seat].append(f"{LETTERS[k]}{number}")

    def holdings() -> list[Line]:
        return [[" ".join(hand) or "out"] for hand in hands]

    rows: list[list[Line]] = [[["the deal"], *holdings()]]
    played = [0] * len(found.deal)
    for seat, suit_number in found.line:
        if suit_number is None:
            if hands[seat]:
                rows.append([[f"{_seat(seat)} must pass"], *holdings()])
            continue
        played[suit_number] += 1
        hands[seat].remove(card := f"{LETTERS[suit_number]}{played[suit_number]}")
        rows.append([[f"{_seat(seat)} plays {card}"], *holdings()])
    lead = (
        f"The best place that X can make sure of is {found.rank} of {game.players}. Here is a deal and a game in which "
        "it does no better. A1 is the first card of suit A. The columns show the cards that each player has left."
    )
    return [paragraph(lead), Table([["turn"], *cells(map(_seat, range(game.players)))], rows)]
