"""Facts about the file effect in view."""

from __future__ import annotations

import os

from omk_hooks.effects.model import UNKNOWN
from omk_hooks.engine.templates import Shown
from omk_hooks.engine.vocabulary import fact
from omk_hooks.project import is_inside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from omk_hooks.engine.scene import Scene


@fact
def path(scene: Scene) -> str:
    """The path, from the project's root or from `~`."""
    return Shown.of(scene.file.path, scene.project) if scene.file else ""


@fact
def folder(scene: Scene) -> str:
    """The folder that it is in."""
    return Shown.of(os.path.dirname(scene.file.path), scene.project) if scene.file else ""


@fact
def name(scene: Scene) -> str:
    """Its last part: `app.py`."""
    return os.path.basename(path(scene))


@fact
def stem(scene: Scene) -> str:
    """Its name without the extension: `app`."""
    return os.path.splitext(name(scene))[0]


@fact
def extension(scene: Scene) -> str:
    """Its extension: `py`."""
    return os.path.splitext(name(scene))[1][1:]


@fact
def destination(scene: Scene) -> str:
    """Where it is copied or moved to."""
    return Shown.of(scene.file.destination, scene.project) if scene.file and scene.file.destination else ""


@fact
def access(scene: Scene) -> str:
    """read, write or delete."""
    return scene.file.access if scene.file else ""


@fact
def how(scene: Scene) -> str:
    """A read is show, search, copy, upload, use or list. A write is replace, revert, edit, append, create or permit.
    A delete is remove or move."""
    return scene.file.how if scene.file else ""


@fact
def recursive(scene: Scene) -> bool:
    """Whether all that is under it is affected too."""
    return bool(scene.file and scene.file.recursive)


@fact
def partial(scene: Scene) -> bool:
    """Whether only some of what is under it is affected, as by `find` or with `--exclude`."""
    return bool(scene.file and scene.file.reaches)


@fact
def sweeping(scene: Scene) -> bool:
    """Whether the agent did not name it: it is in a folder, or found by a glob or a program."""
    return bool(scene.file and scene.file.sweeping)


@fact
def exists(scene: Scene) -> bool:
    """Whether something that is on disk now would be there."""
    return bool(scene.file and scene.file.holds)


@fact
def is_folder(scene: Scene) -> bool:
    """Whether it is, or becomes, a folder."""
    return bool(scene.file and (scene.file.folder or os.path.isdir(scene.file.holds or "")))


@fact
def unknown(scene: Scene) -> bool:
    """Whether part of it cannot be worked out."""
    return UNKNOWN in path(scene)


@fact
def may_exist(scene: Scene) -> bool:
    """Whether something on disk could be meant. No file fits `backup-$(date +%s)` unless one starts with `backup-`."""
    if not scene.file or not unknown(scene):
        return exists(scene)
    import glob

    known, _, rest = scene.file.path.partition(UNKNOWN)
    if known[-1:] in ("", "/") and rest.strip(UNKNOWN)[:1] in ("", "/"):
        return True  # a whole name is unknown, and may even be empty
    pattern = "*".join(map(glob.escape, scene.file.path.split(UNKNOWN)))
    return not known or next(glob.iglob(pattern, include_hidden=True), None) is not None


@fact
def in_project(scene: Scene) -> bool:
    """Whether it lies in the project, one of its repository's worktrees, or one of the policy's `roots`."""
    return bool(scene.file and scene.territory.root_of(scene.file.path))


@fact
def scratch(scene: Scene) -> bool:
    """Whether it is a harmless device, or lies in a temporary or cache folder that no project or home lives in."""
    return bool(scene.file and scene.territory.stays_in_scratch(scene.file))


@fact
def inside(scene: Scene, place: str) -> bool:
    """Whether it lies in this folder."""
    return bool(scene.file and place and is_inside(scene.file.path, scene.territory.absolute(place)))


@fact
def own(scene: Scene) -> bool:
    """Whether it lies in a folder that the agent made in this conversation."""
    return bool(scene.file and scene.file.holds and scene.losses.is_own(scene.file.holds))


@fact
def unsaved(scene: Scene) -> list[str]:
    """The files whose present content it destroys and git does not hold, apart from build output."""
    return [Shown.of(each, scene.project) for each in scene.losses.unsaved(scene.file)] if scene.file else []


@fact
def lost(scene: Scene) -> list[str]:
    """Those of them that are someone's work, when the effect is sweeping or reverts."""
    return [Shown.of(each, scene.project) for each in scene.losses.lost(scene.file)] if scene.file else []


@fact
def holds_project(scene: Scene) -> bool:
    """Whether it is the project's root, or a folder above that."""
    return bool(scene.file and is_inside(scene.project.root, scene.file.path))
