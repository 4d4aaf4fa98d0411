"""Each theorem of the kernel as a fact. That a function has a value is read as its guard, throughout."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from algebra.terms.domains import Domains
from algebra.terms.functions import Function
from algebra.terms.logic import conj, conjuncts, falls, implies
from algebra.terms.sorts import INT
from algebra.terms.tree import TRUE, Term, apply, const, fold, substitute, subterms, variables
from proofs.kernel import Close, Define, Engine, Evaluate, Induct, Instantiate, Law, Theorem
from proofs.lean.routes.evaluation.functions import with_memory
from proofs.lean.routes.evaluation.points import Trace
from proofs.lean.routes.evaluation.tables import COMPILED, KERNEL
from proofs.lean.routes.steps.closing import closed
from proofs.lean.routes.steps.facts import Fact, Lemmas
from proofs.lean.routes.steps.laws import law
from proofs.lean.scripts import Script
from proofs.lean.stating.functions import with_guards
from proofs.lean.stating.names import Declined
from proofs.lean.stating.terms import ATOM, applied
from proofs.methods.admitted import totality

_FEW_CALLS = 12


class Derivation:
    def __init__(self, script: Script) -> None:
        self.lemmas, self._translator = Lemmas(script, closed), script.translator
        self._facts: dict[Theorem, list[Fact]] = {}
        self._tables: list[str] = []  # the equations that put tables in place of functions

    def from_theorems(self, goal: Term, theorems: Sequence[Theorem], engine: Engine | None = None) -> Fact:
        facts = [fact for theorem in theorems for fact in self._said_by(theorem)]
        return next((fact for fact in facts if fact.term is goal), None) or closed(self.lemmas, goal, facts, engine)

    def _said_by(self, theorem: Theorem) -> list[Fact]:
        """Each part of a conjunction is closed by itself, so that those which nothing needs are not proved."""
        if theorem not in self._facts:
            step, term = theorem.by, with_guards(theorem.term)
            if isinstance(step, Instantiate):
                values = {variable: with_guards(value) for variable, value in step.values.items()}
                facts = [fact.at(values) for fact in self._said_by(theorem.premises[0])]
            elif isinstance(step, Close):
                facts = [self.from_theorems(part, theorem.premises, step.engine) for part in conjuncts(term)]
            else:
                facts = [self._step(theorem, term)]
            self._facts[theorem] = facts
        return self._facts[theorem]

    def _step(self, theorem: Theorem, term: Term) -> Fact:
        step = theorem.by
        match step:
            case Law():
                return law(self.lemmas, step.name, tuple(map(with_guards, step.terms)), term)
            case Induct():
                return self._induction(term, step, theorem.premises[0])
            case Evaluate():
                return self.lemmas.fact("values", term, lambda: self._evaluation(term, step), tuple(step.domains))
            case Define() if not step.function.about:
                function = step.function
                name = self._translator.names.of(function, function.name)
                equation = applied(f"{name}.eq_def", *map(self._translator.value, function.parameters))
                return self.lemmas.fact("equation", term, lambda: f"by_law {equation.text}", function.parameters)
            case Define() if total := totality(step.function):
                return self.from_theorems(term, total.premises[1:])
        return self.from_theorems(term, [])

    def _evaluation(self, term: Term, step: Evaluate) -> str:
        whole, arguments = term, ""
        for variable, domain in reversed(list(step.domains.items())):
            if domain.sort != INT or domain.low is None or domain.high is None:
                raise Declined(f"evaluation over every {domain.sort} has no translation")
            whole = fold("all", variable, apply("range", const(domain.low), const(domain.high + 1)), TRUE, whole)
            arguments = f" {self._translator.name(variable)} (by omega) (by omega){arguments}"
        decide = self._decide(term, step.domains)
        if not arguments:
            return decide
        tried = f"have each : {self._translator.proposition(whole)} := by {decide}"
        return f"{tried}\nintro inside\nexact each{arguments} inside"

    def _decide(self, term: Term, domains: Domains) -> str:
        """Lean repeats a call each time that it meets it, so a recursion that branches may need a table."""
        script = self.lemmas.script
        trace = Trace(replace(script.stated, claim=term), domains)
        decide = KERNEL if trace.is_small else COMPILED
        if not self._tables and len(trace.finished) > _FEW_CALLS and any(map(_branches, trace.calls)):
            self._tables = with_memory(script, trace, decide)
        return "".join(f"(try rw [{equation}]); " for equation in self._tables) + f"all_goals {decide}"

    def _induction(self, goal: Term, step: Induct, premise: Theorem) -> Fact:
        """A lemma that calls itself at each of the smaller points."""
        translator, measure = self._translator, [with_guards(part) for part in step.measure]
        points = [{variable: with_guards(value) for variable, value in point.items()} for point in step.smaller]
        bound = tuple(variables(goal, *measure, *[value for point in points for value in point.values()]))
        granted = {
            implies(falls([substitute(part, point) for part in measure], measure), substitute(goal, point)): point
            for point in points
        }

        @cache
        def lemma() -> str:
            self.lemmas.define(goal, *measure, *granted)
            fact = self.from_theorems(implies(conj(*granted), goal), [premise])
            calls = []
            for point in granted.values():
                there = applied("itself", *[translator.value(point.get(v, v), v.sort) for v in bound])
                calls.append(f"fun lower => have there := ({there.text}); by citing there")
            hypothesis = f"⟨{', '.join(calls)}⟩" if len(calls) > 1 else f"({calls[0]})"
            proof = f"have step : {translator.proposition(fact.term)} := {self.lemmas.cite(fact)}"
            parts = ", ".join(f"Int.toNat {translator.value(part).at(ATOM)}" for part in measure)
            return self.lemmas.write(
                "induction",
                f"{translator.binders(bound)} :\n    {translator.proposition(goal)}",
                f"{self.lemmas.any_values([fact], bound)}{proof}\nexact step {hypothesis}",
                f"\ntermination_by ({parts})\ndecreasing_by all_goals falling",
            )

        return (
            Fact(goal, lemma, bound, bound)
            if bound and points and goal is not TRUE
            else self.from_theorems(goal, [premise])
        )


def _branches(function: Function) -> bool:
    inner = [node for node in subterms(function.body) if node.op == "call" and node.data in function.group]
    return len(inner) > 1 or any(not call.free <= set(function.parameters) for call in inner)
