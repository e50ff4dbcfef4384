"""`omk-hooks pause`: switch the guard off in this project for a while."""

from __future__ import annotations

import time

import click

from omk_hooks.cli.common import current_project, say
from omk_hooks.cli.saving import saving
from omk_hooks.state import log, passes

DEFAULT_MINUTES = 15
MAX_MINUTES = 8 * 60


@click.command("pause")
@click.argument("minutes", type=float, default=DEFAULT_MINUTES)
@click.option("--end", is_flag=True, help="End the pause now.")
def command(minutes: float, end: bool) -> None:
    """Stop no call in this project for MINUTES (15 unless given).

    Run it in your own terminal. Calls are still logged, and files are still copied for `undo`.
    """
    if not 0 <= minutes <= MAX_MINUTES:
        raise click.BadParameter(f"give a number up to {MAX_MINUTES}.", param_hint="MINUTES")
    project = current_project()
    minutes = 0 if end else minutes
    if not minutes and passes.paused_until(project) is None:
        say(f"The guard is not paused in {project.root}.")
        return
    with saving("the pause"):
        passes.grant(project, passes.PAUSE, minutes)
    if minutes:
        log.note(project, "pause", f"paused for {minutes:g} min")
        until = time.strftime("%H:%M", time.localtime(time.time() + minutes * 60))
        say(f"The guard is paused in {project.root} until {until}.", fg="yellow")
        say("To end the pause sooner: omk-hooks pause --end")
    else:
        log.note(project, "pause", "pause ended")
        say(f"The guard is on again in {project.root}.", fg="green")
