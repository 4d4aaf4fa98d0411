"""The words and numbers that an argument about a game gives to positions."""

from collections.abc import Sequence
from dataclasses import replace

from algebra.rules.arguments import Label
from algebra.rules.graph import Rules
from algebra.rules.sums import Sums
from algebra.rules.turns import TURN
from algebra.rules.valuations.simplicity import IS_A_VALUE
from algebra.terms import tree
from algebra.terms.logic import negate
from algebra.terms.sorts import BOOL
from algebra.terms.tree import FALSE, TRUE
from proofs.composing.spelling import tidy
from proofs.explanations.document import Block, Line, Strong, paragraph
from proofs.explanations.study import Study
from proofs.explanations.turns import Turn, turns_of
from proofs.methods.recursion import Argued


def labelled(study: Study, argued: Argued) -> list[Block]:
    labels, rules = argued.argument.labels, argued.rules
    if IS_A_VALUE in argued.shown:
        return _values(study, labels, rules)
    blocks: list[Block] = []
    kinds = [label for label in labels if label.term.sort == BOOL]
    for label in kinds:
        if label is not kinds[0] and label.term is negate(kinds[0].term):
            aim = " and ".join(f"{each.word} is {each.means}" for each in kinds)
            blocks.append(paragraph("Call the others ", Strong(label.word), f". We show that {aim}."))
        else:
            for turn in _telling_apart(rules, label):
                blocks += _kind(study, turn, label, is_first=label is kinds[0])
    for label in labels[len(kinds) :]:
        for turn in _telling_apart(rules, label):
            here, term = study.words.position(turn.rules.coordinates), study.readable(turn.at(label.term))
            line: Line = [turn.opening("give each position "), *here, f" a {label.word}: "]
            line += [*study.words.noun(tidy(term) if turn.side else term), "."]
            if rules.splits:
                line.append(f" The {label.word} of several parts is the XOR of their {label.word}s.")
            blocks.append(paragraph(*line))
    return blocks


def _telling_apart(rules: Rules, label: Label) -> list[Turn]:
    """Each side, or one for both if the label is the same for them."""
    turns = turns_of(rules)
    return turns if TURN in label.term.free else [Turn("", turns[0].rules)]


def _kind(study: Study, turn: Turn, label: Label, is_first: bool) -> list[Block]:
    term, word = study.readable(turn.at(label.term)), Strong(label.word)
    if term in (TRUE, FALSE):
        return [paragraph(turn.opening("call every position " if term is TRUE else "call no position "), word, ".")]
    if not is_first and not turn.side:
        return study.words.laid_out(["Call it ", word, " when "], term)
    here = study.words.position(turn.rules.coordinates)
    return study.words.laid_out([turn.opening("call a position "), *here, " ", word, " when "], term)


def _values(study: Study, labels: Sequence[Label], rules: Rules) -> list[Block]:
    number, *nimber = [study.math(study.readable(label.term)) for label in labels]
    line: Line = ["Give each position ", *study.words.position(rules.coordinates), " a label: the number ", number]
    line += [", with the nimber ", *nimber, "."] if nimber else [". Its nimber is always 0."]
    if rules.splits:
        line.append(" Several parts have the sum of their numbers")
        line.append(", and the XOR of their nimbers." if nimber else ".")
    order = (
        "Left likes greater numbers, and Right smaller ones. A label is at least as good for a player as another if "
        "that player likes its number better, or if the two labels are the same. We show that each position equals "
        "its label. This argument is the simplicity rule."
    )
    return [paragraph(*line), paragraph(order)]


def of_a_part(argued: Argued, sums: Sums) -> Argued:
    """From the argument about sums: the conditions on one part, which is where the user's rules come in."""
    coordinates = dict(zip(sums.position(sums.item), sums.part.coordinates, strict=True))
    labels = [label._replace(term=tree.replace(label.term.args[3], coordinates)) for label in argued.argument.labels]
    argument = replace(argued.argument, labels=tuple(labels))
    return replace(argued, argument=argument, rules=sums.part, shown=argued.of_a_part)
