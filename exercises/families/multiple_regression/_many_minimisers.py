"""The proofs of `collinear-features`, one for each level."""

from exercises.families.shared.draw import Draw
from exercises.families.shared.parts import TextMistake
from exercises.families.shared.proofs import Step, blocks, shown
from exercises.families.shared.tasks import Task

Proof = tuple[str, list[Step], list[TextMistake]]  # the claim, its steps and the distractors

NO_SOLUTION = (
    "none-for-many",
    "$X^T X$ has no inverse, so the normal equations have no solution.",
    "The normal equations always have a solution. Without an inverse they have many.",
)
INVERTED = (
    "inverse-assumed",
    "Multiplying by $(X^T X)^{-1}$ leaves only one possible vector.",
    "When the columns are dependent, $X^T X$ has no inverse.",
)
CHANGED = (
    "predictions-change",
    "Different weights give different predictions.",
    "That holds only if the columns are independent. Otherwise changes in the weights can cancel.",
)


def proof(draw: Draw) -> Task:
    claim, steps, distractors = draw.by_level(many_minimisers, many_solutions, same_predictions)()
    part = blocks(draw, "proof", f"Prove that {claim}.", steps, distractors)
    return part, f"**The proof.**\n\n{shown(part)}", {}


def many_minimisers() -> Proof:
    steps = [
        Step("null", r"The columns are dependent, so there is an $s \ne 0$ with $Xs = 0$."),
        Step("same", "For that $s$ and any number $t$, $X(w^* + ts) = Xw^* + tXs = Xw^*$.", ["null"]),
        Step("loss", "Equal predictions have equal losses, so $R(w^* + ts) = R(w^*)$.", ["same"]),
        Step("least", "That is the least value of $R$, so $w^* + ts$ is a minimiser.", ["loss"]),
        Step("many", "Each $t$ gives a different one, so there are infinitely many.", ["least"]),
    ]
    return "$R$ has infinitely many minimisers", steps, [NO_SOLUTION, CHANGED]


def many_solutions() -> Proof:
    steps = [
        Step("null", r"The columns are dependent, so there is an $s \ne 0$ with $Xs = 0$."),
        Step("gram", "Multiplying that by $X^T$ gives $X^T X s = 0$.", ["null"]),
        Step("flat", "The gradient of $R$ is 0 at the minimiser $w^*$, so $X^T X w^* = X^T y$."),
        Step("sum", "Together these give $X^T X (w^* + ts) = X^T y$, for any number $t$.", ["gram", "flat"]),
        Step("many", "Each $t$ gives a different solution, so there are infinitely many.", ["sum"]),
    ]
    return "the normal equations have infinitely many solutions", steps, [NO_SOLUTION, INVERTED, CHANGED]


def same_predictions() -> Proof:
    steps = [
        Step("both", "Let $a$ and $b$ be minimisers. Then $X^T X a = X^T y$ and $X^T X b = X^T y$."),
        Step("gap", "Subtracting gives $X^T X (a - b) = 0$.", ["both"]),
        Step("form", "Multiplying on the left by $(a - b)^T$ gives $(a - b)^T X^T X (a - b) = 0$.", ["gap"]),
        Step("norm", r"The left side of that is a squared length, so $\|X(a - b)\|^2 = 0$.", ["form"]),
        Step("same", "Only the zero vector has no length, so $Xa = Xb$.", ["norm"]),
    ]
    cancelled = (
        "factor-cancelled",
        "A product of matrices is 0 only if a factor is, so $X(a - b) = 0$.",
        "Matrices that are not 0 can have the product 0. Here $Xs$ is one.",
    )
    return "any two minimisers make the same predictions on the table's rows", steps, [INVERTED, cancelled, NO_SOLUTION]
