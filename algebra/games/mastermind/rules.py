"""What it is to finish Mastermind in d guesses, as definitions, for any number of pins and colours.

The breaker knows two lists of possible secrets: `kept`, if the maker has not yet changed a pin, and `changed`, if
the maker has. In the classic game every secret counts as changed. Any code may be guessed, and the guess that hits
the secret is counted. standins.py has the fast code.
"""

from algebra.games.mastermind.game import Position
from algebra.games.mastermind.scoring import CODE, CODES, answer, codes, neighbours
from algebra.language.declarations import Definition, Opaque

SIZE = {"pins": "int", "colours": "int"}
STATE = {"kept": CODES, "changed": CODES}

fitting = Opaque(
    "fitting",
    {"secrets": CODES, "guess": CODE, "said": "list[int]"},
    "[secret for secret in secrets if answer(secret, guess) == said]",
    using=[answer],
)

# The answers after which the game goes on.
misses = Opaque(
    "misses",
    {"secrets": CODES, "guess": CODE},
    "{answer(secret, guess) for secret in secrets if secret != guess}",
    using=[answer],
)
near = Definition(
    "near",
    {"secrets": CODES, "colours": "int"},
    "[] if secrets == [] else neighbours(secrets[0], colours) + near(secrets[1:], colours)",
    returns=CODES,
    using=[neighbours],
)

# After an answer, a changed secret was changed earlier and gives that answer, or is changed now.
changed_after = Definition(
    "changed_after",
    {**STATE, "guess": CODE, "said": "list[int]", "colours": "int"},
    "fitting(changed, guess, said) + near(fitting(kept, guess, said), colours)",
    using=[fitting, near],
)

finishes = Definition(
    "finishes",
    {**STATE, "d": "int", **SIZE},
    """kept + changed == [] or d > 0 and any(all(
        finishes(fitting(kept, guess, said), changed_after(kept, changed, guess, said, colours),
            d - 1, pins, colours)
        for said in misses(kept + changed, guess)) for guess in codes(pins, colours))""",
    decreases="d",
    using=[fitting, changed_after, misses, codes],
)

# The maker says so after changing a pin.
finishes_announced = Definition(
    "finishes_announced",
    {"kept": CODES, "d": "int", **SIZE},
    """kept == [] or d > 0 and any(all(
        finishes_announced(fitting(kept, guess, said), d - 1, pins, colours)
        and finishes([], near(fitting(kept, guess, said), colours), d - 1, pins, colours)
        for said in misses(kept, guess)) for guess in codes(pins, colours))""",
    decreases="d",
    using=[finishes],
)

# The maker may change a pin in place of answering a guess, even the right one, and says so.
finishes_instead = Definition(
    "finishes_instead",
    {"kept": CODES, "d": "int", **SIZE},
    """kept == [] or d > 0 and finishes([], near(kept, colours), d - 1, pins, colours) and any(all(
        finishes_instead(fitting(kept, guess, said), d - 1, pins, colours)
        for said in misses(kept, guess)) for guess in codes(pins, colours))""",
    decreases="d",
    using=[finishes],
)

# The maker must change a pin after answer number `turn`, if the game lasts so long.
finishes_forced = Definition(
    "finishes_forced",
    {"kept": CODES, "turn": "int", "d": "int", **SIZE},
    """kept == [] or d > 0 and any(all(
        finishes_forced(fitting(kept, guess, said), turn - 1, d - 1, pins, colours) if turn > 1
        else finishes([], near(fitting(kept, guess, said), colours), d - 1, pins, colours)
        for said in misses(kept, guess)) for guess in codes(pins, colours))""",
    decreases="d",
    using=[finishes],
)

# The least d for which the whole game can be finished. Naming each code in turn, twice over, shows that there is one.
mastermind_guesses = Opaque(
    "mastermind_guesses",
    {"pins": "1..", "colours": "1..", "changes": "0..1"},
    """min(d for d in range(1, 2*colours**pins + 1) if (
        finishes(codes(pins, colours), [], d, pins, colours) if changes == 1
        else finishes([], codes(pins, colours), d, pins, colours)))""",
    using=[finishes],
)

largest_class = Definition(
    "largest_class",
    {"secrets": CODES, "guess": CODE},
    """max(len(fitting(secrets, guess, [h, b]))
    for h in range(len(guess) + 1) for b in range(len(guess) + 1 - h))""",
    using=[fitting],
)

# Knuth's rule: the smallest largest class; then a guess that may be the secret; then the first code.
knuth_cost = Definition(
    "knuth_cost",
    {"secrets": CODES, "guess": CODE},
    "2*largest_class(secrets, guess) + (guess not in secrets)",
    using=[largest_class],
)
knuth_guess = Opaque(
    "knuth_guess",
    {"secrets": CODES, **SIZE},
    """([guess for guess in codes(pins, colours)
    if all(knuth_cost(secrets, guess) <= knuth_cost(secrets, other) for other in codes(pins, colours))]
    + [[]])[0]""",
    using=[knuth_cost, codes],
)


def can_finish(start: Position, d: int | str) -> str:
    """In the language, that the game with this starting position can be finished in d guesses."""
    size, reading = f"{start.size.pins}, {start.size.colours}", start.reading
    if reading == "hidden":
        return (
            f"finishes(codes({size}), [], {d}, {size})" if start.kept else f"finishes([], codes({size}), {d}, {size})"
        )
    if isinstance(reading, str):
        return f"finishes_{reading}(codes({size}), {d}, {size})"
    return f"finishes_forced(codes({size}), {reading}, {d}, {size})"


# How many secrets give this answer, of those that have so many pins and then this ending.
class_size = Opaque(
    "class_size",
    {"ending": CODE, "pins": "int", "colours": "int", "guess": CODE, "said": "list[int]"},
    """(1 if answer(ending, guess) == said else 0) if pins <= 0
    else sum(class_size([c] + ending, pins - 1, colours, guess, said) for c in range(1, colours + 1))""",
    decreases="pins",
    using=[answer],
)
