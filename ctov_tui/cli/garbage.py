"""Keeping the garbage collector out of start-up, which makes many objects and little garbage."""

import gc

_STARTING_THRESHOLD = 100_000
_RUNNING_THRESHOLD = 20_000


def delay_collection() -> None:
    """Collect so seldom that start-up ends first. This saves about 30 ms."""
    gc.set_threshold(_STARTING_THRESHOLD)


def resume_collection() -> None:
    """For a command that runs for hours: collect more often, but skip what start-up made."""
    gc.freeze()
    gc.set_threshold(_RUNNING_THRESHOLD)
