"""What a person's mark is worth. Items of the rubric are in points, as they stand today."""


def worth_of(item, id):
    """The parts share a question's points in proportion to their weights."""
    return item.worth * item.weights.get(id, 1) / sum(item.weights.get(each, 1) for each in item.parts)


def percent_of(mark, item, worth):
    """`mark` is none, a per cent, or the set of the items that were given."""
    if not isinstance(mark, set):
        return mark
    if not worth:
        return 100 if item.starts_full else 0
    points = (worth if item.starts_full else 0) + sum(item.rubric.get(id, 0) for id in mark)
    return 100 * min(max(points, 0), worth) / worth
