"""The rules of the games whose values a claim's definitions borrow. They say more than those values' own terms."""

from algebra.terms.functions import reachable
from proofs.explanations.document import Block, Code, Math, Strong, listed, paragraph
from proofs.explanations.games import rules_in_words
from proofs.explanations.study import Study
from proofs.subjects.game.game import Game


def borrowed_rules(study: Study) -> list[Block]:
    blocks: list[Block] = []
    used = reachable(study.statement.body)
    for game in dict.fromkeys(study.claim.lenders):
        assert isinstance(game, Game)
        functions = game.valued(study.context).functions
        callers = [each for each in used if not each.basis and set(each.calls()) & set(functions.values())]
        named = {q: function for q, function in functions.items() if any(function in each.calls() for each in callers)}
        if named:
            heads = listed([[Math(function(*function.parameters))] for function in named.values()])
            within = listed([[Code(name)] for name in dict.fromkeys(each.name for each in callers)])
            blocks.append(paragraph(Strong("A game."), " In ", *within, ", this game gives ", *heads, "."))
            blocks += rules_in_words(game, list(named))
    return blocks
