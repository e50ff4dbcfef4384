"""What is known of the programs that `run` actions start: whose turn it is, and which failed."""

from __future__ import annotations

import os
import time
from contextlib import contextmanager

from omk_hooks.state.store import DAY, editing_state, open_lock, read_state, try_lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from omk_hooks.project import Project

FAILURE_SECONDS = DAY


def failing(project: Project) -> list[str]:
    """The rules whose last run failed."""
    return sorted(rule for rule, when in read_state(_file(project)).items() if time.time() - when < FAILURE_SECONDS)


def record_outcome(project: Project, rule: str, failed: bool) -> None:
    with editing_state(_file(project)) as failures:
        if failed:
            failures[rule] = time.time()
        else:
            failures.pop(rule, None)


@contextmanager
def next_in_line(project: Project, key: str) -> Iterator[int | None]:
    """The lock on the one place in line for this job; None if a run that has yet to start holds it."""
    place = _open(project, f"{key}.next")
    try:
        yield place if try_lock(place) else None
    finally:
        os.close(place)


@contextmanager
def turn(project: Project, key: str) -> Iterator[None]:
    """Wait until no other run of this job is under way, and hold the rest back."""
    import fcntl

    lock = _open(project, f"{key}.running")
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
    finally:
        os.close(lock)


def locks(project: Project) -> str:
    return f"{project.state}/jobs"


def _open(project: Project, name: str) -> int:
    lock = open_lock(f"{locks(project)}/{name}")
    os.utime(lock)  # locks that go unused are cleared away
    return lock


def _file(project: Project) -> str:
    return f"{project.state}/failing.json"
