import re

import pytest

from algebra import laws
from algebra.terms.sorts import INT, REAL
from algebra.terms.tree import var
from proofs.lean import prelude, running
from proofs.lean.stating.names import Names
from proofs.lean.stating.terms import Translator
from tests.proofs.lean.leaning import PATIENT, needs_lean

LEMMAS = {name: lemma for name in laws.NAMES if (lemma := f"law_{name.replace('.', '_')}") in prelude.names()}


@needs_lean
def test_lean_accepts_every_law():
    uses = "".join(f"  have := {lemma}\n" for lemma in sorted(LEMMAS.values()))
    main = f"theorem main : True := by\n{uses}  trivial\n#print axioms main\n"
    assert running.complaint("\n\n".join([*[each.text for each in prelude.needed_by(main)], main]), PATIENT) is None


@pytest.mark.parametrize("name", sorted(LEMMAS))
def test_a_law_is_stated_as_it_would_be_translated(name):
    """Its parts are cited by their places."""
    lemma = LEMMAS[name]
    text = next(each.text for each in prelude.needed_by(lemma) if lemma in each.names)
    binders, statement = re.match(rf"(?s)theorem {lemma}((?: \([^)]*\))*) :(.*?):=", text).groups()
    sorts = {"Int": INT, "Rat": REAL}
    terms = [var(v, sorts[sort]) for names, sort in re.findall(r"\((.*?) : (\w+)\)", binders) for v in names.split()]

    def bare(written):
        return re.sub(r"[\s()]|: Int\b|: Rat\b", "", written)

    assert bare(statement) == bare(Translator(Names()).proposition(laws.law(name, *terms)))
