"""Positions and deals of Sevens, as definitions.

suit       its cards, from the first that can be played to the last: True for X's, False for an opponent's
top        the first card of a suit
seat       0 for X, then 1, 2, ... in the order of play
hands      how many cards seats 1, 2, ... hold
position   the suits, the hands and the seat that moves first: all that X sees at the start
deal       the suits again, with each card replaced by the seat that holds it
"""

from algebra.language.declarations import Definition

SUIT, SUITS, HANDS = "list[bool]", "list[list[bool]]", "list[int]"
DEALT, DEAL = "list[int]", "list[list[int]]"

# Written without `suit[0]`, these have a value everywhere, and so does all that is built on them.
own_top = Definition("own_top", {"suit": SUIT}, "suit == [True] + suit[1:]")
hidden_top = Definition("hidden_top", {"suit": SUIT}, "suit == [False] + suit[1:]")
own = Definition("own", {"suit": SUIT}, "0 if suit == [] else own(suit[1:]) + own_top(suit)", using=[own_top])
hidden = Definition(
    "hidden", {"suit": SUIT}, "0 if suit == [] else hidden(suit[1:]) + hidden_top(suit)", using=[hidden_top]
)

is_position = Definition(
    "is_position",
    {"suits": SUITS, "hands": HANDS, "first": "int"},
    """all(suit != [] for suit in suits) and sum(own(suit) for suit in suits) >= 1
    and hands != [] and all(size >= 1 for size in hands) and sum(hands) == sum(hidden(suit) for suit in suits)
    and 0 <= first <= len(hands)""",
    using=[own, hidden],
)

# Every way to hand out the hidden cards of one suit among so many opponents.
ways = Definition(
    "ways",
    {"suit": SUIT, "opponents": "int"},
    """{[]} if suit == [] else {[0] + rest for rest in ways(suit[1:], opponents)} if own_top(suit)
    else {[seat] + rest for seat in range(1, opponents + 1) for rest in ways(suit[1:], opponents)}""",
    returns=f"set[{DEALT}]",
    using=[own_top],
)
held = Definition(
    "held",
    {"cards": DEALT, "seat": "int"},
    "0 if cards == [] else held(cards[1:], seat) + (cards == [seat] + cards[1:])",
)
has_sizes = Definition(
    "has_sizes",
    {"deal": DEAL, "hands": HANDS},
    "all(sum(held(cards, i + 1) for cards in deal) == hands[i] for i in range(len(hands)))",
    using=[held],
)
handouts = Definition(
    "handouts",
    {"suits": SUITS, "opponents": "int"},
    """{[]} if suits == []
    else {[cards] + rest for cards in ways(suits[0], opponents) for rest in handouts(suits[1:], opponents)}""",
    returns=f"set[{DEAL}]",
    using=[ways],
)
deals = Definition(
    "deals",
    {"suits": SUITS, "hands": HANDS},
    "{deal for deal in handouts(suits, len(hands)) if has_sizes(deal, hands)}",
    returns=f"set[{DEAL}]",
    using=[handouts, has_sizes],
)
