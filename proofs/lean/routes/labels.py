"""A claim about an impartial game, by the textbook's argument.

The prelude has a template for each kind of `Argument`: a lemma whose hypotheses are the argument's conditions. It gives
a formula for the game's values. With that in their place, the claim is a leaf.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from algebra.rules.arguments import Argument, EveryMove, SomeMove
from algebra.rules.valuations import Quantity
from algebra.rules.valued import ValuedGame
from algebra.terms.functions import Function, callees, inline
from algebra.terms.logic import conj, conjuncts, equal, implies, negate, premise_and_conclusion
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL
from algebra.terms.tree import TRUE, ZERO, Term, apply, ground, rewrite, subterms
from proofs.claims.result import Result
from proofs.kernel import Proof
from proofs.lean.conditions import Conditions
from proofs.lean.scripts import Script
from proofs.lean.stating.functions import with_guards
from proofs.lean.stating.subjects import Graph
from proofs.lean.stating.terms import ATOM
from proofs.lean.stating.theorems import Stated
from proofs.methods.context import Strategy
from proofs.methods.direct import BIT_OPERATORS, operators
from proofs.methods.recursion import CLOSED, Argued, Shown
from proofs.subjects.game.setting import ExaminedGame


class _Template(NamedTuple):
    lemma: str
    has_move: str = ""  # the condition whose premise is the last label, and that there is a move
    unfolded: tuple[str, ...] = ()  # the definitions in its hypotheses


# By the names of an argument's conditions.
_TEMPLATES = {
    ("from cold", "from hot"): _Template("by_cold_and_hot"),
    ("from cold", "from hot", "cold can move"): _Template("by_cold_and_hot_misere", has_move="from hot"),
    ("not negative", "changes", "reaches"): _Template("by_labels"),
}
# The same if moves split. The conditions are on one part.
_OF_PARTS = {
    ("from cold", "from hot"): _Template("by_cancelling", unfolded=("OneHot", "Twins", "EachPart")),
    ("not negative", "changes", "reaches"): _Template(
        "by_labels_of_parts", unfolded=("nimSum", "List.foldl", "EachPart")
    ),
}


def by_labels(stated: Stated) -> Iterator[Script]:
    graph = stated.graph
    if graph is None or not isinstance(stated.evidence, Proof):
        return
    found = {each.theorem: each for each in _arguments(stated.result) if has_template(each, graph)}
    if found:
        yield _script(stated, graph, list(found.values()))


def by_the_textbook(stated: Stated) -> Iterator[Script]:
    """Where a formula was proved in some other way. It is right, so it meets the textbook's conditions too.

    A claim that was proved with no formula may still follow from one that another claim has.
    """
    graph, proof, origin = stated.graph, stated.evidence, stated.result.origin
    if not graph or not isinstance(proof, Proof) or not origin or not isinstance(origin.setting, ExaminedGame):
        return
    game, arguments = origin.setting.game, list(_arguments(stated.result))
    if any(has_template(each, graph) for each in arguments):
        return
    known = [(premise_and_conclusion(each.theorem.term)[1], each.region) for each in arguments]
    premise, conclusion = premise_and_conclusion(inline(proof.statement.body))
    known += [(conclusion, TRUE)] if set(conjuncts(premise)) <= set(conjuncts(game.rules.legal)) else []
    for term, region in known:
        for quantity in game.mentioned(term):
            if term.op == "eq" and term.args[0] is game.here(quantity) and game.is_plain(term.args[1]):
                if not _can_be_written(term.args[1], stated):
                    continue
                argument = _textbook(game, quantity, term.args[1], proof.statement.assume)
                closed = Shown(EveryMove(CLOSED, (), TRUE, game.rules.after_each(region)), ())
                argued = argument and Argued(proof.theorem, argument, game.rules, region, closed)
                if argued and has_template(argued, graph):
                    yield _script(stated, graph, [argued])
                    return
    if remembered := [each for each in origin.setting.prover.remembered() if has_template(each, graph)]:
        yield _script(stated, graph, remembered[-1:])


def _can_be_written(formula: Term, stated: Stated) -> bool:
    """A proof may have gone through a function that the file does not define."""
    return set(callees(inline(formula))) <= {function for group in stated.groups for function in group}


def _textbook(game: ValuedGame, quantity: Quantity, formula: Term, assumed: Term) -> Argument | None:
    """If moves split, who wins is shown by cancelling; and a formula for only some parts is of no use."""
    rules, added = game.rules, game.valuation.adds_by_xor
    if rules.splits and not set(conjuncts(assumed)) <= set(conjuncts(rules.legal)):
        return None
    if not rules.splits or quantity is added:
        return quantity.argument(rules, game.functions, formula)
    if added is None:
        return None
    return added.partial_argument(rules, game.functions, TRUE, equal(equal(game.here(added), ZERO), formula))


def _script(stated: Stated, graph: Graph, arguments: Sequence[Argued]) -> Script:
    script = Script(stated, "template")
    values = [Values(script, graph, argued, number) for number, argued in enumerate(arguments, 1)]
    return script.conclude(_claim(script, graph, values))


def _arguments(result: Result) -> Iterator[Argued]:
    """The claim's own, or else those of its lemmas."""
    if result.origin and result.origin.arguments:
        yield from result.origin.arguments.values()
    elif result.origin:
        for lemma in result.origin.lemmas:
            yield from _arguments(lemma)


def _names(argued: Argued) -> tuple[str, ...]:
    return tuple(condition.name for condition in argued.argument.conditions)


def _template(argued: Argued) -> _Template | None:
    return (_OF_PARTS if argued.rules.splits else _TEMPLATES).get(_names(argued))


