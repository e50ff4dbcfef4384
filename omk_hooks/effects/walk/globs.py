"""Globs, matched against the disk as the call has left it."""

from __future__ import annotations

import re

from omk_hooks import limits
from omk_hooks.effects.model import UNKNOWN, Text
from omk_hooks.effects.walk.expansion import too_many_words
from omk_hooks.effects.walk.patterns import plain, translate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from omk_hooks.effects.scope import Scope
    from omk_hooks.effects.walk.state import Shell

QUALIFIER = r"(?<![\\?+@!/])\(([-./@*^,\[\]\w+]*)\)$"  # zsh: `*(.)`, `*.log(N)`, `*(om[1])`


def expand_glob(pattern: str, text: str, shell: Shell) -> list[str]:
    """The paths that `pattern` matches; `text` itself if there are none, or if we cannot look."""
    scope, options, qualifiers = shell.scope(), set(shell.options), ""
    if (
        pattern.endswith(")")
        and (match := re.search(QUALIFIER, pattern))
        and re.search(r"[*?]", pattern[: match.start()])
    ):
        pattern, qualifiers = pattern[: match.start()], match[1]
        options |= {
            "globstar",
            *(option for letter, option in (("N", "nullglob"), ("D", "dotglob")) if letter in qualifiers),
        }
    if scope.env.get("SHELL", "").endswith("zsh"):
        options.add("globstar")
    if UNKNOWN in pattern or len(pattern) > limits.PATH_CHARACTERS:
        return [Text.of(text, text, swept=True)]
    paths = matching_paths(pattern, scope, options)
    if wanted := {".", "/"}.intersection(qualifiers.replace("^.", "/").replace("^/", ".")):
        paths = [path for path in paths if ("/" if _is_folder(path, scope) else ".") in wanted]
    if not paths and ("nullglob" not in options or scope.local(text) is None):
        paths = [text]
    return [Text.of(path, text, swept=True) for path in paths]


def matching_paths(pattern: str, scope: Scope, options: set[str]) -> list[str]:
    *folders, last = pattern.split("/")
    paths = [""]
    for part in folders:
        if part == "**" and "globstar" in options:
            paths += [f"{each}/" for path in paths for each in _below(path, scope, options) if _is_folder(each, scope)]
        else:
            paths = [f"{each}/" for each in _step(paths, part, scope, options)]
    if last == "**" and "globstar" in options:
        return sorted(each for path in paths for each in (*filter(None, [path]), *_below(path, scope, options)))
    found = _step(paths, last, scope, options)
    return sorted(
        path for path in found if (local := scope.local(path, follow=False)) and _is_there(path, local, scope)
    )


def _step(folders: list[str], part: str, scope: Scope, options: set[str]) -> list[str]:
    if not any(character in part for character in "*?[("):
        return [folder + plain(part) for folder in folders]
    regex = re.compile(translate(part), re.DOTALL | (re.IGNORECASE if "nocaseglob" in options else 0))
    hidden = "dotglob" in options or part.startswith(".") or "(." in part
    paths: list[str] = []
    for folder in folders:
        paths += (folder + name for name in _names(folder, scope, hidden) if regex.fullmatch(name))
        if len(paths) > limits.EXPANDED_WORDS:
            raise too_many_words()
    return paths


def _below(folder: str, scope: Scope, options: set[str]) -> Iterator[str]:
    pending, count = [folder], 0
    while pending:
        parent = pending.pop()
        for name in _names(parent, scope, "dotglob" in options):
            if (count := count + 1) > limits.WALKED_ENTRIES:
                raise too_many_words()
            yield parent + name
            if (local := scope.local(parent + name, follow=False)) and not scope.disk.is_link(local):
                pending.append(f"{parent}{name}/")


def _names(folder: str, scope: Scope, hidden: bool) -> list[str]:
    local = scope.local(folder or ".")
    return [name for name in (scope.disk.names(local) if local else ()) if hidden or not name.startswith(".")]


def _is_folder(path: str, scope: Scope) -> bool:
    return (local := scope.local(path)) is not None and scope.disk.is_dir(local)


def _is_there(path: str, local: str, scope: Scope) -> bool:
    return scope.disk.is_dir(local) if path.endswith("/") else bool(path) and scope.disk.exists(local)
