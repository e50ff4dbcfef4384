"""`omk-hooks validate`: check the policy and run its examples."""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING

import click

from omk_hooks.cli.common import current_project, json_option, print_json, say
from omk_hooks.project import SHIPPED

if TYPE_CHECKING:
    from omk_hooks.engine.examples import Outcome


@click.command("validate")
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False))
@click.option("--pack", metavar="NAME", help="Check one shipped pack by itself.")
@json_option
def command(file: str | None, pack: str | None, as_json: bool) -> None:
    """Check the policy and run every rule's examples.

    With FILE, check that draft in place of the team's policy.
    """
    from omk_hooks.engine.examples import run_examples
    from omk_hooks.engine.policies import load_policy

    if pack and not os.path.exists(file := f"{SHIPPED}/policies/packs/{pack}.yaml"):
        raise click.BadParameter(f"there is no pack named {pack}.", param_hint="--pack")
    project = current_project()
    policy = load_policy(project, draft=file or "")
    rules = [] if policy.error else policy.rules()
    outcomes = run_examples(policy, project, list(rules))
    failures = [_described(outcome) for outcome in outcomes if outcome.problem]
    errors = [policy.error] if policy.error else failures
    if as_json:
        print_json({"valid": not errors, "errors": errors, "rules": len(rules), "examples": len(outcomes)})
    elif errors:
        for error in errors:
            say(error, fg="red")
        say("The policy cannot be loaded." if policy.error else f"{len(errors)} of {len(outcomes)} examples failed.")
    else:
        say(f"The policy is valid: {len(rules)} rules, and all {len(outcomes)} examples hold.", fg="green")
        if policy.untrusted:
            say("Parts of it are held back until you run `omk-hooks trust`.", fg="yellow")
    raise SystemExit(1 if errors else 0)


def _described(outcome: Outcome) -> str:
    example = outcome.example if isinstance(outcome.example, str) else json.dumps(outcome.example, ensure_ascii=False)
    kind = "match" if outcome.should_match else "pass"
    return f"{outcome.rule['origin']}: {outcome.rule['id']}: the `{kind}` example `{example}` {outcome.problem}."
