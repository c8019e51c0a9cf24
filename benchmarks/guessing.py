"""What guessing earns of each ready set under the default policy, on average: `python -m benchmarks.guessing`."""

import random
from statistics import fmean

from exercises.families import catalogue
from exercises.questions.marking import mark_part
from exercises.ready_sets import ready_sets
from tests.support.guessing import best_sheet, in_turn, likeliest

GUESSERS, VERSIONS, ATTEMPTS, SEEDS = 20, 100, 3, range(1000, 1200)


def credit(versions, script, family, level):
    """That of the best version. A part that was left wrong counts later only if every part is right."""
    missed, best, guesses = set(), 0, {}
    for parts in versions:
        own, wrong = dict.fromkeys(parts, ""), set()
        for id, part in parts.items():
            if wrong and parts.keys() <= missed | wrong:  # nothing more can be earned here
                break
            if (id, part["kind"]) not in guesses:
                guesses[id, part["kind"]] = script(part, family, level)
            for _ in range(1 if "choices" in part else ATTEMPTS):
                own[id] = next(guesses[id, part["kind"]])
                if (verdict := mark_part(parts, id, own[id], own.get).verdict) != "incorrect":
                    break
            wrong |= {id} if verdict != "correct" else set()
        best = max(best, len(parts.keys() - missed - wrong) / len(parts) if wrong else 1)
        missed |= wrong
    return best


def shares(family, level, chance):
    made = [{part["id"]: part for part in catalogue()[family].generate(seed, level)["parts"]} for seed in SEEDS]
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
