"""An induction, told as a base and a step."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from algebra.terms.domains import inside, points
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, implies, premise_and_conclusion
from algebra.terms.simplify import simplify
from algebra.terms.tree import TRUE, Term, apply, const, substitute, subterms
from proofs import kernel
from proofs.explanations.calculations import Calculator, Case, definitions_at, tidy
from proofs.explanations.claims import values_table
from proofs.explanations.credit import shown_by
from proofs.explanations.document import Block, Line, Math, Strong, bullets, displayed, listed, paragraph
from proofs.explanations.study import Study
from proofs.explanations.wording import without
from proofs.kernel import Evaluate, Induct, Law, Substitution, Theorem

_BASES_SHOWN = 6
_HYPOTHESES_SHOWN = 4
_PARTS_CALCULATED = 3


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
        return [*self._base(), *self._step()]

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
        parts = conjuncts(self.conclusion)
        hypotheses = {substitute(part, at): number for number, at in enumerate(self._smaller) for part in parts}
        calculator = Calculator(study, premise, self._granted, list(hypotheses))
        worked = {part: cases for part in parts[:_PARTS_CALCULATED] if (cases := calculator.cases(part))}
        put = {hypotheses[term] for cases in worked.values() for case in cases for term in case.hypotheses}
        complete = len(worked) == len(parts) and all(
            c.hypotheses or c.is_base or not c.chain for cs in worked.values() for c in cs
        )
        blocks: list[Block] = [
            paragraph(
                Strong("Step." if counting else "Base and step."), " ", *listed(lead), *self._assumption(bool(counting))
            ),
            *self._hypotheses([self._smaller[number] for number in sorted(put)] if complete and put else self._smaller),
        ]
        for part, cases in worked.items():
            blocks += [paragraph("To show that ", *study.words.say(part), ":")] * (len(parts) > 1)
            blocks += [block for case in cases for block in self._case(case, len(parts) == 1)]
        by = shown_by(study, counting.step if counting else self._proved.premises[0])
        if worked:
            told = "The kernel checked each line above. In the proof itself, the whole step was done at once by "
            return [*blocks, paragraph(told, *by, ".")]
        if equations := definitions_at(study, premise, self.conclusion):
            blocks += [paragraph("By definition:"), *[displayed(study.math(equation)) for equation in equations]]
        bases = "" if counting else " That includes the base: the cases that have no smaller one to lean on."
        return [*blocks, paragraph("From this, the statement was shown by ", *by, ".", bases)]

    def _case(self, case: Case, alone: bool) -> list[Block]:
        said = self._study.words.say(case.condition)
        if case.chain is None:
            return [paragraph("By the assumptions, it cannot be that ", *said, ".")]
        blocks: list[Block] = [paragraph("Then:")] * alone
        if case.condition is not TRUE:
            blocks = [paragraph("Take the case that ", *said, ".", " It needs no smaller case." * case.is_base)]
        blocks.append(case.chain)
        if modulus := case.modulus:
            end = ", by the hypothesis or plainly. So the whole is a multiple of "
            blocks.append(
                paragraph("Each term of the last line is a multiple of ", Math(modulus), end, Math(modulus), ".")
            )
        return blocks

    def _assumption(self, counting: bool) -> Line:
        smaller: Line = ["for smaller values of ", *self.subject()] if counting else ["in every smaller case"]
        met = ", wherever its conditions are met" * self._conditional
        return ["Assume that the statement holds ", *smaller, f"{met}. This is the induction hypothesis."]

    def _hypotheses(self, smaller: Sequence[Substitution]) -> list[Block]:
        study = self._study
        named = [at for at in smaller if not any(node.op == "choice" for node in subterms(*at.values()))]
        named = [at for at in named if sum(value.size for value in at.values()) < 60]
        blocks: list[Block] = []
        for at in named[:_HYPOTHESES_SHOWN]:
            changes: list[Line] = [
                [study.math(tidy(value)), " in place of ", Math(v)] for v, value in at.items() if v is not value
            ]
            instance = tidy(substitute(self.conclusion, at))
            if len(named) <= 3 and study.words.size(instance) < 60:
                says = study.words.say(instance)
                blocks += [paragraph("With ", *listed(changes), ", it says:"), displayed(*says)]
            else:
                blocks.append(paragraph("It is applied with ", *listed(changes), "."))
        more = len(smaller) - min(len(named), _HYPOTHESES_SHOWN)
        if blocks and more:
            blocks.append(paragraph(f"The solver was given it at {more} other place{'s' * (more > 1)} too."))
        return blocks
