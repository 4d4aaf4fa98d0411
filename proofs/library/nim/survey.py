"""The survey that followed the lessons. Its histogram is missing from our transcription, but its figures are there."""

from proofs import Claim, Definition, Formula
from proofs.library.entries import entry
from proofs.library.papers import NISHIMURA

# A histogram is how many of the 37 gave each mark from 2 to 5. The mean and the deviation are in hundredths.
# Given the total of the marks, the counts of fours and fives fix those of twos and threes.
with_total = Definition(
    "with_total",
    {"total": "int"},
    """[[111 - total + fours + 2*fives, total - 74 - 2*fours - 3*fives, fours, fives]
    for fives in range(38) for fours in range(38)
    if total - 111 <= fours + 2*fives and 2*fours + 3*fives <= total - 74]""",
)
histograms = Definition(
    "histograms",
    {"mean": "int"},
    "[h for total in range(74, 186) if floor(100*total/37 + 1/2) == mean for h in with_total(total)]",
    using=[with_total],
)
squares = Formula(
    "squares(h)", "sum(h[i]*(i + 2)**2 for i in range(4)) - sum(h[i]*(i + 2) for i in range(4))**2/sum(h)"
)
fitting = Formula(
    "fitting(mean, deviation, divisor)",
    "[h for h in histograms(mean) if (deviation - 1/2)**2 <= 100**2*squares(h)/divisor < (deviation + 1/2)**2]",
    using=[histograms, squares],
)

entry(
    "nim.survey",
    "The survey's figures can come from 37 marks of 2 to 5, if the deviation is the sample's",
    NISHIMURA.at("section 4"),
    Claim(
        """len(fitting(376, 89, 36)) == 7 and sum(h[2] + h[3] > 37/2 for h in fitting(376, 89, 36)) == 6
        and len(fitting(341, 104, 36)) == 8 and fitting(376, 89, 37) + fitting(341, 104, 37) == []""",
        using=[fitting],
    ),
    idea="Every histogram is tried. Dividing by 36, seven fit 3.76 and 0.89, and in six of them most marks are 4 or "
    "5, as the paper says; eight fit 3.41 and 1.04. Dividing by 37, none fits.",
    near_miss={"holds": "fitting(376, 89, 37) != []"},
)
