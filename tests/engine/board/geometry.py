"""Slow and plain geometry, to hold the boards against."""

import heapq
from fractions import Fraction

from hypothesis import strategies as st

SIZE = (12, 9)
spots = st.tuples(st.integers(0, SIZE[0] - 1), st.integers(0, SIZE[1] - 1))
walls = st.lists(
    st.builds(
        lambda at, wide, high: (
            *at,
            min(at[0] + wide, SIZE[0] - 1),
            min(at[1] + high, SIZE[1] - 1),
        ),
        spots,
        st.integers(0, 2),
        st.integers(0, 5),
    ),
    max_size=4,
)
EVERYWHERE = [(x, y) for x in range(SIZE[0]) for y in range(SIZE[1])]


def in_wall(spot, areas):
    return any(x1 <= spot[0] <= x2 and y1 <= spot[1] <= y2 for x1, y1, x2, y2 in areas)


def stretch_within(start, end, box):
    """The share of the line that lies in the box: 0 if it only touches, None if it misses."""
    enters, leaves = Fraction(0), Fraction(1)
    for axis in (0, 1):
        step, low, high = end[axis] - start[axis], box[axis], box[axis + 2]
        if step:
            crossings = sorted(Fraction(edge - start[axis]) / step for edge in (low, high))
            enters, leaves = max(enters, crossings[0]), min(leaves, crossings[1])
        elif not low <= start[axis] <= high:
            return None
    return leaves - enters if enters <= leaves else None


def shortest(start, steps_from):
    """Dijkstra: the length of the way to everywhere that has one."""
    lengths, queue = {}, [(0, start)]
    while queue:
        length, spot = heapq.heappop(queue)
        if spot not in lengths:
            lengths[spot] = length
            for step, following in steps_from(spot):
                heapq.heappush(queue, (length + step, following))
    return lengths
