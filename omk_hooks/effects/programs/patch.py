"""`patch` edits the files that its diff names."""

from __future__ import annotations

from itertools import pairwise

from omk_hooks.effects.model import sources_of
from omk_hooks.effects.programs.streams import exists, file_text, has, lines_of, operands_of, value_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from omk_hooks.effects.model import Run
    from omk_hooks.effects.scope import Scope


def follow(run: Run, scope: Scope) -> None:
    words = operands_of(run)
    diff = file_text(scope, words[1] if len(words) > 1 else value_of(run, "-i", "-")) or ""
    git = next((source for source in sources_of(diff) if source.words[:2] == ("git", "diff")), None)
    if has(run, "-o"):
        return
    if git and has(run, "-R"):  # it takes back the uncommitted edits
        for word in words[:1] or [word for word in operands_of(git) if exists(scope, word)] or ["."]:
            scope.touch("revert", word, recursive=True, reaches=_tracked(scope))
        return
    added = "\n".join(line[1:] for line in lines_of(diff) if line.startswith("+") and not line.startswith("+++ "))
    for how, word in [("edit", words[0])] if words else _targets(diff, value_of(run, "-p")):
        scope.touch(how, word, content=added if how == "edit" else None)


def _tracked(scope: Scope) -> Callable[[str], bool]:
    return lambda path: bool((repository := scope.world.git.at(path)) and repository.tracks(path))


def _targets(diff: str, strip: str) -> Iterator[tuple[str, str]]:
    """What happens to each file of a unified diff. Without `-p`, only a file's last name counts."""
    lines = lines_of(diff)
    for before, after in pairwise(lines):
        if before.startswith("--- ") and after.startswith("+++ "):
            old, new = (line[4:].partition("\t")[0].strip() for line in (before, after))
            how, name = ("remove", old) if new == "/dev/null" else ("edit", new)
            yield how, name.split("/", int(strip) if strip.isdecimal() and len(strip) < 4 else -1)[-1]
