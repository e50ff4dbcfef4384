"""Where a command runs. Programs report their effects to it."""

from __future__ import annotations

from omk_hooks.effects.model import UNKNOWN, FileEffect, is_swept
from omk_hooks.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from omk_hooks.effects.disk import Disk
    from omk_hooks.effects.model import Effect, Place, Run
    from omk_hooks.effects.world import World


class Scope(Record):
    """Derive a narrower one with `replace`; `disk` and `effects` stay shared."""

    world: World
    disk: Disk
    effects: list[Effect]
    cwd: str
    env: Mapping[str, str]  # what a child process would inherit
    assigned: Mapping[str, str] = {}  # the part of `env` that the command line set  # noqa: RUF012
    stdin: str | None = None
    piped_to: tuple[str, ...] = ()
    captured: bool = False
    place: Place = "here"
    mounts: tuple[tuple[str, str], ...] = ()  # in a container: its folder, and ours that is mounted there
    by: Run | None = None  # the program whose effects are being reported
    source: str = ""
    depth: int = 0

    def resolve(self, word: str, follow: bool = True) -> str:
        """The real, absolute path that `word` names from here. `follow` says whether a final symlink is followed."""
        raise NotImplementedError

    def touch(self, how: str, word: str, **details: Any) -> FileEffect:
        """Report a file effect on the path spelled `word`, and apply it to `disk` for the commands that follow.

        `details` are FileEffect's fields, with `destination` and `origin` spelled like `word`. This fills in path,
        named, holds, sweeping, secured, by, place and source, and turns a write of `git show` output into a revert.
        """
        raise NotImplementedError

    def run(self, argv: Sequence[str]) -> str:
        """Report a program and all that it does; return what it would print, with UNKNOWN for what we cannot tell."""
        from omk_hooks.effects.programs.dispatch import run_program

        return run_program(self, argv)

    def shell(self, script: str, arguments: Sequence[str] = ()) -> str:
        """Follow `script` in a new shell, with `arguments` from $0 on; return what it would print."""
        raise NotImplementedError
