"""Proving things about a board cell by cell: each list is written out, and each way to move is a case of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from algebra.engines.smt import Z3
from algebra.rules import obligations
from algebra.rules.boards import Board
from algebra.rules.graph import Move
from algebra.terms.logic import conj, conjuncts, equal, implies, premise_and_conclusion
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ZERO, Term, apply, const, fresh, ground, substitute, var
from algebra.terms.tree import replace as replaced
from algebra.terms.written import items_of, written_out
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, LINEAR, Context, Hints, Level
from proofs.methods.derived import by_logic
from proofs.methods.direct import directly
from proofs.methods.facts.instances import Instances
from proofs.methods.recursion import Facts
from proofs.subjects.examining import Examined, illegal_move

Cases = Sequence[Mapping[Term, int]]  # each has values for the same variables, in the same order

_LARGE_SUM = 12  # nodes; Z3 needs no help with the remainder of a smaller one
_PLAIN = {"var", "const", "and", "or", "not", "implies", "ite", "eq", "ne", "lt", "le", "gt", "ge", "add", "neg", "mod"}
_PLAIN |= {"floordiv", "abs", "min", "max", "index", "cons", "empty"}


def examine_board(context: Context, board: Board) -> Examined | None:
    """That the moves keep the lengths, stay legal, and lie within their bounds. None if that is not shown."""
    rules, cells = board.rules, ByCells(context, board, LEVELS[-1])
    facts = []
    for number, move in enumerate(rules.moves):
        legal, *bounded = obligations.of_move(rules, move)
        theorems = [cells.prove(legal, cases_of(board, number, move))]
        theorems += [context.glue(goal, []) or cells.prove(goal) for goal in bounded]
        if not all(theorems):
            return None
        facts.append(list(filter(None, theorems)))
    return Examined(rules, Facts(facts))


def require_legal_moves(context: Context, board: Board) -> None:
    """Raise IllPosed if Z3 finds a board on which a move is undefined, or from which it leads to an illegal one."""
    rules, layout = board.rules, board.layout
    for move in rules.moves:
        sound = obligations.always(rules, move, obligations.arrives(rules, move))
        goal, unknowns = layout.on_cells(sound), (*layout.cells, *move.choose)
        facts = Instances(context, LEVELS[0], goal).facts
        answer = kernel.close(goal, facts, Z3(LINEAR, LEVELS[1].effort, unknowns), context.deadline)
        if isinstance(answer, Theorem) or answer.status != "falsifiable":
            continue
        position = layout.position_of(tuple(answer.values.get(cell, 0) for cell in layout.cells))
        point = {**rules.point(position), **{k: answer.values.get(k, 0) for k in move.choose}}
        legal = obligations.whenever(rules, move, obligations.arrives(rules, move))
        if context.value(rules.legal, point) and context.fails(legal, point):
            raise illegal_move(context, rules, move, point)


def cases_of(board: Board, number: int, move: Move) -> Cases:
    """The ways to make the board's move of this number, in the names that `move` has for its choices."""
    own = board.rules.moves[number]
    names = own.chosen(move.choose)
    ways = [placed.values for placed in board.placed if placed.move is own]
    return [{names.get(variable, variable): value for variable, value in values.items()} for values in ways]


