"""A proof by induction: its bases, its step, and that the two leave no value out."""

import re
from collections.abc import Sequence
from dataclasses import replace

from algebra.language.paper_text import paper_text
from algebra.source import did_you_mean, plain, quoted
from algebra.terms.domains import Domain, Domains
from algebra.terms.logic import conj, conjuncts, disj, equal, implies, plus
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import TRUE, Term, apply, const, fold, substitute, subterms
from proofs import kernel
from proofs.kernel import Substitution, Theorem
from proofs.methods import derived
from proofs.methods.induction import least_value
from proofs.written import following, naming, premises, shapes
from proofs.written.bases import bases_of, prove_base
from proofs.written.blocks import Block
from proofs.written.failures import GLANCE, SEARCH, at_point
from proofs.written.hypotheses import Hypothesis
from proofs.written.premises import Premise
from proofs.written.reader import Reader
from proofs.written.sentences import Part, Sentence, Unreadable, split
from proofs.written.steps import Opening, opening_of

KINDS = ("induction", "base", "step")
_OFFSETS = (0, -1, 1, -2, 2, -3, 3, -4)


def by_induction(claim: Block, sentences: Sequence[Sentence]) -> Theorem | None:
    """That what the claim's block assumes implies its goal."""
    claim.findings.needs("base", "step")
    leading, parts = split(_with_step(sentences), "base", "step")
    n = _variable(claim, leading, parts)
    for sentence in leading:
        if sentence.kind != "induction":
            following.follow(claim.within(TRUE), sentence)
        claim.findings.right(sentence.line)
    return _Induction(claim, n, parts).prove()


def _with_step(sentences: Sequence[Sentence]) -> list[Sentence]:
    """The word `Step` may be left out before an assumption that follows a base."""
    kinds = [sentence.kind for sentence in sentences]
    if "step" in kinds or "assume" not in kinds:
        return list(sentences)
    place = kinds.index("assume")
    place -= kinds[place - 1 : place] == ["let"]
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


