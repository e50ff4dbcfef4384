"""`omk-hooks rules`: what is in force, and where it came from."""

from __future__ import annotations

from itertools import groupby
from typing import Any

import click

from omk_hooks.cli.common import (
    VERDICT_COLOURS,
    complete_rule_id,
    current_project,
    json_option,
    print_json,
    printable,
    say,
    say_list,
    sound_policy,
)
from omk_hooks.policy.exceptions import shortfalls


@click.command("rules")
@click.argument("prefix", default="", shell_complete=complete_rule_id)
@json_option
def command(prefix: str, as_json: bool) -> None:
    """List the rules and exceptions in force, with their origins.

    With PREFIX, only the rules whose id starts with it, with their messages.
    """
    policy = sound_policy(current_project())
    rules = [rule for rule in policy.rules() if rule["id"].startswith(prefix)]
    exceptions = [each for each in policy.exceptions() if any(name.startswith(prefix) for name in each["rule"])]
    if as_json:
        print_json({"rules": rules, "exceptions": exceptions, "untrusted": policy.untrusted})
        return
    if prefix and not (rules or exceptions):
        raise click.ClickException(f"No rule in force has an id that starts with `{prefix}`.")
    width = max((len(rule["id"]) for rule in rules), default=0)
    for heading, group in groupby(rules, _heading):
        say(heading, bold=True)
        for rule in group:
            _show_rule(rule, width, in_full=bool(prefix))
    say_list("Exceptions", list(map(_exception_line, exceptions)))
    say_list("Held back until `omk-hooks trust`", policy.untrusted)


def _heading(rule: dict[str, Any]) -> str:
    if not rule["pack"]:
        return f"{rule['layer'].capitalize()} policy"
    return f"Pack {rule['pack']}" + (f", from the {rule['layer']} policy" if rule["layer"] else "")


def _show_rule(rule: dict[str, Any], width: int, in_full: bool) -> None:
    marks = [mark for key, mark in (("locked", "locked"), ("observe", "observe only")) if rule.get(key)]
    marks += [f"for {', '.join(rule['agents'])}"] if "agents" in rule else []
    action = click.style(f"{rule['action']:7}", fg=VERDICT_COLOURS.get(rule["action"]))
    where = printable(rule["origin"] + "".join(f" ({mark})" for mark in marks))
    click.echo(f"  {action} {rule['id']:{width}}  {click.style(where, dim=True)}")
    for key in ("message", "fix") if in_full else ():
        if key in rule:
            say(" " * 10 + " ".join(rule[key].split()))


def _exception_line(exception: dict[str, Any]) -> str:
    scope = ", ".join(item for key in ("command", "paths", "agents", "tool") for item in exception.get(key, ()))
    notes = [exception["layer"], *(f"it {shortfall}" for shortfall in shortfalls(exception).values())]
    notes += [f"until {exception['until']}"] if "until" in exception and "expired" not in shortfalls(exception) else []
    subject = ", ".join(exception["rule"]) + (f" for {scope}" if scope else "")
    return f"{subject}: {exception['reason']}  {exception['origin']} ({'; '.join(notes)})"
