"""An argument about a game, told from the conditions that its proof went through. It knows no kind of play."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from algebra.rules.arguments import EveryMove, SomeMove
from algebra.rules.graph import Move
from algebra.rules.valuations.draws import STEPS
from algebra.rules.valuations.sides import SideWins
from algebra.rules.valuations.simplicity import IS_A_VALUE, GameValue
from algebra.terms.domains import NAT, Domain
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, disj, equal, negate
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import FALSE, TRUE, Term, substitute, variables
from proofs.composing.solving import solved
from proofs.composing.spelling import tidy
from proofs.explanations.credit import shown_by
from proofs.explanations.document import Block, Items, Line, Strong, bullets, listed, paragraph
from proofs.explanations.evidence import settled
from proofs.explanations.games import chosen, left_by, move_name, play_ends, sentence, solved_tosses
from proofs.explanations.labels import labelled, of_a_part
from proofs.explanations.study import Study
from proofs.explanations.turns import Turn, turns_of, without_constants
from proofs.explanations.wording import without
from proofs.kernel import Theorem
from proofs.methods.context import NamedMove
from proofs.methods.direct import operators
from proofs.methods.moves.good_moves import good_move
from proofs.methods.recursion import Argued, Shown

_MOST_CASES = 6  # moves that are each given with the condition under which they work
_SAMPLES = 80  # positions, at which guessed moves are tried before the kernel is asked
_LONGEST_CONDITION = 70  # nodes; a longer one is not put into a sentence
_SYMMETRIC = "The rules and the labels are symmetric, so we may rename the numbers in such a way that "
_VALUES_ADD = " From these conditions on one part, the kernel derived the same for any parts side by side."
_WHO_WINS_A_VALUE = (
    "A value tells who wins. If its number is positive, Left wins whoever starts, and if it is negative, Right does. "
    "If the number is 0, the player who starts loses if the nimber is 0, and otherwise wins."
)


@dataclass
class Told:
    idea: Line
    is_whole: bool  # whether the claim says no more than this does
    blocks: list[Block]


def game_argument(study: Study, theorem: Theorem) -> Told | None:
    if study.game is None or theorem not in study.arguments:
        return None
    argued, blocks = study.arguments[theorem], list[Block]()
    argument, words, sums = argued.argument, study.words, study.game.sums
    region = without(argued.region, inline(argued.rules.legal))
    if region is not TRUE:
        lead: Line = ["We look only at certain positions, and no move leads out of them: those where "]
        blocks += words.laid_out(lead, study.readable(region))
    if argued.shown:
        told = of_a_part(argued, sums) if sums and argued.of_a_part else argued
        blocks += labelled(study, told)
        tellers = [_Teller(study, told, turn) for turn in turns_of(told.rules)]
        for shown in told.shown.values():
            blocks.append(paragraph(*sentence(shown.condition.says), *_by(study, _main_steps(shown))))
            blocks += _together([block for teller in tellers for block in teller.condition(shown)])
        blocks += solved_tosses(words, told.rules)
        if told is not argued:
            blocks.append(paragraph(Strong("Values add."), _VALUES_ADD))
        if study.game.valuation.must_end:
            blocks.append(play_ends(words, told.rules))
        blocks.append(paragraph(argument.ending))
        if IS_A_VALUE in told.shown and any(
            isinstance(q, SideWins) for q in study.game.mentioned(study.statement.body)
        ):
            blocks.append(paragraph(_WHO_WINS_A_VALUE))
    else:
        blocks.append(paragraph(argument.ending, *_by(study, argued.theorem.premises)))
    holds = inline(study.statement.conclusion)
    spellings = [holds, equal(*reversed(holds.args))] if holds.op == "eq" else [holds]
    assumed = set(conjuncts(inline(study.statement.assume)))
    return Told([argument.idea], argument.conclusion in spellings and assumed >= set(conjuncts(region)), blocks)


def by_options(theorem: Theorem) -> Told | None:
    """For the induction on the moves to come, by which outcomes follow from the options' though play need not end."""
    if STEPS not in theorem.term.free:
        return None
    rule = (
        "A position that has a move is winning exactly when some move leads to a losing one, and losing exactly when "
        "every move leads to a winning one. No position is both. That holds though play need not end, because each "
        "position has only finitely many moves. The kernel checked it for these rules, by counting the moves to come."
    )
    return Told(["See how an outcome follows from those one move away."], False, [paragraph(rule)])


