"""An argument about a game, told from the conditions that its proof went through. It knows no kind of play."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from algebra.rules.arguments import EveryMove, SomeMove
from algebra.rules.graph import Move, Rules
from algebra.terms.domains import NAT, Domain
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, disj, equal, negate
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import TRUE, Term, substitute, variables
from proofs.explanations.calculations import tidy
from proofs.explanations.credit import shown_by
from proofs.explanations.document import Block, Line, Strong, bullets, listed, paragraph
from proofs.explanations.evidence import settled
from proofs.explanations.games import chosen, left_by, move_name, play_ends, sentence, solved_tosses
from proofs.explanations.remainders import by_remainders
from proofs.explanations.solving import solved
from proofs.explanations.study import Study
from proofs.explanations.wording import without
from proofs.kernel import Theorem
from proofs.methods.context import NamedMove
from proofs.methods.direct import operators
from proofs.methods.good_moves import good_move
from proofs.methods.recursion import Argued, Shown

_MOST_CASES = 6  # moves that are each given with the condition under which they work
_SAMPLES = 80  # positions, at which guessed moves are tried before the kernel is asked
_LONGEST_CONDITION = 70  # nodes; a longer one is not put into a sentence


@dataclass
class Told:
    idea: Line
    is_whole: bool  # whether the claim says no more than this does
    blocks: list[Block]


def game_argument(study: Study, theorem: Theorem) -> Told | None:
    if study.game is None or theorem not in study.arguments:
        return None
    return _Teller(study, study.arguments[theorem]).told()


class _Teller:
    def __init__(self, study: Study, argued: Argued) -> None:
        self._study, self._argued, self._words = study, argued, study.words
        self._rules: Rules = argued.rules
        self._legal = inline(argued.rules.legal)

    def told(self) -> Told:
        study, argued, argument = self._study, self._argued, self._argued.argument
        region, blocks = without(argued.region, self._legal), list[Block]()
        if region is not TRUE:
            lead: Line = ["We look only at certain positions, and no move leads out of them: those where "]
            blocks += self._words.laid_out(lead, study.readable(region))
        if argued.shown:
            blocks += self._labels()
            for shown in argued.shown.values():
                blocks += self._condition(shown)
            blocks += [*by_remainders(study, argued), *solved_tosses(self._words, self._rules)]
            blocks += [play_ends(self._words, self._rules), paragraph(argument.ending)]
        else:
            blocks.append(paragraph(argument.ending, *self._by(argued.theorem.premises)))
        holds = inline(study.statement.conclusion)
        spellings = [holds, equal(*reversed(holds.args))] if holds.op == "eq" else [holds]
        assumed = set(conjuncts(inline(study.statement.assume)))
        return Told([argument.idea], argument.conclusion in spellings and assumed >= set(conjuncts(region)), blocks)

    def _labels(self) -> list[Block]:
        words, readable, labels = self._words, self._study.readable, self._argued.argument.labels
        here, first = words.position(self._rules.coordinates), labels[0]
        if first.term.sort != BOOL:
            line: Line = ["Give each position ", *here, f" a {first.word}: ", *words.noun(readable(first.term)), "."]
            if self._rules.splits:
                line.append(f" The {first.word} of several parts is the XOR of their {first.word}s.")
            return [paragraph(*line)]
        blocks = words.laid_out(["Call a position ", *here, " ", Strong(first.word), " when "], readable(first.term))
        for label in labels[1:]:
            if label.term is negate(first.term):
                aim = " and ".join(f"{each.word} is {each.means}" for each in labels)
                blocks.append(paragraph("Call the others ", Strong(label.word), f". We show that {aim}."))
            else:
                blocks += words.laid_out(["Call it ", Strong(label.word), " when "], readable(label.term))
        return blocks

    def _condition(self, shown: Shown) -> list[Block]:
        condition = shown.condition
        headline = [*sentence(condition.says), *self._by(shown.theorems)]
        if isinstance(condition, SomeMove) and any(target is not TRUE for target in condition.targets):
            return self._some_move(headline, condition, shown.moves)
        lines: list[Line] = []
        if isinstance(condition, EveryMove):
            for move, conclusion in zip(self._rules.moves, condition.conclusions, strict=True):
                if move.outcomes:  # its condition is on what the move gives, and not on one position after it
                    lines += self._for_a_move(move, conclusion)
                elif self._is_short(conclusion):
                    lines.append(["After ", *move_name(move), ", ", *self._say(conclusion), "."])
        return [paragraph(*headline), *bullets(lines)]

    def _for_a_move(self, move: Move, conclusion: Term) -> list[Line]:
        said = settled(conjuncts(conclusion)[-1])
        return [["For ", *move_name(move), ", ", *self._say(said), "."]] if self._is_short(said) else []

    def _some_move(self, headline: Line, condition: SomeMove, moves: Sequence[NamedMove]) -> list[Block]:
        given, targets = inline(conj(self._legal, self._argued.region, condition.premise)), condition.targets
        if "choice" not in operators(*[choice for move in moves for choice in move.choices]):
            return [paragraph(*headline), *self._cases(given, list(dict.fromkeys(moves)), targets)]
        told = paragraph(*headline, " It shows that such a move exists, but gives no formula for it.")
        guesses = self._needed(given, solved(self._rules, targets), targets)
        one_is_good = disj(*[good_move(self._rules, guess, targets) for guess in guesses])
        if not guesses or not self._study.check(given, one_is_good):
            return [told]
        found = paragraph("A formula was then found for this account, and the kernel checked it for every position.")
        return [told, found, *self._cases(given, guesses, targets)]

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
            return [paragraph("At least one of these always works:"), *bullets(lines)]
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
        return (
            [*line, ". Then ", *self._say(settled(target))]
            if move.outcomes
            else [*line, ". Afterwards ", *self._say(target)]
        )

    def _is_short(self, term: Term) -> bool:
        return self._words.size(self._study.readable(term)) < _LONGEST_CONDITION

    def _say(self, term: Term) -> Line:
        return self._words.say(tidy(self._study.readable(term)))

    def _by(self, theorems: Sequence[Theorem]) -> Line:
        ways: list[Line] = []
        for theorem in theorems:
            way: Line = ["induction"] if theorem.rule == "induct" else shown_by(self._study, theorem)
            if way not in ways:
                ways.append(way)
        return [" This was shown by ", *listed(ways, ", and by ", ", by "), "."] if ways else []
