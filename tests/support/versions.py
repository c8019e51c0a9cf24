"""Built-in questions that several tests look at, each generated once."""

import pickle
from functools import cache

from exercises.families import catalogue


@cache
def _stored(family, level, seed):
    """As bytes, which are small and which no test can change for the next."""
    return pickle.dumps(catalogue()[family].generate(seed, level))


def versions(family, level, count):
    return [pickle.loads(_stored(family, level, seed)) for seed in range(count)]


def named_mistakes():
    """Each family's id, with every mistake and condition in 10 versions of each of its levels."""
    for id, family in catalogue().items():
        for question in (each for level in family.level_names for each in versions(id, level, 10)):
            for part in question["parts"]:
                yield from ((id, mistake) for mistake in part["mistakes"] + part.get("conditions", []))
