"""What `init`, `uninstall` and `doctor` share: a supported system, and showing a draft before it is applied."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from omk_hooks.cli.common import printable, say

if TYPE_CHECKING:
    from omk_hooks.install.changes import Draft

dry_run_option = click.option("--dry-run", is_flag=True, help="Show the changes and make none.")
global_option = click.option("--global", "everywhere", is_flag=True, help="For all projects, in $KIRO_HOME or ~/.kiro.")

VERB_COLOURS = {"create": "green", "update": "cyan", "remove": "red"}


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn away a system that cannot run the shims, and report expected failures without a traceback."""
    if sys.platform == "win32":
        raise click.ClickException("On Windows, omk-hooks needs WSL: its hooks are sh scripts. Run it and Kiro there.")
    from omk_hooks.install.site import InstallError

    try:
        yield
    except (InstallError, OSError) as error:
        raise click.ClickException(printable(str(error))) from None


def show(draft: Draft) -> None:
    site = draft.site
    for change in draft.changes.values():
        why = f" ({change.why})" if change.why else ""
        say(f"  {change.verb}  {site.project.show(str(change.path))}{why}", fg=VERB_COLOURS[change.verb])
    for name, why in draft.kept.items():
        if not draft.differs(name):
            say(f"  keep    {site.show(name)} ({why})")
    for name, why in draft.problems.items():
        say(f"  skip    {site.show(name)}: {why}", fg="yellow")


def apply_if_confirmed(draft: Draft, yes: bool) -> None:
    if draft.changes and not yes:
        if not sys.stdin.isatty():
            raise click.ClickException("Nothing was changed: there is no terminal to ask on. Pass --yes to go ahead.")
        click.confirm("Make these changes?", default=True, abort=True)
    draft.apply()
