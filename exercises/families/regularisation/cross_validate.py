from exercises.families.regularisation._error_curves import curve
from exercises.families.regularisation._folds import Search, lowest, search
from exercises.families.regularisation._validation import (
    candidates_from_log,
    fair_steps,
    fits_counted,
    fold_size,
    leave_one_out,
)
from exercises.families.shared.draw import Draw, Option, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import choice
from exercises.families.shared.parts import number, set_of
from exercises.families.shared.tasks import Task, of_tasks
from exercises.families.shared.writing import equals, paragraphs, quotient, tex
from exercises.questions.model import Content

TITLE = "Cross-validation"
SUMMARY = "Choose a penalty or a degree from errors on held-out folds, and count what that takes."
LEVELS = (
    "Count the rows and the fits, and choose from a table that also has training and test errors.",
    "A table with a gap, and a sketch of an error curve.",
    "Work back from a ranking and from a log, leave one out, and say which steps spoil a test.",
)
OPTIONS = {"setting": Option("What is chosen", ["penalty", "degree"])}

STORIES = [
    "predicts a flat's rent",
    "predicts a crop's yield",
    "predicts a bus's delay",
    "predicts a shop's daily sales",
]
SETTINGS = {"penalty": r"the strength $\lambda$ of its ridge penalty", "degree": "the degree $d$ of its polynomial"}
SMALLER = "The smaller $v$ is, the better its own candidate does."
ONE_FOLD = "One fold can be lucky. Compare the candidates by their averages over all the folds."


def make(draw: Draw) -> Content:
    story, setting, k = draw.settle("story", STORIES), draw.option("setting"), draw.settle("folds", [3, 4])
    found = search(draw, setting == "degree", k)
    ranked = sorted(range(5), key=found.means.__getitem__)
    if draw.level == 1:
        table = found.table({"Training": found.training, "Test": found.test})
        about = "The last two columns are for a fit to all the training rows: its error on those, and on the test rows."
        tasks = [fold_size(draw, k), fits_counted(draw, k), average(found, draw.pick(range(5))), winner(found)]
    else:
        erased = draw.pick(ranked[1:]) if draw.level == 2 else ranked[1], draw.pick(range(k))
        table, about = found.table(erased=erased), "One entry, $v$, is smudged."
        if draw.level == 2:
            tasks = [
                fold_size(draw, k),
                fits_counted(draw, k),
                still_best(found, ranked[0], *erased),
                curve(draw, setting),
            ]
        else:
            tasks = [second(found, ranked, erased[1]), candidates_from_log(draw), leave_one_out(draw), fair_steps(draw)]
    text = (
        f"A model {story}, and {SETTINGS[setting]} is to be chosen by cross-validation. Some rows are set aside as a "
        f"test, and the rest, the training rows, are cut into {k} equal folds. The table gives each candidate's "
        f"average squared loss, or error, on the fold that was held out. {about}"
    )
    hints = [
        "Each candidate is fitted once for each fold, to all the other folds.",
        "A candidate's cross-validation error is the mean of its errors on the folds. The lowest wins.",
        *([r"Write the mean of the other readings in terms of $\bar y$ and $y_i$."] if draw.level == 3 else []),
    ]
    return of_tasks(paragraphs(text, table), tasks, hints)


def average(found: Search, candidate: int) -> Task:
    errors = found.folds[candidate]
    total, k = sum(errors), len(errors)
    known = [
        common("sum-for-mean", total, "the total over the folds", "their number"),
        ("best-single-fold", min(errors), "That is its best fold. Every fold counts."),
        ("test-averaged-in", (total + found.test[candidate]) / (k + 1), "The test rows are not one of the folds."),
    ]
    prompt = f"What is the cross-validation error of {found.name(candidate)}?"
    solution = f"**The error** of {found.name(candidate)} is the mean over its folds, ${quotient(total, k)}$."
    return number("error", prompt, "", found.means[candidate], known), solution, {"asked": found.settings[candidate]}


def winner(found: Search) -> Task:
    options, best = [found.name(place) for place in range(5)], lowest(found.means)
    known = [
        ("best-single-fold", options[lowest([min(row) for row in found.folds])], ONE_FOLD),
        ("chosen-by-training", options[lowest(found.training)], "Training error always favours the most flexible fit."),
        (
            "chosen-by-test",
            options[lowest(found.test)],
            "If the test rows make the choice, they can no longer judge it.",
        ),
    ]
    means = ", ".join(f"${equals(value).removeprefix('= ')}$" for value in found.means)
    solution = (
        f"**The choice.** The cross-validation errors are {means}, so {options[best]} wins. The training and test "
        "errors play no part."
    )
    return choice("best", "Which candidate should be chosen?", options, options[best], known), solution, {}


def still_best(found: Search, best: int, rival: int, fold: int) -> Task:
    total, rest = sum(found.folds[best]), sum(found.folds[rival]) - found.folds[rival][fold]
    tie = total - rest
    require(tie > 0)
    part = set_of(
        "gap",
        f"For which values of $v$ does {found.name(best)} have a strictly lower cross-validation error than every "
        "other candidate?",
        "",
        f"({tie}, inf)",
        [
            ("best-single-fold", f"({found.folds[best][fold]}, inf)", ONE_FOLD),
            ("entry-for-average", f"({found.means[best]}, inf)", "$v$ is one fold's error, and not its row's average."),
            ("tie-counted", f"[{tie}, inf)", "At the end of your interval two candidates tie."),
            *(("highest-error-chosen", f"{start}, {tie})", SMALLER) for start in ("(-inf", "[0", "(0")),
        ],
        "v",
    )
    solution = (
        f"**The gap.** Totals rank the candidates as means do. Of the complete rows, {found.name(best)} has the "
        f"lowest, ${tex(total)}$. It beats the smudged row if ${tex(rest)} + v > {tex(total)}$, that is, if "
        f"$v > {tex(tie)}$."
    )
    return part, solution, {}


def second(found: Search, ranked: list[int], fold: int) -> Task:
    first, smudged, third = (found.folds[place] for place in ranked[:3])
    rest = sum(smudged) - smudged[fold]
    low, high = sum(first) - rest, sum(third) - rest
    part = set_of(
        "gap",
        f"By cross-validation error, {found.name(ranked[1])} came second, and tied with no other candidate. Which "
        "values can $v$ have?",
        "",
        f"({low}, {high})",
        [
            ("tie-counted", f"[{low}, {high}]", "At each end of your interval two candidates tie."),
            ("one-rival-only", f"({low}, inf)", "It must also stay ahead of the candidate that came third."),
            ("one-rival-only", f"[0, {high})", "It must also stay behind the candidate that won."),
            (
                "entry-for-average",
                f"({found.means[ranked[0]]}, {found.means[ranked[2]]})",
                "$v$ is one fold's error, and not its row's average.",
            ),
        ],
        "v",
    )
    require(abs(low - found.means[ranked[0]]) > 0.05)
    solution = (
        f"**The gap.** Totals rank the candidates as means do. The two lowest of the complete rows are "
        f"${tex(sum(first))}$ and ${tex(sum(third))}$. The smudged row's total, ${tex(rest)} + v$, lies between them, "
        f"so ${tex(low)} < v < {tex(high)}$."
    )
    return part, solution, {}
