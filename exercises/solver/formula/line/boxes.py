"""A line under a smooth loss that is not convex, by interval branch and bound.

A box holds the line's heights at the middle of the data and its slopes, which are far less entangled than w0 and w1.
"""

from collections import defaultdict
from fractions import Fraction
from heapq import heappop, heappush
from itertools import combinations, count, pairwise

from mpmath import iv, mp

from exercises.maths.intervals import Bounds, Real, around, high, low, middle, within
from exercises.solver.formula.bounds import DIGITS, hidden_digits, reported
from exercises.solver.formula.line.smooth import Box, Share, descend, risk_bounds, starting_lines
from exercises.solver.minimum import Minimum, not_established

_MOST_BOXES = 20_000
_MOST_WIDENINGS = 12
_SAMPLED_READINGS = 12

LocalMinimum = tuple[Box, Bounds]  # a narrow box of w0 and w1 about a local minimum, and the risk there


def minimise_by_boxes(shares: list[Share]) -> Minimum:
    best = sorted(_Search(shares).lowest(), key=lambda bottom: [reported(w) for w in bottom[0]])
    (w0, w1), risk = best[0]
    hidden = max(hidden_digits(share.term.share, w0 + w1 * share.x, risk) for share in shares)
    if len(best) > 1 and hidden > DIGITS / 2:
        raise not_established("several minima are too close to tell apart")
    return Minimum(tuple((reported(w0), reported(w1)) for (w0, w1), _ in best), False, reported(risk))


class _Search:
    def __init__(self, shares: list[Share]) -> None:
        self.shares = shares
        self.xs = sorted({share.term.x for share in shares})
        self.centre = middle(around((self.xs[0] + self.xs[-1]) / 2))
        self.lever = high(around((self.xs[-1] - self.xs[0]) / 2))
        self.minima: list[LocalMinimum] = []
        self.ceiling = mp.inf

    def lowest(self) -> list[LocalMinimum]:
        for line in starting_lines(self.shares) + self._promising_lines():
            self._descend(line)
        order = count()
        boxes = [(-mp.inf, next(order), self._whole())]
        while boxes and boxes[0][0] <= self.ceiling:
            _, number, box = heappop(boxes)
            if number > _MOST_BOXES:
                raise not_established("no bound sets one line apart from the others")
            if (floor := self._floor(box)) <= self.ceiling:
                for half in self._halves(box):
                    heappush(boxes, (floor, next(order), half))
        if not (best := [bottom for bottom in self.minima if low(bottom[1]) <= self.ceiling]):
            raise not_established("the risk is lowest at no point where it is smooth and level")
        return best

    def _promising_lines(self) -> list[tuple[Real, Real]]:
        """The best few lines through two readings, which outliers do not drag away."""
        sampled = self.shares[:: len(self.shares) // _SAMPLED_READINGS + 1]
        pairs = [(a.term, b.term) for a, b in combinations(sampled, 2) if a.term.x != b.term.x]
        slopes = [(a, (b.y - a.y) / (b.x - a.x)) for a, b in pairs]
        boxes = [(around(a.y - slope * a.x), around(slope)) for a, slope in slopes]
        found = [(risk_bounds(self.shares, box), box) for box in boxes]
        risks = [(high(there.risk), middle(w0), middle(w1)) for there, (w0, w1) in found if there]
        self.ceiling = min(risks)[0] if risks else self.ceiling
        return [(w0, w1) for _, w0, w1 in sorted(risks)[:3]]

    def _whole(self) -> Box:
        """A box that holds every best line: one that leaves a wide enough band at all but one x must lose."""
        reach = max(abs(share.term.y) for share in self.shares) + 1
        for _ in range(_MOST_WIDENINGS):
            band = high(around(reach))
            outside: dict[Fraction, Real] = defaultdict(int)
            anywhere: dict[Fraction, Real] = defaultdict(int)
            for share in self.shares:
                beyond = min(share.floor(iv.mpf([-mp.inf, -band])), share.floor(iv.mpf([band, mp.inf])))
                outside[share.term.x] += beyond
                anywhere[share.term.x] += min(beyond, share.floor(iv.mpf([-band, band])))
            totals = (anywhere[x] + sum(outside[other] for other in self.xs if other != x) for x in self.xs)
            if all(total > self.ceiling for total in totals):
                slope = high(around(2 * reach / min(right - left for left, right in pairwise(self.xs))))
                return within(0, band + slope * self.lever), within(0, slope)
            reach *= 2
        raise not_established("lines far from the readings cannot be ruled out")

    def _floor(self, box: Box) -> Real:
        """A lower bound on the risk in the box, or infinity once the box is known to hold no new minimum."""
        predictions = [box[0] + box[1] * (share.x - self.centre) for share in self.shares]
        floor = sum(share.floor(u) for share, u in zip(self.shares, predictions, strict=True))
        if floor > self.ceiling:
            return floor
        # A little larger than the box, so that a minimum on its edge is still inside.
        wider = _widened(box[0]), _widened(box[1])
        over = risk_bounds(self.shares, wider, self.centre)
        if over is None or not over.is_smooth:
            return floor
        if any(0 not in slope for slope in over.gradient):
            return mp.inf
        point = iv.mpf(middle(box[0])), iv.mpf(middle(box[1]))
        if (here := risk_bounds(self.shares, point, self.centre)) is None:
            return floor
        self.ceiling = min(self.ceiling, high(here.risk))
        (aa, ab, bb), (ga, gb), (da, db) = over.hessian, here.gradient, (box[0] - point[0], box[1] - point[1])
        if 0 not in ga + aa * da + ab * db or 0 not in gb + ab * da + bb * db:
            return mp.inf
        if over.is_strictly_convex():
            if not self._holds_a_minimum(wider):
                self._descend((middle(point[0] - point[1] * self.centre), middle(point[1])))
            if self._holds_a_minimum(wider):
                return mp.inf
        return max(floor, low(here.risk + ga * da + gb * db + (aa * da**2 + bb * db**2) / 2 + ab * da * db))

    def _holds_a_minimum(self, box: Box) -> bool:
        return any(w0 + w1 * self.centre in box[0] and w1 in box[1] for (w0, w1), _ in self.minima)

    def _descend(self, line: tuple[Real, Real]) -> None:
        if (box := descend(self.shares, line)) and (there := risk_bounds(self.shares, box)):
            self.ceiling = min(self.ceiling, high(there.risk))
            if not any(0 in box[0] - w0 and 0 in box[1] - w1 for (w0, w1), _ in self.minima):
                self.minima.append((box, there.risk))

    def _halves(self, box: Box) -> list[Box]:
        heights, slopes = box
        if high(heights.delta) > high(slopes.delta) * self.lever:
            return [(half, slopes) for half in _halved(heights)]
        return [(heights, half) for half in _halved(slopes)]


def _halved(bounds: Bounds) -> list[Bounds]:
    return [iv.mpf([low(bounds), middle(bounds)]), iv.mpf([middle(bounds), high(bounds)])]


def _widened(bounds: Bounds) -> Bounds:
    return bounds + within(0, high(bounds.delta) / 64)
