"""Private files that survive concurrent calls and a kill in mid-write."""

from __future__ import annotations

import json
import os
from contextlib import contextmanager, suppress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

FORMAT_VERSION = 1


def make_private(folder: str) -> None:
    """Create `folder`, and any missing above it, for this user alone."""
    if not os.path.isdir(folder):
        make_private(os.path.dirname(folder))
        with suppress(FileExistsError):
            os.mkdir(folder, 0o700)


def write_atomically(path: str, data: bytes, mode: int = 0o600) -> None:
    """Readers see the old content or the new, never a part. The folder must exist."""
    draft = f"{os.path.dirname(path)}/.omk-{os.urandom(6).hex()}.tmp"
    try:
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            file.write(data)
            os.fchmod(file.fileno(), mode)
        os.replace(draft, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(draft)
        raise


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Hold the lock that belongs to a private file. The system frees it if we die."""
    import fcntl

    make_private(os.path.dirname(path))
    lock = os.open(f"{path}.lock", os.O_WRONLY | os.O_CREAT, 0o600)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
    finally:
        os.close(lock)


def read_state(path: str) -> dict[str, Any]:
    """A state file's content; empty if it is missing or damaged."""
    try:
        with open(path, "rb") as file:
            data = json.load(file)["data"]
    except (OSError, ValueError, KeyError, TypeError):
        return {}
    return data if isinstance(data, dict) else {}


@contextmanager
def editing_state(path: str) -> Iterator[dict[str, Any]]:
    """A state file's content, under its lock, saved when the block ends."""
    with locked(path):
        data = read_state(path)
        yield data
        write_atomically(path, json.dumps({"version": FORMAT_VERSION, "data": data}).encode())
