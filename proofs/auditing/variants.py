"""The neighbours of a claim. Each keeps its hints and lemmas."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any

from algebra.errors import InputError
from algebra.language.reading import as_list, declare
from algebra.source import quoted
from algebra.terms.domains import Domain
from proofs.auditing.edits import Text
from proofs.claims.claim import Claim

_MOST_EDITS = 300  # of one expression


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
    kinds["rules"] = list(_of_rules(claim))
    for variants in kinds.values():
        random.shuffle(variants)
    return filter(None, itertools.chain.from_iterable(itertools.zip_longest(*kinds.values())))


def _edits(expression: Any) -> Iterator[tuple[str, str]]:
    return itertools.islice(Text(expression).edits(), _MOST_EDITS)


def _assumptions(claim: Claim) -> list[Any]:
    return [part for given in as_list(claim.assume) for part in Text(given).conjuncts()]


def _domains(declared: Mapping[Any, Any] | None) -> dict[str, Domain]:
    return {variable.data: domain for variable, domain in declare(declared).items()}


def _with_domain(claim: Claim, key: str, name: str, domain: Domain | str, **changes: Any) -> Claim:
    domains = _domains(getattr(claim, key)) | {name: domain}
    return claim.but(**{key: {name: str(domain) for name, domain in domains.items()}}, **changes)


def _of_conclusion(claim: Claim) -> Iterator[Variant]:
    key = claim.conclusion_key
    for kind, new in _edits(getattr(claim, key)):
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

    def with_move(number: int, **changes: Any) -> Claim:
        moves = [replace(move, **changes) if i == number else move for i, move in enumerate(game.given_moves)]
        return claim.but(game=game.remake(moves=moves))

    for number, move in enumerate(game.given_moves):
        name = f"move {quoted(move.name or number + 1)}"
        for _, new in _edits(move.when):
            yield Variant("rules", f"{name} when {new}", partial(with_move, number, when=new))
        if move.into is None:
            for to in _other_positions(move.to):
                yield Variant("rules", f"{name} to {_position_text(to)}", partial(with_move, number, to=to))
            continue
        parts = as_list(move.into)
        for i, part in enumerate(parts):
            for other in _other_positions(part):
                into = [*parts[:i], other, *parts[i + 1 :]]
                written = " and ".join(f"({_position_text(each)})" for each in into)
                yield Variant("rules", f"{name} into {written}", partial(with_move, number, into=into))


def _other_positions(position: Any) -> Iterator[list[Any]]:
    """With a small change to one coordinate."""
    coordinates = as_list(position)
    for i, coordinate in enumerate(coordinates):
        for _, new in _edits(coordinate):
            yield [*coordinates[:i], new, *coordinates[i + 1 :]]


def _position_text(position: Any) -> str:
    return ", ".join(map(str, as_list(position)))
