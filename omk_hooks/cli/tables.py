"""Tables and times as people read them. Cells are other people's text, so they are never taken as markup."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import datetime

from rich.console import Console
from rich.table import Table
from rich.text import Text

from omk_hooks.cli.common import VERDICT_COLOURS, printable

NARROW = 20
UNLIMITED_WIDTH = 10_000


def cell(value: object, style: str = "") -> Text:
    return value if isinstance(value, Text) else Text(printable(str(value), keep=""), style)


def verdict_cell(verdict: str) -> Text:
    return cell(verdict, VERDICT_COLOURS.get(verdict, "cyan"))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """On a terminal, the wide columns fold to fit. In a pipe, each row is one line."""
    table = Table(box=None, pad_edge=False)
    cells = [list(map(cell, row)) for row in rows]
    for index, heading in enumerate(headings):
        table.add_column(heading, overflow="fold", no_wrap=all(len(row[index]) <= NARROW for row in cells))
    for row in cells:
        table.add_row(*row)
    console = Console()
    if not console.is_terminal:
        console.width = UNLIMITED_WIDTH
    for line in console.render_lines(table, pad=False):
        text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
        text.rstrip()
        console.print(text, soft_wrap=True)


def local_time(when: float | str) -> str:
    """Seconds since the epoch, or a time from the log, by the person's clock."""
    moment = datetime.fromisoformat(when).astimezone() if isinstance(when, str) else datetime.fromtimestamp(when)
    return f"{moment:%Y-%m-%d %H:%M:%S}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
