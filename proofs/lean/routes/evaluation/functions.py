"""A counterexample to a statement, or a proof by trying every point, where each call is worked out only once."""

import itertools
from collections.abc import Iterator, Sequence

from algebra.terms.domains import Domains
from algebra.terms.functions import Function, callees
from algebra.terms.sorts import INT, Sort
from algebra.terms.tree import subterms
from proofs.lean.routes.evaluation import tables
from proofs.lean.routes.evaluation.points import Trace, box_of, throughout
from proofs.lean.routes.evaluation.tables import COMPILED, KERNEL, tuple_text
from proofs.lean.scripts import Script
from proofs.lean.stating.functions import body_lines, with_guards
from proofs.lean.stating.names import Declined
from proofs.lean.stating.terms import type_of
from proofs.lean.stating.theorems import Stated

_FOLLOWED_STEPS = 1_000_000  # past which it is quicker to guess which calls are made
_MOST_INDICES = 3_000_000
_AHEAD = 100  # indices past the last that the claim asks for


def by_evaluation(stated: Stated) -> Iterator[Script]:
    if stated.graph or (box := box_of(stated)) is None:
        return
    trace = _followed(stated, box)
    calls = trace or _all_indices(stated, box)
    for decide in (KERNEL, COMPILED) if trace and trace.is_small else (COMPILED,):
        script = Script(stated, "evaluation", share=0.3 if decide == KERNEL else 0.8)
        yield script.conclude(throughout(stated, box, with_memory(script, calls, decide), decide))


def _followed(stated: Stated, box: Domains) -> Trace | None:
    """None for a long evaluation that needs no table of listed calls: it has no recursion, or only sequences."""
    recursive = [function for group in stated.groups for function in group if function.group]
    if any([parameter.sort for parameter in function.parameters] != [INT] for function in recursive):
        return Trace(stated, box)
    try:
        return Trace(stated, box, steps=_FOLLOWED_STEPS)
    except Declined:
        return None


def _all_indices(stated: Stated, box: Domains) -> range:
    """Those that sequences are likely to need."""
    recursive = [function for group in stated.groups for function in group if function.group]
    asked = [index for _, (index,) in Trace(stated, box, apart=recursive).finished] if recursive else []
    indices = range(min([0, *[function.first or 0 for function in recursive]]), max([0, *asked]) + _AHEAD)
    if indices.stop - indices.start > _MOST_INDICES:
        raise Declined(f"it needs more than {_MOST_INDICES:,} terms of a sequence")
    return indices


def with_memory(script: Script, calls: Trace | range, decide: str) -> list[str]:
    """Gives the functions twins that look in tables, and returns the equations that put those in their place."""
    stated = script.stated
    bodies = [term for group in stated.groups for function in group for term in (function.guard, function.body)]
    has_primes = any(term.op == "prime" for term in subterms(stated.claim, *bodies))
    twins = _Twins(script)
    for group in stated.groups:
        if group[0].group:
            twins.add_recursive(group, calls, decide)
        else:
            twins.add_plain(group[0])
    return [f"← same_{number}" for number in twins.numbers.values()] + ["prime_by_trial"] * has_primes


