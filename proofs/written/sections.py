"""The sections of an argument about a game: each condition of an `Argument`, under its own name, and why play ends."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from algebra.language.operations import convert, expect_arguments
from algebra.language.scope import Scope
from algebra.rules.arguments import Argument, Condition, EveryMove, Everywhere, SomeMove
from algebra.rules.graph import Move, Rules
from algebra.source import quoted
from algebra.terms.domains import NAT
from algebra.terms.functions import inline
from algebra.terms.logic import conj, disj
from algebra.terms.sorts import INT
from algebra.terms.tree import TRUE, Term, subterms, variables
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.context import LEVELS, NamedMove
from proofs.methods.recursion import Facts, Recursion, Shown
from proofs.subjects.game.setting import ExaminedGame
from proofs.written import following, shapes
from proofs.written.blocks import Block, Branch, Option, every
from proofs.written.failures import SEARCH, at_point
from proofs.written.reader import Reader
from proofs.written.sentences import Part, Sentence, Unreadable

Demand = Callable[[Move, tuple[Term, ...]], Term]

_ENDS = "play ends"
_FALLS = (
    r"(?i)(?:because |since |as )?(.*?) (?:always |strictly )?(?:decreases|falls|goes down)"
    r"(?: (?:with|at|on) (?:each|every) move)?"
)


class _Elsewhere(NamedTuple):
    """A label, such as `cold`, that is called with a position."""

    word: str
    term: Term
    rules: Rules
    size: int

    def applied(self, args: Sequence[Term], scope: Scope) -> Term:
        args = args if len(args) != 1 or self.size == 1 or args[0].op != "cons" else args[0].args
        expect_arguments(self.word, self.size, args)
        own = self.rules.coordinates
        return self.rules.at(
            self.term, [*[convert(arg, x.sort) for arg, x in zip(args, own, strict=False)], *own[self.size :]]
        )


def measure_in(sentence: Sentence, reader: Reader) -> tuple[Term, ...]:
    said = re.fullmatch(_FALLS, sentence.text)
    measure = tuple(reader.read_position(said[1], sentence.line)) if said else ()
    if not measure or any(part.sort != INT for part in measure):
        raise Unreadable(sentence.line, "name a whole number that every move lowers, as in `Play ends: n decreases`")
    return measure


class Sections:
    def __init__(
        self, claim: Block, setting: ExaminedGame, argument: Argument, region: Term, parts: Sequence[Part]
    ) -> None:
        self._claim, self._findings, self._argument, self._region = claim, claim.findings, argument, region
        self._rules, self._facts = setting.game.rules, setting.facts
        self._unused = [part for part in parts if part.head.kind not in ("cold", "label") or part.body]
        self._given = conj(inline(self._rules.legal), region)
        labels = {
            label.word: _Elsewhere(label.word, inline(label.term), self._rules, setting.size)
            for label in argument.labels
        }
        self.reader = claim.reader.naming(labels)
        self._findings.needs(*[each.name for each in argument.conditions if not _may_go_unsaid(each)], _ENDS)

    def _parts_of(self, name: str) -> list[Part]:
        own = [part for part in self._unused if part.head.kind == "section" and part.head.text.lower().startswith(name)]
        self._unused = [part for part in self._unused if part not in own]
        for part in own:
            self._findings.right(part.head.line)
        return own

    def body_of(self, name: str) -> list[Sentence]:
        return [sentence for part in self._parts_of(name) for sentence in part.body]

    def gives_the_claim(self, goal: Term) -> Theorem | None:
        """`goal` is the claim's, with the writer's formulas for the game's values."""
        block = self._claim.within(
            TRUE, reader=self.reader, what="what is shown of the labels", goal=goal, spellings=()
        )
        with self._findings.part("the claim"):
            theorem = following.prove(replace(block, is_one_step_away=True), self.body_of("end"))
        self._require_all_used()
        return theorem

    def _require_all_used(self) -> None:
        for head, body in self._unused:
            line = body[0].line if head.kind in ("cold", "label") and body else head.line
            raise Unreadable(line, "this line has no place in the argument about a game")

    def _block(self, what: str, premise: Term, goal: Term) -> Block:
        given = conj(self._given, inline(premise))
        domains = {**self._rules.domains, **{v: NAT for v in variables(given) if v not in self._rules.domains}}
        moves = [node for node in subterms(inline(premise)) if node.op == "any" and node.free <= given.free]
        laws = [law for node in moves for law in derived.witnesses(node, shapes.witnesses_in(node)).laws]
        reader = self.reader.only([]).naming(self.reader.scope.names).assuming(given)
        return Block(self._claim.links, self._findings, reader, what, domains, given, goal, laws=tuple(laws))

    def conditions(self) -> list[Shown | None]:
        return [self._shown(condition) for condition in self._argument.conditions]

    def _shown(self, condition: Condition) -> Shown | None:
        parts, rules = self._parts_of(condition.name), self._rules
        what = quoted(f"{condition.name.capitalize()}:")
        if isinstance(condition, EveryMove):
            branches = [
                Branch(move.name, move.choose, inline(move.when), inline(conclusion))
                for move, conclusion in zip(rules.moves, condition.conclusions, strict=True)
            ]
            block = self._block(what, condition.premise, every(branches))
            block = following.about_moves(replace(block, branches=tuple(branches)))
        elif isinstance(condition, SomeMove):
            options = [
                Option(
                    move.name,
                    move.choose,
                    inline(move.unbounded().over("any", target)),
                    () if len(move.parts) != 1 else tuple(map(inline, move.to)),
                    inline(move.when),
                )
                for move, target in zip(rules.moves, condition.targets, strict=True)
            ]
            block = replace(
                self._block(what, condition.premise, disj(*[option.goal for option in options])), options=tuple(options)
            )
        else:
            assert isinstance(condition, Everywhere)
            block = replace(self._block(what, condition.premise, inline(condition.conclusion)), is_one_step_away=True)
        if not parts and _may_go_unsaid(condition):
            return self._unsaid(condition, block)
        with self._findings.part(condition.name):
            if not parts:
                self._findings.missing(f"there is no {what}")
                return None
            own = [variable for variable in block.domains if variable not in rules.domains]
            names = parts[0].head.text.split()[len(condition.name.split()) :] or [variable.data for variable in own]
            block.reader = block.reader.naming(dict(zip(names, own, strict=False)))
            theorem = following.prove(block, [sentence for part in parts for sentence in part.body])
        if theorem is None:
            return None
        if not isinstance(condition, SomeMove):
            return Shown(condition, [theorem] * (len(rules.moves) if isinstance(condition, EveryMove) else 1))
        named = [derived.witnesses(option.goal, len(option.variables)) for option in options]
        moves = tuple(NamedMove(number, each.elements) for number, each in enumerate(named))
        return Shown(condition, [theorem], moves, [law for each in named for law in each.laws])

    def _unsaid(self, condition: Condition, block: Block) -> Shown | None:
        if shown := Recursion(self._claim.context, self._rules, self._facts, LEVELS[0], self._region).show(condition):
            return shown
        says = "".join(word for word in condition.says if isinstance(word, str))
        goal = inline(self._rules.can_move) if isinstance(condition, SomeMove) else block.goal
        if point := block.failure(goal, SEARCH):
            shown_at = block.shown(point, goal)
            self._findings.missing(f"the argument needs this, and {at_point(shown_at)}it is false: {says}", shown_at)
        else:
            self._findings.undecided(None, f"this was not shown: {says}")
        return None

    def ending(self, demand: Demand) -> tuple[tuple[Term, ...], Facts]:
        """The writer's measure, and that each move does to it what is demanded."""
        rules = self._rules
        part = next((part for part in self._unused if part.head.kind == "ends"), None)
        with self._findings.part(_ENDS):
            if part is None:
                self._findings.missing("it does not say why play ends, as in `Play ends: n decreases`")
                return (), Facts.none(rules)
            self._unused.remove(part)
            self._unused += [Part(sentence, []) for sentence in part.body if sentence.kind != "end of proof"]
            measure, lowered = measure_in(part.head, self.reader), []
            for move, facts in zip(rules.moves, self._facts.by_move, strict=True):
                goal = inline(demand(move, measure))
                block = replace(self._block("the end of play", move.when, goal), laws=tuple(facts[:1]))
                block.domains = {**rules.domains}
                step = block.step(goal)
                point = None if step else block.failure(goal, SEARCH)
                if point:
                    shown = block.shown(point, conj(goal, move.when))
                    self._findings.wrong(
                        part.head.line, "false", f"{at_point(shown)}it does not decrease, or it falls below 0", shown
                    )
                elif step is None:
                    self._findings.undecided(part.head.line, "it was not shown that every move lowers this")
                lowered.append([step.theorem] if step else [])
            self._findings.right(part.head.line, "the moves lower it")
        return measure, Facts(lowered)


def _may_go_unsaid(condition: Condition) -> bool:
    """That no label is negative, or that a position has some move."""
    if isinstance(condition, Everywhere):
        return condition.premise is TRUE
    return isinstance(condition, SomeMove) and {*condition.targets} <= {TRUE}
