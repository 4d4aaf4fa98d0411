"""Marking proofs of one claim."""

import os
from dataclasses import replace
from typing import NamedTuple

from algebra.errors import Endless, IllPosed, OutOfTime, TooHard
from algebra.language.scope import Scope
from algebra.limits import Deadline, deep_stack
from algebra.terms.definedness import defined, sure
from algebra.terms.domains import inside
from algebra.terms.functions import inline
from algebra.terms.logic import conj, implies, premise_and_conclusion
from proofs.checking.checker import Checker
from proofs.checking.deciding import Decider
from proofs.claims.claim import Claim
from proofs.claims.marking import Marking
from proofs.kernel import Proof, Theorem
from proofs.methods.context import LEVELS
from proofs.methods.direct import directly
from proofs.methods.portfolio import prove
from proofs.subjects.game.game import Game
from proofs.subjects.game.setting import ExaminedGame
from proofs.subjects.puzzle.setting import ExaminedPuzzle
from proofs.written import following, games, inductions, naming
from proofs.written.blocks import Block
from proofs.written.findings import Findings
from proofs.written.links import Links
from proofs.written.puzzles import about_a_puzzle
from proofs.written.reader import Reader
from proofs.written.sections import measure_in
from proofs.written.sentences import Sentence, Unreadable, sentences_of


class Marked(NamedTuple):
    marking: Marking
    proof: Proof | None = None  # the kernel's, if the marking is `right`
    decider: Decider | None = None  # in whose terms that proof is


class Marker:
    """One marker serves any number of proofs, which then share what the engines have said."""

    def __init__(self, claim: Claim, checker: Checker | None = None) -> None:
        self._claim, self._checker = claim, checker or Checker()
        self._ready: tuple[Decider, Links] | None = None

    def mark(self, proof: str) -> Marking:
        return self.marked(proof).marking

    def marked(self, proof: str) -> Marked:
        """Each proof has the checker's timeout to itself."""
        findings, evidence, decider = Findings(), None, None
        try:
            sentences = sentences_of(proof)
            if not sentences:
                findings.missing("there is no proof")
            else:
                with deep_stack():
                    decider, links = self._prepared(sentences)
                    evidence = _Marking(self._claim, decider, links, findings).proof(sentences)
        except Unreadable as error:
            findings.unreadable(error.line, str(error))
        except (IllPosed, Endless) as error:
            findings.undecided(None, f"the claim is invalid: {error}")
        except OutOfTime:
            findings.stop("timeout; a longer --timeout may help")
        except (TooHard, RecursionError) as error:
            findings.stop(str(error) if isinstance(error, TooHard) else "it is too large")
        except Exception as error:  # a fault here must not cost a teacher the rest of the class
            if os.environ.get("GAMEPROOF_DEBUG"):
                raise
            findings.stop(f"the marker broke ({error!r}; GAMEPROOF_DEBUG=1 shows where)")
        if evidence is None and findings.is_clean:
            findings.undecided(None, "each line holds, but the kernel's proof could not be put together from them")
        marking = findings.marking(proof)
        return Marked(marking, evidence, decider) if marking.status == "right" else Marked(marking)

    def _prepared(self, sentences: list[Sentence]) -> tuple[Decider, Links]:
        if self._ready is None:
            for lemma in self._claim.lemmas:
                self._checker.check(lemma)
            self._ready = self._admitted(self._claim)
        decider, links = self._ready
        ending = next((sentence for sentence in sentences if sentence.kind == "ends"), None)
        game = self._claim.game
        if ending and decider.setting.doubt and isinstance(game, Game) and not game.given_options:
            measure = measure_in(ending, _reader(self._claim, decider))  # it may be the one that was not found
            decider, links = self._admitted(
                self._claim.but(game=game.remake(moves=game.given_moves, decreases=list(measure)))
            )
        decider.context.deadline.restart(self._checker.timeout)
        decider.context.evaluator.forget()
        return decider, links

    def _admitted(self, claim: Claim) -> tuple[Decider, Links]:
        with (deadline := Deadline(self._checker.timeout)).watched():
            decider = self._checker.decider(claim, deadline)
            decider.admit()
        return decider, Links(decider.context)


def _reader(claim: Claim, decider: Decider) -> Reader:
    statement = decider.statement
    scope = Scope().binding(list(statement.forall)).assuming(conj(inside(statement.forall), statement.assume))
    return Reader(claim.linker(), claim.callable_names, inline(statement.body), scope)


class _Marking(NamedTuple):
    claim: Claim
    decider: Decider
    links: Links
    findings: Findings

    def proof(self, sentences: list[Sentence]) -> Proof | None:
        with self.decider.context.deadline.watched():
            theorem = self._obligation(sentences)
            if theorem is None or not self.findings.is_clean:
                return None
            if self.decider.doubt:
                self.findings.undecided(None, self.decider.doubt)
                return None
            return self.decider.conclude(theorem, None)

    def _obligation(self, sentences: list[Sentence]) -> Theorem | None:
        """The lines speak of values alone. That the claim has a value is shown apart, as no writer is asked to."""
        statement, setting, context = self.decider.statement, self.decider.setting, self.decider.context
        conclusion = sure(statement.conclusion) if statement.exists else inline(statement.conclusion)
        premise, goal = premise_and_conclusion(conclusion)
        given = conj(inside(statement.forall), inline(statement.assume), premise)
        reader = _reader(self.claim, self.decider).assuming(premise)
        block = Block(
            self.links,
            self.findings,
            reader,
            "the proof",
            dict(statement.forall),
            given,
            goal,
            spellings=(goal,),
            options=naming.options_of(goal),
        )
        kinds = {sentence.kind for sentence in sentences}
        if isinstance(setting, ExaminedPuzzle):
            return about_a_puzzle(block, sentences, setting, statement)
        if isinstance(setting, ExaminedGame) and setting.game.mentioned(goal):
            theorem = games.about_a_game(block, sentences, setting)
        elif not kinds.isdisjoint(inductions.KINDS):
            theorem = inductions.by_induction(block, sentences)
        else:
            with self.findings.part("proof"):
                theorem = following.prove(block, sentences)
        if theorem is None:
            return None
        needed = implies(inside(statement.forall), defined(statement.assume if statement.exists else statement.body))
        has_value = self.links.as_side_condition(needed) or prove(
            replace(context, lemmas=(theorem,)), needed, LEVELS[0]
        )
        facts = [theorem, has_value] if has_value else [theorem]
        return context.glue(statement.obligation, facts) or directly(context, statement.obligation, LEVELS[0], facts)


def mark(claim: Claim, checker: Checker) -> Marked:
    """The claim's own proof."""
    return Marker(claim, checker).marked(claim.proof or "")
