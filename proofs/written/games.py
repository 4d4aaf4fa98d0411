"""The argument about a game. Its sections are the conditions of the textbook's `Argument`, under their own names."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from algebra.language.operations import convert, expect_arguments
from algebra.language.scope import Scope
from algebra.rules import obligations
from algebra.rules.arguments import Argument, Condition, EveryMove, Everywhere, SomeMove
from algebra.rules.graph import Rules
from algebra.rules.valuations.valuation import OfOptions
from algebra.source import quoted
from algebra.terms.domains import NAT
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, disj, implies, negate
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import TRUE, Term, ground, rewrite, subterms, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.context import LEVELS, NamedMove
from proofs.methods.recursion import Facts, Recursion, Shown
from proofs.subjects.game.setting import ExaminedGame
from proofs.written import following, shapes
from proofs.written.blocks import Block, Branch, Option, every
from proofs.written.failures import SEARCH, at_point
from proofs.written.reader import Reader
from proofs.written.sentences import Part, Sentence, Unreadable, split

KINDS = ("cold", "label", "ends", "section")
_ENDS = "play ends"
_CALL = (
    r"(?i)(.*?) (?:an? )?(cold|hot|losing|winning)(?: position)? (?:just |exactly )?(?:if and only if|iff?|when) "
    r"(.*?)(?:,? and \w+ otherwise)?"
)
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


def about_a_game(claim: Block, sentences: Sequence[Sentence], setting: ExaminedGame) -> Theorem | None:
    """That what the claim's block assumes implies its goal."""
    game, findings = setting.game, claim.findings
    leading, parts = split(sentences, *KINDS)
    if leading:
        raise Unreadable(leading[0].line, "a proof about a game begins as in `Call n cold if n mod 3 = 0`")
    labelling = next((part.head for part in parts if part.head.kind in ("cold", "label")), None)
    quantity, *others = game.mentioned(claim.goal)
    is_lead = quantity is game.valuation.outcome and game.rules.players == 2
    is_supported = game.valuation.must_end and not game.rules.is_partizan and not others
    if (
        not (isinstance(quantity, OfOptions) or is_lead)
        or not is_supported
        or (game.rules.splits and quantity is not game.valuation.adds_by_xor)
    ):
        findings.undecided(None, "the notation has no argument for a claim of this kind")
        return None
    here = game.here(quantity)
    formula = _formula(claim, labelling, here, game.rules.coordinates[: setting.size])
    argument = quantity.argument(game.rules, game.functions, formula)
    assert argument is not None
    parameters = set(game.rules.coordinates[setting.size :])
    region = conj(*[part for part in conjuncts(claim.given) if part.free <= parameters])
    marker = _Sections(claim, setting, argument, region, parts)
    shown = marker.conditions()
    measure, lowered = marker.ending()
    function = game.functions[quantity]

    def stated(node: Term) -> Term:
        return function.at(formula, node.args) if node.op == "call" and node.data is function else node

    goal = rewrite(claim.goal, stated)
    with findings.part("the claim"):
        ending = replace(
            claim.within(TRUE, reader=marker.reader),
            goal=goal,
            spellings=(),
            what="what is shown of the labels",
            is_one_step_away=True,
        )
        rest = following.prove(ending, marker.body_of("end"))
    marker.require_all_used()
    if not findings.is_clean or rest is None or None in shown:
        return None
    rules = replace(game.rules, measure=measure)
    argued = Recursion(claim.context, rules, setting.facts + lowered, LEVELS[0], region).prove(
        argument, list(filter(None, shown))
    )
    if argued is None:
        return None
    calls = [node for node in ground(claim.goal) if node.op == "call" and node.data is function]
    facts = [kernel.instantiate(argued.theorem, dict(zip(rules.coordinates, call.args, strict=True))) for call in calls]
    return claim.context.glue(implies(claim.given, claim.goal), [rest, *facts])


def _formula(claim: Block, labelling: Sentence | None, here: Term, position: Sequence[Term]) -> Term:
    """The writer's, or else the claim's own."""
    if labelling is None:
        if claim.goal.op == "eq" and claim.goal.args[0] is here:
            return convert(claim.goal.args[1], here.sort)
        raise Unreadable(None, "say which positions are cold, as in `Call n cold if n mod 3 = 0`")
    line, is_call = labelling.line, labelling.kind == "cold"
    said = re.fullmatch(_CALL if is_call else r"(?i)(.*?) (with|by) (.*)", labelling.text)
    if said is None or is_call != (here.sort == BOOL):
        example = "Call n cold if n mod 3 = 0" if here.sort == BOOL else "Label n with n mod 3"
        raise Unreadable(line, f"for this claim, begin as in `{example}`")
    names = re.findall(r"[^\W\d]\w*", said[1])
    reader = claim.reader
    if len(names) == len(position) and "position" not in names:
        reader = reader.naming(dict(zip(names, position, strict=True)))
    formula = reader.read(said[3], line, here.sort)
    if not formula.free <= here.free:
        raise Unreadable(line, "it may speak only of the position and the parameters")
    claim.findings.right(line)
    return negate(formula) if said[2].lower() in ("hot", "winning") else formula


class _Sections:
    def __init__(
        self, claim: Block, setting: ExaminedGame, argument: Argument, region: Term, parts: Sequence[Part]
    ) -> None:
        self._claim, self._findings, self._argument, self._region = claim, claim.findings, argument, region
        self._rules, self._facts = setting.game.rules, setting.facts
        labelling = next((part for part in parts if part.head.kind in ("cold", "label")), None)
        self._unused = [part for part in parts if part is not labelling or part.body]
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

    def require_all_used(self) -> None:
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

    def ending(self) -> tuple[tuple[Term, ...], Facts]:
        """The writer's measure, and that each move lowers it."""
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
                goal = inline(obligations.lower(rules, move, measure))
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
            self._findings.right(part.head.line, "every move lowers it")
        return measure, Facts(lowered)


def _may_go_unsaid(condition: Condition) -> bool:
    """That no label is negative, or that a position has some move."""
    if isinstance(condition, Everywhere):
        return condition.premise is TRUE
    return isinstance(condition, SomeMove) and {*condition.targets} <= {TRUE}
