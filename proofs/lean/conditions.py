"""Proofs of an argument's conditions on the moves, from leaves.

Each is tactics for a goal in one of these forms, where R, the premise and the target may be any definitions that
unfold to the condition's terms. The condition's own variables come before p.

    Everywhere   ∀ p, R p → premise p → conclusion p
    EveryMove    ∀ p q, R p → premise p → Move p q → conclusion p q
    SomeMove     ∀ p, R p → premise p → ∃ q, Move p q ∧ target p q
                 ∀ p r, R p → premise p → Move p r → ∃ q, ...       if it is given that there is a move
"""

from collections.abc import Sequence

from algebra.rules.arguments import Condition, EveryMove, Everywhere, SomeMove
from algebra.rules.graph import Move
from algebra.terms.logic import disj, quantify
from algebra.terms.tree import FALSE, TRUE, ZERO, Term, apply, substitute, variables
from proofs.lean.facts import chain
from proofs.lean.scripts import Script
from proofs.lean.stating.functions import with_guards
from proofs.lean.stating.subjects import Graph
from proofs.lean.stating.terms import ATOM
from proofs.methods.context import Strategy


class Conditions:
    """`given` is what R says. `unfolded` names the definitions in the goals."""

    def __init__(self, script: Script, graph: Graph, given: Term, unfolded: Sequence[str]) -> None:
        self._script, self._graph, self._given, self._unfolded = script, graph, given, ", ".join(unfolded)
        self._rules, self._name = graph.rules, script.translator.name

    def proof(self, condition: Condition, strategy: Strategy | None = None, has_move: bool = False) -> str:
        """Without a strategy, the leaf of a SomeMove says only that there are such choices."""
        if isinstance(condition, Everywhere):
            leaf = self._script.leaf(chain(self._given, condition.premise, condition.conclusion))
            return f"intro {self._position()} inside premise\n{self._by(f'{leaf} inside premise')}"
        if isinstance(condition, EveryMove):
            proofs = []
            for move, conclusion in zip(self._rules.moves, condition.conclusions, strict=True):
                leaf = self._script.leaf(chain(self._given, condition.premise, move.when, conclusion))
                proofs.append(self._by(f"{leaf} inside premise {_when(move)}"))
            return f"intro p q inside premise move\n{self._script.by_moves(self._graph, proofs)}"
        assert isinstance(condition, SomeMove)
        return self._some_move(condition, strategy, has_move)

    def _position(self) -> str:
        names = ", ".join(map(self._name, self._rules.coordinates))
        return f"⟨{names}⟩" if len(self._rules.coordinates) > 1 else names

    def _by(self, fact: str) -> str:
        """Where a move puts a constant for a divisor, the leaf is written otherwise than the unfolded goal."""
        return f"from_leaf ({fact}) [{self._unfolded}]"

    def _some_move(self, condition: SomeMove, strategy: Strategy | None, has_move: bool) -> str:
        rules, script = self._rules, self._script
        own = [x for x in variables(condition.premise) if x not in rules.coordinates]
        intro = " ".join(["intro", *map(self._name, own)])
        ways = [(number, None) for number, target in enumerate(condition.targets) if target is not FALSE]
        cases = [self._case(condition, *way) for way in (ways if strategy is None else strategy)]
        some = apply("or", *[term for term, _, _ in cases]) if len(cases) > 1 else cases[0][0] if cases else FALSE
        patterns = " | ".join(pattern for _, pattern, _ in cases) or "⟨⟩"
        taken = "".join(f"\n· {proof}" for _, _, proof in cases)

        premise, others = condition.premise, [move.primed() for move in rules.moves]
        if not has_move:
            leaf = script.leaf(chain(self._given, premise, some))
            return f"{intro} {self._position()} inside premise\nrcases {leaf} inside premise with {patterns}{taken}"

        term = chain(self._given, premise, disj(*[move.when for move in others]), some)
        name, proofs = script.leaf(term).split()[0], []
        for move, other in zip(rules.moves, others, strict=True):
            made = {k: ZERO for each in others for k in each.choose} | other.chosen(move.choose)
            args = " ".join(script.translator.value(made.get(x, x)).text for x in variables(term))
            can = "(by first | trivial | simp only [when, true_or, or_true, and_self] | logic)"
            proofs.append(f"rcases {name} {args} inside premise {can} with {patterns}{taken}")
        return f"{intro} p r inside premise move\n{script.by_moves(self._graph, proofs)}"

    def _case(self, condition: SomeMove, number: int, choices: Sequence[Term] | None) -> tuple[Term, str, str]:
        """That a move is good, a pattern for that, and the tactic that makes the move."""
        move, translator = self._rules.moves[number], self._script.translator
        good = apply("and", move.when, condition.targets[number])
        if choices is None:
            term, bound = quantify("any", move.choose, good), [self._name(k) for k in move.choose]
            made = bound
        else:
            term, bound = substitute(good, move.chosen(choices)), []
            made = [translator.value(with_guards(choice)).at(ATOM) for choice in choices]
        args = [*map(self._name, self._rules.coordinates), *made]
        allowed = [] if move.when is TRUE else [f"(by {self._by('allowed')})"]
        constructor = " ".join([f".{self._graph.constructor(number)}", *args, *allowed])
        proof = f"exact ⟨_, {constructor}, by {self._by('good')}⟩"
        return term, f"⟨{', '.join([*bound, 'allowed', 'good'])}⟩", proof


def _when(move: Move) -> str:
    return "trivial" if move.when is TRUE else "when"
