"""The proof part of a file, as a route writes it."""

import textwrap
from collections.abc import Sequence

from algebra.rules.graph import Move, Rules
from algebra.rules.obligations import lower
from algebra.terms.logic import conj, implies
from algebra.terms.tree import Term, variables
from proofs.lean.leaves import tactic_for
from proofs.lean.stating.functions import with_guards
from proofs.lean.stating.names import Declined
from proofs.lean.stating.subjects import Graph
from proofs.lean.stating.theorems import Stated


class Script:
    """A route adds lemmas, and ends with `conclude`. The proof of `WellPosed` is written here, for every route.

    For a game that gives `stays : ∀ p q, Legal p → Move p q → Legal q`, and for a proof, or with `shows_end`, `ends`:
    `Graph.ends`. If moves split, `stays` and `part_ends` have `Leaves Move` in place of `Move`.
    """

    def __init__(self, stated: Stated, route: str, share: float = 1, shows_end: bool = False) -> None:
        self.share = share  # of the time that is left, which is less than 1 if another script may follow
        self.stated, self.translator, self.route = stated, stated.translator, route
        self.parts: list[str] = []
        self._leaves: dict[Term, str] = {}
        self._of_graph: dict[str, str] = {}  # the proofs of `Graph.stays` and `Graph.ends`
        if stated.graph:
            self._about_moves(stated.graph, shows_end)

    def theorem(self, name: str, statement: str, proof: str) -> None:
        """`statement` follows the name: any binders, a colon, and what is proved. `proof` is tactics."""
        self.parts.append(f"theorem {name}{statement} := by\n{textwrap.indent(proof, '  ')}")

    def leaf(self, term: Term, proof: str | None = None) -> str:
        """A lemma that the term holds for all values of its variables. It is given as applied to those."""
        term, bound = with_guards(term), variables(term)
        if term not in self._leaves:
            self._leaves[term] = f"leaf_{len(self._leaves) + 1}"
            statement = f"{self.translator.binders(bound)} :\n    {self.translator.proposition(term)}"
            self.theorem(self._leaves[term], statement, proof or tactic_for(term, self.translator))
        return " ".join([self._leaves[term], *map(self.translator.name, bound)])

    def by_moves(self, graph: Graph, proofs: Sequence[str]) -> str:
        """Tactics that take `move : Move p q` apart. Each proof has the coordinates, the choices and `when` by name."""
        branches = []
        for numbers in graph.relations.values():
            lines = ["induction move with" if numbers else "cases move"]
            for number in numbers:
                move = graph.rules.moves[number]
                names = " ".join(map(self.translator.name, [*graph.rules.coordinates, *move.choose]))
                when = "" if move.when.op == "const" and move.when.data else " when"
                lines.append(f"| {graph.constructor(number)} {names}{when} =>\n{textwrap.indent(proofs[number], '  ')}")
            branches.append("\n".join(lines))
        if len(branches) == 1:
            return branches[0]
        return "\n".join(
            ["rcases move with move | move", *["·" + textwrap.indent(each, "  ")[1:] for each in branches]]
        )

    def _about_moves(self, graph: Graph, shows_end: bool) -> None:
        rules = graph.rules
        step, opened = ("(Leaves Move)", "⟨qs, move, among⟩") if rules.splits else ("Move", "move")

        def follows(conclusions: Sequence[Term], unfolding: str) -> str:
            proofs = []
            for move, conclusion in zip(rules.moves, conclusions, strict=True):
                fact = self.leaf(implies(conj(rules.legal, move.when), conclusion))
                proofs.append(
                    f"have := {fact}\n{_for_each_part(rules, move, f'simp only [{unfolding}] at legal ⊢ <;> logic')}"
                )
            return f"intro p q legal {opened}\n{self.by_moves(graph, proofs)}"

        self.theorem(
            "stays", f" : ∀ p q, Legal p → {step} p q → Legal q", follows(rules.after_each(rules.legal), "Legal")
        )
        of_parts = "fun p qs legal move q among => stays p q legal ⟨qs, move, among⟩"
        self._of_graph = {graph.stays: of_parts if rules.splits else "stays", graph.ends: "ends"}
        if shows_end or any(condition.text == graph.ends for condition in self.stated.conditions):
            if rules.measure is None:
                raise Declined("play is not shown to end")
            parts = ", ".join(self.translator.value(with_guards(part)).text for part in rules.measure)
            self.parts.append(f"def size : {graph.type} → List Int\n  | {graph.here} => [{parts}]")
            falls = f" : ∀ p q, Legal p → {step} p q → (size q).length = (size p).length ∧ Falls (size q) (size p)"
            lowered = [lower(rules, move, rules.measure) for move in rules.moves]
            self.theorem("falls", falls, follows(lowered, "Legal, size, Falls, List.length"))
            proof = "exact ends_of_measure Legal size stays falls"
            if rules.splits:
                self.theorem("part_ends", f" : ∀ p, Legal p → Ends {step} p", proof)
                proof = "exact fun p legal => ends_of_parts [p] (by simpa using part_ends p legal)"
            self.theorem("ends", f" : {graph.ends}", proof)

    def conclude(self, proof: str) -> "Script":
        """`proof` is tactics for `stated.holds`."""
        stated = self.stated
        self.theorem("holds", f" : {stated.holds}", proof)
        known = [self.leaf(term).split()[0] if term else self._of_graph[text] for text, term in stated.conditions]
        well_posed = known[0] if len(known) == 1 else f"⟨{', '.join(known)}⟩"
        self.parts.append(f"theorem main : Theorem := {f'⟨{well_posed}, holds⟩' if known else 'holds'}")
        return self

    @property
    def text(self) -> str:
        return "\n\n".join(self.parts)


def _for_each_part(rules: Rules, move: Move, tactic: str) -> str:
    """If moves split, `among` says that q is one of the parts that this move leaves."""
    if not rules.splits:
        return tactic
    if not move.parts:
        return "cases among"
    cases = " | ".join(["rfl"] * len(move.parts))
    return f"simp only [List.mem_cons, List.not_mem_nil, or_false] at among\nrcases among with {cases} <;> {tactic}"
