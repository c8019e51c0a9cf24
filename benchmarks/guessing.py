"""What guessing earns of each ready set under the default policy, on average: `python -m benchmarks.guessing`."""

import random
from statistics import fmean

from exercises.families import catalogue
from exercises.ready_sets import ready_sets
from tests.support.guessing import best_sheet, credit, in_turn, likeliest

GUESSERS, VERSIONS, SEEDS = 20, 100, range(1000, 1200)


def shares(family, level, chance):
    made = [catalogue()[family].generate(seed, level) for seed in SEEDS]
    return [
        fmean(credit(chance.sample(made, VERSIONS), script, family, level) for _ in range(GUESSERS))
        for script in (in_turn, likeliest)
    ]


def main():
    chance = random.Random(3)
    for ready in ready_sets().values():
        if ready.policy:
            share = fmean(best_sheet(*question, tries=6, seeds=60)[0] for question in ready.questions)
            print(f"{ready.id:20} a fixed sheet {share:.1%}")
        else:
            turn, likely = map(fmean, zip(*(shares(*question, chance) for question in ready.questions), strict=True))
            print(f"{ready.id:20} in turn {turn:.0%}, the likeliest answers {likely:.0%}", flush=True)


if __name__ == "__main__":
    main()
