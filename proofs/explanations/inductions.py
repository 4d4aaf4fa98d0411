"""The outline of an induction for which no written proof was found: its cases, and who vouches for each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from algebra.terms.domains import inside, points
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, equal, falls, implies, premise_and_conclusion
from algebra.terms.simplify import simplify
from algebra.terms.tree import TRUE, Term, apply, const, ground, substitute, subterms
from proofs import kernel
from proofs.checking.report import is_internal
from proofs.composing.signs import Signs
from proofs.composing.spelling import tidy
from proofs.composing.unfolding import definition
from proofs.explanations.claims import values_table
from proofs.explanations.credit import shown_by
from proofs.explanations.document import Block, Line, Math, Strong, bullets, displayed, listed, paragraph
from proofs.explanations.study import Study
from proofs.explanations.wording import without
from proofs.kernel import Evaluate, Induct, Law, Substitution, Theorem

_BASES_SHOWN = 6
_HYPOTHESES_SHOWN = 4
_DEFINITIONS_SHOWN = 3
_LONGEST_DEFINITION = 90  # nodes


@dataclass(frozen=True)
class _Counting:
    """An induction whose first cases were taken one by one, and whose step starts at `start`."""

    variable: Term
    start: int
    bases: Sequence[int]
    step: Theorem
    proofs: Sequence[Theorem]  # of the bases


def _counting(theorem: Theorem, granted: Term) -> _Counting | None:
    if not (parts := theorem.premises[0].premises) or parts[0].term.op != "implies":
        return None
    bound = conjuncts(parts[0].term.args[0])[0]
    if bound.op != "ge" or bound.args[0].op != "var" or bound.args[1].op != "const":
        return None
    if parts[0].term is not implies(conj(bound, granted), theorem.term):
        return None
    n, bases = bound.args[0], list[int]()
    for part in parts[1:]:
        if isinstance(part.by, Evaluate) and n in part.by.domains:
            bases += sorted(value for (value,) in points([part.by.domains[n]]))
        elif isinstance(part.by, Law) and part.by.name == "equals":
            bases.append(part.by.terms[2].data)
    return _Counting(n, bound.args[1].data, bases, parts[0], [part for part in parts[1:] if part.rule != "law"])


class Induction:
    def __init__(self, study: Study, theorem: Theorem) -> None:
        self._study, self._proved, statement = study, theorem, study.statement
        assert isinstance(theorem.by, Induct)
        self._measure, self._smaller = theorem.by.measure, theorem.by.smaller
        self._granted = kernel.hypothesis(theorem.term, self._measure, self._smaller)
        self._counting = _counting(theorem, self._granted)
        self.is_whole = theorem.term is statement.obligation
        if self.is_whole:
            self.premise, self.conclusion = conj(inside(statement.forall), statement.assume), statement.conclusion
        else:
            self.premise, self.conclusion = premise_and_conclusion(study.readable(theorem.term))
        self._conditional = without(self.premise, inside(statement.forall)) is not TRUE

    def subject(self) -> Line:
        """What the induction is on."""
        if self._counting:
            return [Math(self._counting.variable)]
        parts: list[Line] = [
            [f"the {'length' if part.args[0].sort.name == 'list' else 'size'} of ", self._study.math(part.args[0])]
            if part.op == "len"
            else [self._study.math(part)]
            for part in map(self._study.readable, self._measure)
            if part.op != "const"
        ]
        return listed(parts, last=", and then on ", between=", then on ")

    def blocks(self) -> list[Block]:
        self._counting = self._counting and self._with_fewest_bases(self._counting)
        return [*self._base(), *self._step()]

    def _with_fewest_bases(self, counting: _Counting) -> _Counting:
        """The prover takes a few first cases to be safe. Those that the step covers too are left out."""
        facts = [fact for fact in counting.step.premises if fact.rule != "law"]
        while len(counting.bases) > 1 and counting.bases[-1] == counting.start - 1:
            later = apply("ge", counting.variable, const(counting.start - 1))
            if (step := self._study.check(conj(later, self._granted), self._proved.term, *facts)) is None:
                break
            counting = replace(counting, start=counting.start - 1, bases=counting.bases[:-1], step=step)
        return counting

    def _base(self) -> list[Block]:
        study, counting = self._study, self._counting
        if counting is None:
            return []
        n = counting.variable
        bases = [
            k for k in counting.bases if simplify(substitute(inline(self.premise), {n: const(k)})).data is not False
        ]
        if not bases:
            return [
                paragraph(Strong("Base."), " No case below ", Math(const(counting.start)), " meets the conditions.")
            ]
        where: Line = listed([study.point({n: k}) for k in bases])
        if len(bases) > 3:
            where = ["every case from ", *study.point({n: bases[0]}), " to ", *study.point({n: bases[-1]})]
        if self._proved.term.free == {n} and self.conclusion.free <= {n}:
            met = list(islice(({n: k} for k in bases if study.value(self.premise, {n: k})), _BASES_SHOWN))
            table = values_table(study, self.conclusion, met)
            how = (
                ["direct computation"] if counting.proofs[0].rule == "evaluate" else shown_by(study, counting.proofs[0])
            )
            return [paragraph(Strong("Base."), " It holds for ", *where, ", by ", *how, "."), *table]
        lines: list[Line] = []
        for k, proof in islice(zip(counting.bases, counting.proofs, strict=False), _BASES_SHOWN):
            case = tidy(substitute(self.conclusion, {n: const(k)}))
            says = [": ", *study.words.say(case)] if study.words.size(case) < 80 else []
            how = ["an induction of its own"] if proof.rule == "induct" else shown_by(study, proof)
            lines += [["For ", *study.point({n: k}), *says, ". Shown by ", *how, "."]] * (k in bases)
        return [paragraph(Strong("Base."), " The first cases are taken one by one."), *bullets(lines)]

    def _step(self) -> list[Block]:
        study, counting = self._study, self._counting
        premise, lead = self.premise, list[Line]()
        if counting:
            later = apply("ge", counting.variable, const(counting.start))
            premise, lead = conj(premise, later), [["Let ", Math(later), ". "]]
        opening = Strong("Step." if counting else "Base and step.")
        blocks: list[Block] = [paragraph(opening, " ", *listed(lead), *self._assumption(bool(counting)))]
        blocks += self._hypotheses(premise)
        if equations := self._definitions(premise):
            blocks += [paragraph("By definition:"), *[displayed(study.math(equation)) for equation in equations]]
        by = shown_by(study, counting.step if counting else self._proved.premises[0])
        bases = "" if counting else " That includes the base: the cases that have no smaller one to lean on."
        return [*blocks, paragraph("From this, the statement was shown by ", *by, ".", bases)]

    def _definitions(self, premise: Term) -> list[Term]:
        """What they say of the calls in the conclusion, where that needs no split into cases."""
        calls = [node for node in ground(inline(self.conclusion)) if node.free and node.op == "call"]
        own = [node for node in calls if node.data.group and not is_internal(node.data)][:_DEFINITIONS_SHOWN]
        found = self._study.attempt(lambda _: [definition(call, Signs(inline(premise))) for call in own]) or []
        equations = [equal(*pair) for each in found if each for pair in each.values.items()]
        return [each for each in equations if each.size < _LONGEST_DEFINITION and self._study.check(premise, each)]

    def _may_be_smaller(self, at: Substitution, known: Term) -> bool:
        """The prover also offers larger cases, of which the kernel grants nothing."""
        return self._plainly(falls([substitute(part, at) for part in self._measure], self._measure), known) is not False

    def _plainly(self, condition: Term, known: Term) -> bool | None:
        return self._study.attempt(lambda _: Signs(known).decide(condition))

    def _instance(self, at: Substitution, known: Term) -> Term:
        """The hypothesis at a smaller case, with those of its conditions that the step's own do not plainly give."""
        needs = [tidy(part) for part in conjuncts(without(substitute(self.premise, at), known))]
        unsure = [part for part in needs if not self._plainly(part, known)]
        return implies(conj(*unsure), tidy(substitute(self.conclusion, at)))

    def _assumption(self, counting: bool) -> Line:
        smaller: Line = ["for smaller values of ", *self.subject()] if counting else ["in every smaller case"]
        met = ", wherever its conditions are met" * self._conditional
        return ["Assume that the statement holds ", *smaller, f"{met}. This is the induction hypothesis."]

    def _hypotheses(self, known: Term) -> list[Block]:
        study, smaller = self._study, [at for at in self._smaller if self._may_be_smaller(at, known)]
        named = [at for at in smaller if not any(node.op == "choice" for node in subterms(*at.values()))]
        named = [at for at in named if sum(value.size for value in at.values()) < 60]
        blocks: list[Block] = []
        if_smaller = "" if self._counting else ", if that is a smaller case"
        for at in named[:_HYPOTHESES_SHOWN]:
            changes: list[Line] = [
                [study.math(tidy(value)), " in place of ", Math(v)] for v, value in at.items() if v is not value
            ]
            instance = self._instance(at, known)
            if len(named) <= 3 and study.words.size(instance) < 60:
                says = study.words.say(instance)
                blocks += [paragraph("With ", *listed(changes), f"{if_smaller}, it says:"), displayed(*says)]
            else:
                blocks.append(paragraph("It is applied with ", *listed(changes), "."))
        more = len(smaller) - min(len(named), _HYPOTHESES_SHOWN)
        if blocks and more:
            blocks.append(paragraph(f"The solver was given it at {more} other place{'s' * (more > 1)} too."))
        return blocks
