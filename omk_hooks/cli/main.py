"""The `omk-hooks` command. Each subcommand is `command` in the module of its name, imported only when it runs."""

from __future__ import annotations

from importlib import import_module

import click

from omk_hooks import __version__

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


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="omk-hooks")
def main() -> None:
    """Guard what a coding agent does: judge each tool call against YAML policy."""
