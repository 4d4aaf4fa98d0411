"""A game in words: its rules, its small positions, and a position played out."""

from collections.abc import Sequence
from dataclasses import replace

from algebra.rules.arguments import Sentence, Stressed
from algebra.rules.graph import Move, Outcome, Rules
from algebra.rules.valuations import Quantity
from algebra.rules.valuations.sides import EQUALS
from algebra.terms.domains import NAT, Domain, inside
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import ONE, TRUE, ZERO, Term
from proofs.explanations.document import Block, Code, Line, Math, Strong, bullets, listed, paragraph
from proofs.explanations.wording import Words, declared, without
from proofs.subjects.game.game import Game
from proofs.subjects.moves import Coordinates

_SIDE_BY_SIDE = (
    "The parts that a move leaves are played side by side, and are written with + between them. Each later move is "
    "made in one part, and the others stay as they are. A claim is about one position that stands alone."
)
_BY_XOR = (
    Stressed("Parts add by XOR."),
    " The Grundy value of several parts is the XOR of their values: write them in binary, and add without carrying. "
    "With no parts it is 0. The player to move loses exactly when that value is 0. This is the Sprague-Grundy "
    "theorem, and no claim about this game is called proved until the kernel has proved it for these rules.",
)
_NO_RULE = "In this kind of play, who wins each part does not tell who wins them all, so whole sums are searched."
_ALONE = ". With one player there is just one such number, which is "
_LONGEST_VISITS = 200  # nodes


def move_name(move: Move) -> Line:
    whose = f"{move.by.title()}'s " if move.by else ""
    if not move.is_named:
        return [f"{whose or 'the '}move {move.does}" if move.does else f"{whose}move {move.name}"]
    return [*([whose] if whose else []), Code(move.name), *([f" {move.does}"] if move.does else [])]


def chosen(words: Words, move: Move, values: Sequence[Term]) -> Line:
    """As in `take with k = 2`."""
    choices: list[Line] = [[Math(k), " = ", words.math(value)] for k, value in zip(move.choose, values, strict=True)]
    return [*move_name(move), *([" with ", *listed(choices)] if choices else [])]


def left_by(words: Words, parts: Sequence[Sequence[Term]]) -> Line:
    """The positions that a move leaves."""
    if not parts:
        return ["nothing"]
    line = listed([words.position(part) for part in parts])
    return line if len(parts) == 1 else ["the parts ", *line]


def _what_it_is(board: Coordinates, noun: str, words: Words) -> Line:
    domains, size = {variable: board.domains[variable] for variable in board.position}, len(board.position)
    if {*domains.values()} == {NAT}:
        numbers = f"{size} whole numbers from 0 on" if size > 1 else "a whole number from 0 on"
    elif {*domains.values()} == {Domain(INT)}:
        numbers = f"{size} integers" if size > 1 else "an integer"
    else:
        return [f"A {noun} is written ", *words.position(board.position), ", where ", *declared(domains), "."]
    return [f"A {noun} is {numbers}, written ", *words.position(board.position), "."]


def _outcome(words: Words, rules: Rules, outcome: Outcome, to: Sequence[Term]) -> Line:
    line: Line = [] if outcome.chance is ONE else ["with chance ", words.math(outcome.chance), ", "]
    if outcome.score is not ZERO:
        line += ["score ", words.math(outcome.score), " and "]
    line += ["go to ", *words.position(to)]
    if rules.players == 1 or outcome.next is ONE:
        return line
    if outcome.next is ZERO:
        return [*line, ", and move again"]
    return [*line, ", and pass the turn on by this many seats: ", words.math(outcome.next)]


def play_ends(words: Words, rules: Rules) -> Block:
    measure: list[Line] = [[words.math(part)] for part in rules.measure or () if part.op != "const"]
    stays = any(move.visits for move in rules.moves)
    every = "Every move that changes the position" if stays else "Every move"
    if not measure:
        how: Line = ["No move can be made."]
    elif rules.splits:
        how = ["Each part that a move leaves has a lower ", *measure[0], ", which cannot go below 0."]
    elif len(measure) == 1:
        how = [f"{every} lowers ", *measure[0], ", which cannot go below 0."]
    else:
        how = [f"{every} lowers one of ", *listed(measure), ", keeps those before it, and never goes below 0."]
    if stays:
        how.append(" The chance that a toss stays in place for ever is 0.")
    return paragraph(Strong("Play ends."), " ", *how)


