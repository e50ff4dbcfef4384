"""How a host reaches the guard: the files in the omk folder, and the command that a registration holds."""

from __future__ import annotations

import shlex
from pathlib import Path

from omk_hooks.project import SHIPPED, Project
from omk_hooks.resident import pool
from omk_hooks.resident.runtime import record_runtime, recorded_runtime, this_runtime

SHIM = "hook.sh"
MISSING = f"omk-hooks (omk.error): omk/{SHIM} is missing or damaged. Ask the user to delete it and run: omk-hooks init"


def shim_files() -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in sorted(Path(SHIPPED, "hooks_shims").iterdir())}


def hook_command(host: str, event: str, agent: str = "", scope: str = "project") -> str:
    """A command for sh or bash that holds no path of this machine. `event` is our name for it, in camelCase.

    A working shim exits, so the last part runs only when there is none. Without `command` and `|| true`, one with a
    syntax error would end the shell, with a code of the shell's choosing.
    """
    if scope == "global":
        find, project, shim = "", "", f'"${{KIRO_HOME:-$HOME/.kiro}}/omk/{SHIM}"'
    else:
        start = "${CLAUDE_PROJECT_DIR:-$PWD}" if host == "claude-code" else "$PWD"  # v2 may start in a subfolder
        find = f'omk={start}; until [ -d "$omk/.kiro/omk" ] || [ "$omk" = "${{omk%/*}}" ]; do omk=${{omk%/*}}; done; '
        project, shim = ' "$omk"', f'"$omk/.kiro/omk/{SHIM}"'
    run = f"set -- {shlex.quote(event)} {_quoted(agent)}{project}; [ -r {shim} ] && command . {shim} || true"
    return f"{find}{run}; {_failure(event, ' --global' if scope == 'global' else '')}"


def is_ours(command: str) -> bool:
    return f'omk/{SHIM}"' in command and "omk-hooks" in command


def remember_runtime(project: Project) -> None:
    """Make this installation the one that answers the user's shims."""
    if recorded_runtime(project) != this_runtime():
        record_runtime(project)
        pool.stop(project)


def _quoted(agent: str) -> str:
    """Kiro v3 replaces ${WORKSPACE_ROOT} even inside quotes, so a name must never spell it."""
    return shlex.quote(agent).replace("${", "$''{")


def _failure(event: str, option: str) -> str:
    """The same exit codes as at the end of the shim."""
    if event == "preToolUse":
        return f"echo 'Blocked by {MISSING}{option}' >&2; exit 2"
    return f"echo 'Warning from {MISSING}{option}' >&2; exit {0 if event in ('stop', 'subagentStop') else 1}"
