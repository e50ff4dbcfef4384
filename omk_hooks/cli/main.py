"""The `omk-hooks` command. Each subcommand is `command` in the module of its name, imported only when it runs."""

from __future__ import annotations

import sys
from difflib import get_close_matches
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

from omk_hooks import __version__
from omk_hooks.cli.errors import plain_errors

COMMANDS = (
    "init", "doctor", "uninstall", "trust",
    "test-event", "validate", "rules", "schema",
    "allow", "pause", "undo", "log", "replay",
    "plan", "resident",
)  # fmt: skip


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"omk_hooks.cli.{cmd_name.replace('-', '_')}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            for close in get_close_matches(args[0], COMMANDS, n=1):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {close!r}?")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with plain_errors():
            return super().invoke(ctx)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="omk-hooks")
def main() -> None:
    """Guard what a coding agent does: judge each tool call against YAML policy."""
    if sys.platform == "win32":
        raise click.ClickException("On Windows, omk-hooks needs WSL: its hooks are sh scripts. Run it and Kiro there.")
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for a terminal that is not UTF-8