def solved_tosses(words: Words, rules: Rules) -> list[Block]:
    blocks: list[Block] = []
    for move in [move for move in rules.moves if move.visits]:
        line: Line = [Strong("A toss that stays."), " Where ", *move_name(move), " leaves the position as it is, "]
        line.append("it is made again. The average numbers of tosses that the players make there obey linear equations")
        line.append(
            ", with just one solution. Counting the seats from the mover, it is " if rules.players > 1 else _ALONE
        )
        if sum(map(words.size, move.visits)) < _LONGEST_VISITS:
            line += listed([[words.math(simplify(count))] for count in move.visits])
        else:
            line.append("too long to show here")
        line.append(". What one toss gives, by its scores and the values where it moves on to, counts that many times.")
        blocks.append(paragraph(*line))
    return blocks


def _heading(move: Move, has_sides: bool) -> Line:
    """Before the rule of a move, which itself says what the move does."""
    if move.does and not move.is_named:
        return [f"for {move.by.title() or 'either player'}: "] if has_sides else []
    return [*move_name(replace(move, does="")), ", for either player: " if has_sides and not move.by else ": "]


def board_and_moves(board: Coordinates, rules: Rules, noun: str) -> list[Block]:
    words, size = Words({}), len(board.position)
    line = _what_it_is(board, noun, words)
    if board.parameters:
        line += [
            f" The rules also depend on {'numbers' if board.parameters[1:] else 'a number'} that no move changes: "
        ]
        line += [*declared({p: board.domains[p] for p in board.parameters}), "."]
        if noun == "position":
            line += [" Below, a position is written in full, as ", *words.position(rules.coordinates), "."]
    blocks: list[Block] = [paragraph(*line)]
    if (where := without(rules.legal, inside(board.domains))) is not TRUE:
        blocks += words.laid_out(["It is always required that "], where)
    lines: list[Line] = []
    for move in rules.moves:
        line = _heading(move, rules.is_partizan)
        if move.choose:
            names = listed([[Math(k)] for k in move.choose])
            line += ["choose integers " if len(move.choose) > 1 else "choose an integer ", *names]
            line += [" such that ", *words.say(move.when), ", and "]
        elif move.when is not TRUE:
            line += ["if ", *words.say(move.when), ", "]
        if move.outcomes:
            outcomes = [
                _outcome(words, rules, o, part[:size]) for o, part in zip(move.outcomes, move.parts, strict=True)
            ]
            lines.append([*line, *listed(outcomes, "; or ", "; or "), "."])
            continue
        verb = "go to " if len(move.parts) == 1 else "leave "
        lines.append([*line, verb, *left_by(words, [part[:size] for part in move.parts]), "."])
    if lines:
        blocks.append(paragraph("A move is one of these:" if len(lines) > 1 else "There is one kind of move:"))
    return [*blocks, *bullets(lines)]


def rules_in_words(game: Game, quantities: Sequence[Quantity]) -> list[Block]:
    """With what it means to win, and what each of the other quantities means."""
    valuation, blocks = game.valuation, board_and_moves(game.board, game.rules, "position")
    if game.given_options:
        blocks.append(paragraph("The moves are given by a Python function."))
    if game.rules.splits:
        blocks.append(paragraph(_SIDE_BY_SIDE))
    outcomes = [each for each in valuation.quantities if each.sort == BOOL and not each.index] or [valuation.outcome]
    defined = listed([sentence(each.definition_in_words) for each in outcomes], last=" ", between=" ")
    blocks.append(paragraph(f"{valuation.turns} ", *[f"{each} " for each in valuation.choosing], *defined))
    others = [quantity for quantity in quantities if quantity not in outcomes]
    added = valuation.adds_by_xor if game.rules.splits else None
    if added and added not in others:
        others.append(added)
    blocks += [paragraph(*sentence(quantity.definition_in_words)) for quantity in others]
    if added:
        blocks.append(paragraph(*sentence(_BY_XOR)))
    elif game.rules.splits and EQUALS not in valuation.quantities:
        blocks.append(paragraph(_NO_RULE))
    return blocks


def sentence(words: Sentence) -> Line:
    """A valuation's words, as part of a document."""
    line: Line = []
    for word in words:
        if isinstance(word, Term):
            line.append(Math(word))
        else:
            line.append(Strong(str(word)) if isinstance(word, Stressed) else word)
    return line
