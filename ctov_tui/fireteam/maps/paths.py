"""The shortest ways across a map (ruling 41)."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from math import inf

from ctov_tui.fireteam.maps.terrain import VEHICLE, Step, Terrain
from ctov_tui.kernel.squares import Square

Path = tuple[Step, ...]
"""Each square after the start, with the meters gone on reaching it."""


class Paths:
    """The best way from `start` to every square, found only as far out as it is asked for.

    Args:
        steps: The steps that can be taken from a square.
        dislike: Meters to count against a square when choosing a way. They are not walked.
    """

    def __init__(
        self,
        start: Square,
        steps: Callable[[Square], Iterable[Step]],
        dislike: Callable[[Square], float] | None = None,
    ) -> None:
        self._start, self._steps, self._dislike = start, steps, dislike
        self._frontier = [(0.0, start)]
        self._best = {start: 0.0}
        self._came_from: dict[Square, Step] = {}
        self._settled: dict[Square, float] = {}

    def _settle(self, goal: Square | None, limit: float) -> None:
        """Dijkstra's search, taken up where it last stopped."""
        frontier, best, settled, dislike = self._frontier, self._best, self._settled, self._dislike
        while frontier and frontier[0][0] <= limit and goal not in settled:
            cost, square = heappop(frontier)
            if square in settled:
                continue
            settled[square] = cost
            for following, meters in self._steps(square):
                if following in settled:
                    continue
                total = cost + meters + dislike(following) if dislike else cost + meters
                if total < best.get(following, inf):
                    best[following] = total
                    self._came_from[following] = (square, meters)
                    heappush(frontier, (total, following))

    def within(self, meters: float) -> Iterator[Step]:
        """Every square that near, the nearest first."""
        self._settle(None, meters)
        for square, cost in list(self._settled.items()):
            if cost > meters:
                return
            yield square, cost

    def meters_to(self, goal: Square) -> float:
        """Infinite if there is no way."""
        self._settle(goal, inf)
        return self._settled.get(goal, inf)

    def to(self, goal: Square) -> Path | None:
        if self.meters_to(goal) == inf:
            return None
        backwards = []
        while goal != self._start:
            previous, meters = self._came_from[goal]
            backwards.append((goal, meters))
            goal = previous
        path, gone = [], 0.0
        for square, meters in reversed(backwards):
            gone += meters
            path.append((square, gone))
        return tuple(path)


def on_foot(
    terrain: Terrain, start: Square, blocked: Container[Square] = (), avoiding: str = ""
) -> Callable[[Square], Iterable[Step]]:
    """The steps of a walker, who may get into the vehicle but never walks through it."""
    rows, aboard = terrain.rows, terrain.at(*start) == VEHICLE

    def steps(square: Square) -> Iterable[Step]:
        if not aboard and rows[square.y][square.x] == VEHICLE:
            return [step for step in terrain.steps(square) if terrain.at(*step[0]) == VEHICLE]
        if not blocked and not avoiding:
            return terrain.steps(square)
        return [
            (to, meters)
            for to, meters in terrain.steps(square)
            if to not in blocked and rows[to.y][to.x] not in avoiding
        ]

    return steps


@lru_cache(maxsize=192)
def walking(terrain: Terrain, start: Square) -> Paths:
    """With nobody in the way."""
    return Paths(start, on_foot(terrain, start))


@lru_cache(maxsize=1024)
def cover_within(terrain: Terrain, start: Square, meters: float) -> tuple[Step, ...]:
    """The squares beside cover that are so near on foot, the nearest first."""
    cover = terrain.cover
    return tuple([step for step in walking(terrain, start).within(meters) if step[0] in cover])


def nearest_free(terrain: Terrain, near: Square, taken: Container[Square]) -> Square | None:
    """`near` itself, or the nearest square that one could walk to and stand on."""
    for limit in (0, 4, 16, inf):
        for square, _ in walking(terrain, near).within(limit):
            if square not in taken and terrain.can_stand(square):
                return square
    return None
