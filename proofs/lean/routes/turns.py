"""A claim about Left and Right, as one about the impartial game whose positions say who is to move.

That game, its claim and another route's proof stand in the namespace `Turns`. The two claims are then shown to agree.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from algebra.rules import turns
from algebra.rules.graph import SIDES
from algebra.terms.tree import TRUE, Term, apply, ground, subterms
from proofs.lean.scripts import Script
from proofs.lean.stating.functions import with_guards
from proofs.lean.stating.kinds import Sides
from proofs.lean.stating.subjects import Graph
from proofs.lean.stating.terms import ATOM, Translator
from proofs.lean.stating.theorems import Condition, Stated

# What ties each of the prelude's meanings to who loses the impartial game.
_LEMMAS = {"WinsFirst": "wins_first_iff", "WinsFirstMisere": "wins_first_misere_iff"}


def in_turns(stated: Stated, routes: Sequence[Callable[[Stated], Iterator[Script]]]) -> Iterator[Script]:
    sides = stated.graph
    if not isinstance(sides, Sides):
        return
    impartial = _impartial(stated, sides)
    for route in routes:
        for inner in route(impartial):
            script = Script(stated, inner.route, inner.share)
            script.parts += ["namespace Turns", impartial.text, inner.text, "end Turns"]
            yield _Transfer(script, sides, impartial).conclude()


def _impartial(stated: Stated, sides: Sides) -> Stated:
    """Even for a counterexample its play must end, or not to lose would be less than to win."""
    ((own, function),) = sides.functions.items()
    meaning, translator = own.removesuffix(" in turns"), Translator(stated.translator.names)
    graph = Graph(turns.in_turns(sides.rules), translator, must_end=True, functions={meaning: function})
    translator.meanings = {**stated.translator.meanings, function: partial(graph.value, meaning)}
    claim = f"def Claim{translator.binders(stated.variables)} : Prop :=\n  {translator.proposition(stated.claim)}"
    text = "\n\n".join([*graph.definitions(), claim, f"def Theorem : Prop := ({graph.ends}) ∧ {stated.holds}"])
    return replace(stated, translator=translator, graph=graph, conditions=[Condition(graph.ends, None)], text=text)


class _Transfer:
    def __init__(self, script: Script, sides: Sides, impartial: Stated) -> None:
        assert impartial.graph is not None
        self._script, self._sides, self._impartial = script, sides, impartial.graph
        ((meaning, self._function),) = sides.functions.items()
        self._lemma = _LEMMAS[sides.heads[meaning]]
        self._names = [script.translator.name(coordinate) for coordinate in sides.rules.coordinates]

    def conclude(self) -> Script:
        script, sides, impartial = self._script, self._sides, self._impartial
        head = f"def withTurn ({script.translator.name(turns.TURN)} : Int) : {sides.type} → {impartial.type}"
        script.parts.append(f"{head}\n  | {sides.here} => {impartial.here}")
        for side in SIDES:
            self._moves(side)
        for side in SIDES:
            self._wins(side)
        self._claims()
        return script.conclude("simpa only [same_claim] using Turns.holds")

    def _here(self, side: str) -> list[Term]:
        return [*self._sides.rules.coordinates, turns.turn_of(side)]

    def _moves(self, side: str) -> None:
        """That on this side's turn the impartial game has just its moves."""
        sides, impartial, turn = self._sides, self._impartial, SIDES.index(side)
        forth, back = [], []
        for number, move in enumerate(sides.rules.moves):
            own, other = sides.constructor(number), impartial.constructor(number)
            chosen, holes = [self._script.translator.name(k) for k in move.choose], ["_"] * len(self._names)
            when = [] if move.when is TRUE else ["when"]
            pattern = " ".join([other, *holes, "_", *chosen, *(["when"] if move.by else when)])
            if not move.is_open_to(side):
                back.append(f"| {pattern} => exact absurd when.1 (by decide)")
                continue
            both = [f"⟨rfl, {next(iter(when), 'trivial')}⟩"] if move.by else when
            made = " ".join([f"Turns.Move.{other}", *self._names, str(turn), *chosen, *both])
            forth.append(f"| {' '.join([own, *self._names, *chosen, *when])} => exact {made}")
            alone = [f"{each}.2" if move.by else each for each in when]
            back.append(f"| {pattern} => exact ⟨_, {' '.join([f'.{own}', *self._names, *chosen, *alone])}, rfl⟩")
        position = f"⟨{', '.join(self._names)}⟩" if len(self._names) > 1 else self._names[0]
        first = ["intro p q move", "induction move with" if forth else "cases move", *forth]
        second = [f"intro {position} r (move : Turns.Move {impartial.position(self._here(side)).text} r)"]
        second += ["cases move with", *back]
        self._script.theorem(
            f"{side}_moves",
            f" : InTurn Turns.Move {sides.relation(side)} (withTurn {turn}) (withTurn {1 - turn})",
            "\n".join(["constructor", *["· " + "\n  ".join(lines) for lines in (first, second)]]),
        )

    def _wins(self, side: str) -> None:
        sides, translator = self._sides, self._script.translator
        wins = apply("not", self._function(*self._here(side)))
        lost = self._impartial.translator.proposition(wins).replace(" Move ", " Turns.Move ", 1)
        legal = translator.proposition(with_guards(sides.rules.legal))
        self._script.theorem(
            f"{side}_wins",
            f"{translator.binders(sides.rules.coordinates)} (legal : {legal}) :\n"
            f"    {translator.proposition(wins)} ↔ {lost}",
            f"refine {self._lemma} {side}_moves {turns.other(side)}_moves {sides.here} (Turns.ends _ ?_)\n"
            "simp only [withTurn, Turns.Legal]\nlogic",
        )

    def _claims(self) -> None:
        """The claim itself says that the positions in it are legal."""
        stated, translator = self._script.stated, self._script.translator
        calls = [node for node in subterms(stated.claim) if node.op == "call" and node.data is self._function]
        outright = set(ground(stated.claim))
        lines = ["unfold Claim Turns.Claim"]
        for *position, turn in [call.args for call in calls if call in outright]:
            args = " ".join(translator.value(arg).at(ATOM) for arg in position)
            lines.append(f"have := {SIDES[turn.data]}_wins {args}")
        if not outright.issuperset(calls):
            lines.append(f"under_folds [{', '.join(f'{side}_wins' for side in SIDES)}]")
        args = "".join(f" {translator.name(variable)}" for variable in stated.variables)
        statement = f"{translator.binders(stated.variables)} : Claim{args} ↔ Turns.Claim{args}"
        self._script.theorem("same_claim", statement, "\n".join([*lines, "all_goals logic"]))
