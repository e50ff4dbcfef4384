"""What depends on the user's Kiro, and not on our files."""

import re
import subprocess
from collections.abc import Iterator

from omk_hooks.install.checks.finding import Finding
from omk_hooks.install.site import Site

OLDEST_DEPENDABLE = (2, 27, 1)


def check(here: Site) -> Iterator[Finding]:
    if (version := _cli_version(here)) and (2,) <= version < OLDEST_DEPENDABLE:
        message = "This version's v3 engine runs no hooks when headless, and may send them no arguments."
        yield Finding("warn", "engine", f"kiro-cli {'.'.join(map(str, version))}", message, "Upgrade Kiro CLI.")
    for name in here.listed("hooks/*.kiro.hook")[:1]:
        message = "This is a hook of Kiro IDE 0.x, which tells hooks nothing about a call and cannot be guarded."
        yield Finding("warn", "engine", here.show(name), message, "Use IDE 1.1.70 or later.")
    if here.scope == "global" and here.project.env.get("KIRO_HOME"):
        message = "The IDE ignores KIRO_HOME, and so this installation."
        yield Finding("warn", "engine", here.show("."), message, "Run `omk-hooks init` in the projects that you open.")
    yield Finding(
        "note",
        "workspace-trust",
        "Kiro v3 and IDE",
        "They run no hooks in a workspace that you have not trusted, and may not see changed hooks in an open chat. "
        "Neither can be seen from here.",
        "Trust the workspace in Kiro, and start a new chat after `init`.",
    )


def _cli_version(here: Site) -> tuple[int, ...]:
    try:
        done = subprocess.run(
            ["kiro-cli", "--version"], env=here.project.env, input=b"", capture_output=True, timeout=10
        )
    except (OSError, subprocess.TimeoutExpired):
        return ()
    found = re.search(rb"(\d+)\.(\d+)\.(\d+)", done.stdout)
    return tuple(map(int, found.groups())) if found else ()
