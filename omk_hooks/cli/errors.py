"""How a command ends when it fails: with the cause in a line or two, and never a traceback."""

from __future__ import annotations

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from omk_hooks.cli.common import printable
from omk_hooks.project import Project
from omk_hooks.state.store import make_private, write_atomically


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except (click.Abort, click.exceptions.Exit, click.UsageError, BrokenPipeError):
        raise  # click reports these itself
    except click.ClickException as error:
        raise click.ClickException(printable(error.message)) from None
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}." if error.filename else str(error)
        raise click.ClickException(printable(cause)) from None
    except Exception as error:
        raise click.ClickException(printable(f"omk-hooks failed: {error!r:.300}.{_saved_traceback()}")) from None


def _saved_traceback() -> str:
    folder = Project("/", "/", os.environ).state_home
    with suppress(OSError):
        make_private(folder)
        write_atomically(f"{folder}/last-error.txt", traceback.format_exc().encode(errors="backslashreplace"))
        return f" To report it, attach {folder}/last-error.txt."
    return ""
