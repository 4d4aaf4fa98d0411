"""The play of Sevens with hidden hands, as definitions, for any number of players and suits.

A player who holds a top card must play one, and otherwise passes. X sees its own cards, the sizes of the hands, and
who plays or passes. The opponents see everything and work together. X's rank is 1 + the number of them out before X.

The game is played on what X has seen, and never on one deal, so each choice of X's serves for all deals. An opponent
may do whatever some deal allows that agrees with everything seen so far. A card that is played leaves the suits and
shortens a hand; a pass shows that the seat holds none of the tops, and `passed` lists those seats for each top.
"""

from algebra.games.sevens.cards import DEAL, HANDS, SUITS, deals, hidden_top, own, own_top
from algebra.language.declarations import Definition, Opaque

PASSED = "list[set[int]]"
POSITION = {"suits": SUITS, "hands": HANDS, "first": "int"}

hand = Definition(
    "hand",
    {"hands": HANDS, "seat": "int"},
    "0 if hands == [] else hands[0] if seat == 1 else hand(hands[1:], seat - 1)",
)
fewer = Definition(
    "fewer",
    {"hands": HANDS, "seat": "int"},
    "[] if hands == [] else [hands[0] - 1] + hands[1:] if seat == 1 else [hands[0]] + fewer(hands[1:], seat - 1)",
    returns=HANDS,
)
out = Definition("out", {"hands": HANDS}, "0 if hands == [] else out(hands[1:]) + (hands[0] == 0)")
following = Definition("following", {"seat": "int", "hands": HANDS}, "seat + 1 if seat < len(hands) else 0")
cards_in = Definition("cards_in", {"suits": SUITS}, "sum(len(suit) for suit in suits)")

played = Definition(
    "played", {"suits": SUITS, "k": "int"}, "[suits[i][1:] if i == k else suits[i] for i in range(len(suits))]"
)
uncovered = Definition(
    "uncovered", {"passed": PASSED, "k": "int"}, "[set() if i == k else passed[i] for i in range(len(passed))]"
)
noted = Definition("noted", {"passed": PASSED, "seat": "int"}, "[{seat} | seats for seats in passed]")

# Some deal agrees with what has been seen: the hidden cards can be handed out, one by one, to fill the hands.
can_deal = Definition(
    "can_deal",
    {"suits": SUITS, "hands": HANDS, "passed": PASSED},
    """out(hands) == len(hands) if suits == [] or passed == []
    else can_deal(suits[1:], hands, passed[1:]) if suits[0] == []
    else can_deal([suits[0][1:]] + suits[1:], hands, [set()] + passed[1:]) if own_top(suits[0])
    else any(hand(hands, seat) > 0 and seat not in passed[0]
        and can_deal([suits[0][1:]] + suits[1:], fewer(hands, seat), [set()] + passed[1:])
        for seat in range(1, len(hands) + 1))""",
    decreases=["len(suits)", "0 if suits == [] else len(suits[0])"],
    using=[out, hand, fewer, own_top],
)
may_play = Definition(
    "may_play",
    {"suits": SUITS, "hands": HANDS, "passed": PASSED, "seat": "int", "k": "int"},
    """0 <= k < min(len(suits), len(passed)) and hidden_top(suits[k]) and seat not in passed[k]
    and hand(hands, seat) > 0 and can_deal(played(suits, k), fewer(hands, seat), uncovered(passed, k))""",
    using=[hidden_top, can_deal, played, uncovered],
)
may_pass = Definition(
    "may_pass",
    {"suits": SUITS, "hands": HANDS, "passed": PASSED, "seat": "int"},
    "can_deal(suits, hands, noted(passed, seat))",
    using=[can_deal, noted],
)


def _play(name: str, choices: str) -> Definition:
    """X can finish at rank r or better, when it chooses among the suits k that meet the condition.

    `left` counts the cards, and `idle` the passes since the last card. They show that play ends: no deal allows a
    whole round of passes.
    """
    return Definition(
        name,
        {"suits": SUITS, "hands": HANDS, "passed": PASSED, "turn": "int", "r": "int", "left": "int", "idle": "int"},
        f"""out(hands) < r if left <= 0 or all(own(suit) == 0 for suit in suits)
        else True if idle > len(hands)
        else (
            any({name}(played(suits, k), hands, uncovered(passed, k), 1, r, left - 1, 0)
                for k in range(len(suits)) if {choices})
            if any(own_top(suit) for suit in suits) else {name}(suits, hands, passed, 1, r, left, idle + 1)
        ) if turn == 0
        else all({name}(played(suits, k), fewer(hands, turn), uncovered(passed, k), following(turn, hands), r,
                left - 1, 0) for k in range(len(suits)) if may_play(suits, hands, passed, turn, k))
            and implies(may_pass(suits, hands, passed, turn),
                {name}(suits, hands, noted(passed, turn), following(turn, hands), r, left, idle + 1))""",
        decreases=["left", "len(hands) + 1 - idle"],
        using=[own, own_top, following, may_play, may_pass],
    )


