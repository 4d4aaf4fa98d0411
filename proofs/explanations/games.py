"""A game in words: its rules, its small positions, and a position played out."""

from collections.abc import Sequence

from algebra.rules.arguments import Sentence, Stressed
from algebra.rules.graph import Move, Rules
from algebra.rules.valuations import Quantity
from algebra.terms.domains import NAT, inside
from algebra.terms.tree import TRUE, Term
from proofs.explanations.document import Block, Code, Line, Math, Strong, bullets, listed, paragraph
from proofs.explanations.wording import Words, declared, without
from proofs.subjects.game.game import Game
from proofs.subjects.moves import Coordinates


def move_name(move: Move) -> Line:
    return [f"move {move.name}"] if move.name.isdecimal() else [Code(move.name)]


def chosen(words: Words, move: Move, values: Sequence[Term]) -> Line:
    """As in `take with k = 2`."""
    choices: list[Line] = [[Math(k), " = ", words.math(value)] for k, value in zip(move.choose, values, strict=True)]
    return [*move_name(move), *([" with ", *listed(choices)] if choices else [])]


def board_and_moves(board: Coordinates, rules: Rules, noun: str) -> list[Block]:
    words, size = Words({}), len(board.position)
    from_zero = " from 0 on" if all(board.domains[variable] == NAT for variable in board.position) else ""
    what = "whole number" if from_zero else "integer"
    numbers = f"{size} {what}s" if size > 1 else f"a {what}" if from_zero else f"an {what}"
    line: Line = [f"A {noun} is {numbers}{from_zero}, written ", *words.position(board.position), "."]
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
        line = [*move_name(move), ": "]
        if move.choose:
            names = listed([[Math(k)] for k in move.choose])
            line += ["choose integers " if len(move.choose) > 1 else "choose an integer ", *names]
            line += [" such that ", *words.say(move.when), ", and "]
        elif move.when is not TRUE:
            line += ["if ", *words.say(move.when), ", "]
        lines.append([*line, "go to ", *words.position(move.to[:size]), "."])
    if lines:
        blocks.append(paragraph("A move is one of these:" if len(lines) > 1 else "There is one kind of move:"))
    return [*blocks, *bullets(lines)]


def rules_in_words(game: Game, quantities: Sequence[Quantity]) -> list[Block]:
    """With what it means to win, and what each of the other quantities means."""
    valuation, blocks = game.valuation, board_and_moves(game.board, game.rules, "position")
    if game.given_options:
        blocks.append(paragraph("The moves are given by a Python function."))
    turns = f"Two players take turns, and one who cannot move {valuation.stuck}{valuation.aside}. "
    blocks.append(paragraph(turns, *sentence(valuation.outcome.definition_in_words)))
    others = [quantity for quantity in quantities if quantity is not valuation.outcome]
    return blocks + [paragraph(*sentence(quantity.definition_in_words)) for quantity in others]


def sentence(words: Sentence) -> Line:
    """A valuation's words, as part of a document."""
    line: Line = []
    for word in words:
        if isinstance(word, Term):
            line.append(Math(word))
        else:
            line.append(Strong(str(word)) if isinstance(word, Stressed) else word)
    return line
