"""The function that finds the cursor's value: a depth-first search that keeps its own stack, and so can pause.

A position tries its moves in order. At an option with no value yet it saves its frame, and tries that move again
once the option is solved; and so for each part of a move that splits. Only final values reach the cells, so a search
can be dropped at any moment.

Nothing marks the positions in progress. A search that meets one of them again repeats itself from there on, so it
is enough to compare each new position with the one at the last depth that is a power of two (Brent's method).
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from algebra.rules.graph import Move, Rules
from algebra.rules.native.cells import Cells, same_position
from algebra.rules.native.code import Code, Operand
from algebra.rules.native.expressions import Expressions, Known
from algebra.rules.native.layout import GRUNDY_VALUES, WORDS, Field, Layout, Status
from algebra.rules.native.straight import is_straight

_SHORTEST_STRIDE = 4  # fewer options are as quickly tried one by one


def frame_words(rules: Rules) -> int:
    """The position, where to resume (0 is the start), then each chosen variable and its upper bound."""
    return len(rules.coordinates) + 1 + 2 * max((len(move.choose) for move in rules.moves), default=0)


class Search:
    """Writes that function into `code`."""

    def __init__(self, rules: Rules, grundy: bool, misere: bool, layout: Layout) -> None:
        self.code = code = Code("solve")
        self._rules = rules
        self._grundy, self._misere = grundy, misere
        self._cells = Cells(code, layout)
        self._fuel, self._depth = code.borrow(Field.FUEL), code.borrow(Field.DEPTH)
        self._stamp, self._moved = code.borrow(Field.STAMP), code.borrow(Field.MOVED)
        self._stack, self._marks = code.array(Field.STACK), code.array(Field.MARKS)
        self._frame = [code.variable(0) for _ in range(frame_words(rules))]  # a working copy of the top one
        self._position, self._site = self._frame[: layout.dimension], self._frame[layout.dimension]
        self._counters = self._frame[layout.dimension + 1 :]
        self._option = [code.variable() for _ in self._position]
        self._result = code.variable()
        self._resume, self._pause, self._descend, self._record, self._ascend = (code.label() for _ in range(5))
        self._sites = [code.label()]

        code.goto(self._resume)
        self._write_start()
        first_move = code.enter()
        if grundy:
            code.increase(self._stamp)
            code.store(code.field(Field.STALE), 0)
        if misere:
            code.store(self._moved, 0)
        for move in rules.moves:
            self._write_move(move)
        self._write_outcome(first_move)
        self._write_record()
        self._write_descend()
        self._write_resume()

    def _terms(self, undefined: Status) -> Expressions:
        return Expressions(self.code, self._fuel, undefined, Status.BEYOND)

    def _load(self, variables: list[str]) -> list[str]:
        return [self.code.load(variable) for variable in variables]

    def _known(self, move: Move | None = None, chosen: int = 0) -> Known:
        names = self._rules.coordinates + (move.choose[:chosen] if move else ())
        return dict(zip(names, self._load(self._position + self._counters[: 2 * chosen : 2]), strict=True))

    def _frame_at(self, depth: Operand) -> str:
        return self.code.at(self._stack, self.code.op("mul", depth, len(self._frame)))

    def _save(self, depth: Operand, words: Sequence[Operand]) -> None:
        frame = self._frame_at(depth)
        for i, word in enumerate(words):
            self.code.store(self.code.at(frame, i), word)

    def _new_site(self) -> int:
        """Make this a place where the search can resume. No register from before it may be used after it."""
        self._sites.append(self.code.enter())
        return len(self._sites) - 1

    def _write_start(self) -> None:
        """Leave at once if the position has a value or is illegal. Having a value, it is known to be legal."""
        code = self.code
        illegal, legal = code.label(), code.label()
        code.place(self._sites[0])
        code.increase(self._fuel, -1)
        position = self._load(self._position)
        cell = self._cells.read(position)
        code.store(self._result, code.op("sub", cell, 1))
        code.goto_if(code.test("ne", cell, 0), self._ascend)
        for coordinate in position:
            code.goto_if(code.test("slt", coordinate, 0), illegal)
        self._terms(Status.UNDEFINED_LEGALITY).require(self._rules.legal, self._known(), illegal)
        code.goto(legal)
        code.place(illegal)
        at_cursor = code.test("eq", code.load(self._depth), 0)
        code.branch(at_cursor, code.exit(Status.ILLEGAL), code.exit(Status.STRAYED))
        code.place(legal)

    def _write_move(self, move: Move, chosen: int = 0) -> None:
        """Try a move with every value of the variables after the first `chosen`."""
        code = self.code
        if not move.choose:
            self._write_attempt(move, self._new_site())
            return
        counter, limit = self._counters[2 * chosen : 2 * chosen + 2]
        known = self._known(move, chosen)
        for variable, bound in zip((counter, limit), move.bounds[chosen], strict=True):
            # The bounds are no part of the rules, so an undefined one does not make the game ill-formed.
            code.store(variable, self._terms(Status.BEYOND).value(bound, known))
        site, done = self._new_site(), code.label()
        code.goto_if(code.test("sge", code.load(counter), code.load(limit)), done)
        code.store(self._site, site)
        code.goto_if(code.test("sle", code.load(self._fuel), 0), self._pause, rare=True)
        if chosen + 1 < len(move.choose):
            code.increase(self._fuel, -1)
            self._write_move(move, chosen + 1)
        else:
            self._write_attempt(move, site)
        code.increase(counter)
        code.goto(self._sites[site])
        code.place(done)

    def _write_attempt(self, move: Move, site: int) -> None:
        code, terms = self.code, self._terms(Status.UNDEFINED_MOVE)
        known, onward = self._known(move, len(move.choose)), code.label()
        code.increase(self._fuel, -1)
        terms.require(move.when, known, onward)
        if self._misere:
            code.store(self._moved, 1)
        parts = [[terms.value(coordinate, known) for coordinate in part] for part in move.parts]
        cells = []
        for part in parts:
            cells.append(self._cells.read(part))
            with self._if_unusual(cells[-1]):
                code.store(self._site, site)
                for variable, coordinate in zip(self._option, part, strict=True):
                    code.store(variable, coordinate)
                code.store(self._result, 0)  # if the option has a value after all, it is losing, and the mover wins
                code.branch(code.test("eq", cells[-1], 0), self._descend, self._record)
        self._mark(cells)
        if is_straight(move):
            self._write_stride(move, parts, onward)
        code.enter(onward)

    @contextmanager
    def _if_unusual(self, cell: Operand) -> Iterator[None]:
        """The body is for a position that has no value yet, or that wins the game. It must end in a jump."""
        code = self.code
        unusual, usual = code.label(), code.label()
        code.goto_if(code.test("eq", cell, 0) if self._grundy else code.test("ne", cell, 1), unusual, rare=True)
        code.goto(usual)
        code.place(unusual)
        yield
        code.place(usual)

    def _mark(self, cells: Sequence[Operand]) -> None:
        """Note the XOR of the parts' Grundy values. It has a mark, since the number of marks is a power of two."""
        if not self._grundy:
            return
        code = self.code
        value: Operand = 0
        for cell in cells:
            value = code.op("xor", value, code.op("sub", cell, 1))
        code.store(code.at(self._marks, value), code.load(self._stamp))

    def _write_stride(self, move: Move, parts: Sequence[Sequence[Operand]], onward: str) -> None:
        """After one option of a straight move, take as many more as need no attention."""
        code, terms = self.code, self._terms(Status.UNDEFINED_MOVE)
        counter, limit = self._counters[2 * len(move.choose) - 2 : 2 * len(move.choose)]
        later = code.op("sub", code.op("sub", code.load(limit), 1), code.load(counter))
        span = code.intrinsic("umin", later, code.intrinsic("smax", code.load(self._fuel), 0))
        code.goto_if(code.test("slt", span, _SHORTEST_STRIDE), onward)
        far = self._known(move, len(move.choose)) | {move.choose[-1]: code.op("add", code.load(counter), span)}
        firsts = [self._cells.index(part, onward) for part in parts]
        terms.require(move.when, far, onward)
        lasts = [self._cells.index([terms.value(term, far) for term in part], onward) for part in move.parts]
        steps = [code.op("sdiv", code.op("sub", last, first), span) for first, last in zip(firsts, lasts, strict=True)]
        indices, taken = [code.variable(first) for first in firsts], code.variable(0)
        with code.loop() as done:
            cells = []
            for index, step in zip(indices, steps, strict=True):
                cells.append(self._cells.read_index(code.increase(index, step)))
                with self._if_unusual(cells[-1]):
                    code.goto(done)
            self._mark(cells)
            code.goto_if(code.test("eq", code.increase(taken), span), done, rare=True)
        code.increase(counter, code.load(taken))
        code.increase(self._fuel, code.op("sub", 0, code.load(taken)))

    def _write_outcome(self, first_move: str) -> None:
        """Every move has been tried."""
        code = self.code
        if not self._grundy:
            code.store(self._result, code.load(self._moved) if self._misere else 1)
            return
        code.goto_if(code.test("ne", code.load(code.field(Field.STALE)), 0), first_move)
        code.store(self._result, 0)
        with code.loop() as found:
            mark = code.load(code.at(self._marks, code.load(self._result)))
            code.goto_if(code.test("ne", mark, code.load(self._stamp)), found)
            code.exit_if(code.test("sge", code.increase(self._result), GRUNDY_VALUES), Status.BEYOND)

    def _write_record(self) -> None:
        """Keep the result, and go back to the frame below or to the caller."""
        code = self.code
        code.enter(self._record)
        # The frame is reset for its next use: by the next cursor, or by this position if the slots are full.
        code.store(code.at(self._frame_at(code.load(self._depth)), len(self._position)), 0)
        cell = code.op("add", code.load(self._result), 1)
        self._cells.write(self._load(self._position), cell, code.exit(Status.SLOTS_FULL))
        code.increase(code.field(Field.KNOWN))
        code.enter(self._ascend)
        below = code.label()
        code.goto_if(code.test("ne", code.load(self._depth), 0), below, rare=True)
        code.finish(code.load(self._result))
        code.place(below)
        code.store(code.field(Field.STALE), 1)
        code.increase(self._depth, -1)
        code.goto(self._resume)

    def _write_descend(self) -> None:
        """Save this frame, and put one for the option on top of it."""
        code = self.code
        code.place(self._descend)
        depth, option = code.load(self._depth), self._load(self._option)
        self._save(depth, self._load(self._frame))
        above = code.op("add", depth, 1)
        code.exit_if(code.test("sge", above, code.load(code.field(Field.FRAMES))), Status.STACK_FULL)
        self._save(above, [*option, 0])
        code.store(self._depth, above)
        zeros = code.intrinsic("ctlz", code.op("or", depth, 1), flag=True)
        landmark = code.op("and", depth, code.op("lshr", WORDS[0], zeros))
        code.exit_if(same_position(code, self._frame_at(landmark), option), Status.CYCLE)
        code.goto(self._resume)

    def _write_resume(self) -> None:
        code = self.code
        code.place(self._pause)
        self._save(code.load(self._depth), self._load(self._frame))
        code.goto(code.exit(Status.PAUSED))
        code.place(self._resume)
        code.exit_if(code.test("sle", code.load(self._fuel), 0), Status.PAUSED)
        words = code.words(self._frame_at(code.load(self._depth)), len(self._frame))
        for variable, word in zip(self._frame, words, strict=True):
            code.store(variable, word)
        code.switch(code.load(self._site), self._sites)
