"""`Write`, which names what a fact says exists, and `Take`, which names what the goal says exists."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from algebra.source import did_you_mean, plain, quoted
from algebra.terms.evaluate import Point
from algebra.terms.logic import at, conj, conjuncts, disj, equal, implies, premise_and_conclusion, within
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, fresh, substitute
from proofs.methods import derived
from proofs.methods.facts.matching import match
from proofs.written import chains, shapes
from proofs.written.blocks import Block, Branch, Option, cited
from proofs.written.failures import GLANCE, SEARCH, at_point
from proofs.written.premises import Premise
from proofs.written.sentences import Sentence, Unreadable, without_kinds

Move = TypeVar("Move", Option, Branch)


class Division(NamedTuple):
    """How an equation such as `n = 3q + 1` gives its new names."""

    values: dict[Term, Term]
    needs: Term  # that something is a multiple


class Taken(NamedTuple):
    option: Option
    values: list[Term]

    @property
    def allowed(self) -> Term:
        return substitute(self.option.allowed, dict(zip(self.option.variables, self.values, strict=True)))


def read_with_names(block: Block, text: str, line: int) -> tuple[list[Term], Term]:
    """The new names, and what is said of them."""
    said, *tails = re.split(r"(?i),? (?:with|where|for|such that) ", text)
    names = {
        name: fresh(name, INT, [block.assumed, block.goal, *block.chosen]) for name in block.reader.new_names(said)
    }
    reader = block.reader = block.reader.naming(names)
    parts = []
    for tail in tails:
        bare = re.sub(r"(?i)\b(?:is|are|be)\b", " ", without_kinds(tail))
        if re.search("[<>=]", plain(bare)):
            parts.append(reader.read(bare.strip(" ,"), line))
        if kind := re.search(r"(?i)(positive)|natural|negative|(?:in|∈) ?[Nℕ]", tail):
            parts += [apply("ge", name, ONE if kind[1] else ZERO) for name in names.values()]
    bounds = conj(*parts)  # they tell whether a power is a whole number
    return list(names.values()), conj(reader.assuming(bounds).read(said, line), bounds)


def write(block: Block, sentence: Sentence) -> None:
    line = sentence.line
    chains.require_hypothesis(block, sentence)
    short = re.fullmatch(r"(\w+) ?:?= ?([^=<>]+)", sentence.text)
    if short and block.reader.new_names(short[1]) and not block.reader.new_names(short[2]):
        block.reader = block.reader.naming({short[1]: block.reader.read(short[2], line, None)})
        block.findings.right(line, "a name")
        return
    names, said = read_with_names(block, sentence.text, line)
    introduce(block, names, said, line)


def introduce(block: Block, names: Sequence[Term], said: Term, line: int) -> None:
    if not names:
        for link in conjuncts(said):
            chains.mark_link(block, link, line)
        return
    if not _from_existence(block, names, said, line):
        equation, *conditions = conjuncts(said)
        if division := division_in(equation, names):
            _from_division(block, division, equation, conditions, line)
        elif any(
            shapes.witnesses_in(premise_and_conclusion(fact)[1]) == len(names) for fact in block.known(said).hypotheses
        ):
            block.findings.wrong(line, "unjustified", "the hypothesis does not say that such numbers exist")
        else:
            block.findings.undecided(line, "no fact was found which says that such numbers exist")
    bounds = [part for part in conjuncts(said) if part.op != "eq"]
    block.given, block.reader = conj(block.given, *bounds), block.reader.assuming(conj(*bounds))
    block.earlier += tuple(part for part in conjuncts(said) if part not in bounds and part not in block.granted)


def division_in(equation: Term, names: Sequence[Term]) -> Division | None:
    if equation.op != "eq" or {side.sort for side in equation.args} != {INT}:
        return None
    known, form = sorted(equation.args, key=lambda side: not side.free.isdisjoint(names))
    zeros = dict.fromkeys(names, ZERO)
    rest = simplify(substitute(form, zeros))
    factors = {name: difference(substitute(form, {**zeros, name: ONE}), rest) for name in names}
    quotient, *others = sorted(names, key=lambda name: factors[name] is ONE)
    if not known.free.isdisjoint(names) or factors[quotient] is ZERO:
        return None
    if [factors[name] for name in others] not in ([], [ONE]):  # there is at most a remainder besides
        return None
    dividend = known if rest is ZERO else difference(known, rest)
    whole, left = (apply(op, dividend, factors[quotient]) for op in ("floordiv", "mod"))
    return Division({quotient: whole, **dict.fromkeys(others, left)}, TRUE if others else equal(left, ZERO))


def _from_division(block: Block, division: Division, equation: Term, conditions: Sequence[Term], line: int) -> None:
    block.findings.right(line, "a name")
    step = chains.mark_link(block, division.needs, line, unfolds=False) if division.needs is not TRUE else None
    named = substitute(equation, division.values)
    if division.needs in block.granted:
        block.granted += (equation,)
    elif theorem := block.links.as_side_condition(implies(conj(block.given, division.needs), named)):
        block.lemmas.append(theorem)
    else:
        block.findings.undecided(line, "it was not shown that such numbers exist")
    for condition in conditions:
        chains.mark_link(block, substitute(condition, division.values), line, unfolds=False)
    block.chosen |= division.values
    block.borrowed += (equation, division.needs) if step and step.uses_hypothesis else ()


def _from_existence(block: Block, names: Sequence[Term], said: Term, line: int) -> bool:
    known = block.known(said)
    facts = [Premise(fact) for fact in (known.given, *known.hypotheses, *known.earlier)]
    for fact in (*known.hypotheses, *known.earlier):
        condition, some = premise_and_conclusion(fact)
        for order in itertools.permutations(names) if shapes.witnesses_in(some) == len(names) <= 4 else ():
            there = _at(some, order)
            if not (restated := block.links.by_logic(said, [facts[0], Premise(there)])):
                continue
            if available := block.links.by_logic(some, facts):
                elements, laws = derived.witnesses(some, len(names))
                block.lemmas += [restated, available, *laws]
                block.findings.right(line, "the hypothesis" if fact in known.hypotheses else "an earlier line")
            else:
                elements = derived.witnesses(some, len(names)).elements
                point = block.failure(condition, SEARCH)
                shown = block.shown(point, condition)
                block.findings.wrong(
                    line, "unjustified", f"{at_point(shown)}the hypothesis does not reach that far", shown
                )
            block.chosen |= dict(zip(order, elements, strict=True))
            block.given = conj(block.given, *[part for part in conjuncts(there) if part.op != "eq"])
            return True
    return False


def _at(some: Term, elements: Sequence[Term]) -> Term:
    """That these elements make the nested quantifiers true."""
    conditions = []
    for element in elements:
        condition, body = at(some, element)
        conditions += [within(element, some.args[1]), condition]
        some = body
    return conj(*conditions, some)


def options_of(goal: Term) -> tuple[Option, ...]:
    """The goal's own, if it says that something exists."""
    variables, inner = [], goal
    while inner.op == "any":
        variables.append(inner.args[0])
        inner = inner.args[3]
    return (Option("", tuple(variables), goal),) if variables else ()


