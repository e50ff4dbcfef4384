"""Starts git. This is the one module that imports GitPython, which is slow, so import it only to run a query."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence

from omk_hooks.decision import Refusal

# Otherwise the import fails when this process finds no git, though only the caller's PATH matters.
os.environ.setdefault("GIT_PYTHON_REFRESH", "quiet")

from git import Git

INHERITED = (
    "PATH", "HOME", "XDG_CONFIG_HOME", "DEVELOPER_DIR", "LD_LIBRARY_PATH", "SUDO_UID",
    "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM",
)  # fmt: skip
LOOK_ONLY = {
    "LC_ALL": "C",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_FLUSH": "0",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "none",  # a git too old for the line above still starts no transport
}
NOT_STARTED = (126, 127)


def run_git(env: Mapping[str, str], folder: str, arguments: Sequence[str]) -> tuple[int, str, str]:
    """The exit code, output and error text of git in `folder`, which is never taken for part of a repository above."""
    variables = {name: env[name] for name in INHERITED if name in env} | LOOK_ONLY
    variables["GIT_CEILING_DIRECTORIES"] = os.path.dirname(folder)
    # GitPython can add to this process's environment, but take nothing out of it.
    clean = ["/usr/bin/env", "-i", *(f"{name}={value}" for name, value in variables.items())]
    started = Git("/").execute([*clean, "git", "--no-pager", "-C", folder, *arguments], as_process=True)
    assert started.proc
    with started.proc as child:
        try:
            output, errors = child.communicate()
        finally:
            child.kill()  # still running only if the hook's deadline interrupted the wait
    if child.returncode in NOT_STARTED:
        raise Refusal("omk.error", "git is not on PATH, so the repository cannot be read.", "Install git.")
    return child.returncode, os.fsdecode(output), os.fsdecode(errors)
