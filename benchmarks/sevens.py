"""Sevens: the compiled search against the same search in plain Python, and the corrections on large positions.

python benchmarks/sevens.py        times are CPU seconds, after compiling
"""

import random
import resource
import time
from collections import Counter

from algebra.games.sevens import advice, compiled, solver
from algebra.games.sevens.positions import Position, random_position
from algebra.games.sevens.views import Game
from algebra.limits import Deadline, deep_stack
from algebra.terms.evaluate import Evaluator
from proofs import library
from proofs.subjects.sevens.layout import Layout
from proofs.subjects.sevens.search import SAMPLED_CARDS
from proofs.subjects.sevens.sweep import batches

CORRECTIONS = (
    "theorem-3b-corrected", "keeps", "keeps-exact", "never-last-without-card", "prefer-b", "theorem-4a-corrected",
    "theorem-4b-corrected", "wins-exact",
)  # fmt: skip


def plain_rank(position: Position) -> int:
    questions = [solver.Question(position, r) for r in range(1, len(position.hands) + 1)]
    answers = (question.plainly(question.views.start, 10**8) for question in questions)
    return next((r for r, holds in enumerate(answers, 1) if holds), len(questions) + 1)


def every_position(most: int = 12) -> None:
    layout, ranks, sample = Layout.of(3, 2), Counter[int](), list[Position]()
    start = time.process_time()
    for batch in (batch for cards in range(3, most + 1) for batch in batches(layout, cards, Deadline())):
        wins, safe = (
            compiled.decide_many(batch.codes, batch.hands, batch.first, Game.FREE, r, Deadline()) for r in (1, 2)
        )
        ranks.update({1: int(wins.sum()), 2: int((safe & ~wins).sum()), 3: int((~safe).sum())})
        sample += [layout.position(batch.point(row)) for row in range(0, len(batch), 499)]
    seconds, start = time.process_time() - start, time.process_time()
    for position in sample:
        plain_rank(position)
    ratio = (time.process_time() - start) / len(sample) / (seconds / ranks.total())
    print(f"{ranks.total():,} two-suit positions to {most} cards, by rank {dict(ranks)}")
    print(f"  {seconds:.1f} s; {ratio:.0f} times as fast as plain Python, on a sample of {len(sample):,}")


def full_pack(draw: random.Random, players: int) -> Position:
    """Four suits of 13 with even hands, and a tail in each: without the tails most positions are easy last places."""
    while True:
        shapes = [(draw.randint(7, 12), draw.uniform(0.3, 0.7)) for _ in range(4)]
        suits = tuple(tuple(i < end and draw.random() < share for i in range(13)) for end, share in shapes)
        if 26 <= (hidden := sum(suit.count(False) for suit in suits)) <= 39:
            return Position(suits, tuple((hidden + i) // (players - 1) for i in range(players - 1)), 0)


def full_packs(players: int, count: int = 100) -> None:
    draw, times = random.Random(players), []
    for _ in range(count):
        position, start = full_pack(draw, players), time.process_time()
        rank = solver.rank(position)
        times.append((time.process_time() - start, rank, position))
    times.sort()
    seconds, rank, position = times[-1]
    start = time.process_time()
    advice.ranking(position)
    explained, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(f"{count} positions of 52 cards, {players} players: median {times[count // 2][0]:.2f} s, peak {peak} MB")
    print(f"  slowest {seconds:.2f} s ({explained:.2f} s with strategy and line): rank {rank} at {position.written()}")


def corrections(count: int = 10_000) -> None:
    draw, layout, evaluator = random.Random(0), Layout.of(3, 2), Evaluator()
    statements = {name: library.find(f"sevens.{name}").claim.draft for name in CORRECTIONS}
    met, failed = Counter[str](), Counter[str]()
    for _ in range(count):
        point = layout.point(random_position(draw, 3, 2, draw.randint(*SAMPLED_CARDS)))
        for name, statement in statements.items():
            if evaluator.value(statement.assume, point):
                met[name] += 1
                failed[name] += not evaluator.value(statement.holds, point)
    print(f"{count:,} random two-suit positions of {SAMPLED_CARDS[0]} to {SAMPLED_CARDS[1]} cards")
    for name in statements:
        print(f"  sevens.{name}: {met[name]:,} meet the assumptions, {failed[name]} disagree")


if __name__ == "__main__":
    solver.rank(full_pack(random.Random(0), 3))
    every_position()
    full_packs(3)
    full_packs(4)
    with deep_stack():
        corrections()
