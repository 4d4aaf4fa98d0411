"""The list of a position's options, with the proof that it has just the moves of the rules."""

from algebra.terms.logic import conj, implies
from algebra.terms.tree import TRUE, apply
from proofs.lean.scripts import Script
from proofs.lean.stating.functions import with_guards
from proofs.lean.stating.names import Declined
from proofs.lean.stating.subjects import Graph
from proofs.lean.stating.terms import ATOM


def list_options(script: Script, graph: Graph) -> str:
    """Returns the name of a theorem `ListsOptions Move _`. Leaves show that the guessed bounds leave out no move."""
    if any(move.choose and not move.bounds for move in graph.rules.moves):
        raise Declined("a move has choices with no known bounds, so the options cannot be listed")
    script.parts.append(f"instance : DecidablePred Legal := fun {graph.here} => by unfold Legal; infer_instance")
    translator, rules = script.translator, graph.rules
    coordinates = " ".join(map(translator.name, rules.coordinates))
    lists, all_are_moves, cases = [], [], []
    for number, move in enumerate(rules.moves):
        choices = list(map(translator.name, move.choose))
        given = " ".join([graph.constructor(number), coordinates, *choices])
        listed = f"onlyIf ({translator.proposition(with_guards(move.when))}) fun _ => {graph.result(move)}"
        is_move = f"all_onlyIf {'fun _ => ' * (move.when is TRUE)}(.{given})"
        among = f"in_onlyIf {'trivial' if move.when is TRUE else 'when'}"
        for name, choice, (low, high) in reversed(list(zip(choices, move.choose, move.bounds, strict=True))):
            ends = " ".join(translator.value(with_guards(end)).at(ATOM) for end in (low, high))
            within = apply("and", apply("le", low, choice), apply("lt", choice, high))
            leaf = script.leaf(implies(conj(rules.legal, move.when), within))
            listed = f"forEachIn {ends} fun {name} => {listed}"
            is_move = f"all_forEachIn fun {name} => {is_move}"
            among = f"in_forEachIn {name} (by have := {leaf}; logic) <|\n      {among}"
        lists.append(f"({listed}) ++\n    (")
        all_are_moves.append(f"all_appended ({is_move}) <|\n    ")
        path = "List.mem_append_right _ <| " * number + "List.mem_append_left _ <|"
        cases.append(f"| {given}{' when' * (move.when is not TRUE)} =>")
        cases += ["  simp only [Legal] at legal", f"  exact {path} {among}"]
    script.parts.append(
        f"def optionsAt : {graph.type} → List ({graph.result_type})\n  | {graph.here} =>\n"
        f"    {''.join(lists)}[]{')' * len(lists)}"
    )
    proof = [
        "refine listsOptions_of (fun p q legal move => ?_) ?_",
        f"· {'induction move with' if cases else 'cases move'}",
    ]
    proof += ["  " + line for line in cases]
    proof.append(f"· exact fun {graph.here} => {''.join(all_are_moves)}List.forall_mem_nil _")
    says = " : ListsOptions Move fun p => if Legal p then some (optionsAt p) else none"
    script.theorem("lists_options", says, "\n".join(proof))
    return "lists_options"
