"""Claims to judge, by level. Each is about three or more readings, whose inputs are not all equal."""

from collections.abc import Sequence
from typing import NamedTuple

ALWAYS, SOMETIMES, NEVER = "Always", "Sometimes", "Never"
INPUTS = [1, 2, 3]


class Refutation(NamedTuple):
    """The relation that a counterexample `y` must satisfy, and one that does, if any can."""

    holds: str
    example: Sequence[int] | None = None
    has_inputs: bool = False


class Claim(NamedTuple):
    text: str
    verdict: str
    reason: str
    trap: str  # the id of the likely mistake: Always for Sometimes, or else Sometimes
    nudge: str
    refutation: Refutation | None = None


_ORIGIN_FIT = "x_i sum(x_j y_j)/sum(x_j^2)"

INTRODUCTORY = [
    Claim(
        "The best constant under squared loss is one of the readings.",
        SOMETIMES,
        "It is the mean. For 1, 2, 3 that is a reading, but for 1, 2, 6 it is 3, which is not.",
        "mean-for-median",
        "Work out the best constant for a few lopsided lists.",
        Refutation("#(y_i = mean(y)) = 0", [1, 2, 6]),
    ),
    Claim(
        "The residuals from the best constant under squared loss add up to 0.",
        ALWAYS,
        r"That constant is the mean, and $\sum (y_i - \bar y) = n \bar y - n \bar y = 0$.",
        "symmetry-assumed",
        "Try a lopsided list, and add its residuals with their signs.",
        Refutation("sum(y_i - mean(y)) != 0"),
    ),
    Claim(
        "The best constant under squared loss is larger than every reading.",
        NEVER,
        "Lowering such a constant to the largest reading would shrink every miss.",
        "outlier-overrated",
        "An outlier pulls the best constant towards itself. How far can it pull?",
    ),
    Claim(
        "The mean and the median are different numbers.",
        SOMETIMES,
        "For 1, 2, 6 they are 3 and 2. For 1, 2, 3 both are 2.",
        "symmetry-forgotten",
        "Did you try evenly spaced readings?",
        Refutation("mean(y) = median(y)", [1, 2, 3]),
    ),
    Claim(
        "At the mean, the average squared loss is at least the average absolute loss.",
        SOMETIMES,
        "For 0, 0, 6 they are 8 and 8/3. For 0, 0, 1 they are 2/9 and 4/9: squaring shrinks a miss below 1.",
        "small-misses-forgotten",
        "Does squaring make every miss larger?",
        Refutation("var(y) < mean(abs(y_i - mean(y)))", [0, 0, 1]),
    ),
    Claim(
        "Some constant has a negative average absolute loss.",
        NEVER,
        "No absolute value is negative, so no average of them is.",
        "residual-for-loss",
        "A residual can be negative. What happens to it on the way to a loss?",
    ),
    Claim(
        "Listing every reading twice leaves the least average squared loss as it is.",
        ALWAYS,
        "For each constant, the total loss and $n$ both double.",
        "sum-for-mean",
        "The total loss changes. What else does?",
    ),
    Claim(
        "Every constant has an average squared loss above 0.",
        SOMETIMES,
        "No constant hits all of 1, 2, 3. But for 4, 4, 4 the constant 4 has no loss.",
        "ties-forgotten",
        "Did you try readings that are all equal?",
        Refutation("var(y) = 0", [4, 4, 4]),
    ),
    Claim(
        "Adding 5 to every reading raises the least average squared loss.",
        NEVER,
        "The best constant rises by 5 too, so every residual stays as it was.",
        "shift-in-spread",
        "The best constant is found afresh for the new readings. Where does it go?",
    ),
]
STANDARD = [
    Claim(
        "Exactly one constant makes the average absolute loss smallest.",
        SOMETIMES,
        "For 1, 2, 3 only 2 is best. For 1, 2, 3, 4 every constant from 2 to 3 is.",
        "even-n-forgotten",
        "Did you try an even number of readings?",
        Refutation("#(y_i = median(y)) = 0", [1, 2, 3, 4]),
    ),
    Claim(
        "As many readings lie strictly below the median as strictly above it.",
        SOMETIMES,
        "For 1, 2, 3 there is one on each side. For 1, 1, 2 there is none below the median and one above.",
        "ties-forgotten",
        "Did you try readings that repeat?",
        Refutation("#(y_i < median(y)) != #(y_i > median(y))", [1, 1, 2]),
    ),
    Claim(
        "The mean has a strictly lower average absolute loss than the median.",
        NEVER,
        "The median minimises the average absolute loss, so the mean can at best tie with it.",
        "losses-swapped",
        "Which constant is best under this loss, and can another beat it?",
    ),
    Claim(
        "The average squared loss at the median is at least the variance.",
        ALWAYS,
        "The variance is the average squared loss at the mean, and no constant does better than the mean.",
        "minimum-not-recognised",
        "The variance is itself an average squared loss. At which constant?",
        Refutation("mean((y_i - median(y))^2) < var(y)"),
    ),
    Claim(
        "The residuals of the best line through the origin, under squared loss, add up to 0.",
        SOMETIMES,
        "At $x = 1, 2, 3$ they do for $y = 1, 2, 3$. For $y = 1, 1, 1$ the slope is 3/7, and they add up to 3/7.",
        "intercept-assumed",
        "Which sum does the best slope bring to 0 when there is no intercept?",
        Refutation(f"sum(y_i - {_ORIGIN_FIT}) != 0", [1, 1, 1], has_inputs=True),
    ),
    Claim(
        r"The least-squares line passes through the point of means, $(\bar x, \bar y)$.",
        ALWAYS,
        r"Its intercept is $\bar y - w_1 \bar x$, so at $\bar x$ it predicts $\bar y$.",
        "intercept-forgotten",
        r"Put $\bar x$ into the line, using the formula for its best intercept.",
        Refutation("mean(mean(y) + cov(x, y)/var(x) * (x_i - mean(x))) != mean(y)", has_inputs=True),
    ),
    Claim(
        "The least-squares line has a higher average squared loss than the best constant.",
        NEVER,
        "A constant is a line with slope 0, so the best line does at least as well.",
        "nesting-forgotten",
        "Is a constant one of the lines that least squares could choose?",
    ),
    Claim(
        "The least-squares line has a strictly lower average squared loss than the best constant.",
        SOMETIMES,
        "At $x = 1, 2, 3$ it has for $y = 1, 2, 3$. For $y = 1, 0, 1$, $r = 0$ and the best line is that constant.",
        "zero-correlation-forgotten",
        "Did you try readings with $r = 0$?",
        Refutation("cov(x, y) = 0", [1, 0, 1], has_inputs=True),
    ),
    Claim(
        "Exactly one constant makes the average 0–1 loss smallest.",
        SOMETIMES,
        "The best constants are the modes. The list 1, 1, 2 has one, and 1, 1, 2, 2 has two.",
        "ties-forgotten",
        "Can two values be equally common?",
    ),
    Claim(
        "A line that has no loss on its training readings has no loss on a new reading either.",
        SOMETIMES,
        "The line $y = x$ fits (1, 1), (2, 2) and (3, 3). It hits a new reading at (4, 4), but misses one at (4, 9).",
        "training-for-new",
        "What ties a new reading to the old ones?",
    ),
]
CHALLENGING = [
    Claim(
        "Under squared loss, the best line through the origin passes through at least one reading.",
        SOMETIMES,
        "At $x = 1, 2, 3$ it hits all of $y = 1, 2, 3$. For $y = 1, 1, 1$ its slope is 3/7, and it hits none.",
        "most-hits",
        "Does squared loss give anything extra for an exact hit?",
        Refutation(f"#(y_i = {_ORIGIN_FIT}) = 0", [1, 1, 1], has_inputs=True),
    ),
    Claim(
        "Under absolute loss, some best line through the origin passes through a reading.",
        ALWAYS,
        "The average loss is made of straight pieces, so it is lowest at a corner. At a corner, a residual is 0.",
        "losses-swapped",
        "Sketch this loss against the slope. What is special about its corners?",
    ),
    Claim(
        "The least average absolute loss of a constant is greater than the standard deviation.",
        NEVER,
        "It is at most the average distance from the mean, and an average is at most the root of the mean square.",
        "small-misses-overrated",
        "The standard deviation takes a root after squaring. Compare both with the average distance from the mean.",
    ),
    Claim(
        "The mean and the median are at most one standard deviation apart.",
        ALWAYS,
        "The gap is at most the average distance from the median. That is at most the average distance from the mean, "
        "which is at most the standard deviation.",
        "outlier-overrated",
        "An outlier drags the mean away. What does it do to the standard deviation?",
        Refutation("(mean(y) - median(y))^2 > var(y)"),
    ),
    Claim(
        "Raising one reading that is already the largest leaves the median where it is.",
        ALWAYS,
        "With three or more readings, the last in sorted order is not in the middle, and it stays last.",
        "median-follows-outlier",
        "Which places in the sorted list decide the median?",
    ),
    Claim(
        "The average squared loss of the least-squares line is strictly less than the variance of $y$.",
        SOMETIMES,
        "It is that variance times $1 - r^2$. At $x = 1, 2, 3$ it is less for $y = 1, 2, 3$, but equal for "
        "$y = 1, 0, 1$.",
        "zero-correlation-forgotten",
        "Did you try readings with $r = 0$?",
        Refutation("cov(x, y) = 0", [1, 0, 1], has_inputs=True),
    ),
    Claim(
        "The least-squares slopes of $y$ on $x$ and of $x$ on $y$ multiply to more than 1.",
        NEVER,
        "Where both slopes exist they multiply to $r^2$, which is at most 1.",
        "slope-for-correlation",
        "Write each slope with $r$ and the two standard deviations, and multiply.",
    ),
    Claim(
        "As a constant prediction, the midrange has a strictly smaller largest miss than the mean.",
        SOMETIMES,
        "For 0, 0, 6 the largest misses are 3 and 4. For 1, 2, 3 the two constants are the same.",
        "symmetry-forgotten",
        "Can the two constants coincide?",
        Refutation("2 mean(y) = min(y) + max(y)", [1, 2, 3]),
    ),
    Claim(
        "Of two classifiers, the one that makes fewer mistakes has the lower average cross-entropy.",
        SOMETIMES,
        "Giving the true classes 0.6, 0.6, 0.6 makes no mistake, and costs about 0.51. With one mistake, 0.6, 0.6, 0.4 "
        "costs about 0.65, but 0.9, 0.9, 0.4 costs about 0.38.",
        "mistakes-for-loss",
        "Compare a classifier that is barely right with one that is sure of most examples.",
    ),
    Claim(
        "Under squared loss, the least-squares line fits at least as well as every line through the origin.",
        ALWAYS,
        "Least squares could choose an intercept of 0, so it does at least as well.",
        "nesting-forgotten",
        "Is a line through the origin one of the lines that least squares could choose?",
        Refutation(f"var(y) - cov(x, y)^2/var(x) > mean((y_i - {_ORIGIN_FIT})^2)", has_inputs=True),
    ),
]
