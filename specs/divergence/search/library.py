"""Model-written: binary search by the standard library."""

from __future__ import annotations

import bisect


def first_index(xs: list[int], target: int) -> int | None:
    i = bisect.bisect_left(xs, target)
    return i if xs[i : i + 1] == [target] else None
