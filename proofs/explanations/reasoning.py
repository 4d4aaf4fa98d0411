"""A proof, told from its theorem: the idea, the parts that were proved by induction, and how the claim follows."""

from collections.abc import Iterator

from algebra.rules.turns import TURN
from algebra.terms.definedness import defined, sure
from algebra.terms.domains import Domains, inside
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, implies
from algebra.terms.simplify import simplify
from algebra.terms.tree import TRUE, Term, substitute, subterms
from proofs.composing.spelling import tidy
from proofs.explanations.along import along_the_play
from proofs.explanations.claims import sides
from proofs.explanations.credit import engines, shown_by
from proofs.explanations.document import Block, Code, Line, bullets, listed, paragraph, section
from proofs.explanations.evidence import support, uses_of
from proofs.explanations.inductions import Induction
from proofs.explanations.invariants import invariant_argument
from proofs.explanations.strategies import Told, by_options, game_argument
from proofs.explanations.study import Study
from proofs.explanations.turns import TWICE
from proofs.explanations.wording import declared, without
from proofs.kernel import EVALUATOR, Evaluate, Instantiate, Proof, Theorem
from proofs.methods.searching.finite import count, where_it_may_fail
from proofs.methods.searching.pins import evaluations

_MOST_PARTS = 5
_LONGEST_INSTANCE = 70  # nodes
_MOST_INSTANCES = 5
_LONGEST_STATEMENT = 250  # nodes


def proof(study: Study, theorem: Theorem) -> tuple[Line, list[Block]]:
    """The idea, and the proof."""
    found = support(theorem, study.lemmas, study.arguments)
    for step in found.evaluations:
        if isinstance(step.by, Evaluate) and step.by.condition is study.statement.body:
            return _computed(study, step, step.by.domains)
    if cases := evaluations(theorem):
        return _computed_where_pinned(cases)
    witness = _witness(study, theorem)
    ideas: list[Line] = [["Name a choice that works."]] * bool(witness)
    parts: list[list[Block]] = []
    whole = False
    inductions = _worth_telling(study, list(found.inductions))
    for step in inductions[-_MOST_PARTS:]:
        told = game_argument(study, step) or along_the_play(study, step)
        told = told or invariant_argument(study, step) or by_options(step) or _plain(study, step)
        ideas += [told.idea] * (told.idea not in ideas)
        parts.append(told.blocks)
        whole |= told.is_whole and len(inductions) == 1
    if len(parts) > 1:
        parts = [section(f"Part {number}", part) for number, part in enumerate(parts, 1)]
    in_turns = any(TURN in study.arguments[step].rules.domains for step in inductions if step in study.arguments)
    blocks = [*witness, *([paragraph(TWICE)] if in_turns else []), *[block for part in parts for block in part]]
    if len(inductions) > _MOST_PARTS:
        blocks.insert(0, paragraph(f"The proof has {len(inductions)} inductions. These are the last {_MOST_PARTS}."))
    if not whole and parts:
        last: list[Block] = [paragraph("The claim follows. That was shown by ", *shown_by(study, theorem), ".")]
        blocks += section("The end", last) if len(parts) > 1 else last
    elif not whole:
        how = "Put together facts that are proved already" if found.lemmas else "No induction is needed"
        ideas.append([f"{how}: every case is settled at once, by {engines(found)}."])
        blocks += _direct(study, theorem)
    return listed(ideas, last=" ", between=" "), blocks


def _worth_telling(study: Study, inductions: list[Theorem]) -> list[Theorem]:
    """Without the lemmas on lists that an argument about Left and Right has drawn on, which have made-up variables."""
    if not study.game or not study.game.rules.is_partizan or study.arguments.keys().isdisjoint(inductions):
        return inductions
    made_up = {step for step in inductions if any(variable.data.endswith("'") for variable in step.term.free)}
    return [step for step in inductions if step in study.arguments or step not in made_up]


def _plain(study: Study, theorem: Theorem) -> Told:
    induction, words = Induction(study, theorem), study.words
    on = induction.subject()
    if induction.is_whole:
        how = ". Settle the first cases, and show that each case follows from smaller ones, like a row of dominoes."
        return Told(["Induction on ", *on, how], True, induction.blocks())
    lead: Line = ["We show a helping statement by induction on ", *on]
    statement = implies(without(induction.premise, inside(study.statement.forall)), induction.conclusion)
    if words.size(statement) > _LONGEST_STATEMENT:
        told: list[Block] = [paragraph(*lead, ". It is too long to show here.")]
    else:
        told = words.laid_out([*lead, ": "], statement)
    return Told(
        ["Prove a helping statement by induction, and get the claim from it."], False, [*told, *induction.blocks()]
    )


