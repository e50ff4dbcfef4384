"""What every subcommand needs: the project, and a terminal on which other people's text stays text."""

from __future__ import annotations

import json
import os
from typing import Any

import click

from omk_hooks.project import Project, find_project

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask for confirmation.")

VERDICT_COLOURS = {"allow": "green", "approve": "green", "warn": "yellow", "ask": "yellow", "block": "red"}


def current_project() -> Project:
    try:
        return find_project(os.getcwd(), dict(os.environ))
    except FileNotFoundError:
        raise click.ClickException("The current directory no longer exists.") from None


def printable(text: str, keep: str = "\n\t") -> str:
    """`text` with control and invisible characters spelled out, so that none can drive the terminal."""
    return "".join(c if c.isprintable() or c in keep else c.encode("unicode_escape").decode() for c in text)


def say(text: str = "", **style: Any) -> None:
    """Print a line, in `click.style`'s colours on a terminal and plain in a pipe."""
    click.secho(printable(text), **style)


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))