def _main_steps(shown: Shown) -> Sequence[Theorem]:
    """An induction that only puts a position in order is told as a symmetry."""
    if shown.written and shown.theorems[0].rule == "induct":
        return shown.theorems[0].premises
    return shown.theorems


def _by(study: Study, theorems: Sequence[Theorem]) -> Line:
    ways: list[Line] = []
    for theorem in theorems:
        way: Line = ["induction"] if theorem.rule == "induct" else shown_by(study, theorem)
        if way not in ways:
            ways.append(way)
    return [" This was shown by ", *listed(ways, ", and by ", ", by "), "."] if ways else []


def _together(blocks: list[Block]) -> list[Block]:
    """One list, if each side has only a list."""
    lists = [block for block in blocks if isinstance(block, Items)]
    return [Items([item for each in lists for item in each.items])] if lists and lists == blocks else blocks


class _Teller:
    """Tells what a condition asks of the moves. If positions say whose turn it is, it tells that for one side."""

    def __init__(self, study: Study, argued: Argued, turn: Turn) -> None:
        self._study, self._words, self._turn, self._rules = study, study.words, turn, turn.rules
        self._within = conj(inline(turn.rules.legal), argued.region)
        labels = [label.term for label in argued.argument.labels]
        # With a nimber, the conditions that compare labels are hard to read, and the labels themselves are told.
        self._value = GameValue(*labels) if IS_A_VALUE in argued.shown and len(labels) > 1 else None
        # With sides or a rank, many conditions hold only because there is no such position or move.
        self._may_be_void = turn.rules.is_partizan or bool(study.game and study.game.retrograde)

    def _is_void(self, condition: Term) -> bool:
        return condition is FALSE or bool(self._may_be_void and self._study.check(condition, FALSE))

    def condition(self, shown: Shown) -> list[Block]:
        condition, at = shown.condition, self._turn.at
        given = inline(conj(self._within, at(condition.premise)))
        if isinstance(condition, SomeMove) and any(target is not TRUE for target in condition.targets):
            if self._is_void(given):
                return bullets([[self._turn.opening("there is no such position.")]])
            targets = list(map(at, condition.targets))
            written, ordered = shown.written or (shown.moves, TRUE)
            moves = [NamedMove(named.number, tuple(map(at, named.choices))) for named in written]
            told = self._some_move(conj(given, ordered), self._possible(moves, targets), targets)
            return told if ordered is TRUE else [paragraph(_SYMMETRIC, *self._say(ordered), "."), *told]
        lines: list[Line] = []
        if isinstance(condition, EveryMove) and given is not FALSE:
            for move, conclusion in zip(self._rules.moves, map(at, condition.conclusions), strict=True):
                lines += self._after(given, move, conclusion) if move.when is not FALSE else []
        return bullets(lines)

    def _after(self, given: Term, move: Move, conclusion: Term) -> list[Line]:
        if move.outcomes:  # its condition is on what the move gives, and not on one position after it
            return self._for_a_move(move, conclusion)
        if conclusion is FALSE or self._is_void(conj(given, move.when)):
            return [["From such a position, ", *move_name(move), " is never allowed."]]
        if label := self._label(move, {}):
            rest = without_constants(tidy(self._study.readable(conclusion)), with_ties=True)
            reason = [", where ", *self._say(rest)] if rest is not TRUE and self._is_short(rest) else []
            return [["After ", *move_name(move), ", ", *label, *reason, "."]]
        if conclusion is TRUE or not self._is_short(conclusion):
            return []
        return [["After ", *move_name(move), ", ", *self._say(conclusion), "."]]

    def _label(self, move: Move, choices: dict[Term, Term]) -> Line:
        if self._value is None:
            return []
        terms = [tidy(self._study.readable(substitute(each, choices))) for each in self._value.after(self._rules, move)]
        if not all(map(self._is_short, terms)):
            return []
        return ["the number is ", self._study.math(terms[0]), " and the nimber is ", self._study.math(terms[1])]

    def _for_a_move(self, move: Move, conclusion: Term) -> list[Line]:
        said = settled(conjuncts(conclusion)[-1])
        return [["For ", *move_name(move), ", ", *self._say(said), "."]] if self._is_short(said) else []

    def _possible(self, moves: Sequence[NamedMove], targets: Sequence[Term]) -> list[NamedMove]:
        """Without those of the other side."""
        rules = self._rules
        return [
            each for each in dict.fromkeys(moves) if FALSE not in (rules.moves[each.number].when, targets[each.number])
        ]

    def _some_move(self, given: Term, moves: list[NamedMove], targets: Sequence[Term]) -> list[Block]:
        if "choice" not in operators(*[choice for move in moves for choice in move.choices]):
            return self._cases(given, moves, targets)
        told = self._turn.opening("the proof shows that such a move exists, but gives no formula for it.")
        guesses = self._needed(given, self._possible(solved(self._rules, targets), targets), targets)
        one_is_good = disj(*[good_move(self._rules, guess, targets) for guess in guesses])
        if not guesses or not self._study.check(given, one_is_good):
            return [paragraph(told)]
        found = " A formula was then found for this account, and the kernel checked it for every position."
        return [paragraph(told, found), *self._cases(given, guesses, targets)]

    def _needed(self, given: Term, guesses: list[NamedMove], targets: Sequence[Term]) -> list[NamedMove]:
        """For each small position, the first guess that makes a good move there. Empty if one has none."""
        study, needed = self._study, set[NamedMove]()
        goods = {guess: good_move(self._rules, guess, targets) for guess in guesses}
        for point in islice(study.examples({v: self._domain(v) for v in variables(given)}, given), _SAMPLES):
            working = [guess for guess, good in goods.items() if good.free <= {*point} and study.value(good, point)]
            if not working:
                return []
            if needed.isdisjoint(working):
                needed.add(working[0])
        return [guess for guess in guesses if guess in needed]

    def _domain(self, variable: Term) -> Domain:
        return self._rules.domains.get(variable, NAT if variable.sort == INT else Domain.of(variable.sort))

    def _cases(self, given: Term, offered: list[NamedMove], targets: Sequence[Term]) -> list[Block]:
        lines: list[Line] = []
        for named in offered:
            good = good_move(self._rules, named, targets)
            if len(offered) > _MOST_CASES:
                lines.append([*self._play(named), "."])
            elif len(offered) == 1:
                lines.append([*self._play(named), *self._works(named, targets, TRUE), "."])
            elif not self._study.check(given, negate(good)):
                unsure = conj(*[part for part in conjuncts(good) if not self._study.check(given, part)])
                lines.append([*self._play(named), *self._works(named, targets, unsure), "."])
        if len(lines) > 1:
            return [paragraph(self._turn.opening("at least one of these always works:")), *bullets(lines)]
        return bullets(lines)

    def _choices(self, named: NamedMove) -> dict[Term, Term]:
        readable = [self._study.readable(simplify(choice)) for choice in named.choices]
        return self._rules.moves[named.number].chosen(readable)

    def _play(self, named: NamedMove) -> Line:
        move, choices = self._rules.moves[named.number], self._choices(named)
        line: Line = ["Play ", *chosen(self._words, move, list(choices.values()))]
        if len(choices) == 1 and len(noun := self._words.noun(*choices.values())) > 1:
            line += [" (", *noun, ")"]
        parts = [[tidy(substitute(to, choices)) for to in part] for part in move.parts]
        if move.outcomes:
            return [*line, ", which leads to ", *listed([self._words.position(part) for part in parts], " or ")]
        return [*line, ", which leads to " if len(parts) == 1 else ", which leaves ", *left_by(self._words, parts)]

    def _works(self, named: NamedMove, targets: Sequence[Term], unsure: Term) -> Line:
        """Why the move is a good one, or else what it takes for that."""
        move, choices = self._rules.moves[named.number], self._choices(named)
        if unsure is not TRUE:
            unsure = settled(unsure) if move.outcomes else unsure
            return [". This works if ", *self._say(unsure)] if self._is_short(unsure) else []
        if self._words.size(good_move(self._rules, named, targets)) >= _LONGEST_CONDITION:
            return []
        line: Line = []
        if move.when is not TRUE:
            allowed = tidy(self._study.readable(substitute(move.when, choices)))
            line += [". It is allowed, since ", self._study.math(allowed)]
        target = substitute(targets[named.number], choices)
        if label := self._label(move, choices):
            return [*line, ". Afterwards ", *label]
        if target is TRUE:
            return line
        return (
            [*line, ". Then ", *self._say(settled(target))]
            if move.outcomes
            else [*line, ". Afterwards ", *self._say(target)]
        )

    def _is_short(self, term: Term) -> bool:
        return self._words.size(self._study.readable(term)) < _LONGEST_CONDITION

    def _say(self, term: Term) -> Line:
        return self._words.say(tidy(self._study.readable(term)))