def _computed(study: Study, evaluation: Theorem, box: Domains) -> tuple[Line, list[Block]]:
    statement = study.statement
    if box:
        exempts = bool(where_it_may_fail(statement).free)
        others = "the claim cannot fail in any other case" if exempts else "no other case meets the assumptions"
        beyond = f" A solver showed that {others}." * (box != statement.forall)
        cases = f"There are only {int(count(box)):,} cases to look at: "
        return ["There are only finitely many cases, so try them all."], [
            paragraph(cases, *declared(box), f".{beyond} The claim was computed exactly in each, and none fails.")
        ]
    holds, literally = statement.holds, evaluation.rests_on <= {EVALUATOR}
    how = "from the definitions" if literally else "with a fast program in place of a definition"
    blocks: list[Block] = [paragraph(f"It was computed exactly, {how}, and came out true.")]
    if holds.op in ("lt", "le", "gt", "ge", "ne") and literally:
        values = [(side, study.value(side)) for side in sides(study, holds)]
        blocks += bullets([study.math(s), " is ", study.shown(v, s.sort), "."] for s, v in values if v is not None)
    return ["The claim is about particular values, so compute them."], blocks


def _computed_where_pinned(cases: list[Theorem]) -> tuple[Line, list[Block]]:
    literally = all(case.rests_on <= {EVALUATOR} for case in cases)
    how = "from the definitions" if literally else "with a fast program in place of a definition"
    return ["The assumptions allow only particular values, so compute the claim at those."], [
        paragraph(f"It was computed exactly, {how}, wherever the assumptions hold, and came out true.")
    ]


def witness_in(study: Study, theorem: Theorem) -> dict[Term, Term]:
    """The values that the proof names for `exists`, if it does."""
    statement = study.statement
    values = [terms[1] for terms in uses_of("instance", theorem.premises)]
    if not statement.exists or len(values) < len(statement.exists):
        return {}
    witness = dict(zip(statement.exists, values, strict=False))
    if any(value.sort != v.sort and v.sort.name != "real" for v, value in witness.items()):
        return {}
    named = substitute(conj(inside(statement.exists), sure(statement.holds)), witness)
    goal = implies(inside(statement.forall), conj(defined(statement.assume), implies(inline(statement.assume), named)))
    if not any(step.term is goal for step in theorem.premises):
        return {}
    return {variable: study.readable(value) for variable, value in witness.items()}


def _witness(study: Study, theorem: Theorem) -> list[Block]:
    if not (witness := witness_in(study, theorem)):
        return []
    choices: list[Line] = [[study.math(v), " = ", study.math(value)] for v, value in witness.items()]
    rest = substitute(study.statement.holds, witness)
    return study.words.laid_out(["Choose ", *listed(choices), ". It remains to show that "], rest)


def _direct(study: Study, theorem: Theorem) -> list[Block]:
    blocks = _remainders(study)
    if instances := list(_instances(study)):
        lead = paragraph("The lemmas were applied in ways such as these:")
        blocks += [lead, *bullets(instances[:_MOST_INSTANCES])]
    blocks.append(paragraph("The claim was shown in one step by ", *shown_by(study, theorem), "."))
    if support(theorem, study.lemmas).engines:
        blocks.append(
            paragraph("Such a program reports only that no case can fail, so there are no finer steps to show.")
        )
    return blocks


def _remainders(study: Study) -> list[Block]:
    """Where the proof goes through the remainders of the claim's one variable."""
    tried = [terms[1:] for terms in uses_of("congruent", study.steps)]
    moduli = {terms[0].args[1] for terms in uses_of("congruent", study.steps)}
    if len(moduli) != 1 or [*{unknown for unknown, _ in tried}] != [*study.statement.forall]:
        return []
    n, modulus = tried[0][0], study.math(*moduli)
    lead: Line = [
        "When a polynomial in ",
        study.math(n),
        " is divided by ",
        modulus,
        ", the remainder depends only on the ",
    ]
    lead += ["remainder of ", study.math(n), ". So there are only a few cases, and the solver was given each."]
    return [paragraph(*lead)]


def _instances(study: Study) -> Iterator[Line]:
    seen = set()
    for step in study.steps:
        if not isinstance(step.by, Instantiate):
            continue
        lemma = study.lemmas.get(step.premises[0])
        if lemma is not None and isinstance(known := lemma.evidence, Proof) and known.theorem is step.premises[0]:
            statement = known.statement
            values = {variable: tidy(study.readable(value)) for variable, value in step.by.values.items()}
            bounds = [
                part for part in conjuncts(substitute(inside(statement.forall), values)) if simplify(part) is not TRUE
            ]
            needed = [part for part in bounds if part not in conjuncts(inside(study.statement.forall))]
            said = implies(
                conj(*needed, substitute(statement.assume, values)), substitute(statement.conclusion, values)
            )
            said = tidy(said)
            plain = not any(node.op == "choice" for node in subterms(said))
            if plain and said not in seen and study.words.size(said) < _LONGEST_INSTANCE:
                seen.add(said)
                yield [Code(lemma.id), ": ", *study.words.say(said), "."]
