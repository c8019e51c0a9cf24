"""The tasks of `cross-validate` that need no table: counting, leaving one out, and keeping a test fair."""

from fractions import Fraction

from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import multi
from exercises.families.shared.parts import number
from exercises.families.shared.tasks import Task
from exercises.families.shared.writing import equals

FOLDS_FORGOTTEN = "Each candidate is fitted afresh for every fold."
FAIR = {
    "Choosing the setting by cross-validation on the training rows.": "It never sees the test rows.",
    "Refitting the chosen setting to all the training rows.": "It never sees the test rows.",
    "Scaling the test rows by the means and spreads of the training rows.": "Nothing is learnt from the test rows.",
    "Trying a second list of candidates on the same folds, before the test.": "It never sees the test rows.",
}
UNFAIR = {
    "Keeping whichever of the two best candidates has the lower test error.": "The test rows make the choice.",
    "Picking the features that correlate best with the outcome over all the rows.": "That includes the test rows.",
    "Refitting the chosen setting to all the rows, and then scoring the test rows.": "They are no longer new.",
    "Changing the model until its test error stops falling.": "The test rows make the choice.",
}


def fold_size(draw: Draw, k: int) -> Task:
    fold, test = draw.pick(range(20, 90)), k * draw.pick(range(4, 15))
    rows = k * fold + test
    part = number(
        "rows",
        f"There were {rows} rows in all, and {test} of them were set aside as the test. How many rows does each of "
        "the fits in cross-validation learn from?",
        "",
        (k - 1) * fold,
        [
            ("fold-for-rest", fold, "That is the fold that is held out. The fit uses the others."),
            ("fold-not-held-out", k * fold, "One fold is held out from each fit, to score it."),
            ("test-rows-folded", rows // k * (k - 1), "The test rows take no part in cross-validation."),
        ],
    )
    solution = (
        f"**Rows.** The {k * fold} training rows make {k} folds of {fold}. Each fit leaves one out, and learns from "
        f"{(k - 1) * fold}."
    )
    return part, solution, {"rows": rows, "test": test}


def fits_counted(draw: Draw, k: int) -> Task:
    strengths, degrees = draw.pick(range(4, 21)), draw.pick(range(3, 10))
    part = number(
        "fits",
        rf"A wider search tries each of {strengths} values of $\lambda$ with each of {degrees} polynomial degrees, on "
        "the same folds. How many fits does it make, not counting a final refit?",
        "",
        k * strengths * degrees,
        [
            ("folds-forgotten", strengths * degrees, FOLDS_FORGOTTEN),
            ("settings-added", k * (strengths + degrees), "Every pair of settings is a candidate."),
            ("one-fold-short", (k - 1) * strengths * degrees, "Every fold takes a turn at being held out."),
        ],
    )
    solution = (
        rf"**Fits.** There are ${strengths} \cdot {degrees} = {strengths * degrees}$ candidates, and each is fitted "
        f"{k} times: {k * strengths * degrees} fits."
    )
    return part, solution, {"strengths": strengths, "degrees": degrees}


def candidates_from_log(draw: Draw) -> Task:
    k, fold, count = draw.pick(range(4, 11)), draw.pick(range(12, 60)), draw.pick(range(6, 45))
    fits = k * count + 1
    part = number(
        "candidates",
        f"The log of another search shows {fits} fits. The last was the refit of the winner to all the training rows. "
        f"Each of the others learnt from {(k - 1) * fold} rows and was scored on {fold}. How many candidates were "
        "there?",
        "",
        count,
        [
            ("one-fold-short", Fraction(fits - 1, k - 1), "The fold that is held out is one of the folds too."),
            ("folds-forgotten", fits - 1, FOLDS_FORGOTTEN),
            ("refit-counted", Fraction(fits, k), "The last fit is no part of the cross-validation."),
        ],
    )
    solution = (
        f"**The log.** The {k * fold} training rows make {k} folds of {fold}. So the {fits - 1} fits before the refit "
        f"are {k} for each of {count} candidates."
    )
    return part, solution, {"fits": fits, "learnt": (k - 1) * fold, "scored": fold}


def leave_one_out(draw: Draw) -> Task:
    n, risk = draw.pick([3, 4, 5, 6, 9, 11]), draw.pick(range(6, 40))
    stretch = Fraction(n, n - 1)
    part = number(
        "one-out",
        f"The best constant for {n} readings has an average squared loss of {risk} on them. Now each reading in turn "
        "is held out, and is predicted by the best constant for the others. What is the average squared loss of "
        "those predictions?",
        "",
        risk * stretch**2,
        [
            common(
                "training-for-new", risk, hint="A reading that is held out no longer pulls the mean towards itself."
            ),
            common("scale-unsquared", risk * stretch),
            ("held-out-easier", risk / stretch**2, "Holding a reading out moves the mean away from it."),
        ],
    )
    solution = (
        rf"**One out.** Without $y_i$ the mean is $({n}\bar y - y_i)/{n - 1}$, which misses $y_i$ by "
        rf"$\frac{{{n}}}{{{n - 1}}}(y_i - \bar y)$. Every miss grows by that factor, so the average squared loss is "
        rf"$({n}/{n - 1})^2 \cdot {risk} {equals(risk * stretch**2)}$."
    )
    return part, solution, {"readings": n, "risk": risk}


def fair_steps(draw: Draw) -> Task:
    steps = draw.distinct([*FAIR, *UNFAIR], 5)
    require(any(step in FAIR for step in steps))
    known = [
        ("fair-step-refused", step, "You left out a step that learns nothing from the test rows.")
        if step in FAIR
        else ("test-leaked", step, "In a step that you ticked, the test rows help to shape the model.")
        for step in steps
    ]
    prompt = "After which of these steps is the test error still a fair estimate of the error on new rows?"
    verdicts = (f"- {step} {f'Fair. {FAIR[step]}' if step in FAIR else f'Not fair. {UNFAIR[step]}'}" for step in steps)
    return multi("fair", prompt, steps, FAIR.keys() & steps, known), "**The test.**\n\n" + "\n".join(verdicts), {}
