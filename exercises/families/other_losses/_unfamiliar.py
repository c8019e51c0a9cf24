"""The losses of `unfamiliar-loss`, each worked through on readings that fall into a larger and a smaller group."""

from collections.abc import Sequence
from fractions import Fraction
from math import log
from typing import NamedTuple

from exercises.families.other_losses._constants import Stretch, best_stretch
from exercises.families.other_losses._shapes import (
    HALF,
    Setting,
    Shape,
    exponential_shape,
    mean_exponential,
    middle_square,
    piecewise,
    square,
)
from exercises.families.shared.parts import NumberMistake
from exercises.families.shared.writing import Irrational, Real, equals, listing, terms, tex
from exercises.solver import Problem, mean, midrange

AVERAGED = "$R(h)$ is the average of this loss over the readings."
LOCAL = "That is the bottom of a valley of $R$, but another valley is deeper."


class Study(NamedTuple):
    definition: str
    shape: Shape
    best: tuple[Real, Real]  # the ends of the best stretch
    reason: str
    local: Sequence[NumberMistake] = ()


def huber(setting: Setting) -> Study:
    y, k = setting.y, setting.k
    problem = Problem("constant", "huber", y, delta=k)
    best = best_stretch(problem)
    inside = [value for value in sorted(y) if abs(value - best.middle) <= k]
    pull = sum(k if value > best.middle else -k for value in y if value not in inside)
    return Study(
        rf"The Huber loss of a residual $u = y - h$ is $\frac{{1}}{{2}}u^2$ if $\lvert u \rvert \le {k}$, and "
        rf"${k}\lvert u \rvert - {tex(HALF * k * k)}$ otherwise. {AVERAGED}",
        piecewise(setting, lambda u: u * u / 2 if abs(u) <= k else k * abs(u) - HALF * k * k, lambda u: u * u / 2),
        best,
        f"The slope is 0 where the residuals, each capped at ±{k}, add up to 0. Try leaving only {listing(inside)} "
        f"uncapped. Then ${terms((sum(inside) + pull, ''), (-len(inside), 'h'))} = 0$, so {best.in_words()}. Just "
        "those readings are that close to it, and the slope never falls, so this is the minimum.",
    )


def hinge(setting: Setting) -> Study:
    k = setting.k
    joins = sorted(value + side for value in setting.y for side in (-k, k))
    best = best_stretch(Problem("constant", "absolute", joins))
    return Study(
        "A hinge loss forgives small misses: a residual $u = y - h$ costs "
        rf"$\max(0, \lvert u \rvert - {k})$. {AVERAGED}",
        piecewise(setting, lambda u: max(Fraction(0), abs(u) - k), lambda u: abs(u) - k),
        best,
        f"The slope starts at $-1$, and rises by $1/{len(setting.y)}$ at each of {listing(joins)}. It stops being "
        f"negative halfway through this list, which gives {best.in_words()}.",
    )


def clipped(setting: Setting) -> Study:
    k, best, local = setting.k, mean(setting.larger), mean(setting.smaller)
    shape = piecewise(setting, lambda u: min(u * u, Fraction(k * k)), square)
    return Study(
        rf"A clipped loss stops growing: a residual $u = y - h$ costs $\min(u^2, {k * k})$. {AVERAGED}",
        shape,
        Stretch(best, best),
        f"No $h$ is less than {k} from both groups of readings, so $R$ has a valley at the mean of each group. There "
        f"$R({tex(best)}) {equals(shape.risk(best))}$ and $R({tex(local)}) {equals(shape.risk(local))}$. The first is "
        f"lower, so $h^* {equals(best)}$.",
        [("local-minimum", local, LOCAL)],
    )


def median_miss(setting: Setting) -> Study:
    count, best = len(setting.larger), midrange(setting.larger)
    run = sorted(setting.y)[-count:] if min(setting.smaller) > best else sorted(setting.y)[:count]
    return Study(
        "A residual $u = y - h$ has the loss $u^2$. Here $R(h)$ is the *median* of these losses, not their average.",
        middle_square(setting),
        Stretch(best, best),
        f"The median loss is small when {count} readings are all close to $h$. The {count} that lie closest together "
        f"are {listing(sorted(setting.larger))}, and the best constant is halfway between their ends: "
        f"$h^* {equals(best)}$.",
        [("local-minimum", midrange(run), LOCAL)],
    )


def exponential(setting: Setting) -> Study:
    k, average = setting.k, mean_exponential(setting)
    best = Irrational(f"{k} ln({average})", k * log(average.near))
    return Study(
        f"An exponential loss is hard on predicting too little: a residual $u = y - h$ costs $e^{{u/{k}}} - u/{k}$. "
        + AVERAGED,
        exponential_shape(setting),
        (best, best),
        rf"The slope keeps rising, and is 0 where $e^{{h/{k}}} = A$. So $h^* = {k}\ln A {equals(best)}$.",
    )
