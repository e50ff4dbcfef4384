"""The files that a recursive effect reaches, so that `rm -rf config` is also a delete of `config/.env`."""

from __future__ import annotations

import os

from omk_hooks import limits
from omk_hooks.decision import Refusal
from omk_hooks.light import cached_property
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
        self._listings: dict[str, tuple[list[str], str]] = {}

    def matching(self, patterns: Sequence[PathPattern]) -> list[FileEffect]:
        """An effect for each file inside that may match."""
        if not os.path.isdir(self.real) or os.path.islink(self.real):
            return []
        territory, top = self.scene.territory, self.folder.path
        root = territory.root_of(top) or self.scene.project.root
        found: set[str] = set()
        for pattern in patterns:
            start = territory.start_of(pattern, root)
            if start and is_inside(top, start) and not self._is_disposable:
                found.update(self._containing(pattern[3], top))
            elif start and start != top and is_inside(start, top):  # found even where a walk from the top would skip it
                found.update(self._containing(pattern[3], start))
        reaches = self.folder.reaches or bool
        return [self._effect_on(path) for path in sorted(found) if reaches(path.rstrip("/"))]

    @cached_property
    def _is_disposable(self) -> bool:
        territory, folder = self.scene.territory, self.folder
        return folder.access != "read" and all(map(territory.is_scratch, {folder.path, folder.holds or folder.path}))

    def _containing(self, needle: str, start: str) -> list[str]:
        """The paths at or under `start` that contain `needle`, named as the effect would find them."""
        if start not in self._listings:
            top, real_top = self.folder.path.rstrip("/"), self.real.rstrip("/")
            real = real_top + start[len(top) :]
            must_finish = self.folder.how in ("remove", "replace", "revert")
            is_folder = os.path.isdir(real)
            listed = files_under(self.scene, real, must_finish) if is_folder else [real] * os.path.lexists(real)
            paths = listed if top == real_top else [top + path[len(real_top) :] for path in listed]
            self._listings[start] = paths, "\0".join(paths).lower()
        paths, text = self._listings[start]
        return [path for path in paths if needle in path.lower()] if needle in text else []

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
