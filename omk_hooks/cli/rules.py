"""`omk-hooks rules`: what is in force, and where it came from."""

from __future__ import annotations

import time
from itertools import groupby
from typing import Any

import click

from omk_hooks.cli.common import VERDICT_COLOURS, current_project, json_option, print_json, printable, say


@click.command("rules")
@click.argument("prefix", default="")
@json_option
def command(prefix: str, as_json: bool) -> None:
    """List the rules and exceptions in force, and where each is from.

    With PREFIX, only the rules whose id starts with it, with their messages.
    """
    from omk_hooks.engine.policies import load_policy

    policy = load_policy(current_project())
    if policy.error:
        raise click.ClickException(printable(f"The policy is broken. {policy.error}"))
    rules = [rule for rule in policy.rules() if rule["id"].startswith(prefix)]
    exceptions = [each for each in policy.exceptions() if any(name.startswith(prefix) for name in each["rule"])]
    if as_json:
        print_json({"rules": rules, "exceptions": exceptions, "untrusted": policy.untrusted})
        return
    width = max((len(rule["id"]) for rule in rules), default=0)
    for heading, group in groupby(rules, _heading):
        say(heading, bold=True)
        for rule in group:
            _show_rule(rule, width, in_full=bool(prefix))
    _show_list("Exceptions", [_exception_line(exception, policy.rules()) for exception in exceptions])
    _show_list("Held back until `omk-hooks trust`", policy.untrusted)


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


def _exception_line(exception: dict[str, Any], rules: list[dict[str, Any]]) -> str:
    from fnmatch import fnmatchcase

    scope = ", ".join(item for key in ("command", "paths", "agents", "tool") for item in exception.get(key, ()))
    notes = [exception["layer"]]
    if until := exception.get("until"):
        notes.append(f"{'expired' if until < time.strftime('%Y-%m-%d') else 'until'} {until}")
    for rule in rules:
        is_named = any(fnmatchcase(rule["id"], name) for name in exception["rule"])
        if is_named and rule.get("locked") and rule["layer"] != exception["layer"]:
            notes.append(f"no effect on {rule['id']}, which is locked")
    subject = ", ".join(exception["rule"]) + (f" for {scope}" if scope else "")
    return f"{subject}: {exception['reason']}  {exception['origin']} ({'; '.join(notes)})"


def _show_list(heading: str, lines: list[str]) -> None:
    if lines:
        say(heading, bold=True)
    for line in lines:
        say(f"  {line}")
