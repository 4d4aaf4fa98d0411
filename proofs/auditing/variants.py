"""The neighbours of a claim. Each keeps its hints and lemmas."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any

from algebra.errors import InputError
from algebra.language.reading import as_list, declare, keyed
from algebra.rules.graph import SIDES
from algebra.rules.valuations.impartial import Misere, Normal
from algebra.source import quoted
from algebra.terms.domains import Domain
from algebra.terms.sorts import BOOL
from proofs.auditing.edits import Text
from proofs.claims.claim import VALUE_KEYS, Claim
from proofs.subjects.game.game import Game
from proofs.subjects.moves import Move

_MOST_EDITS = 300  # of one expression

_Change = tuple[str, str, dict[str, Any]]  # of a move: its kind, its words, and the new fields


@dataclass(frozen=True)
class Variant:
    kind: str
    change: str  # in words
    make: Callable[[], Claim]

    def claim(self) -> Claim | None:
        """None if the change leaves nothing that can be read."""
        try:
            return self.make()
        except InputError:
            return None


def weakenings(claim: Claim) -> Iterator[Variant]:
    """The claim without one of its assumptions, or without one bound of a domain. `change` is what it lacks."""
    parts = _assumptions(claim)
    for i, part in enumerate(parts):
        yield Variant("assumption", str(part), partial(claim.but, assume=parts[:i] + parts[i + 1 :]))
    domains = _domains(claim.forall)
    for name, domain in domains.items():
        changed = partial(_with_domain, claim, "forall", name)
        if domain.low is not None:
            kept = [] if domain.high is None else [f"{name} <= {domain.high}"]  # no domain has only an upper bound
            yield Variant("bound", f"{name} >= {domain.low}", partial(changed, "int", assume=kept + parts))
        if domain.high is not None:
            yield Variant("bound", f"{name} <= {domain.high}", partial(changed, replace(domain, high=None)))
        if domain.items and domain != (wide := Domain.of(domain.sort)):
            yield Variant("bound", f"{name} in {domain}, rather than {wide}", partial(changed, wide))


def near_misses(claim: Claim) -> Iterator[Variant]:
    """Every small change, in an order that takes the kinds in turn and is the same in every run."""
    kinds, random = defaultdict(list), Random(0)
    dropped = [replace(variant, change=f"without {variant.change}") for variant in weakenings(claim)]
    for variant in itertools.chain(_of_conclusion(claim), _of_assumptions(claim), _of_domains(claim), dropped):
        kinds[variant.kind].append(variant)
    for variant in itertools.chain(_of_rules(claim), _of_play(claim)):
        kinds[variant.kind].append(variant)
    for variants in kinds.values():
        random.shuffle(variants)
    return filter(None, itertools.chain.from_iterable(itertools.zip_longest(*kinds.values())))


def _edits(expression: Any, alike: Sequence[str] = ()) -> Iterator[tuple[str, str]]:
    return itertools.islice(Text(expression).edits(alike), _MOST_EDITS)


def _assumptions(claim: Claim) -> list[Any]:
    return [part for given in as_list(claim.assume) for part in Text(given).conjuncts()]


def _domains(declared: Mapping[Any, Any] | None) -> dict[str, Domain]:
    return {variable.data: domain for variable, domain in declare(declared).items()}


def _with_domain(claim: Claim, key: str, name: str, domain: Domain | str, **changes: Any) -> Claim:
    domains = _domains(getattr(claim, key)) | {name: domain}
    return claim.but(**{key: {name: str(domain) for name, domain in domains.items()}}, **changes)


def _of_conclusion(claim: Claim) -> Iterator[Variant]:
    key, alike = claim.conclusion_key, _conditions(claim)
    if key in VALUE_KEYS:
        yield from _of_value(claim)
        return
    given = getattr(claim, key)
    for kind, new in _edits(given, alike):
        yield Variant(kind, f"{key}: {new}", partial(claim.but, **{key: new}))
    for other in alike:
        if key in alike and other != key:
            yield Variant("quantity", f"{other} in place of {key}", partial(claim.but, **{key: None, other: given}))


def _conditions(claim: Claim) -> list[str]:
    """The names of what its game says to be true or false of each position."""
    quantities = claim.game.valuation.quantities if isinstance(claim.game, Game) else ()
    return [quantity.name for quantity in quantities if quantity.sort == BOOL and not quantity.index]


def _of_value(claim: Claim) -> Iterator[Variant]:
    """A part that is left out is changed too. A fraction of the number keeps who wins, and a third is no game."""
    number, nimber = ("0" if getattr(claim, key) is None else getattr(claim, key) for key in VALUE_KEYS)
    source = Text(number).source
    close = [("value", new) for new in (f"({source})/2", f"({source})/3", f"({source}) + 1/4")]
    changes = [*_edits(number), *close], [("nimber", new) for _, new in _edits(nimber)]
    for key, edits in zip(VALUE_KEYS, changes, strict=True):
        for kind, new in edits:
            yield Variant(kind, f"{key}: {new}", partial(claim.but, **{key: new}))


def _of_assumptions(claim: Claim) -> Iterator[Variant]:
    for i, part in enumerate(parts := _assumptions(claim)):
        for _, new in _edits(part):
            changed = [*parts[:i], new, *parts[i + 1 :]]
            yield Variant("assumption", f"assuming {new} in place of {part}", partial(claim.but, assume=changed))


def _of_domains(claim: Claim) -> Iterator[Variant]:
    """One more value to hold for, or one fewer to choose from."""
    for key, outwards in ("forall", 1), ("exists", -1):
        for name, domain in _domains(getattr(claim, key)).items():
            moved = [] if domain.low is None else [replace(domain, low=domain.low - outwards)]
            moved += [] if domain.high is None else [replace(domain, high=domain.high + outwards)]
            for new in moved:
                yield Variant("bound", f"{key}: {name} in {new}", partial(_with_domain, claim, key, name, new))


def _of_rules(claim: Claim) -> Iterator[Variant]:
    if (game := claim.game) is None:
        return

    def with_moves(moves: list[Move]) -> Claim:
        return claim.but(game=game.remake(moves=moves))

    def with_move(number: int, **changes: Any) -> Claim:
        return with_moves([replace(m, **changes) if i == number else m for i, m in enumerate(game.given_moves)])

    for_points = isinstance(game, Game) and game.rules.players > 0
    for number, move in enumerate(game.given_moves):
        name = f"move {quoted(move.name or number + 1)}"
        for _, new in _edits(move.when):
            yield Variant("rules", f"{name} when {new}", partial(with_move, number, when=new))
        for kind, change, fields in _other_effects(move):
            if for_points or kind == "rules":
                yield Variant(kind, f"{name} {change}", partial(with_move, number, **fields))
        if isinstance(game, Game) and game.rules.is_partizan:
            own = next(each.by for each in game.rules.moves if each.number == number + 1)
            for by in (*SIDES, None):
                if by != (own or None):
                    yield Variant("side", f"{name} by {by or 'both'}", partial(with_move, number, by=by))
        if for_points and number:  # the order settles ties
            moves = list(game.given_moves)
            moves.insert(number - 1, moves.pop(number))
            yield Variant("scoring", f"{name} listed one place earlier", partial(with_moves, moves))


def _of_play(claim: Claim) -> Iterator[Variant]:
    """With sides or draws: the other ending, and one move fewer, which may be the one that lets play go on."""
    game = claim.game
    if not isinstance(game, Game) or (game.valuation.must_end and not game.rules.is_partizan):
        return

    def remade(**changes: Any) -> Claim:
        return claim.but(game=game.remake(**{"moves": game.given_moves, **changes}))

    play = Misere.play if game.valuation.play == Normal.play else Normal.play
    yield Variant("play", f"in {play} play", partial(remade, play=play))
    for number, move in enumerate(game.given_moves):
        others = [*game.given_moves[:number], *game.given_moves[number + 1 :]]
        yield Variant("play", f"without move {quoted(move.name or number + 1)}", partial(remade, moves=others))


def _other_effects(move: Move) -> Iterator[_Change]:
    """A small change to what the move does."""
    if move.outcomes is not None:
        yield from _other_tosses(move)
    elif move.into is None:
        yield from _other_outcomes(vars(move))
    else:
        parts = as_list(move.into)
        for i, part in enumerate(parts):
            for other in _other_positions(part):
                into = [*parts[:i], other, *parts[i + 1 :]]
                yield "rules", "into " + " and ".join(f"({_position_text(each)})" for each in into), {"into": into}


def _other_outcomes(outcome: Mapping[str, Any]) -> Iterator[_Change]:
    """A `score` or a `next` that is left out is changed too."""
    for to in _other_positions(outcome["to"]):
        yield "rules", f"to {_position_text(to)}", {"to": to}
    for key, usual in ("score", "0"), ("next", "1"):
        for _, new in _edits(usual if outcome.get(key) is None else outcome[key]):
            yield "scoring", f"with {key} {new}", {key: new}


def _other_tosses(move: Move) -> Iterator[_Change]:
    """What one outcome gains in chance the next one loses, so that the chances still add up to 1."""
    shared = {key: getattr(move, key) for key in ("score", "next") if getattr(move, key) is not None}
    outcomes = [shared | keyed(outcome, ("chance", "to", "score", "next")) for outcome in as_list(move.outcomes)]
    for i, outcome in enumerate(outcomes):
        for kind, change, fields in _other_outcomes(outcome):
            yield kind, f"outcome {i + 1} {change}", {"outcomes": [*outcomes[:i], outcome | fields, *outcomes[i + 1 :]]}
        if (j := (i + 1) % len(outcomes)) == i:
            continue
        own, other = (Text(outcomes[k]["chance"]).source for k in (i, j))
        for new in [f"({own})/2", *[new for _, new in _edits(outcome["chance"])]]:
            chances = {i: new, j: f"({other}) + ({own}) - ({new})"}
            changed = [each | {"chance": chances.get(k, each["chance"])} for k, each in enumerate(outcomes)]
            yield "chance", f"outcome {i + 1} with chance {new}, and the rest to outcome {j + 1}", {"outcomes": changed}


def _other_positions(position: Any) -> Iterator[list[Any]]:
    """With a small change to one coordinate."""
    coordinates = as_list(position)
    for i, coordinate in enumerate(coordinates):
        for _, new in _edits(coordinate):
            yield [*coordinates[:i], new, *coordinates[i + 1 :]]


def _position_text(position: Any) -> str:
    return ", ".join(map(str, as_list(position)))