def _from_start(name: str, play: Definition) -> Definition:
    body = f"{play.name}(suits, hands, [set() for suit in suits], first, r, cards_in(suits), 0)"
    return Opaque(name, {**POSITION, "r": "int"}, body, using=[play, cards_in])


can_finish = _play("can_finish", "own_top(suits[k])")
secures = _from_start("secures", can_finish)

# The same when X always plays in the last suit that it can: with two suits, when it prefers B.
preferring = _play("preferring", "own_top(suits[k]) and not any(own_top(suits[j]) for j in range(k + 1, len(suits)))")
secures_preferring = _from_start("secures_preferring", preferring)

# A looser game, in which hand sizes are ignored: X can be out before this seat has played m cards. Any opponent may
# hold any hidden card, but a pass still binds the seat that made it.
stays_ahead = Definition(
    "stays_ahead",
    {"suits": SUITS, "passed": PASSED, **dict.fromkeys(("opponents", "turn", "seat", "m", "left", "idle"), "int")},
    """m > 0 and (left <= 0 or all(own(suit) == 0 for suit in suits) or idle > opponents or ((
        any(stays_ahead(played(suits, k), uncovered(passed, k), opponents, 1, seat, m, left - 1, 0)
            for k in range(len(suits)) if own_top(suits[k]))
        if any(own_top(suit) for suit in suits) else stays_ahead(suits, passed, opponents, 1, seat, m, left, idle + 1)
    ) if turn == 0
    else all(stays_ahead(played(suits, k), uncovered(passed, k), opponents, turn + 1 if turn < opponents else 0, seat,
            m - (turn == seat), left - 1, 0)
        for k in range(min(len(suits), len(passed))) if hidden_top(suits[k]) and turn not in passed[k])
    and implies(
        all(any(other != turn and other not in passed[k] for other in range(1, opponents + 1))
            for k in range(min(len(suits), len(passed))) if hidden_top(suits[k])),
        stays_ahead(suits, noted(passed, turn), opponents, turn + 1 if turn < opponents else 0, seat, m, left,
            idle + 1))))""",
    decreases=["left", "opponents + 1 - idle"],
    using=[own, own_top, hidden_top, played, uncovered, noted],
)
outruns = Opaque(
    "outruns",
    {**POSITION, "seat": "int"},
    "stays_ahead(suits, [set() for suit in suits], len(hands), first, seat, hand(hands, seat), cards_in(suits), 0)",
    using=[stays_ahead, hand, cards_in],
)

# The other reading: X is shown the deal, and the worst deal counts.
holds_top = Definition("holds_top", {"cards": "list[int]", "seat": "int"}, "cards == [seat] + cards[1:]")
face_up = Definition(
    "face_up",
    {"deal": DEAL, "hands": HANDS, "turn": "int", "r": "int", "left": "int", "idle": "int"},
    """out(hands) < r if left <= 0 or all(0 not in cards for cards in deal)
    else True if idle > len(hands)
    else face_up(deal, hands, following(turn, hands), r, left, idle + 1)
        if not any(holds_top(cards, turn) for cards in deal)
    else any(face_up([deal[i][1:] if i == k else deal[i] for i in range(len(deal))], hands, 1, r, left - 1, 0)
        for k in range(len(deal)) if holds_top(deal[k], 0)) if turn == 0
    else all(face_up([deal[i][1:] if i == k else deal[i] for i in range(len(deal))], fewer(hands, turn),
        following(turn, hands), r, left - 1, 0) for k in range(len(deal)) if holds_top(deal[k], turn))""",
    decreases=["left", "len(hands) + 1 - idle"],
    using=[out, fewer, following, holds_top],
)
secures_shown = Opaque(
    "secures_shown",
    {**POSITION, "r": "int"},
    "all(face_up(deal, hands, first, r, cards_in(suits), 0) for deal in deals(suits, hands))",
    using=[face_up, deals, cards_in],
)


def _best(name: str, question: Definition) -> Definition:
    """The best rank, from r on, that X can make sure of."""
    asked = f"{question.name}(suits, hands, first, r)"
    body = f"r if r > len(hands) or {asked} else {name}(suits, hands, first, r + 1)"
    return Definition(name, {**POSITION, "r": "int"}, body, decreases="len(hands) + 1 - r", using=[question])


best_rank = _best("best_rank", secures)
best_rank_shown = _best("best_rank_shown", secures_shown)