def has_template(argued: Argued, graph: Graph) -> bool:
    rules = graph.rules
    is_this_game = argued.rules.coordinates == rules.coordinates and len(argued.rules.moves) == len(rules.moves)
    if rules.splits and "from cold" in _names(argued) and any(each.sort != BOOL for each in graph.functions.values()):
        return False  # cancelling shows who wins, and not that there are Grundy values
    if "accepts" in operators(*[label.term for label in argued.argument.labels]):
        return False  # an automaton stands for the user's formula, which serves Lean better
    return is_this_game and _template(argued) is not None


def _strategy(shown: Shown | None) -> Strategy | None:
    """None leaves the choices to the leaf's closer."""
    if shown is None or not isinstance(shown.condition, SomeMove):
        return None
    choices = [choice for move in shown.moves for choice in move.choices]
    if "choice" in operators(*choices) or (
        choices and operators(*map(simplify, shown.condition.targets)) & BIT_OPERATORS
    ):
        return None
    return shown.moves


class Values:
    """Writes a theorem, `name`, of what an argument shows of each legal position in its region."""

    def __init__(self, script: Script, graph: Graph, argued: Argued, number: int) -> None:
        self._script, self._graph, self._argued, self._number = script, graph, argued, number
        self._labels = [with_guards(label.term) for label in argued.argument.labels]
        self.name, self.region = f"values_{number}", with_guards(argued.region)
        legal = with_guards(graph.rules.legal)
        self._given = legal if self.region is TRUE else apply("and", legal, self.region)

        here, first = graph.rules.coordinates, self._labels[0]
        self.formulas: dict[Function, Term] = {}  # none if the argument is about only some positions
        outcomes = [function for function in graph.functions.values() if function.sort == BOOL]
        if first.sort != BOOL:
            self.formulas = {
                each: equal(first, ZERO) if each in outcomes else first for each in graph.functions.values()
            }
        elif self._labels[1] is negate(first):
            self.formulas = dict.fromkeys(outcomes, first)
        says = [equal(function(*here), formula) for function, formula in self.formulas.items()] or [
            apply("implies", label, outcome)
            for function in outcomes
            for label, outcome in zip(self._labels, (function(*here), negate(function(*here))), strict=True)
        ]
        statement = script.translator.proposition(apply("implies", self._given, conj(*says)))
        script.theorem(self.name, f"{script.translator.binders(here)} :\n    {statement}", self._proof())

    def _define(self, word: str, term: Term) -> str:
        name, translator = f"{word}_{self._number}", self._script.translator
        kind, text = (
            ("Prop", translator.proposition(term)) if term.sort == BOOL else ("Int", translator.value(term).text)
        )
        self._script.parts.append(f"def {name} : {self._graph.type} → {kind}\n  | {self._graph.here} => {text}")
        return name

    def _proof(self) -> str:
        argued, template = self._argued, _template(self._argued)
        assert template is not None
        words = [label.word for label in argued.argument.labels]
        labels = list(map(self._define, words, self._labels))
        regions = [] if self.region is TRUE else [self._define("region", self.region)]
        conditions = Conditions(self._script, self._graph, self._given, [*regions, *labels, *template.unfolded])
        ends, within = ("part_ends", "parts_within") if argued.rules.splits else ("ends", "closed_within")
        inside, about_play, proofs = "Legal", f"{ends} stays", []
        if regions:
            inside = f"(fun p => Legal p ∧ {regions[0]} p)"
            about_play = f"(fun p h => {ends} p h.1) ({within} stays ?_)"
            proofs.append(conditions.proof(argued.closed.condition))
        for condition in argued.argument.conditions:
            strategy, has_move = _strategy(argued.shown.get(condition.name)), condition.name == template.has_move
            wanted = replace(condition, premise=self._labels[-1]) if has_move else condition
            proofs.append(conditions.proof(wanted, strategy, has_move))
        holes = ["?_"] * len(argued.argument.conditions)
        applied = " ".join([template.lemma, inside, *labels, about_play, *holes, self._graph.here, "given"])
        lines = ["intro given", f"have shown := {applied}", f"· from_template shown [{', '.join(labels)}]"]
        return "\n".join([*lines, *["· " + proof.replace("\n", "\n  ") for proof in proofs]])


def _claim(script: Script, graph: Graph, values: Sequence[Values]) -> str:
    stated, translator = script.stated, script.translator
    known = {function: each for each in values for function in each.formulas}
    ours = set(graph.functions.values())
    calls = [node for node in ground(stated.claim) if node.op == "call" and node.data in ours]
    lines = [" ".join(["intro", *map(translator.name, stated.variables)])] if stated.variables else []
    lines.append("unfold Claim")
    for args in dict.fromkeys(call.args for call in calls):
        position = " ".join(translator.value(arg).at(ATOM) for arg in args)
        lines += [f"have := {each.name} {position}" for each in values]
    if not ours <= known.keys():
        return "\n".join([*lines, "arithmetic"])

    def by_formula(node: Term) -> Term:
        return (
            node.data.at(known[node.data].formulas[node.data], node.args)
            if node.op == "call" and node.data in ours
            else node
        )

    premise, conclusion = premise_and_conclusion(stated.claim)
    inside = [call.data.at(known[call.data].region, call.args) for call in calls]
    for wanted in (conj(*inside), conclusion):
        rest = rewrite(implies(premise, wanted), by_formula)
        if simplify(rest) is not TRUE:
            lines.append(f"have := {script.leaf(rest)}")
    if any(node.op == "call" and node.data in ours and node not in calls for node in subterms(stated.claim)):
        lines.append(f"under_folds [{', '.join(each.name for each in values)}]")
    return "\n".join([*lines, "logic"])
