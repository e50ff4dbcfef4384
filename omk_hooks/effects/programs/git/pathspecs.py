"""Which files a command's pathspecs choose, and which files git ignores."""

from __future__ import annotations

import os
from functools import cache

from omk_hooks.effects.model import UNKNOWN, is_swept
from omk_hooks.project import ancestors, is_inside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    from omk_hooks.effects.disk import Disk

SHORT_MAGIC = {"/": "top", "!": "exclude", "^": "exclude"}


class Pathspec:
    """No words choose everything. A part that is unknown may be anything."""

    def __init__(self, words: Sequence[str], cwd: str, root: str) -> None:
        self.named: set[str] = set()  # paths that the agent spelled out
        self._wanted, self._unwanted = _Patterns(), _Patterns()
        start = cwd if is_inside(cwd, root) else root
        for word in words:
            magic, pattern = _split_magic(word)
            if "exclude" in magic and UNKNOWN in pattern:
                continue
            path = os.path.normpath(os.path.join(root if "top" in magic or word[:1] == UNKNOWN else start, pattern))
            if pattern.startswith("/") and UNKNOWN not in path:
                path = os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))
            (self._unwanted if "exclude" in magic else self._wanted).add(path, root, magic)
            if not is_swept(word):
                self.named.add(path)
        if not self._wanted.paths:
            self._wanted.add(start if words else root, root, ())

    def __contains__(self, path: str) -> bool:
        return self._wanted.match(path) and not self._unwanted.match(path)

    def among(self, paths: Iterable[str]) -> list[str]:
        return [path for path in paths if path in self]


class _Patterns:
    def __init__(self) -> None:
        self.paths: set[str] = set()
        self._globs: list[tuple[str, str, bool]] = []

    def add(self, path: str, root: str, magic: Sequence[str]) -> None:
        self.paths.add(path)  # git tries each pattern as a plain name too
        tail = path.removeprefix(root).replace(UNKNOWN, "*")
        if "icase" in magic or ("literal" not in magic and has_wildcard(tail)):
            globs = {tail, tail.replace("/**/", "/")} if "glob" in magic else {tail}
            self._globs += ((root, glob, "icase" in magic) for glob in globs)

    def match(self, path: str) -> bool:
        folder = path
        while self.paths and folder:
            if folder in self.paths:
                return True
            folder = folder.rpartition("/")[0]
        for root, glob, ignores_case in self._globs:
            from fnmatch import fnmatchcase

            tail = path.removeprefix(root)
            tail, glob = (tail.lower(), glob.lower()) if ignores_case else (tail, glob)
            if fnmatchcase(tail, glob) or (ignores_case and fnmatchcase(tail, f"{glob}/*")):
                return True
        return False


def has_wildcard(word: str) -> bool:
    return "*" in word or "?" in word or "[" in word


def _split_magic(word: str) -> tuple[Sequence[str], str]:
    if word.startswith(":("):
        names, _, pattern = word[2:].partition(")")
        return names.split(","), pattern
    if word.startswith(":"):
        pattern = word[1:].lstrip("/!^")
        return [SHORT_MAGIC[sign] for sign in word[1 : len(word) - len(pattern)]], pattern.removeprefix(":")
    return (), word


def ignorer(disk: Disk, root: str) -> Callable[[str], bool]:
    """Whether the ignore files, as the call has left them, cover a path. Git cannot tell us: it sees only today's."""

    @cache
    def verdicts_in(folder: str) -> Callable[[str], bool | None]:
        from pathspec import GitIgnoreSpec

        text = "\n".join(disk.text(f"{folder}/{name}") or "" for name in (".git/info/exclude", ".gitignore"))
        spec = GitIgnoreSpec.from_lines(line for line in text.splitlines() if line != "!" and line[-1:] != "\\")
        return lambda name: spec.check_file(name).include

    def is_ignored(path: str) -> bool:
        folders = (folder for folder in ancestors(os.path.dirname(path)) if is_inside(folder, root))
        slash = "/" if disk.is_dir(path) else ""
        verdicts = (verdicts_in(folder)(os.path.relpath(path, folder) + slash) for folder in folders)
        return next((verdict for verdict in verdicts if verdict is not None), False)

    return is_ignored
