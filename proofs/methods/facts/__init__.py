"""The facts that an engine is given with a goal.

instances    gathers them: definitions unfolded, and laws and lemmas at the goal's terms
matching     where a lemma or an induction hypothesis applies
families     laws that tie related terms together
lookups      a list that is written out and indexed, as a formula by cases
"""
