"""Terms as mathematicians write them, in LaTeX and MathML."""
