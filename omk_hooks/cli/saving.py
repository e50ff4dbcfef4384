"""A clear error when one of the person's switches cannot be stored."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import click

from omk_hooks.cli.common import printable


@contextmanager
def saving(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise click.ClickException(printable(f"Could not save {what}: {error}")) from None
