"""The soundness campaign: random statements and games, each verdict compared with brute force.

    python -m tests.campaign --statements 20000 --games 2000 --puzzles 100 --seed 0 --log campaign.jsonl

`--splits` draws games whose moves split, `--lists` games on a list, `--boards` puzzles on a list, `--scores`
games for points, `--sides` games of Left and Right, and `--draws` games in which play need not end.
`--inductions` draws bounds and recurrences whose induction needs a stronger claim or a lemma.
`--moduli` draws games with a symbolic modulus, divisors or squares.
`--textbook` draws binomial sums, and statements about divisibility, primes and roots.
With a log, a run that was stopped goes on where it was, and one that asks for no more than it holds prints its totals.
"""

import argparse
import hashlib
import itertools
import json
import os
import statistics
import sys
import time
from collections import Counter, deque
from contextlib import suppress
from pathlib import Path

from proofs.render.columns import columns
from tests.campaign.trials import FAMILIES, draw, trial

_VERDICTS = ("proved", "refuted", "checked", "unknown", "invalid", "crash")
_MARKS = {
    "undefined": "refuted as undefined",
    "far": "false, but not at the first 20 points",
    "forced": "false, and put to the methods with no search",
    "unconfirmed": "refuted at a point beyond brute force",
    "timeout": "undecided, with a timeout",
}
# Elapsed time over CPU time in the latest trials. Timeouts follow it, so that a busy machine decides as much.
_MOST_REPEATS = 2_000  # draws in a row
_slowness = deque([5.0] * 9, maxlen=15)


def _read(log, seed):
    records = []
    for line in log.read_text().splitlines() if log and log.exists() else []:
        with suppress(ValueError):  # a line that was cut short
            records.append(json.loads(line))
    return [record for record in records if record["seed"] == seed]


def _identity(kind, case):
    """Games count as distinct only if their rules differ, but for the kinds that put many claims to a few games."""
    told_apart = case if kind in ("digits", "reaches") else getattr(case, "rules", case)
    return hashlib.sha256(str(told_apart).encode()).hexdigest()[:16]


def _trials(kind, seed, records):
    """The trials that are still to be made. A case that was drawn before is passed over, so a kind can run out."""
    done = [record for record in records if record["kind"] == kind]
    seen, repeats = {record["id"] for record in done}, 0
    for number in itertools.count(max((record["number"] + 1 for record in done), default=0)):
        family, case = draw(kind, seed, number)
        repeats = repeats + 1 if (identity := _identity(kind, case)) in seen else 0
        if repeats > _MOST_REPEATS:
            return
        if not repeats:
            seen.add(identity)
            started, used = time.monotonic(), time.process_time()
            outcome = trial(case, number, statistics.median(_slowness))
            seconds = time.monotonic() - started
            _slowness.append(min(1 + seconds / (time.process_time() - used + 1e-3), 300))
            place = {"seed": seed, "kind": kind, "number": number, "family": family, "case": str(case), "id": identity}
            yield place | outcome | {"seconds": round(seconds, 3)}


def _totals(records):
    rows = [["", "all", *_VERDICTS, "faults"]]
    drawn = [kind for kind in FAMILIES if any(record["kind"] == kind for record in records)]
    for kind in drawn:
        for name in [kind, *FAMILIES[kind]]:
            group = [record for record in records if name in (record["kind"], record["family"])]
            counts = Counter(record["verdict"] for record in group)
            numbers = [len(group), *[counts[verdict] for verdict in _VERDICTS], sum(bool(r["faults"]) for r in group)]
            rows.append([name if name == kind else f"  {name}", *map(str, numbers)])
    yield from columns(rows)
    for mark, words in _MARKS.items():
        counts = Counter(record["kind"] for record in records if mark in record.get("marks", ()))
        yield f"{words}: {', '.join(f'{counts[kind]} {kind}' for kind in drawn)}"
    for record in records:
        yield from (f"FAULT in {record['kind']} {record['number']}: {record['case']}\n{f}" for f in record["faults"])


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for kind in FAMILIES:
        parser.add_argument(f"--{kind}", type=int, default=0, metavar="N", help="how many distinct ones")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--log", type=Path, help="a file that gets one line of JSON for each trial")
    options = parser.parse_args(arguments)
    os.environ["GAMEPROOF_DEBUG"] = "1"
    records = _read(options.log, options.seed)
    counts = Counter(record["kind"] for record in records)
    wanted = {kind: count for kind in FAMILIES if (count := getattr(options, kind)) > 0}
    trials = {kind: _trials(kind, options.seed, records) for kind in wanted}
    with suppress(KeyboardInterrupt):
        while behind := [kind for kind in wanted if counts[kind] < wanted[kind]]:
            kind = min(behind, key=lambda kind: counts[kind] / wanted[kind])
            if (record := next(trials[kind], None)) is None:
                del wanted[kind]
                continue
            records.append(record)
            counts[kind] += 1
            with open(options.log or os.devnull, "a") as log:
                print(json.dumps(records[-1]), file=log)
    print(*_totals(records), sep="\n")
    return int(any(record["faults"] for record in records))


if __name__ == "__main__":
    sys.exit(main())
