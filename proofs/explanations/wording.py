"""Conditions in words: remainders, sets and quantifiers as one would say them aloud."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from algebra.rules.valuations import Quantity
from algebra.rules.valuations.sides import EQUALS, SideWins
from algebra.terms.domains import Domain, Domains
from algebra.terms.functions import Function
from algebra.terms.logic import conj, conjuncts, disj, negate
from algebra.terms.signatures import MIRRORED, OPPOSITE
from algebra.terms.sorts import BOOL, INT
from algebra.terms.text import chains, value_text
from algebra.terms.tree import ONE, QUANTIFIERS, TRUE, ZERO, Term, apply, const
from algebra.terms.written import items_of
from algebra.typesetting.boxes import Names, last_of, noun_for
from proofs.explanations.document import Block, Items, Line, Math, Paragraph, listed

_CONNECTIVES = ("and", "or", "implies", "ite", *QUANTIFIERS)
_SENTENCE = 32  # nodes; a larger condition is laid out as a list
LONGEST = 1_000  # nodes, of a formula that is shown at all
_DEEPEST_LIST = 3  # LaTeX nests no more than four

Phrases = Mapping[str, tuple[str, str]]


class Words:
    """`quantities` are those of a game. `phrases` say that a named condition is false, and true."""

    def __init__(
        self, names: Names, quantities: Mapping[Function, Quantity] | None = None, phrases: Phrases | None = None
    ) -> None:
        self.names, self._quantities, self._phrases = names, quantities or {}, phrases or {}

    def math(self, term: Term) -> Math:
        return Math(term, self.names)

    def position(self, coordinates: Sequence[Term]) -> Line:
        parts = listed([[self.math(part)] for part in coordinates], last=", ")
        return parts if len(coordinates) == 1 else ["(", *parts, ")"]

    def noun(self, term: Term) -> Line:
        if term.op == "call" and term.data in self._quantities and term.sort == INT:
            return [f"the {self._quantities[term.data].noun} of ", *self.position(term.args)]
        if _is_remainder(term) and term not in self.names:
            return ["the remainder when ", self.math(term.args[0]), " is divided by ", self.math(term.args[1])]
        return [self.math(term)]

    def say(self, term: Term) -> Line:
        truth, term = (False, term.args[0]) if term.op == "not" else (True, term)
        if line := self._atom(term, truth):
            return line
        args = term.args
        if term.op in QUANTIFIERS and args[3] is const(term.op == "any"):  # it says only whether there is such a value
            return self._quantifier(term, "there is some " if truth == (term.op == "any") else "there is no ")
        if not truth and term.op in ("and", "or"):
            return self.say((disj if term.op == "and" else conj)(*map(negate, args)))
        if not truth and term.op == "ite":
            return self.say(apply("ite", args[0], negate(args[1]), negate(args[2])))
        if not truth and term.op == "any":
            return [*self._quantifier(term, "for every "), ", ", *self._part(negate(args[3]))]
        if not truth:
            return ["it is not true that ", *self._part(term)]
        match term.op:
            case "and":
                runs = [conj(*run) for run in chains(conj(*args))] if conj(*args).op == "and" else [conj(*args)]
                return _joined([self._part(run) for run in runs], " and ")
            case "or":
                return _joined([self._part(arg) for arg in args], " or ")
            case "implies":
                return ["if ", *self._part(args[0], "and"), ", then ", *self._part(args[1], "and")]
            case "ite":
                test, then, otherwise = map(self._part, args)
                return ["if ", *test, ", then ", *then, "; otherwise ", *otherwise]
            case "all" | "any":
                return [*self._quantifier(term), ", ", *self._part(args[3], "and", "or", *QUANTIFIERS)]
        joint = " exactly when " if term.op == "eq" else " exactly when it is not true that "
        return [*self._part(args[0]), joint, *self._part(args[1])]

    def _part(self, term: Term, *unbracketed: str) -> Line:
        negated = term.args[0] if term.op == "not" else term
        plain = self._atom(negated, negated is term) or term.op in unbracketed
        return self.say(term) if plain else ["(", *self.say(term), ")"]

    def _quantifier(self, term: Term, lead: str = "") -> Line:
        variable, source, condition, _ = term.args
        lead = lead or ("for every " if term.op == "all" else "for at least one ")
        line: Line = [lead + f"{noun_for(variable.sort)} " * (source.op == "everything"), self.math(variable)]
        if source.op == "range":
            line += [" from ", self.math(source.args[0]), " to ", self.math(last_of(source))]
        elif written := _written_out(source):
            line += [" among ", *listed([[self.math(item)] for item in written])]
        elif source.op != "everything":
            line += [" in ", self.math(source)]
        return line if condition is TRUE else [*line, " such that ", *self._part(condition, "and")]

    def _atom(self, term: Term, truth: bool) -> Line | None:
        """A condition that needs no brackets."""
        no, args = "" if truth else "not ", term.args
        if term.op == "call" and term.data in self._quantities:
            return self._of_a_position(self._quantities[term.data], args, truth)
        if phrase := self._phrases.get(self.names.get(term, "")):
            return [phrase[truth]]
        if term in self.names or term.op in ("call", "var", "index", "head", "accepts"):
            return [self.math(term), " is true" if truth else " is false"]
        if term.op == "and" and truth and len(chains(term)) == 1 and args[0].op in OPPOSITE:
            return [self.math(term)]
        if term.op in _CONNECTIVES or term.op == "not" or (term.op in ("eq", "ne") and args[0].sort == BOOL):
            return None
        if term.op in ("eq", "ne"):
            same = truth == (term.op == "eq")
            if line := self._equation(args[0], args[1], same) or self._equation(args[1], args[0], same):
                return line
        if term.op == "member" and (items := _written_out(args[1])):
            words = ("either ", " or ") if truth else ("neither ", " nor ")
            start, last = (
                words if len(items) == 2 else ("one of " if truth else "none of ", " and ") if items[1:] else (no, "")
            )
            return [*self.noun(args[0]), f" is {start}", *listed([[self.math(item)] for item in items], last)]
        if term.op == "member":
            return [*self.noun(args[0]), f" is {no}in the {args[1].sort.name} ", self.math(args[1])]
        if term.op == "subset":
            return [f"{no}every item of ", self.math(args[0]), " is in ", self.math(args[1])]
        if term.op in OPPOSITE:
            op = term.op if truth else OPPOSITE[term.op]
            if args[0].op == "const" and args[1].free:
                op, args = MIRRORED[op], args[::-1]
            if any(len(self.noun(arg)) > 1 for arg in args):
                return [*self.noun(args[0]), f" {_COMPARED[op]} ", *self.noun(args[1])]
            return [self.math(apply(op, *args))]
        return [self.math(term if truth else negate(term))]

    def _of_a_position(self, quantity: Quantity, args: Sequence[Term], truth: bool) -> Line:
        position = self.position(args[len(quantity.index) :])
        if isinstance(quantity, SideWins):
            return [f"{quantity.side.title()} {'wins' if truth else 'does not win'} moving first from ", *position]
        if quantity is EQUALS:
            number, nimber = args[: len(quantity.index)]
            value: Line = ["the number ", self.math(number)] if number is not ZERO or nimber is ZERO else []
            if nimber is not ZERO:
                value += [" plus the nimber " if value else "the nimber ", self.math(nimber)]
            return ["the position ", *position, " equals " if truth else " does not equal ", *value]
        adjective = quantity.adjectives[truth]
        if adjective.startswith("not "):
            return [*position, f" is not a {quantity.adjectives[not truth]} position"]
        return [*position, f" is a {adjective} position"]

    def _equation(self, left: Term, right: Term, same: bool) -> Line | None:
        no = "" if same else "not "
        if right.op == "empty":
            return [self.math(left), f" is {no}empty"]
        if not _is_remainder(left) or left in self.names:
            return None
        number, modulus = map(self.math, left.args)
        if left.args[1] is const(2) and right in (ZERO, ONE):
            return [number, " is even" if same == (right is ZERO) else " is odd"]
        if right is ZERO:
            return [number, f" is {no}a multiple of ", modulus]
        if _is_remainder(right) and right.args[1] is left.args[1]:
            leave = " leave the same remainder" if same else " leave different remainders"
            return [number, " and ", self.math(right.args[0]), leave, " when divided by ", modulus]
        if right.op == "const":
            leaves = " leaves" if same else " does not leave"
            return [number, f"{leaves} remainder ", self.math(right), " when divided by ", modulus]
        return None

    def laid_out(self, lead: Line, term: Term, depth: int = 0) -> list[Block]:
        """A sentence that starts with `lead`, or for a long condition a list."""
        args = term.args
        if self.size(term) > LONGEST:
            return [Paragraph([*lead, "a formula holds that is too long to show here."])]
        if (self.size(term) > _SENTENCE or _is_tangled(term)) and depth < _DEEPEST_LIST and not self._atom(term, True):
            parts: list[tuple[Line, Term]] = []
            if term.op in ("and", "or"):
                head = "all of these hold:" if term.op == "and" else "at least one of these holds:"
                runs = [conj(*run) for run in chains(term)] if term.op == "and" else args
                parts = [([], run) for run in runs]
            elif term.op == "eq":
                head, parts = "these two are both true or both false:", [([], arg) for arg in args]
            elif term.op == "implies":
                head, parts = "this holds:", [(["if "], args[0]), (["then "], args[1])]
            elif term.op == "ite":
                head, parts = "this holds:", [(["if "], args[0]), (["then "], args[1]), (["otherwise "], args[2])]
            elif term.op in QUANTIFIERS:
                return self.laid_out([*lead, *self._quantifier(term), ", "], args[3], depth)
            if parts:
                return [Paragraph([*lead, head]), Items([self.laid_out(*part, depth + 1) for part in parts])]
        return [Paragraph([*lead, *self.say(term), *["."] * (not depth)])]

    def size(self, term: Term) -> int:
        """Its nodes as it is shown. Abbreviations are not looked for in a term that is far too long."""
        if term in self.names or term.size > 20_000:
            return 1 if term in self.names else term.size
        return 1 + sum(map(self.size, term.args))

    def differs(self, term: Term) -> bool:
        """Whether the words say more than the formula does."""
        return any(isinstance(part, str) and part.strip() not in ("and", "or", "(", ")") for part in self.say(term))


_COMPARED = {
    "eq": "is", "ne": "is not", "lt": "is less than", "le": "is at most", "gt": "is more than", "ge": "is at least",
}  # fmt: skip


def _joined(clauses: list[Line], word: str) -> Line:
    """With commas, if a clause has the same word in it, as `k is one of 1, 3 and 4` has."""
    joint = "," * any(word in clause for clause in clauses) + word
    return listed(clauses, last=joint, between=joint)


def _is_tangled(term: Term) -> bool:
    """Whether a sentence would be hard to follow, though short."""
    return term.op == "ite" or (term.op in ("and", "or") and len(term.args) > 3 and len(chains(term)) > 3)


def _is_remainder(term: Term) -> bool:
    return term.op == "mod" and term.sort == INT and not (term.args[1].op == "const" and term.args[1].data <= 0)


def _written_out(term: Term) -> list[Term]:
    items, rest = items_of(term)
    return items if rest.op == "empty" else []


def kind(domain: Domain, plural: bool = False) -> str:
    """As in `whole number from 1 to 3`."""
    s = "s" * plural
    if domain.items:
        return f"{domain.sort.name}{s} of {kind(domain.items, plural=True)}"
    if domain.sort != INT or domain.low is None:
        return noun_for(domain.sort, plural)
    end = "on" if domain.high is None else f"to {value_text(domain.high)}"
    return f"{'integer' if domain.low < 0 else 'whole number'}{s} from {value_text(domain.low)} {end}"


def declared(domains: Domains) -> Line:
    """As in `a and b are whole numbers from 0 on, and x is a real number`."""
    clauses: list[Line] = []
    for domain, run in groupby(domains, key=domains.__getitem__):
        names: list[Line] = [[Math(variable)] for variable in run]
        what = kind(domain, plural=len(names) > 1)
        verb = " are " if len(names) > 1 else " is an " if what[0] == "i" else " is a "
        clauses.append([*listed(names), verb, what])
    return listed(clauses, last="; and ", between="; ")


def without(term: Term, known: Term) -> Term:
    """The parts of an `and` that are not among those of another."""
    return conj(*[part for part in conjuncts(term) if part not in conjuncts(known)])
