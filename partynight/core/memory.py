"""How a long-running server uses its memory."""

import ctypes
import gc
import platform

M_ARENA_MAX = -8


def settle() -> None:
    """Call once everything is loaded."""
    # What is there by now stays, and a full collection would stop every phone to go through it.
    gc.freeze()
    # Held polls keep their objects for seconds, so more frequent rounds find little to collect.
    gc.set_threshold(20_000)


def keep_one_heap() -> None:
    """Threads would spread over eight heaps a core, and each heap keeps its own slack."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
