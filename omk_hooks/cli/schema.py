"""`omk-hooks schema`: the policy language for editors."""

from __future__ import annotations

import click

from omk_hooks.cli.common import print_json


@click.command("schema")
def command() -> None:
    """Print the JSON Schema of policy files."""
    from omk_hooks.policy.schema import PolicyFile

    print_json(PolicyFile.model_json_schema())
