"""Written proofs, as docs/written.md describes them. Nothing here is trusted: a right proof is a kernel theorem.

sentences.py splits the text, and reader.py turns its formulas into terms. inductions.py, games.py and puzzles.py each
set the goals of one kind of argument. blocks.py follows the sentences towards one goal, and asks links.py whether each
link is one step. marker.py puts these together.
"""
