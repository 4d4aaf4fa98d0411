"""The birthday cards, and Gergonne's trick."""

from algebra.games.tricks import answers, card, divined, steered
from proofs import Claim, Formula, Induction, Instance
from proofs.library.binary.counting import leading
from proofs.library.entries import entry
from proofs.library.papers import NISHIMURA

SECTION = NISHIMURA.at("section 3.1")

_FIGURE_1 = """[
    [1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31],
    [2, 3, 6, 7, 10, 11, 14, 15, 18, 19, 22, 23, 26, 27, 30, 31],
    [4, 5, 6, 7, 12, 13, 14, 15, 20, 21, 22, 23, 28, 29, 30, 31],
    [8, 9, 10, 11, 12, 13, 14, 15, 24, 25, 26, 27, 28, 29, 30, 31],
    [16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31]]"""

entry(
    "binary.printed-cards",
    "Each printed card lists the days with a 1 in one binary place",
    NISHIMURA.at("Figure 1"),
    Claim(f"[card(5, i) for i in range(5)] == {_FIGURE_1}", using=[card]),
    idea="All 80 numbers are compared.",
    near_miss={"holds": f"[card(5, 4 - i) for i in range(5)] == {_FIGURE_1}"},
)

entry(
    "binary.birthday-cards",
    "The first numbers of the cards that show a day add up to that day",
    NISHIMURA.at("Figure 1"),
    Claim("divined(5, day) == day", forall={"day": "0..31"}, using=[divined]),
    idea="Every day is tried, so five answers tell 32 numbers apart. binary.digits is the reason, for any size.",
    near_miss={"forall": {"day": "0..32"}},
)

entry(
    "binary.twenty-two",
    "22 is on the second, third and fifth cards, and is 2 + 4 + 16, or 10110 in binary",
    NISHIMURA.at("Table 2 and Figure 2"),
    Claim(
        "[card(5, i)[0] for i in range(5) if 22 in card(5, i)] == [2, 4, 16] and 2 + 4 + 16 == 0b10110", using=[card]
    ),
    idea="Evaluation.",
    near_miss={"holds": "22 in card(5, 0)"},
)

_LOW_DIGITS = "sum(2**i for i in range(n) if (x >> i) % 2 == 1)"
regrouped = Claim(
    "q*half == (q // 2)*whole + (half if q % 2 == 1 else 0)",
    forall={"q": "int", "half": "int", "whole": "int"},
    assume="whole == 2*half",
    name="a multiple of half, as a multiple of the whole",
)
low_digits = Claim(
    f"{_LOW_DIGITS} == x - (x >> n)*2**n",
    forall={"n": "nat", "x": "nat"},
    hints=[
        Induction("n", at=[{"n": "n - 1"}]),
        Instance(regrouped, q="x >> n - 1", half="2**n // 2", whole="2**n"),
    ],
    name="the value of the last n digits",
)
entry(
    "binary.digits",
    "A number below 2**n is the sum of the values of its n binary digits",
    NISHIMURA.at("Figure 2"),
    Claim(
        f"{_LOW_DIGITS} == x",
        forall={"n": "nat", "x": "nat"},
        assume="x < 2**n",
        hints=[Instance(low_digits), Instance(leading, k="x", m="n")],
    ),
    idea="By induction, the last n digits are worth x modulo 2**n.",
    near_miss={"assume": "x <= 2**n"},
)

# The digits of a place, the last one first. Each later deal that reverses the piles complements a digit.
signals = Formula(
    "signals(place, b, rounds, reverse)",
    """[b - 1 - place // b**i % b if reverse and (rounds - 1 - i) % 2 == 1 else place // b**i % b
    for i in range(rounds)]""",
)
deck = Formula("deck(size)", "[x for x in range(size)]")
_DECKS = {"b": "2..3", "rounds": "3..5", "reverse": "bool"}
_PRINTED = "b**rounds in (27, 32)"

entry(
    "binary.gergonne",
    "Five deals of 32 cards into 2 piles, or three of 27 into 3, send any card to any place",
    SECTION,
    Claim(
        """all(steered(deck(b**rounds), b, reverse, x, signals(place, b, rounds, reverse))[place] == x
        for x in range(b**rounds) for place in range(b**rounds))""",
        forall=_DECKS,
        assume=_PRINTED,
        using=[deck, signals, steered],
    ),
    idea="Every case is dealt out. In round i the card's pile goes to the place given by digit i of the target, "
    "counted from the last. The paper does not say whether dealing reverses a pile, so both ways are covered.",
    near_miss={"holds": "steered(deck(b**rounds), b, reverse, 0, signals(0, b, rounds, false))[0] == 0"},
)

entry(
    "binary.gergonne-locate",
    "With the same deals, the spectator's answers tell the digits of the card's place",
    SECTION,
    Claim(
        """all(answers(deck(b**rounds), b, reverse, x, rounds) == signals(x, b, rounds, reverse)
        for x in range(b**rounds))""",
        forall=_DECKS,
        assume=_PRINTED,
        using=[deck, signals, answers],
    ),
    idea="Every case is dealt out. Card x starts at place x, and each deal asks for one more digit of that.",
    near_miss={"holds": "answers(deck(b**rounds), b, reverse, 0, rounds) == signals(0, b, rounds, false)"},
)
