"""`npm run NAME` and its kin run the script of that name in package.json."""

from __future__ import annotations

import json

from omk_hooks.effects.programs.scripts import run_saved
from omk_hooks.effects.programs.streams import has, operands_of
from omk_hooks.project import ancestors

TYPE_CHECKING = False
if TYPE_CHECKING:
    from omk_hooks.effects.model import Run
    from omk_hooks.effects.scope import Scope


def follow(run: Run, scope: Scope) -> str | None:
    words = run.words[run.depth - 1 :]
    if words[0] in ("run", run.program):
        words = operands_of(run)
    if not words:
        return None
    name, *arguments = words
    is_elsewhere = has(run, "--workspace", "--workspaces", "--filter", "--recursive")
    folder, scripts = (scope.cwd, {}) if is_elsewhere else _nearest_scripts(scope)
    if name not in scripts:
        return None if run.program == "npm" else scope.run(words)  # the others run an installed program of that name
    for step, tail in ((f"pre{name}", ""), (name, ' "$@"' if arguments else ""), (f"post{name}", "")):
        if isinstance(script := scripts.get(step), str):
            run_saved(scope.replace(cwd=folder), script + tail, ["sh", *arguments])
    return None


def _nearest_scripts(scope: Scope) -> tuple[str, dict[str, object]]:
    start = scope.local(".") if scope.place == "here" else None
    for folder in ancestors(start) if start else ():
        if (text := scope.disk.text(f"{folder}/package.json")) is not None:
            try:
                return folder, dict(json.loads(text)["scripts"])
            except (ValueError, KeyError, TypeError, RecursionError):
                break
    return scope.cwd, {}