class ByCells:
    """Proves goals that hold trivially unless the lists have the board's lengths."""

    def __init__(self, context: Context, board: Board, level: Level) -> None:
        self._context, self._layout, self._level = replace(context, hints=Hints()), board.layout, level
        self._spellings: dict[Term, Theorem | None] = {}  # that a list of the right length is made of its items

    def prove(self, goal: Term, cases: Cases = ()) -> Theorem | None:
        """Outside the cases, if there are any, it must hold trivially too."""
        return self._with_items(goal, list(self._layout.items), cases)

    def _with_items(self, goal: Term, lists: Sequence[Term], cases: Cases) -> Theorem | None:
        """From the goal about [x0, x1, ...], to the goal about any list."""
        if not lists:
            return self._on_cells(goal, cases)
        variable, items = lists[0], self._layout.items[lists[0]]
        written = self._with_items(substitute(goal, {variable: written_out(items, variable.sort)}), lists[1:], cases)
        if written is None:
            return None
        tails = [variable]
        for _ in items:
            tails.append(apply("tail", tails[-1]))
        heads = [apply("head", tail) for tail in tails[:-1]]
        spelled = written_out(heads, variable.sort)
        if variable not in self._spellings:
            lengths = [kernel.law(name, tail) for tail in tails for name in ("len", "len.step")]
            sized = equal(apply("len", variable), const(len(items)))
            self._spellings[variable] = self._context.glue(implies(sized, equal(variable, spelled)), lengths)
        facts = [
            self._spellings[variable],
            kernel.instantiate(written, dict(zip(items, heads, strict=True))),
            kernel.law("equals", goal, variable, spelled),
        ]
        return self._context.glue(goal, facts)

    def _on_cells(self, goal: Term, cases: Cases) -> Theorem | None:
        """Long remainders that the move keeps are dealt with first, and apart from the rest."""
        premise, conclusion = premise_and_conclusion(simplify(goal))
        short = conj(*[part for part in conjuncts(premise) if not _long_remainders(part)])
        facts, kept = [], {}
        for after in _long_remainders(conclusion):
            alike = [old for old in _long_remainders(premise) if old.args[1] is after.args[1]]
            if alike and after not in alike:
                before = _unmoved(after, alike, cases)
                if same := self._same_remainder(short, after, before, cases):
                    facts += same
                    kept[after] = before
        if not kept:
            return self._plainly(goal, cases)
        rest = conj(*[part for part in conjuncts(replaced(conclusion, kept)) if part not in conjuncts(premise)])
        theorem = self._plainly(implies(premise if _long_remainders(rest) else short, rest), cases)
        return self._context.glue(goal, [*facts, theorem])

    def _same_remainder(self, premise: Term, after: Term, before: Term, cases: Cases) -> list[Theorem]:
        """Z3 is lost in the remainders of two long sums. Their difference is short, since a move changes few cells."""
        x, y, modulus = var("x"), var("y"), after.args[1]
        divides = equal(apply("mod", difference(x, y), modulus), ZERO)
        rule = self._context.glue(implies(divides, equal(apply("mod", x, modulus), apply("mod", y, modulus))), [])
        sums = {x: after.args[0], y: before.args[0]}
        gap = self._by_cases(implies(premise, substitute(divides, sums)), cases)
        return [gap, kernel.instantiate(rule, sums)] if rule and gap else []

    def _plainly(self, goal: Term, cases: Cases) -> Theorem | None:
        """Z3 often goes through the cases by itself, given what each `board[i]` can be."""
        simple = simplify(goal)
        has_cases = bool(cases and cases[0])
        if theorem := self._context.close(
            goal, [*_lookups(simple), *_bit_laws(simple)], Z3(LINEAR, (self._level if has_cases else LEVELS[-1]).effort)
        ):
            return theorem
        if self._context.falsifiable and _is_plain(simple):
            return None
        return self._by_cases(goal, cases) if has_cases else directly(self._context, goal, self._level)

    def _by_cases(self, goal: Term, cases: Cases) -> Theorem | None:
        premise, conclusion = premise_and_conclusion(simplify(goal))
        chosen = cases[0].keys() if cases else set[Term]()
        fixed = [part for part in conjuncts(premise) if part.free.isdisjoint(chosen)]
        facts: list[Theorem] = []

        def split(term: Term, cases: Cases) -> bool:
            if not cases or not cases[0]:
                theorem = self._one_case(fixed, term)
                facts.extend(filter(None, [theorem]))
                return theorem is not None
            variable = next(iter(cases[0]))
            by_value: dict[Term, list[Mapping[Term, int]]] = {}
            for case in cases:
                by_value.setdefault(const(case[variable]), []).append({v: case[v] for v in case if v is not variable})
            facts.extend(kernel.law("equals", term, variable, value) for value in by_value)
            return all(split(simplify(substitute(term, {variable: value})), rest) for value, rest in by_value.items())

        if not split(implies(conj(*[part for part in conjuncts(premise) if part not in fixed]), conclusion), cases):
            return None
        covered = by_logic(self._context, goal, facts, lambda term: term.free <= set(chosen))
        return self._context.glue(goal, [*facts, covered] if covered else [*facts, *_lookups(premise)])

    def _one_case(self, fixed: Sequence[Term], goal: Term) -> Theorem | None:
        """What is known of the cells that the case does not mention is left out at first."""
        engine = Z3(LINEAR, LEVELS[1].effort, eliminating=True)
        near = [part for part in fixed if part.free <= goal.free]
        whole = implies(conj(*fixed), goal)
        for attempt in dict.fromkeys([implies(conj(*near), goal), whole]):
            if theorem := self._context.close(attempt, _bit_laws(goal), engine):
                return theorem
        return None if _is_plain(whole) else directly(self._context, whole, self._level)


def _lookups(goal: Term) -> list[Theorem]:
    """For each item of a written list that is at an unknown place: which item it is at each place."""
    facts = []
    for node in ground(goal):
        if node.op == "index" and node.args[0].op == "cons":
            items, place = node.args[0], fresh("place", INT, [goal])
            for number, item in enumerate(items_of(items)[0]):
                there = kernel.law("equals", equal(apply("index", items, place), item), place, const(number))
                facts.append(kernel.instantiate(there, {place: node.args[1]}))
    return facts


def _bit_laws(goal: Term) -> list[Theorem]:
    """These say all that there is to say of cells that are 0 or 1."""
    return [kernel.law(node.op, *node.args) for node in ground(goal) if node.op in ("xor", "bitand", "bitor")]


def _is_plain(goal: Term) -> bool:
    """Whether Z3 knows all that there is to know of it, given its lookups."""
    return all(node.op in _PLAIN or (node.op == "mul" and node.args[0].op == "const") for node in ground(goal))


def _long_remainders(term: Term) -> list[Term]:
    remainders = [node for node in ground(term) if node.op == "mod" and node.sort == INT and node.size > _LARGE_SUM]
    return [node for node in remainders if node.args[1].op == "const"]


def _unmoved(moved: Term, remainders: Sequence[Term], cases: Cases) -> Term:
    """Of the remainders before a move, the one that is most like this one after it."""
    made = substitute(moved, {variable: const(value) for case in cases[:1] for variable, value in case.items()})
    return min(remainders, key=lambda other: difference(made.args[0], other.args[0]).size)
