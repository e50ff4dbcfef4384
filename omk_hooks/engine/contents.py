"""The files that a recursive effect reaches, so that `rm -rf config` is also a delete of `config/.env`."""

from __future__ import annotations

import os
from functools import cached_property

from omk_hooks import limits
from omk_hooks.decision import Refusal
from omk_hooks.project import is_inside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from omk_hooks.effects.model import FileEffect
    from omk_hooks.engine.scene import Scene
    from omk_hooks.policy.compiled import PathPattern

SYSTEM_TREES = ("/proc", "/sys", "/dev")


def is_build_output(scene: Scene, path: str, is_folder: bool) -> bool:
    """Judged from the project's root or its repository's, since a whole project may live in a folder named `build`."""
    root = scene.territory.root_of(path)
    if not root:
        repository = scene.world.git.at(path)
        root = repository.root if repository else os.path.dirname(path)
    return scene.territory.matches(scene.policy.paths("build_output"), path, is_folder, root)


def files_under(scene: Scene, folder: str, must_finish: bool = True) -> list[str]:
    """Without what is inside build output and `.git`; such a folder is listed itself, with a final slash."""
    files, is_whole = scene.once(("files under", folder), lambda: _walk(scene, folder))
    if must_finish and not is_whole:
        cause = f"{scene.project.show(folder)} holds more than {limits.WALKED_ENTRIES:,} entries, too many to check."
        raise Refusal("omk.limit", cause, "Name smaller folders inside it.")
    return files


def _walk(scene: Scene, top: str) -> tuple[list[str], bool]:
    files: list[str] = []
    folders = [top]
    for folder in folders:  # breadth first, so that a walk cut short has seen what is nearest
        if folder.endswith("/.git") or folder in SYSTEM_TREES or is_build_output(scene, folder, is_folder=True):
            files.append(folder + "/")
            continue
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    (folders if entry.is_dir(follow_symlinks=False) else files).append(entry.path)
        except OSError:
            continue
        if len(files) + len(folders) > limits.WALKED_ENTRIES:
            return files, False
    return files, True


class Contents:
    def __init__(self, scene: Scene, folder: FileEffect) -> None:
        self.scene, self.folder = scene, folder
        # A folder that is copied or moved into place writes the files that its origin has.
        self.real = folder.origin if folder.origin and folder.access == "write" else folder.holds or ""

    def matching(self, patterns: Sequence[PathPattern]) -> list[FileEffect]:
        """An effect for each file that may match. The walk skips some places, so look where the patterns point, too."""
        if not os.path.isdir(self.real) or os.path.islink(self.real):
            return []
        needles = {needle for selects, _, _, needle, _ in patterns if selects and needle in self._text}
        found = [path for needle in needles for path, folded in self._walked if needle in folded]
        for fixed in self.scene.territory.folders(patterns):
            if fixed != self.folder.path and is_inside(fixed, self.folder.path):
                found += self._files_at(self.real.rstrip("/") + fixed[len(self.folder.path.rstrip("/")) :])
        reaches = self.folder.reaches or bool
        return [self._effect_on(path) for path in sorted(set(found)) if reaches(path.rstrip("/"))]

    @cached_property
    def _walked(self) -> list[tuple[str, str]]:
        is_disposable = self.folder.access == "delete" and self.scene.territory.is_scratch(self.real)
        return [] if is_disposable else [(path, path.lower()) for path in self._files_at(self.real)]

    @cached_property
    def _text(self) -> str:
        return "\n".join(folded for _, folded in self._walked)

    def _files_at(self, real: str) -> list[str]:
        """What is at or under a real path, named as the effect would find it."""
        must_finish = self.folder.how in ("remove", "replace", "revert")
        listed = files_under(self.scene, real, must_finish) if os.path.isdir(real) else [real] * os.path.lexists(real)
        if self.real == self.folder.path:
            return listed
        return [self.folder.path + path[len(self.real) :] for path in listed]

    def _effect_on(self, listed: str) -> FileEffect:
        folder, path = self.folder, listed.rstrip("/")
        rest = path[len(folder.path.rstrip("/")) :]
        holds = folder.holds and folder.holds.rstrip("/") + rest
        return folder.replace(
            path=path,
            named=folder.named and folder.named + rest,
            holds=holds if holds and os.path.lexists(holds) else None,
            origin=folder.origin and folder.origin + rest,
            destination=folder.destination + rest if os.path.isdir(folder.destination) else folder.destination,
            recursive=listed != path,
            folder=False,
        )
