"""The files that an installation consists of, as this version writes them."""

import json
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import Any

import yaml

from omk_hooks.install.extends import with_pack
from omk_hooks.install.launch import shim_files
from omk_hooks.install.manifest import Manifest
from omk_hooks.install.site import GIT_IGNORE, HOOK_FILE, POLICY, Site
from omk_hooks.install.wiring import parse_config
from omk_hooks.policy.schema import PolicyFile
from omk_hooks.project import SHIPPED

TEMPLATES = Path(SHIPPED, "policies/templates")
TEAM_PACKS = ("oh-my-kiro", "team-roles")
GENERAL_AGENT = "agents/guarded.json"


def with_team_packs(policy: bytes) -> bytes:
    return reduce(with_pack, TEAM_PACKS, policy)


def shipped_files(site: Site, manifest: Manifest) -> dict[str, bytes]:
    """Names and contents, the shims ahead of the files that start them."""
    policy = (TEMPLATES / "policy.yaml").read_bytes()
    files = {f"omk/{name}": content for name, content in shim_files().items()} | {
        POLICY: with_team_packs(policy) if manifest.team else policy,
        "omk/policy.schema.json": _json(PolicyFile.model_json_schema()),
    }
    if site.scope == "project":
        files[GIT_IGNORE] = (TEMPLATES / "gitignore").read_bytes()
    if "kiro" in manifest.hosts:
        files[HOOK_FILE] = _wired(site, HOOK_FILE, {"version": "v1"})
        if _needs_general_agent(site, manifest):
            files |= _agents(site, "general.yaml")
    if manifest.team:
        files |= _agents(site, "team.yaml")
        files |= {f"steering/omk/{path.name}": path.read_bytes() for path in sorted(TEMPLATES.glob("steering/*.md"))}
    return files


def _needs_general_agent(site: Site, manifest: Manifest) -> bool:
    """v2's built-in agent has no file to wire, so a site without agents gets one. It stays until it is deleted."""
    present = site.listed("agents/*.json")
    if GENERAL_AGENT in present:
        return GENERAL_AGENT in manifest.files or present == [GENERAL_AGENT]
    return not present and not manifest.team


def _agents(site: Site, template: str) -> Iterator[tuple[str, bytes]]:
    for agent in yaml.safe_load((TEMPLATES / template).read_bytes()):
        name = f"agents/{agent['name']}.json"
        heading = {key: agent[key] for key in ("name", "description")}  # YAML puts merged keys ahead of these
        yield name, _wired(site, name, heading | agent)


def _wired(site: Site, name: str, data: dict[str, Any]) -> bytes:
    return parse_config(site, name, _json(data)).wired()


def _json(data: object) -> bytes:
    return json.dumps(data, indent=2).encode() + b"\n"
