"""Facts about what files hold."""

from __future__ import annotations

import os

from omk_hooks.effects.disk import read_text
from omk_hooks.effects.model import UNKNOWN, FileEffect
from omk_hooks.engine.documents import Document
from omk_hooks.engine.templates import Shown, fill
from omk_hooks.engine.vocabulary import fact
from omk_hooks.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from omk_hooks.engine.scene import Scene


class NamedFiles(Record):
    scene: Scene

    def get(self, name: str) -> Document:
        import glob

        root, home = glob.escape(self.scene.project.root), glob.escape(self.scene.project.home)
        patterns = [fill(template, self.scene, glob.escape) for template in self.scene.files[name]]
        whole = [home + each[1:] if each.startswith("~/") else os.path.join(root, each) for each in patterns]
        return self.scene.once(("file", *whole), lambda: self._document(whole))

    def _document(self, patterns: list[str]) -> Document:
        import glob

        paths = []
        for pattern in (each for each in patterns if UNKNOWN not in each):
            found = glob.glob(pattern, recursive=True, include_hidden="**" not in pattern)
            paths += sorted(found, key=lambda path: os.lstat(path).st_mtime, reverse=True)
        return Document.on_disk([Shown.of(os.path.normpath(path), self.scene.project) for path in paths])


@fact
def file(scene: Scene) -> NamedFiles:
    """A document named under the rule's `files`, as in `file.lock.exists`."""
    return NamedFiles(scene)


@fact
def before(scene: Scene) -> Document:
    """The file in view as it is now: a document."""
    holds = scene.file and scene.file.holds
    return scene.once(("before", holds), lambda: Document.on_disk([Shown.of(holds, scene.project)] if holds else []))


@fact
def after(scene: Scene) -> Document:
    """The file in view as the effect would leave it: a document."""
    effect = scene.file
    if not effect or effect.access == "read" or effect.how == "permit" or scene.event.name != "preToolUse":
        return before(scene)
    exists = effect.access == "write"
    key = ("after", effect.path, effect.how, id(effect.content), effect.rewrite, effect.origin)
    return scene.once(key, lambda: Document(exists, lambda: _written(effect, scene) if exists else ""))


@fact
def added(scene: Scene) -> Document:
    """The text that a write supplies: a document."""
    effect = scene.file
    if not effect or effect.access != "write":
        return Document(False, str)
    if effect.content is not None or effect.origin:
        return Document(True, lambda: _supplied(effect))
    return Document(True, lambda: _new_lines(before(scene), after(scene)))


@fact
def alters(scene: Scene) -> bool:
    """Whether the effect may change the file at all. A project-wide `sed -i` leaves most files as they are."""
    effect = scene.file
    if not effect or effect.access != "write":
        return bool(effect and effect.access == "delete")
    return not (effect.rewrite and before(scene).known and after(scene).text == before(scene).text)


@fact
def kept(scene: Scene) -> float:
    """The share of the file's lines, from 0 to 1, that a write is known to leave. Ticking a box changes no line."""
    old, new = (
        {line.strip().lower().replace("[x]", "[ ]") for line in document.lines} - {""}
        for document in (before(scene), after(scene))
    )
    return len(old & new) / len(old) if old else float(before(scene).known)


def _supplied(effect: FileEffect) -> str | None:
    return read_text(effect.origin) if effect.content is None and effect.origin else effect.content


def _written(effect: FileEffect, scene: Scene) -> str | None:
    if effect.how in ("replace", "revert"):
        return _supplied(effect)
    old = before(scene).load()
    if old is None or effect.how == "create":
        return old or _supplied(effect) or old
    if effect.how == "append":
        new = _supplied(effect)
        return old + (UNKNOWN if new is None else new)
    return effect.rewrite(old) if effect.rewrite else None


def _new_lines(old: Document, new: Document) -> str | None:
    had = set(old.lines)
    return None if new.text is None else "\n".join(line for line in new.lines if line not in had)