class _Twins:
    """Function number k gets `body_k`, which takes the functions that it calls, `twin_k` and the equation `same_k`."""

    def __init__(self, script: Script) -> None:
        self._script, self._translator = script, script.translator
        self.numbers = {function: k for k, function in enumerate(itertools.chain(*script.stated.groups), 1)}

    def add_plain(self, function: Function) -> None:
        k, names = self.numbers[function], self._parameters(function)
        self._body(function)
        self._script.parts.append(f"def twin_{k} := {self._applied(function, {})}")
        lines = [f"funext {names}"] * bool(names) + [f"simp only [twin_{k}{self._equations([function])}]"]
        self._script.theorem(f"same_{k}", f" : twin_{k} = {self._name(function)}", "\n".join([*lines, "try rfl"]))

    def add_recursive(self, group: Sequence[Function], calls: Trace | range, decide: str) -> None:
        """They share a table. If there are several, a key begins with the function's number."""
        script, first, k = self._script, group[0], self.numbers[group[0]]
        if len({(function.sort, *[each.sort for each in function.parameters]) for function in group}) > 1:
            raise Declined("functions that call each other are evaluated only if they take and give the same sorts")
        is_mutual, names = len(group) > 1, self._parameters(first)
        sorts = [INT] * is_mutual + [parameter.sort for parameter in first.parameters]
        key, value = " × ".join(map(type_of, sorts)), type_of(first.sort)
        pattern = tuple_text(["which"] * is_mutual + names.split())

        def looked_up(function: Function, table: str) -> str:
            return f"fun {names} => {table} {tuple_text([str(self.numbers[function])] * is_mutual + names.split())}"

        def by_cases(heads: Sequence[str]) -> str:
            pairs = zip(group[:-1], heads, strict=False)
            cases = [f"if which = {self.numbers[function]} then {head} {names} else " for function, head in pairs]
            return f"\n  | {pattern} => {''.join(cases)}{heads[-1]} {names}"

        for function in group:
            self._body(function)
        own = {function: f"({looked_up(function, 'known')})" for function in group}
        script.parts.append(f"def whole_{k} : {key} → {value}{by_cases(list(map(self._name, group)))}")
        steps = by_cases([self._applied(function, own) for function in group])
        script.parts.append(f"def step_{k} (known : {key} → {value}) : {key} → {value}{steps}")
        unfolded = ", ".join(f"{self._name(function)}.eq_def {names}" for function in group)
        script.theorem(
            f"keeps_{k}",
            f" : KeepsRight (whole_{k} · = ·) (byBody whole_{k} step_{k})",
            f"refine byBody_keeps fun {pattern} => ?_\nsimp only [step_{k}{self._equations(group)}]\n"
            f"conv => lhs; simp only [whole_{k}]; rw [{unfolded}]\ntry rfl",
        )
        table, right = self._table(group, sorts, calls, decide)
        script.theorem(f"recalls_{k}", f" : recalled whole_{k} ({table}) = whole_{k}", f"exact recalled_eq ({right})")
        for function in group:
            own_k = self.numbers[function]
            twin = looked_up(function, f"recalled whole_{k} ({table})")
            script.parts.append(f"def twin_{own_k} : {_type(function)} := {twin}")
            proof = f"unfold twin_{own_k}\nrw [recalls_{k}]\ntry rfl"
            script.theorem(f"same_{own_k}", f" : twin_{own_k} = {self._name(function)}", proof)

    def _table(
        self, group: Sequence[Function], sorts: list[Sort], calls: Trace | range, decide: str
    ) -> tuple[str, str]:
        """How to look in it, and the proof that it is right."""
        k, translator, sort = self.numbers[group[0]], self._translator, group[0].sort
        tags = {function: (self.numbers[function],) if len(group) > 1 else () for function in group}
        if isinstance(calls, range):
            each = ", ".join(tuple_text([*map(str, tag), "index"]) for tag in tags.values())
            keys = f"(range ({calls.start}) {calls.stop}).flatMap fun index => [{each}]"
        else:
            values = {(*tags[f], *at): calls.calls[f][at] for f, at in calls.finished if f in tags}
            if decide == KERNEL:
                entries = {
                    tables.key_text(key, sorts, translator): tables.key_text((value,), [sort], translator)
                    for key, value in values.items()
                }
                head = f"def table_{k} : List (({' × '.join(map(type_of, sorts))}) × {type_of(sort)})"
                self._script.parts.append(f"{head} :=\n  {tables.entries_text(entries)}")
                return f"tableOf table_{k}", f"eachFollows_right keeps_{k} table_{k} (by {KERNEL})"
            keys = tables.keys_text(values, sorts, translator)
        self._script.parts.append(f"def table_{k} := hashedBy keeps_{k} <| {keys}")
        return f"inHashed table_{k}", f"inHashed_right table_{k}"

    def _body(self, function: Function) -> None:
        """Its parameters have the names of the functions that they stand for, so it has the text of the definition."""
        called = "".join(f" ({self._name(other)} : {_type(other)})" for other in self._called(function))
        head = f"def body_{self.numbers[function]}{called}{self._translator.binders(function.parameters)}"
        lines = [f"{head} : {type_of(function.sort)} :=", *body_lines(function, self._translator)]
        self._script.parts.append("\n".join(lines))

    def _applied(self, function: Function, own: dict[Function, str]) -> str:
        called = [own.get(other, f"twin_{self.numbers[other]}") for other in self._called(function)]
        return " ".join([f"body_{self.numbers[function]}", *called])

    def _equations(self, group: Sequence[Function]) -> str:
        called = {self.numbers[other] for function in group for other in self._called(function) if other not in group}
        return "".join(f", same_{k}" for k in sorted(called))

    def _called(self, function: Function) -> list[Function]:
        return [other for other in callees(*map(with_guards, (function.guard, function.body))) if other in self.numbers]

    def _name(self, function: Function) -> str:
        return self._translator.names.of(function, function.name)

    def _parameters(self, function: Function) -> str:
        return " ".join(map(self._translator.name, function.parameters))


def _type(function: Function) -> str:
    return " → ".join(type_of(sort) for sort in [*[each.sort for each in function.parameters], function.sort])
