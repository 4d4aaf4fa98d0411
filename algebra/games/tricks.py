"""Two tricks that read a number's digits: the birthday cards, and Gergonne's piles."""

from algebra.language.declarations import Definition

# Card i, counted from 0, of a set of n. The magician adds up the first numbers of the cards that show the secret.
card = Definition("card", {"n": "nat", "i": "nat"}, "[x for x in range(1, 2**n) if (x >> i) % 2 == 1]")
divined = Definition(
    "divined", {"n": "nat", "x": "int"}, "sum(card(n, i)[0] for i in range(n) if x in card(n, i))", using=[card]
)

# A deck is listed from the top, and dealt one card at a time onto b piles, numbered from 0. A pile either keeps its
# cards in the order of dealing, or has them in reverse.
_DEAL = {"deck": "list[int]", "b": "2..", "reverse": "bool"}
piles = Definition(
    "piles",
    _DEAL,
    """[[deck[p + b*(len(deck) // b - 1 - j if reverse else j)] for j in range(len(deck) // b)] for p in range(b)]""",
    requires="len(deck) % b == 0",
)
answer = Definition(
    "answer", {**_DEAL, "x": "int"}, "min(p for p in range(b) if x in piles(deck, b, reverse)[p])", using=[piles]
)
gathered = Definition(
    "gathered",
    {**_DEAL, "first": "int"},
    "[x for p in range(first, first + b) for x in piles(deck, b, reverse)[p % b]]",
    using=[piles],
)

# The spectator's card is x. To find it, the magician gathers the piles in order and notes the answers.
answers = Definition(
    "answers",
    {**_DEAL, "x": "int", "rounds": "nat"},
    """[] if rounds == 0
    else [answer(deck, b, reverse, x)] + answers(gathered(deck, b, reverse, 0), b, reverse, x, rounds - 1)""",
    returns="list[int]",
    decreases="rounds",
    using=[answer, gathered],
)
# To send it somewhere, the magician puts its pile at a chosen place among the piles in each round.
placed = Definition(
    "placed",
    {**_DEAL, "x": "int", "place": "int"},
    "gathered(deck, b, reverse, (answer(deck, b, reverse, x) - place) % b)",
    using=[answer, gathered],
)
steered = Definition(
    "steered",
    {**_DEAL, "x": "int", "places": "list[int]"},
    "deck if places == [] else placed(steered(deck, b, reverse, x, places[:-1]), b, reverse, x, places[-1])",
    returns="list[int]",
    decreases="len(places)",
    using=[placed],
)
