"""A proof by induction: its bases, its step, and that the two leave no value out."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from algebra.source import did_you_mean, quoted
from algebra.terms.domains import Domain
from algebra.terms.logic import conj, conjuncts, disj, equal, implies, plus
from algebra.terms.sorts import INT
from algebra.terms.text import point_text
from algebra.terms.tree import TRUE, Term, apply, const, substitute
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.induction import least_value
from proofs.written import following, shapes
from proofs.written.bases import bases_of, prove_base
from proofs.written.blocks import Block
from proofs.written.failures import SEARCH
from proofs.written.sentences import Part, Sentence, Unreadable, split
from proofs.written.steps import Induction, InductionStep

KINDS = ("induction", "base", "step")


def by_induction(claim: Block, sentences: Sequence[Sentence]) -> Theorem | None:
    """That what the claim's block assumes implies its goal."""
    claim.findings.needs("base", "step")
    leading, parts = split(_with_step(sentences), "base", "step")
    n = _variable(claim, leading, parts)
    for sentence in leading:
        if sentence.kind != "induction":
            following.follow(claim.within(TRUE), sentence)
        claim.findings.right(sentence.line)
    bases = bases_of([part for part in parts if part.head.kind == "base"], n, least_value(n, claim.given))
    induction = _induction(claim, n, [value for value, _ in bases])
    try:
        with claim.findings.part("step"):  # first, since it may make the claim stronger
            steps = [InductionStep(induction, part) for part in parts if part.head.kind == "step"]
    finally:
        facts = _prove_bases(induction, bases)
    with claim.findings.part("step"):
        if not steps and claim.domains[n].high is None:
            values = {value for value, _ in bases}
            uncovered = claim.failure(disj(*[equal(n, const(value)) for value in values]), SEARCH)
            claim.findings.missing("there is no step", claim.shown(uncovered, TRUE))
        stepped = [_prove_step(induction, step) for step in steps]
    if steps or claim.domains[n].high is not None:
        with claim.findings.part("base"):
            at_bases = [equal(n, const(value)) for value, _ in bases]
            facts.append(_covers_everything(induction, disj(*at_bases, *[each.covers for each in stepped])))
    if not claim.findings.is_clean:
        return None
    goal = implies(conj(induction.rest, apply("ge", n, const(induction.start))), induction.predicate)
    facts += [kernel.law("equals", goal, n, const(value)) for value, _ in bases]
    facts += [fact for each in stepped for fact in each.facts]
    smaller = [{n: index} for each in stepped for index in each.assumed_at]
    theorem = derived.induction(claim.context, goal, [plus(n, -induction.start)], smaller, facts)
    return claim.context.glue(implies(claim.given, claim.goal), [theorem, *induction.to_claim])


def _with_step(sentences: Sequence[Sentence]) -> list[Sentence]:
    """The word `Step` may be left out before an assumption that follows a base."""
    kinds = [sentence.kind for sentence in sentences]
    if "step" in kinds or "assume" not in kinds:
        return list(sentences)
    place = kinds.index("assume")
    if place and kinds[place - 1] == "let":
        place -= 1
    return [*sentences[:place], Sentence("step", "", sentences[place].line), *sentences[place:]]


def _variable(claim: Block, leading: Sequence[Sentence], parts: Sequence[Part]) -> Term:
    integers = {variable.data: variable for variable in claim.domains if variable.sort == INT}
    for sentence in [*leading, *[part.head for part in parts]]:
        named = re.match(r"(?i)(?:for |\()?([^\W\d]\w*) ?(?:=|$)", sentence.text)
        if named and sentence.kind in ("induction", "base"):
            if variable := integers.get(named[1]) or integers.get(named[1].lower()):
                return variable
            if sentence.kind == "induction":
                advice = did_you_mean(named[1], integers)
                raise Unreadable(sentence.line, f"{quoted(named[1])} is not an integer variable of the claim.{advice}")
    if len(integers) != 1:
        raise Unreadable(None, "say which integer variable the induction is on, as in `Induction on n.`")
    return next(iter(integers.values()))


def _induction(claim: Block, n: Term, bases: Sequence[int]) -> Induction:
    """It starts below the claim's first value if the bases do, and the step may need them."""
    conditions, low = conjuncts(claim.given), least_value(n, claim.given)
    rest = [part for part in conditions if part.free != {n} or least_value(n, part) is None]
    start = min(bases, default=0) if low is None else low
    if start not in bases:
        start = min([start, *bases])
    while start - 1 in bases:
        start -= 1
    reader = claim.reader.only([variable for variable in claim.domains if variable is not n])
    reader = reader.assuming(conj(*[part for part in rest if n not in part.free]))
    return Induction(claim, n, claim.goal, conj(*rest), reader, start, max(bases, default=start - 1))


def _prove_bases(induction: Induction, bases: Sequence[tuple[int, Part]]) -> list[Theorem | None]:
    theorems, name = [], induction.n.data
    with induction.claim.findings.part("base"):
        for value, part in bases:
            given, goal = (induction.at(term, const(value)) for term in (induction.rest, induction.predicate))
            reader = induction.reader.naming({name: const(value)})
            block = induction.block(reader, f"the base {name} = {value}", {}, given, goal)
            theorems.append(prove_base(replace(block, fixed={name: value}), part))
    return theorems


class _Stepped(NamedTuple):
    """A step, in terms of the claim's own variable."""

    covers: Term
    facts: list[Theorem | None]
    assumed_at: list[Term]


def _prove_step(induction: Induction, step: InductionStep) -> _Stepped:
    back = {step.variable: shapes.shifted(induction.n, -step.target)}
    indices = [substitute(plus(step.variable, offset), back) for offset in step.offsets]
    covers = conj(
        substitute(step.block.given, back), *[apply("ge", index, const(induction.start)) for index in indices]
    )
    theorems = [following.prove(step.block, step.body), *step.lemmas]
    facts = [theorem and kernel.instantiate(theorem, back) for theorem in theorems]
    for each in step.block.hypothesis.ranges:  # if it fails anywhere, it fails at its witness
        elements, laws = derived.witnesses(substitute(each.every, back), 1)
        indices += elements
        facts += laws
    return _Stepped(covers, facts, indices)


def _covers_everything(induction: Induction, covered: Term) -> Theorem | None:
    claim, n = induction.claim, induction.n
    first = Domain(INT, None if least_value(n, claim.given) is None else induction.start, claim.domains[n].high)
    block = replace(claim, domains={**claim.domains, n: first}, given=conj(induction.rest, first.contains(n)))
    wanted = conj(apply("ge", n, const(induction.start)), covered)
    if step := block.step(wanted, unfolds=False):
        return step.theorem
    if point := claim.failure(wanted, SEARCH) or block.failure(wanted, SEARCH):
        shown = claim.shown(point, wanted)
        claim.findings.missing(f"neither a base nor the step covers {point_text(shown)}", shown)
    else:
        claim.findings.undecided(None, "it was not shown that the bases and the step cover every value")
    return None
