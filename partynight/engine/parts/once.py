"""Working out the public part of a view once, since every phone asks about the same state."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

State = TypeVar("State")
Part = TypeVar("Part")


def once_per_state(work_out: Callable[[State], Part]) -> Callable[[State], Part]:
    """Remember the last answer. A state has dicts in it, so `lru_cache` can't take one."""
    last: tuple[State, Part] | None = None

    @wraps(work_out)
    def remembered(state: State) -> Part:
        nonlocal last
        known = last
        if known is None or known[0] is not state:
            known = last = state, work_out(state)
        return known[1]

    return remembered
