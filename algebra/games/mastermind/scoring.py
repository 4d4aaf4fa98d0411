"""Codes and answers, as definitions, for any number of pins and colours.

A code is the list of its pins' colours, which count from 1. An answer is [hits, blows].
"""

from algebra.language.declarations import Definition

CODE = "list[int]"
CODES = "list[list[int]]"
PAIR = {"secret": CODE, "guess": CODE}

hits = Definition(
    "hits", PAIR, "0 if secret == [] or guess == [] else (secret[0] == guess[0]) + hits(secret[1:], guess[1:])"
)
copies = Definition("copies", {"code": CODE, "colour": "int"}, "sum(pin == colour for pin in code)")

# The pins that can be paired off by colour, wherever they stand. If the guess has k pins of a colour, they go with
# the last k of that colour in the secret.
paired = Definition(
    "paired",
    PAIR,
    "0 if secret == [] else (copies(secret, secret[0]) <= copies(guess, secret[0])) + paired(secret[1:], guess)",
    using=[copies],
)
answer = Definition(
    "answer", PAIR, "[hits(secret, guess), paired(secret, guess) - hits(secret, guess)]", using=[hits, paired]
)

codes = Definition(
    "codes",
    {"pins": "int", "colours": "int"},
    "[[]] if pins <= 0 else [[c] + rest for c in range(1, colours + 1) for rest in codes(pins - 1, colours)]",
    returns=CODES,
    decreases="100*pins",  # with a small measure, proofs would unfold it to the end and list every code
)
neighbours = Definition(
    "neighbours",
    {"code": CODE, "colours": "int"},
    """[] if code == [] else [[c] + code[1:] for c in range(1, colours + 1) if c != code[0]]
    + [[code[0]] + rest for rest in neighbours(code[1:], colours)]""",
    returns=CODES,
)

# Of lists of answers, one for each secret: two are the same.
repeats = Definition(
    "repeats",
    {"rows": "list[list[list[int]]]"},
    "any(sum(row == other for other in rows) > 1 for row in rows)",
)
separates = Definition(
    "separates",
    {"guesses": CODES, "secrets": CODES},
    "not repeats([[answer(secret, guess) for guess in guesses] for secret in secrets])",
    using=[answer, repeats],
)
