"""Working something out once, where all the phones at a table ask for it in a row."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

Value = TypeVar("Value")
Answer = TypeVar("Answer")


def remember_last(work_out: Callable[[Value], Answer]) -> Callable[[Value], Answer]:
    """For a frozen value, known by its identity. `lru_cache` can't hash the dicts in a state."""
    last: tuple[Value, Answer] | None = None

    @wraps(work_out)
    def remembered(value: Value) -> Answer:
        nonlocal last
        # Another thread may replace `last` meanwhile.
        known = last
        if known is None or known[0] is not value:
            known = last = value, work_out(value)
        return known[1]

    return remembered
