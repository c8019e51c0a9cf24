import re

from exercises.families.classes_and_review import _claims
from exercises.families.classes_and_review._claims import ALWAYS, INPUTS, NEVER, SOMETIMES, Claim, Refutation
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import is_common, suspected
from exercises.families.shared.options import choice
from exercises.families.shared.parts import TextMistake, any_numbers
from exercises.families.shared.writing import listing

TITLE = "Always, sometimes or never"
SUMMARY = "Judge three claims from across the subject, and give a counterexample to a fourth if there is one."
LEVELS = (
    "Claims about means, medians and average losses.",
    "Claims about constants and lines, which turn on ties and special cases.",
    "Claims that need a short proof or a careful example.",
)

JUDGED, VERDICTS = ["first", "second", "third"], [ALWAYS, SOMETIMES, NEVER]
# Each is stated only if one of the claims holds its pattern.
CONVENTIONS = {
    "line|slope": "For a line, the readings are pairs $(x_i, y_i)$, and the $x_i$ are not all equal.",
    "least-squares": "A least-squares line has both its intercept and its slope fitted.",
    "variance|deviation": "A variance divides by $n$, the number of readings, and a standard deviation is its root.",
    "median": "The median of an even number of readings is halfway between the middle two.",
    "midrange": "The midrange is halfway between the smallest reading and the largest.",
}


def make(draw: Draw) -> Content:
    claims = draw.by_level(_claims.INTRODUCTORY, _claims.STANDARD, _claims.CHALLENGING)
    tested, refutation = draw.pick([(claim, claim.refutation) for claim in claims if claim.refutation])
    # The verdict is drawn first, or the commonest one would be a good guess.
    verdicts = draw.distinct(VERDICTS * 2, len(JUDGED))
    judged = [draw.pick([claim for claim in claims if claim.verdict == verdict]) for verdict in verdicts]
    require(len({claim.text for claim in [*judged, tested]}) == len(JUDGED) + 1)
    claimed = " ".join(claim.text for claim in [*judged, tested])
    example = refutation.example
    outcome = f"One counterexample is {listing(example)}." if example else "There is no counterexample."
    return content(
        text=[
            "Each claim is about a list of three or more readings, which may repeat. Say whether it holds in every "
            "case (always), in some cases but not all (sometimes), or in none (never).",
            " ".join(convention for pattern, convention in CONVENTIONS.items() if re.search(pattern, claimed)),
        ],
        given={id: claim.text for id, claim in zip([*JUDGED, "counterexample"], [*judged, tested], strict=True)},
        parts=[*map(judgement, JUDGED, judged), counterexample(tested, refutation)],
        hints=[
            "Try each claim on a tiny set of readings first, and then try to make it come out the other way.",
            "Awkward cases settle most claims: repeated readings, an even number of them, an outlier, or no trend.",
            "If nothing changes the outcome, look for the reason. Does something in the claim minimise a loss?",
        ],
        solution=[*(f"*{claim.text}* **{claim.verdict}.** {claim.reason}" for claim in [*judged, tested]), outcome],
    )


def judgement(id: str, claim: Claim) -> Part:
    if claim.verdict == SOMETIMES:
        known = [trap(claim, ALWAYS), suspected("example-missed", NEVER, "Try more sets, starting with simple ones.")]
    else:
        opposite = NEVER if claim.verdict == ALWAYS else ALWAYS
        known = [trap(claim, SOMETIMES), ("claim-reversed", opposite, "Test that on one small set.")]
    return choice(id, claim.text, VERDICTS, claim.verdict, known)


def trap(claim: Claim, verdict: str) -> TextMistake:
    return suspected(claim.trap, verdict, claim.nudge) if is_common(claim.trap) else (claim.trap, verdict, claim.nudge)


def counterexample(claim: Claim, refutation: Refutation) -> Part:
    wanted, length, known = "three to eight readings", (3, 8), {}
    if refutation.has_inputs:
        wanted, length, known = f"three values of $y$ at $x = {listing(INPUTS)}$", (3, 3), {"x": INPUTS}
    return any_numbers(
        "counterexample",
        f"“{claim.text}” Give {wanted} for which this is **false**, or write *none* if that cannot be done.",
        "y",
        refutation.example,
        [("claim-holds", refutation.holds, "The claim is true of these readings, so they are no counterexample.")],
        length,
        known,
    )
