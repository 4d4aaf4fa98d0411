"""A claim about a puzzle, by the invariant that its proof used."""

from collections.abc import Iterator

from algebra.rules.arguments import EveryMove, Everywhere
from algebra.terms.logic import conjuncts
from algebra.terms.tree import TRUE, Term, apply, substitute, var
from proofs.kernel import Proof
from proofs.lean.conditions import Conditions
from proofs.lean.facts import chain
from proofs.lean.scripts import Script
from proofs.lean.stating.functions import with_guards
from proofs.lean.stating.kinds import Puzzle
from proofs.lean.stating.names import Declined
from proofs.lean.stating.terms import ATOM
from proofs.lean.stating.theorems import Stated
from proofs.methods.direct import operators


def by_invariant(stated: Stated) -> Iterator[Script]:
    puzzle, origin = stated.graph, stated.result.origin
    if not isinstance(puzzle, Puzzle) or not isinstance(stated.evidence, Proof) or origin is None:
        return
    always = puzzle.functions["always"]
    arguments = [each for each in origin.arguments.values() if each.argument.unfolded[0].data is always]
    if not arguments:
        raise Declined("its proof names no invariant")
    invariant = with_guards(arguments[-1].region)
    if puzzle.rules.has_lists and operators(invariant) & {"index", "member"}:
        raise Declined("no route serves an invariant on the cells of a board, or one that lists all the boards")
    script = Script(stated, "invariant")
    inside = apply("and", with_guards(puzzle.rules.legal), invariant)
    _kept(script, puzzle, invariant, inside)
    yield script.conclude(_from_the_start(script, puzzle, inside))


def _kept(script: Script, puzzle: Puzzle, invariant: Term, inside: Term) -> None:
    """Writes `always`: the claim holds from any legal start that meets the invariant."""
    rules, translator = puzzle.rules, script.translator
    own = {x: var(f"{x.data}'", x.sort) for x in puzzle.extra}  # a move's choices may have the same names
    invariant, inside, claimed = (substitute(term, own) for term in (invariant, inside, puzzle.condition))
    binders, args = translator.binders(list(own.values())), "".join(f" {translator.name(x)}" for x in own.values())
    case = f"  | {puzzle.here} => {translator.proposition(invariant)}"
    script.parts.append(f"def invariant{binders} : {puzzle.type} → Prop\n{case}")

    conditions = Conditions(script, puzzle, inside, ["invariant", "Holds"])
    proofs = [
        conditions.proof(EveryMove("closed", (), TRUE, rules.after_each(invariant))),
        conditions.proof(Everywhere("enough", (), TRUE, claimed)),
    ]
    lines = [f"refine by_invariant (fun p => Legal p ∧ invariant{args} p) _ (closed_within stays ?_) ?_ at_first"]
    script.theorem(
        "always",
        f"{binders} (start : {puzzle.type}) (at_first : Legal start ∧ invariant{args} start) :\n"
        f"    ∀ p, Reachable Move start p → Holds{args} p",
        "\n".join([*lines, *["· " + proof.replace("\n", "\n  ") for proof in proofs]]),
    )


def _from_the_start(script: Script, puzzle: Puzzle, inside: Term) -> str:
    """After its assumptions, the claim says that the start is legal, and that all is well from there."""
    stated, translator, always = script.stated, script.translator, puzzle.functions["always"]
    premises, conclusion = [], stated.claim
    while conclusion.op == "implies":
        premises.append(conclusion.args[0])
        conclusion = conclusion.args[1]
    assumed = [f"given_{number}" for number in range(len(premises))]

    def shown(term: Term) -> str:
        return " ".join([script.leaf(chain(*premises, term)), *assumed])

    proofs = []
    for part in conjuncts(conclusion):
        if part.op == "call" and part.data is always:
            extra = [translator.value(arg).at(ATOM) for arg in part.args[1 + len(puzzle.rules.coordinates) :]]
            at_first = f"(by from_leaf ({shown(always.at(inside, part.args))}) [Legal, invariant])"
            proofs.append(" ".join(["always", *extra, "_", at_first]))
        else:
            proofs.append(shown(part))
    names = [*map(translator.name, stated.variables), *assumed]
    proof = proofs[0] if len(proofs) == 1 else f"⟨{', '.join(proofs)}⟩"
    return f"exact fun {' '.join(names)} => {proof}" if names else f"exact {proof}"