def take(block: Block, sentence: Sentence) -> None:
    line = sentence.line
    if not block.options:
        raise Unreadable(line, "there is nothing to choose here; a name of your own comes with `Write`")
    options, texts = _meant(block.options, sentence)
    values = {name: block.reader.read(text, line, None) for name, text in texts.items() if name != "to"}
    taken = list(_solved(block, options, texts["to"], line) if "to" in texts else _given(options, values))
    block.findings.right(line)
    if not taken and "to" in texts:
        raise Unreadable(line, "no move was found that leads there; give its choices, as in `take k = 2`")
    if not taken and not values:
        block.options = tuple(options)  # the values may follow
        return
    if not taken:
        raise Unreadable(line, f"it needs values for {', '.join(k.data for k in options[0].variables) or 'nothing'}")
    for option, chosen in taken:
        block.lemmas += derived.instances(option.goal, *chosen)
    block.reader = block.reader.naming(values)
    block.goal = disj(*[_at(option.goal, chosen) for option, chosen in taken])
    block.options, block.spellings, block.last_take = (), (), line
    block.has_said = block.is_one_step_away = True
    if point := block.failure(block.goal, GLANCE):
        _refuse_taken(block, point, disj(*[each.allowed for each in taken]))


def _given(options: Sequence[Option], values: Mapping[str, Term]) -> Iterator[Taken]:
    """Each option that has just these choices."""
    for option in options:
        if {k.data for k in option.variables} == values.keys():
            yield Taken(option, [_whole(values[k.data], k) for k in option.variables])


def _whole(value: Term, variable: Term) -> Term:
    return apply("whole", value) if variable.sort == INT != value.sort else value


def _refuse_taken(block: Block, point: Point, allowed: Term) -> None:
    assert block.last_take
    shown = block.shown(point, block.goal)
    failing = next((part for part in conjuncts(block.goal) if block.context.fails(part, point)), block.goal)
    how = "that move is not allowed" if block.context.fails(allowed, point) else f"{cited(failing)} does not hold"
    block.findings.wrong(block.last_take, "false", f"this choice fails: {at_point(shown)}{how}", shown)
    block.granted += (block.goal,)


def _meant(options: Sequence[Option], sentence: Sentence) -> tuple[list[Option], dict[str, str]]:
    """The options that the sentence names, and its text for each variable. `to` has a position."""
    text = sentence.text
    if found := re.match(r"(?i)(?:(.*?) )?to (.*)", text):
        named = moves_named(options, found[1] or "")
        if named:
            return named, {"to": found[2]}
    variables = "|".join(re.escape(k.data) for option in options for k in option.variables) or "$^"
    name, *pieces = re.split(rf"(?:^|,? and |,? with |, ?| )({variables}) ?[=＝](?!=)", text)
    texts = dict(zip(pieces[::2], pieces[1::2], strict=True))
    single = [option for option in options if len(option.variables) == 1]
    is_value = not texts and sentence.kind == "take" and len({option.variables for option in single}) == 1
    named = [] if is_value and name.isdigit() else moves_named(options, re.sub(r"(?i)\bwith$", "", name))
    if named:
        return named, texts
    if is_value:
        return single, {single[0].variables[0].data: name}
    advice = did_you_mean(name, [option.name for option in options if option.name])
    raise Unreadable(sentence.line, f"{quoted(name)} is neither a move nor a choice such as `k = 1`.{advice}")


def moves_named(moves: Sequence[Move], name: str) -> list[Move]:
    """All of them, if there is no name."""
    name = plain(name).strip(" ,`'\"“”‘’").lower()
    return [move for move in moves if name in ("", plain(move.name).lower(), f"move {move.name}")]


def _solved(block: Block, options: Sequence[Option], text: str, line: int) -> Iterator[Taken]:
    """The choices with which each move would lead to a position. The goal then says that it does."""
    position = block.reader.read_position(text, line)
    for option in options:
        values: dict[Term, Term] = {}
        pairs = list(zip(option.leads_to, position, strict=False))
        if all(match(simplify(own), simplify(there), option.variables, values) for own, there in pairs):
            arrives = all(difference(substitute(own, values), there) is ZERO for own, there in pairs)
            if pairs and arrives and len(values) == len(option.variables):
                yield Taken(option, [_whole(values[k], k) for k in option.variables])
