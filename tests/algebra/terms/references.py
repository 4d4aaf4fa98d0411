"""The engines' total meaning of a term, plainly computed."""

import math
import operator
from functools import reduce

from algebra.errors import TooHard, Undefined
from algebra.terms.primitives import PRIMITIVES
from algebra.terms.sorts import BOOL
from algebra.terms.tree import FOLDS


def _inexact():
    raise TooHard("the reference has only finite sources")


def total_value(term, point, junk=7):
    """The value in a logic where whatever is undefined is `junk`, or something like it of the right sort."""

    def anything(sort):
        if sort.inner:
            return (tuple if sort.name == "list" else frozenset)([anything(sort.inner)])
        return junk % 2 == 1 if sort == BOOL else junk

    def value(node, point):
        op, args = node.op, node.args
        if op in FOLDS:
            return folded(node, point)
        match op:
            case "const":
                return node.data
            case "var":
                return point[node]
            case "empty":
                return () if node.sort.name == "list" else frozenset()
            case "everything":
                return (False, True) if node.sort.element == BOOL else _inexact()
            case "undefined":
                return anything(node.sort)
            case "and" | "or":
                return (all if op == "and" else any)(value(arg, point) for arg in args)
            case "implies":
                return not value(args[0], point) or value(args[1], point)
            case "ite":
                return value(args[1] if value(args[0], point) else args[2], point)
        values = [value(arg, point) for arg in args]
        if op == "call":
            inside = dict(zip(node.data.parameters, values, strict=True))
            return value(node.data.body, inside) if value(node.data.guard, inside) else anything(node.sort)
        if op in ("add", "mul"):
            return sum(values) if op == "add" else math.prod(values)
        try:
            return PRIMITIVES["floor" if op == "whole" else op](*values)
        except Undefined:
            return anything(node.sort)

    def folded(node, point):
        variable, source, condition, body = node.args
        elements = value(source, point)
        if len(list(zip(elements, range(61), strict=False))) > 60:
            raise TooHard("a long fold")
        places = [{**point, variable: element} for element in elements]
        kept = [(place[variable], value(body, place)) for place in places if value(condition, place)]
        if node.op == "choice":
            return max((element for element, holds in kept if holds), default=anything(node.sort))
        gather = {
            "all": all,
            "any": any,
            "sum": sum,
            "prod": math.prod,
            "xored": lambda parts: reduce(operator.xor, parts, 0),
        }
        gather |= {"joined": lambda parts: sum(parts, ()), "united": lambda parts: frozenset().union(*parts)}
        return gather[node.op]([part for _, part in kept])

    return value(term, point)
