"""The argument on winning and losing moves, read back from the induction that it became."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from algebra.rules.graph import Position, position_text
from algebra.terms import tree
from algebra.terms.domains import NAT
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, disj, equal, negate, premise_and_conclusion
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import TRUE, ZERO, Term, apply, const, fresh, ground, substitute, subterms, variables
from proofs.explanations.calculations import tidy
from proofs.explanations.credit import shown_by
from proofs.explanations.document import Block, Line, Math, Strong, Table, bullets, listed, paragraph
from proofs.explanations.games import Play, chosen, move_name
from proofs.explanations.solving import Named, solved
from proofs.explanations.study import Study
from proofs.explanations.wording import without
from proofs.kernel import Induct, Instantiate, Theorem
from proofs.subjects.game.setting import Ruled

_MOST_REMAINDERS = 12
_MOST_CASES = 6  # moves that are each given with the condition under which they work
_SAMPLES = 80
_LONGEST_CONDITION = 70  # nodes


@dataclass
class Told:
    idea: Line
    is_whole: bool
    blocks: list[Block]


class _Unchecked(Exception):
    """The proof has no step for one of the textbook's conditions, so it is not told as the textbook would."""


def game_argument(study: Study, theorem: Theorem) -> Told | None:
    if not isinstance(study.setting, Ruled):
        return None
    try:
        return _Reader(study, study.setting, theorem).told()
    except _Unchecked:
        return None