class _Induction:
    def __init__(self, claim: Block, n: Term, parts: Sequence[Part]) -> None:
        self._claim, self._n, self._findings, self._context = claim, n, claim.findings, claim.context
        self._predicate = claim.goal  # or a stronger one, if that is what the step assumes
        self._to_claim: list[Theorem | None] = []
        conditions = conjuncts(claim.given)
        bounds = [part for part in conditions if part.free == {n} and least_value(n, part) is not None]
        self._rest = conj(*[part for part in conditions if part not in bounds])
        self._low = least_value(n, claim.given)
        self._others = {variable: domain for variable, domain in claim.domains.items() if variable is not n}
        self._reader = claim.reader.only(list(self._others)).assuming(
            conj(*[part for part in conjuncts(self._rest) if n not in part.free])
        )
        self._parts = parts
        self._bases = bases_of([part for part in parts if part.head.kind == "base"], n, self._low)
        values = [value for value, _ in self._bases]
        self._start = min(values if self._low is None else [*values, self._low], default=0)
        self._last_base = max(values, default=self._start - 1)

    def _at(self, term: Term, index: Term) -> Term:
        return substitute(term, {self._n: index})

    def prove(self) -> Theorem | None:
        steps = [part for part in self._parts if part.head.kind == "step"]
        try:
            opened = [self._opened(part) for part in steps]
        except Unreadable:
            self._prove_bases()
            raise
        n, facts, smaller = self._n, self._prove_bases(), list[Substitution]()
        covered = [equal(n, const(value)) for value, _ in self._bases]
        with self._findings.part("step"):
            if not steps:
                self._findings.missing("there is no step")
            for opening, block, target, entry in opened:
                back = {opening.variable: shapes.shifted(n, -target)}
                given = substitute(block.given, back)
                naming_first = [each._replace(kind="write") for each in opening.naming]
                theorem = following.prove(block, [*naming_first, *opening.body])
                facts += [each and kernel.instantiate(each, back) for each in (theorem, *entry)]
                indices = [substitute(plus(opening.variable, offset), back) for offset in opening.offsets]
                covered.append(conj(given, *[apply("ge", index, const(self._start)) for index in indices]))
                for every in block.hypothesis.ranges:
                    elements, laws = derived.witnesses(substitute(every, back), 1)
                    indices += elements
                    facts += laws
                smaller += [{n: index} for index in indices]
        start = self._covering_start(disj(*covered))
        if start is None or not self._findings.is_clean:
            return None
        goal = implies(conj(self._rest, apply("ge", n, const(start))), self._predicate)
        facts += [kernel.law("equals", goal, n, const(value)) for value, _ in self._bases]
        theorem = derived.induction(self._context, goal, [plus(n, -start)], smaller, [*facts, *self._claim.lemmas])
        return self._context.glue(implies(self._claim.given, self._claim.goal), [theorem, *self._to_claim])

    def _prove_bases(self) -> list[Theorem | None]:
        theorems = []
        with self._findings.part("base"):
            for value, part in self._bases:
                here = const(value)
                reader = self._reader.naming({self._n.data: here}).assuming(given := self._at(self._rest, here))
                block = self._block(
                    reader, f"the base {self._n.data} = {value}", self._others, given, self._at(self._predicate, here)
                )
                theorems.append(prove_base(replace(block, fixed={self._n.data: value}), part))
        return theorems

    def _block(self, reader: Reader, what: str, domains: Domains, given: Term, goal: Term) -> Block:
        return Block(
            self._claim.links, self._findings, reader, what, dict(domains), given, goal, options=naming.options_of(goal)
        )

    def _covering_start(self, covered: Term) -> int | None:
        """The first value of the induction, if the bases and the step leave none out from there on."""
        n, claim = self._n, self._claim
        first = Domain(INT, self._start if self._low is not None else None, claim.domains[n].high)
        given = conj(self._rest, first.contains(n))
        block = replace(claim, domains={**claim.domains, n: first}, given=given)
        wanted = conj(apply("ge", n, const(self._start)), covered)
        if block.step(wanted, unfolds=False):
            return self._start
        with self._findings.part("base"):
            if point := claim.failure(wanted, SEARCH) or block.failure(wanted, SEARCH):
                shown = claim.shown(point, wanted)
                self._findings.missing(f"neither a base nor the step covers {at_point(shown)[3:].strip()}", shown)
            else:
                self._findings.undecided(None, "it was not shown that the bases and the step cover every value")
        return None

    def _opened(self, part: Part) -> tuple[Opening, Block, int, list[Theorem | None]]:
        """The step's block; where its goal is, from its variable; and that the hypothesis gives the writer's words."""
        opening = opening_of([part.head, *part.body], self._reader, self._n)
        for sentence in [part.head, *part.body][: 1 + len(part.body) - len(opening.body)]:
            self._findings.right(sentence.line)
        k, entry = opening.variable, list[Theorem | None]()
        stated = [self._at(self._predicate, shapes.shifted(k, offset)) for offset in opening.offsets]
        with self._findings.part("step"):
            spelled = [
                found for said, line in opening.statements for found in self._matched(opening, said, line, entry)
            ]
        stated += [said for said, _ in spelled]
        opening.offsets += [offset for _, offset in spelled]
        if not opening.offsets and not opening.every:
            is_back = any(re.search(rf"\b{k.data} ?- ?1\b", plain(each.text)) for each in opening.naming)
            opening.offsets.append(-is_back)
            stated.append(self._at(self._predicate, shapes.shifted(k, -is_back)))
        opening.offsets[:] = dict.fromkeys(opening.offsets)
        targets = [max(offset + 1, 0) for offset in opening.offsets] + [
            self._above(k, m, condition) for m, condition, *_ in opening.every
        ]
        target = max(targets) if opening.target is None else opening.target
        if target <= max(opening.offsets, default=target - 1) or (
            opening.offsets == [1] and opening.target is None and not opening.every
        ):
            line = next((each.line for each in part.body if each.kind == "assume"), part.head.line)
            self._findings.wrong(line, "unjustified", "it assumes what the step has to show")
            target = max(opening.offsets)
        there, indices = shapes.shifted(k, target), [shapes.shifted(k, offset) for offset in opening.offsets]
        ranges = tuple(self._for_all(m, condition, there) for m, condition, *_ in opening.every)
        given = conj(opening.range, *[self._at(self._rest, index) for index in (there, *indices)])
        if (least := least_value(k, given)) is None:
            least = max([self._last_base + 1 - target, *[self._start - offset for offset in opening.offsets]])
            given = conj(apply("ge", k, const(least)), given)
        domains = {k: Domain(INT, least), **self._others}
        block = self._block(
            opening.reader.assuming(given), "the step", domains, given, self._at(self._predicate, there)
        )
        assumed = conj(*[self._at(self._predicate, index) for index in indices], *ranges)
        block.hypothesis = Hypothesis(assumed, tuple(stated), ranges)
        block.spellings = (block.goal, *self._spelled_goal(block, opening, spelled, target))
        for m, condition, said, line in opening.every:
            self._require_claim(block.within(condition), said, self._at(self._predicate, m), line)
        return opening, block, target, entry

    def _above(self, k: Term, m: Term, condition: Term) -> int:
        """The first value past the range of a strong hypothesis, from k."""
        return 0 if self._context.glue(implies(condition, apply("lt", m, k)), []) else 1

    def _for_all(self, m: Term, condition: Term, there: Term) -> Term:
        source = apply("range", const(self._start), there)
        return fold("all", m, source, conj(condition, self._at(self._rest, m)), self._at(self._predicate, m))

    def _require_claim(self, block: Block, said: Term | None, claimed: Term, line: int) -> None:
        if said is not None and not self._follows(said, claimed, block.given):
            self._findings.wrong(line, "unjustified", f"{quoted(paper_text(said), 200)} is not the claim")

    def _follows(self, conclusion: Term, fact: Term, given: Term) -> Theorem | None:
        """By algebra, with nothing unfolded."""
        links, facts = self._claim.links, [Premise(given), Premise(fact)]
        facts += premises.of_powers([conclusion, fact], given)
        return links.by_logic(conclusion, facts) or links.by_algebra(conclusion, facts)

    def _matched(self, opening: Opening, said: Term, line: int, entry: list[Theorem | None]) -> list[tuple[Term, int]]:
        """Each part of an assumption, with the offset at which the claim gives it."""
        k, found = opening.variable, []
        given = conj(
            opening.range,
            self._at(self._rest, k),
            apply("ge", k, const(self._start)) if least_value(k, opening.range) is None else TRUE,
        )
        claims = {offset: self._at(self._predicate, shapes.shifted(k, offset)) for offset in _OFFSETS}
        for part in conjuncts(said):
            same = [
                offset
                for offset, claim in claims.items()
                if any(shapes.says_the_same(part, each) for each in conjuncts(claim))
            ]
            before = shapes.shifted(k, -1)
            is_back = before in subterms(simplify(part)) and before not in subterms(simplify(claims[0]))
            tried = same[:1] or [*[-1] * is_back, *_OFFSETS[:4]]
            proved = ((offset, self._follows(part, claims[offset], given)) for offset in tried)
            offset, theorem = next(((offset, theorem) for offset, theorem in proved if theorem), (0, None))
            if theorem is None:
                return self._strengthened(opening, said, line, given)
            found.append((part, offset))
            entry.append(theorem)
        return found

    def _strengthened(self, opening: Opening, said: Term, line: int, given: Term) -> list[tuple[Term, int]]:
        """An assumption that the claim does not give is a mistake, unless it is a stronger claim."""
        k, n = opening.variable, self._n
        claim = self._at(self._predicate, k)
        domains = {k: Domain(INT, least_value(k, given)), **self._others}
        block = self._block(opening.reader, "the step", domains, conj(given, claim), said)
        stronger = substitute(said, {k: n})
        if point := block.failure(said, GLANCE):
            shown = block.shown(point, said)
            self._findings.wrong(
                line, "false", f"{quoted(paper_text(said), 200)} is not the claim: {at_point(shown)}it fails", shown
            )
        elif not self._to_claim and (theorem := self._follows(self._predicate, stronger, self._claim.given)):
            self._predicate, self._to_claim = stronger, [theorem]
            self._findings.right(line, "a stronger claim, which the bases and the step must then show")
        else:
            self._findings.wrong(
                line, "unjustified", f"{quoted(paper_text(said), 200)} is neither the claim nor a stronger one"
            )
        return [(said, 0)]

    def _spelled_goal(
        self, block: Block, opening: Opening, spelled: Sequence[tuple[Term, int]], target: int
    ) -> list[Term]:
        """The goal as the writer spelt the hypothesis."""
        k = opening.variable
        last = max((offset for _, offset in spelled), default=0)
        goal = substitute(
            conj(*[said for said, offset in spelled if offset == last]), {k: shapes.shifted(k, target - last)}
        )
        if goal is TRUE or not (theorem := self._follows(block.goal, goal, block.given)):
            return []
        block.lemmas.append(theorem)
        return [goal]
