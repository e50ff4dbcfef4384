"""Whether a path will be there by the time that a command looks for it."""

from __future__ import annotations

import os

from omk_hooks.effects.model import UNKNOWN, FileEffect, Run
from omk_hooks.project import ancestors, is_inside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from omk_hooks.effects.scope import Scope
    from omk_hooks.effects.walk.state import Status


def presence(path: str | None, scope: Scope) -> Status:
    """`path` is what `scope.local` gave. An absent one may yet be made by a program that we cannot see into."""
    if path is None or UNKNOWN in path or scope.disk.is_doubtful(path):
        return None
    if scope.disk.exists(path):
        return True
    unseen = any(isinstance(effect, Run) and not effect.understood for effect in scope.effects)
    return None if unseen or is_expected(path, scope) else False


def is_expected(path: str, scope: Scope) -> bool:
    """Whether an earlier command seems meant to make `path`, as `git clone url/app.git` and `tar xf` do."""
    missing = [each for each in ancestors(path) if not scope.disk.exists(each)]
    name = os.path.basename(missing[-1]) if missing else UNKNOWN
    for effect in scope.effects:
        if isinstance(effect, FileEffect):
            fills = effect.recursive or UNKNOWN in effect.path
            if fills and effect.access == "write" and is_inside(path, effect.path.partition(UNKNOWN)[0]):
                return True
        elif not effect.understood and any(name in word for word in effect.argv[1:]):
            return True
    return False