class _Reader:
    def __init__(self, study: Study, game: Ruled, theorem: Theorem) -> None:
        self._study, self._game, self._proved, self._rules = study, game, theorem, game.rules
        self._play, self._words = Play(study, game), study.words
        self._region, self._conclusion = theorem.term.args if theorem.term.op == "implies" else (TRUE, theorem.term)
        self._here = study.words.position(game.rules.coordinates)

    def told(self) -> Told:
        conclusion, losing, grundy = self._conclusion, self._game.names["losing"], self._game.names.get("grundy")
        if grundy and conclusion is equal(losing, equal(grundy, ZERO)):
            idea, blocks = ["A position is losing exactly when its Grundy value is 0."], self._zero()
        elif conclusion.op == "eq" and conclusion.args[0] is grundy:
            idea = ["No move keeps the value of the formula, and some move reaches each smaller value."]
            blocks = self._grundy(conclusion.args[1])
        else:
            idea = ["Sort the positions into two kinds. From the first kind, every move leads to the second. From the "]
            idea += ["second, some move leads back. The player who keeps moving back to the first kind wins."]
            blocks = self._losing(*self._kinds(losing))
        if (region := self._extra(self._region)) is not TRUE:
            self._every_move(TRUE, region)
            lead: Line = ["We look only at certain positions, and no move leads out of them: those where "]
            blocks = [*self._words.laid_out(lead, self._study.readable(region)), *blocks]
        holds = inline(self._study.statement.conclusion)
        whole = conclusion in (holds, equal(*reversed(holds.args)) if holds.op == "eq" else None)
        whole &= {*conjuncts(region)} <= {*conjuncts(inline(self._study.statement.assume))}
        return Told([*idea], whole, blocks)

    def _extra(self, term: Term) -> Term:
        return without(term, inline(self._rules.legal))

    def _kinds(self, losing: Term) -> tuple[Term, Term]:
        conclusion = self._conclusion
        if conclusion.op == "eq" and conclusion.args[0] is losing:
            return conclusion.args[1], negate(conclusion.args[1])
        parts = conjuncts(conclusion)
        if [part.args[-1] if part.op == "implies" else None for part in parts] != [losing, negate(losing)]:
            raise _Unchecked
        return parts[0].args[0], parts[1].args[0]

    def _say(self, term: Term) -> Line:
        return self._words.say(tidy(self._study.readable(term)))

    def _by(self, theorems: Sequence[Theorem]) -> Line:
        ways: list[Line] = [
            shown_by(self._study, theorem) if theorem.rule != "induct" else ["induction"] for theorem in theorems
        ]
        distinct = [way for number, way in enumerate(ways) if way not in ways[:number]]
        return [" This was shown by ", *listed(distinct, ", and by ", ", by "), "."] if distinct else []

    def _need(self, premise: Term, conclusion: Term) -> Theorem:
        if theorem := self._study.established(conj(self._region, premise), conclusion):
            return theorem
        raise _Unchecked

    def _every_move(self, premise: Term, afterwards: Term) -> list[Theorem]:
        rules = self._rules
        return [self._need(conj(premise, move.when), rules.after(move, afterwards)) for move in rules.moves]

    def _ends(self) -> Block:
        assert isinstance(self._proved.by, Induct)
        measure: list[Line] = [[self._study.math(part)] for part in self._proved.by.measure if part.op != "const"]
        if len(measure) == 1:
            how: Line = ["Every move lowers ", *measure[0], ", which cannot go below 0."]
        else:
            how = ["Every move lowers one of ", *listed(measure), ", keeps those before it, and never goes below 0."]
        return paragraph(Strong("Play ends."), " ", *(how if measure else ["No move can be made."]))

    def _losing(self, lost: Term, won: Term) -> list[Block]:
        rules, words, readable = self._rules, self._words, self._study.readable
        blocks = words.laid_out(["Call a position ", *self._here, " ", Strong("cold"), " when "], readable(lost))
        if won is negate(lost):
            blocks.append(
                paragraph("Call the others ", Strong("hot"), ". We show that cold is losing and hot is winning.")
            )
        else:
            blocks += words.laid_out(["Call it ", Strong("hot"), " when "], readable(won))
        proofs = self._every_move(lost, won)
        blocks.append(paragraph(Strong("From a cold position, every move leads to a hot one."), *self._by(proofs)))
        blocks += bullets(
            ["After ", *move_name(move), ", ", *self._say(rules.after(move, won)), "."]
            for move in rules.moves
            if words.size(readable(rules.after(move, won))) < _LONGEST_CONDITION
        )
        can_move = rules.can_move if rules.misere else TRUE
        unless = " that has a move" * rules.misere
        lead = Strong(f"From a hot position{unless}, some move leads to a cold one.")
        blocks += self._some_move([lead], conj(won, can_move), lost)
        blocks += self._by_remainders(lost) if won is negate(lost) else []
        last = "So a player who moves to a cold position can do so again on every turn, and "
        if rules.misere:
            proof = self._some_move([Strong("A cold position always has a move.")], lost, TRUE)
            blocks += [proof[0], paragraph("A player with no move has won, so that can happen only at a hot position.")]
            last += "the opponent is never the one who is left with no move."
        else:
            last += "is never left without a move."
        end = " Since play ends, that player wins. So cold positions are losing, and hot ones are winning."
        return [*blocks, self._ends(), paragraph(last, end)]

    def _grundy(self, formula: Term) -> list[Block]:
        rules, study = self._rules, self._study
        value = fresh("value", INT, [*rules.coordinates, *[k for move in rules.moves for k in move.choose]])
        natural = self._need(TRUE, apply("ge", formula, ZERO))
        differs = [self._need(move.when, apply("ne", rules.after(move, formula), formula)) for move in rules.moves]
        below = conj(apply("le", ZERO, value), apply("lt", value, formula))
        lead: Line = [Strong("Every smaller label can be reached."), " Let ", Math(value), " be a whole number below "]
        lead += ["the label. Some move leads to a position whose label is ", Math(value), "."]
        return [
            paragraph(
                "Give each position ", *self._here, " a label: ", *self._words.noun(study.readable(formula)), "."
            ),
            paragraph(Strong("No label is negative."), *self._by([natural])),
            paragraph(Strong("Every move changes the label."), *self._by(differs)),
            *self._some_move(lead, below, equal(formula, value), value),
            self._ends(),
            paragraph(
                "So the label is the least whole number that is missing among the labels one move away. The Grundy "
                "value obeys the same rule. Working up from the end of play, the two agree at every position."
            ),
        ]

    def _zero(self) -> list[Block]:
        return [
            paragraph(
                "A position is losing exactly when its Grundy value is 0. For the value is 0 just when no move leads "
                "to the value 0, and a position is losing just when no move leads to a losing one. Working up from "
                "the end of play, the two agree everywhere.",
                *self._by(self._proved.premises),
            )
        ]

    def _good(self, named: Named, target: Term) -> Term:
        move, values = named
        return substitute(
            inline(conj(move.when, self._rules.after(move, target))), dict(zip(move.choose, values, strict=True))
        )

    def _named(self, value: Term | None) -> list[Named]:
        """The moves after which the proof uses the induction hypothesis, where it has formulas for them."""
        found: dict[Named, None] = {(move, ()): None for move in self._rules.moves if not move.choose}
        mex = {inline(self._game.names["grundy"].data.body): value} if value else {}
        for step in self._proved.premises[0].premises:
            if not isinstance(step.by, Instantiate):
                continue
            for move, facts in zip(self._rules.moves, self._game.game.facts, strict=True):
                if step.premises[0] in facts and step.by.values.keys() == {*move.choose}:
                    values = tuple(tree.replace(step.by.values[k], mex) for k in move.choose)
                    if not any(node.op == "choice" for node in subterms(*values)):
                        found[move, values] = None
        return list(found)

    def _some_move(self, lead: Line, premise: Term, target: Term, value: Term | None = None) -> list[Block]:
        study, rules = self._study, self._rules
        given, named = inline(conj(self._region, premise)), self._named(value)
        steps = [s for s in study.steps if s.rule in ("close", "induct") and premise_and_conclusion(s.term)[0] is given]
        goods = {option: self._good(option, target) for option in named}
        for step in steps:
            alternatives = {*_disjuncts(premise_and_conclusion(step.term)[1])}
            offered = [option for option in named if {*_disjuncts(goods[option])} <= alternatives]
            if offered and study.check(given, disj(*[goods[option] for option in offered]), step):
                return [paragraph(*lead, *self._by([step])), *self._cases(given, offered, target)]
        anyhow = disj(*[replace(move, bounds=()).over("any", rules.after(move, target)) for move in rules.moves])
        proof = self._need(premise, anyhow)
        told = paragraph(*lead, *self._by([proof]), " It shows that such a move exists, but gives no formula for it.")
        guesses = self._needed(
            given, [*[(move, ()) for move in rules.moves if not move.choose], *solved(rules, target)], target
        )
        if not guesses or not study.check(given, disj(*[self._good(guess, target) for guess in guesses])):
            return [told]
        found = paragraph("A formula was then found for this account, and the kernel checked it for every position.")
        return [told, found, *self._cases(given, guesses, target)]

    def _needed(self, given: Term, guesses: list[Named], target: Term) -> list[Named]:
        """For each small position, the first guess that makes a good move there. Empty if one has none."""
        goods, needed = {guess: self._good(guess, target) for guess in guesses}, set[Named | None]()
        for point in islice(self._study.examples(dict.fromkeys(variables(given), NAT), given), _SAMPLES):
            working = [
                guess
                for guess in guesses
                if goods[guess].free <= point.keys() and self._study.value(goods[guess], point)
            ]
            needed |= set() if needed.intersection(working) else {next(iter(working), None)}
        return [] if None in needed else [guess for guess in guesses if guess in needed]

    def _cases(self, given: Term, offered: list[Named], target: Term) -> list[Block]:
        study, lines = self._study, list[Line]()
        for option in offered:
            move, values = option[0], [study.readable(simplify(value)) for value in option[1]]
            at = dict(zip(move.choose, values, strict=True))
            line = ["Play ", *chosen(self._words, move, values)]
            if len(values) == 1 and len(noun := self._words.noun(values[0])) > 1:
                line += [" (", *noun, ")"]
            line += [", which leads to ", *self._words.position([tidy(substitute(to, at)) for to in move.to])]
            good = self._good(option, target)
            if len(offered) > _MOST_CASES:
                lines.append([*line, "."])
                continue
            if len(offered) > 1 and study.check(given, negate(good)):
                continue
            open_ = conj(*[part for part in conjuncts(good) if len(offered) > 1 and not study.check(given, part)])
            if open_ is TRUE and self._words.size(good) < _LONGEST_CONDITION:
                when = substitute(move.when, at)
                line += [". It is allowed, since ", study.math(tidy(study.readable(when)))] * (when is not TRUE)
                line += [". Afterwards ", *self._say(substitute(self._rules.after(move, target), at))]
            elif self._words.size(study.readable(open_)) < _LONGEST_CONDITION:
                line += [". This works if ", *self._say(open_)]
            lines.append([*line, "."])
        return [*[paragraph("At least one of these always works:")] * (len(lines) > 1), *bullets(lines)]

    def _by_remainders(self, lost: Term) -> list[Block]:
        """Where one remainder decides, a row for each: guessed from examples, and checked by the kernel."""
        study, rules = self._study, self._rules
        nodes = [n for n in ground(lost) if n.op == "mod" and n.args[1].data in range(2, _MOST_REMAINDERS + 1)]
        if len(nodes) != 1 or tree.replace(lost, {nodes[0]: ZERO}).free:
            return []
        remainder, rows = nodes[0], list[list[Line]]()
        can_move = rules.can_move if rules.misere else TRUE
        samples = list(islice(study.examples(self._game.variables, conj(self._region, can_move)), _SAMPLES))
        for r in range(remainder.args[1].data):
            premise = conj(self._region, equal(remainder, const(r)))
            cold = study.value(tree.replace(lost, {remainder: const(r)}))
            positions = [tuple(point.values()) for point in samples if study.value(remainder, point) == r]
            row = (
                self._cold(premise, remainder, positions)
                if cold
                else self._hot(conj(premise, can_move), remainder, lost, positions)
            )
            if row is None:
                return []
            rows.append([[str(r)], ["cold" if cold else "hot"], row])
        which = "For the positions that have a move, here" if rules.misere else "Here"
        lead = paragraph(f"{which} are the cases, by ", *self._words.noun(remainder), ". The kernel checked each row.")
        return [lead, Table([["remainder"], ["kind"], ["what happens"]], rows)]

    def _cold(self, premise: Term, remainder: Term, positions: list[Position]) -> Line | None:
        study, play = self._study, self._play
        reached = sorted(
            {study.value(remainder, play.at(q)) for p in positions for q in play.options(p) or ()} - {None}
        )
        among = disj(*[equal(remainder, const(r)) for r in reached])
        if not all(study.check(conj(premise, move.when), self._rules.after(move, among)) for move in self._rules.moves):
            return None
        if not reached:
            return ["there is no move"]
        return ["every move leaves remainder ", *listed([[str(r)] for r in reached], last=" or ")]

    def _hot(self, premise: Term, remainder: Term, lost: Term, positions: list[Position]) -> Line | None:
        study, play = self._study, self._play
        good = (way for way in play.moves(positions[0]) if study.value(lost, play.at(way[2]))) if positions else ()
        for move, values, after in islice(good, 3):
            r = study.value(remainder, play.at(after))
            if study.check(premise, self._good((move, tuple(values)), equal(remainder, const(r)))):
                example = f", as from {position_text(positions[0])} to {position_text(after)}"
                return [*chosen(self._words, move, values), f" leaves remainder {r}{example}"]
        return None


def _disjuncts(term: Term) -> Sequence[Term]:
    return term.args if term.op == "or" else [term]
