"""The functions of a graph. A certificate says only which one it means; the definition is made here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial, reduce

from . import draws, sides
from .graphs import Graph, Move
from .logic import both, deny, either, implies, nim_sum, plus
from .payoffs import distance_rule, lead_rule, points_rule, remoteness_rule
from .printing import Printer
from .sums import Sums
from .terms import TRUE, ZERO, Function, Term, called, const, expand, leaf, make, require, var


def _losing(graph: Graph, losing: Function) -> Term:
    return both(*[move.over("all", deny(losing(*move.to))) for move in graph.moves])


def _misere_losing(graph: Graph, losing: Function) -> Term:
    return both(either(*[move.over("any", TRUE) for move in graph.moves]), _losing(graph, losing))


def _grundy(graph: Graph, grundy: Function) -> Term:
    def after(move: Move) -> Term:
        """That parts combine so is a condition of the claim: see `Meaning.agreement`."""
        return nim_sum([grundy(*part) for part in move.parts])

    none = leaf("empty", "set[int]")
    values = [move.over("united", make("insert", after(move), none)) for move in graph.moves]
    return make("mex", reduce(partial(make, "union"), values or [none]))


# What a function of a game can mean: its name, its sort, its rule, and that in words.
_OF_GAMES = {
    "losing": ("losing", "bool", _losing, "the player to move loses, if one who cannot move loses"),
    "misere losing": ("losing", "bool", _misere_losing, "the player to move loses, if one who cannot move wins"),
    "grundy": ("grundy", "int", _grundy, "the Grundy value"),
    "distance": ("distance", "int", distance_rule, "the fewest moves to the end"),
    "remoteness": ("remoteness", "int", remoteness_rule, "1 + the least even value of an option, or else the greatest"),
}
_FOR_POINTS = {
    "lead": "the mover's expected points less the other's, if each makes that greatest",
    "points": "the expected points of the player so many seats after the mover, if each makes its {} greatest",
}
_LENGTHS = ("distance", "remoteness")  # these are for any kind of play
_OF_A_SUM = " of a sum"  # after one of those: the same, for the game on a list of parts
_IN_TURNS = " in turns"  # and after that: for the game on positions that say who is to move
_ORDERS = ("at least", "at most")

# If play need not end. Each may have "misere " before it.
_WITHIN = ("wins within", "loses within")
_FORCED = ("winning with draws", "losing with draws")


@dataclass
class Meaning:
    """What a function that has no body in the certificate stands for."""

    graph: Graph
    kind: str
    condition: Term | None  # for `always`

    @property
    def must_end(self) -> bool:
        return self._plain.removeprefix("misere ") not in ("always", *_WITHIN, *_FORCED)

    @property
    def _plain(self) -> str:
        """Its kind, without what says which game is played on the graph."""
        return self.kind.removesuffix(_IN_TURNS).removesuffix(_OF_A_SUM)

    @property
    def _played_on(self) -> str:
        return self.kind.removeprefix(self._plain)

    def _game(self, function: Function, name: str, sort: str, index: Sequence[Term] = ()) -> Graph:
        """The graph of the game that is played, once the function is seen to fit it."""
        graph = Sums(self.graph).graph if _OF_A_SUM in self._played_on else self.graph
        graph = sides.in_turns(graph) if _IN_TURNS in self._played_on else graph
        name += self._played_on.replace(" a ", " ").replace(" ", "_")
        require((function.name, function.sort) == (name, sort), "its name or its sort is not that of its meaning")
        require(list(function.parameters) == [*index, *graph.coordinates], "its parameters are not the coordinates")
        return graph

    def define(self, function: Function, meanings: Mapping[Function, "Meaning"]) -> None:
        """Give the function its guard and its body. Those of a graph that splits may speak of one another."""
        require(not function.abbreviation, "a function of a graph is no abbreviation")
        is_suited = self.kind in _LENGTHS or (self.kind in _FOR_POINTS) == bool(self.graph.players)
        has_sides = any(move.by for move in self.graph.moves)
        tells_sides = self._plain in _ORDERS or _IN_TURNS in self._played_on
        require(is_suited and has_sides == tells_sides, "the graph is for another kind of play")
        if self.kind in _FOR_POINTS:
            self._define_payoff(function, meanings)
            return
        if self.kind == "always":
            self._define_always(function)
            return
        kind = self._plain
        if kind in _ORDERS:
            self._define_order(function, meanings)
            return
        if not self.must_end:
            self._define_with_draws(function, meanings)
            return
        require(kind in _OF_GAMES and self.condition is None, "there is no such function of a graph")
        name, sort, rule, _ = _OF_GAMES[kind]
        graph = self._game(function, name, sort)
        function.guard = graph.legal
        if graph.splits and kind == "losing":
            function.body = make("eq", self._other("grundy", meanings)(*graph.coordinates), ZERO)
        elif graph.splits and kind == "misere losing":
            function.body = self._other(kind + _OF_A_SUM, meanings)(Sums(graph).listed([graph.coordinates]))
        else:
            function.body = rule(graph, function)

    def _define_order(self, function: Function, meanings: Mapping[Function, "Meaning"]) -> None:
        require(_IN_TURNS not in self._played_on, "there is no such function of a graph")
        graph = self._game(function, self._plain.replace(" ", "_"), "bool", [sides.NUMBER, sides.NIMBER])
        is_at_least = self._plain == _ORDERS[0]
        opposite = self._other(_ORDERS[is_at_least] + self._played_on, meanings)
        function.guard, function.body = sides.order_guard(graph), sides.order_rule(graph, is_at_least, opposite)

    def _define_with_draws(self, function: Function, meanings: Mapping[Function, "Meaning"]) -> None:
        kind = self._plain.removeprefix("misere ")
        require(kind in (*_WITHIN, *_FORCED), "there is no such function of a graph")
        misere, wins = kind != self._plain, kind in (_WITHIN[0], _FORCED[0])

        def within(for_wins: bool) -> Function:
            return self._other("misere " * misere + _WITHIN[not for_wins] + self._played_on, meanings)

        if kind in _WITHIN:
            graph = self._game(function, kind.replace(" ", "_"), "bool", [draws.STEPS])
            function.guard = both(make("le", ZERO, draws.STEPS), graph.legal)
            function.body = draws.within_rule(graph, wins, misere, within(not wins))
        else:
            graph = self._game(function, kind.split()[0], "bool")
            function.guard, function.body = graph.legal, draws.forced_rule(graph, within(wins))
            function.shortcut = draws.Search(graph, wins, misere)

    def _define_payoff(self, function: Function, meanings: Mapping[Function, "Meaning"]) -> None:
        graph, is_lead = self.graph, self.kind == "lead"
        require(function.name == self.kind and function.sort in ("int", "real"), "its name or its sort is wrong")
        seats = [] if is_lead else [var("seat'")]
        require(list(function.parameters) == [*seats, *graph.coordinates], "its parameters are not the coordinates")
        if is_lead:
            require(graph.players == 2, "only two players have a lead")
            function.guard, function.body = graph.legal, lead_rule(graph, function)
            return
        function.guard = both(make("le", ZERO, seats[0]), make("le", seats[0], const(graph.players - 1)), graph.legal)
        function.body = points_rule(graph, function, self._other("lead", meanings) if graph.players == 2 else None)

    def _other(self, kind: str, meanings: Mapping[Function, "Meaning"]) -> Function:
        found = [function for function, other in meanings.items() if other.graph is self.graph and other.kind == kind]
        require(len(found) == 1, f"the graph needs one function that means {kind}")
        return found[0]

    def agreement(self, function: Function, meanings: Mapping[Function, "Meaning"]) -> Iterator[Term]:
        """Where moves split, normal play is defined by XOR. That must be shown to give the values of the sums."""
        if not self.graph.splits or self.kind not in ("grundy", "losing"):
            return
        sums = Sums(self.graph)
        if self.kind == "grundy":
            quick = sums.xored(function(*self.graph.coordinates))
        else:
            quick = make("eq", self._other("grundy" + _OF_A_SUM, meanings)(*sums.graph.coordinates), ZERO)
        whole = self._other(self.kind + _OF_A_SUM, meanings)(*sums.graph.coordinates)
        yield implies(expand(sums.graph.legal), make("eq", whole, quick))

    def _define_always(self, always: Function) -> None:
        """Its parameters are a number of moves, the coordinates, and any others that the condition has."""
        graph, moves = self.graph, [move.primed() for move in self.graph.moves]
        require((always.name, always.sort) == ("always", "bool"), "its name or its sort is not that of its meaning")
        steps, *rest = always.parameters
        coordinates, others = rest[: len(graph.coordinates)], rest[len(graph.coordinates) :]
        require(steps.sort == "int" and coordinates == graph.coordinates, "its parameters are not the coordinates")
        require(all({*move.choose}.isdisjoint(always.parameters) for move in moves), "a choice hides a parameter")
        assert self.condition is not None
        require(steps not in self.condition.free, "its condition counts the moves")
        onward = [move.over("all", always(plus(steps, -1), *move.to, *others)) for move in moves]
        always.guard = both(make("ge", steps, ZERO), graph.legal)
        always.body = make("and", self.condition, make("or", make("eq", steps, ZERO), both(*onward)))

    def require_no_circle(self, of_graphs: Sequence[Function]) -> None:
        terms = [*self.graph.terms(), self.condition or TRUE]
        require({*of_graphs}.isdisjoint(called(*terms)), "the rules speak of a function of a graph")

    def text(self, function: Function, printer: Printer) -> str:
        if self.kind in _FOR_POINTS:
            words = _FOR_POINTS[self.kind].format("lead" if self.graph.players == 2 else "own")
            return f"{printer.heading(function)} = in {self.graph.name}, {words}"
        if self.condition is None:
            parts = " on these parts side by side" * (_OF_A_SUM in self._played_on)
            turn = f" with Left to move if {printer.name(function.parameters[-1])} is 0, and Right if it is 1"
            game = f"{self.graph.name}{parts}{turn * (_IN_TURNS in self._played_on)}"
            return f"{printer.heading(function)} = in {game}, {self._words(function, printer)}"
        steps, condition = printer.name(function.parameters[0]), printer.text(self.condition)
        return f"{printer.heading(function)} = in {self.graph.name}, here and after at most {steps} moves, {condition}"

    def _words(self, function: Function, printer: Printer) -> str:
        if self._plain in _OF_GAMES:
            return _OF_GAMES[self._plain][3]
        index = [printer.name(parameter) for parameter in function.parameters]
        if self._plain in _ORDERS:
            return f"the position is {self._plain} {index[0]} + *{index[1]}, as a game"
        kind = self._plain.removeprefix("misere ")
        who = "the player to move" if kind in (_WITHIN[0], _FORCED[0]) else "the player who is not to move"
        soon = f" in fewer than {index[0]} moves" if kind in _WITHIN else ""
        return f"{who} can force a win{soon}, if one who cannot move {'loses' if kind == self._plain else 'wins'}"
