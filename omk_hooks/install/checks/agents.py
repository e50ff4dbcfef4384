"""Agents that v2 can start without our hooks. It runs the hooks of the active agent's file and no others."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from omk_hooks.install.agents import BUILT_IN, agents_at, default_agent, default_agent_advice
from omk_hooks.install.checks.finding import Finding
from omk_hooks.install.site import Site
from omk_hooks.install.wiring import Config

# From Kiro's agent configuration reference.
AGENT_KEYS = {
    "$schema", "name", "description", "prompt", "model", "resources", "hooks", "keyboardShortcut", "welcomeMessage",
    "tools", "excludedTools", "toolAliases", "allowedTools", "toolsSettings", "permissions",
    "mcpServers", "includeMcpJson", "useLegacyMcpJson", "includePowers",
}  # fmt: skip


def check(here: Site, everywhere: bool) -> Iterator[Finding]:
    """`everywhere` says that the user's own agents are part of an installation, and so checked with it."""
    agents = agents_at(here)
    yield from _default(here, agents)
    for config in agents.values():
        if not config.ours:
            if config.site.scope == "global" and not everywhere:
                message = f"Your agent `{config.agent}` can be used here, and on v2 it is unguarded."
                yield Finding("warn", "unwired", config.where, message, f"Run `{config.site.init}`.")
            continue
        yield from _subagents(config, agents)
        if unknown := sorted(config.data.keys() - AGENT_KEYS):
            message = f"Unknown keys: {', '.join(unknown)}. Older Kiro then runs its unguarded default agent instead."
            yield Finding("warn", "agent-key", config.where, message, "Remove them, or correct their spelling.")


def _default(here: Site, agents: dict[str, Config]) -> Iterator[Finding]:
    where, chosen = here.show("agents"), default_agent(here)
    if not any(config.ours for config in agents.values()):
        message = "No agent is wired, so v2, which headless runs use, has only its unguarded built-in agent."
        yield Finding("fail", "default-agent", where, message, f"Run `{here.init}`.")
    elif advice := default_agent_advice(here):
        yield Finding("warn" if chosen == BUILT_IN else "fail", "default-agent", where, *advice)


def _subagents(parent: Config, agents: dict[str, Config]) -> Iterator[Finding]:
    match parent.data:
        case {"toolsSettings": {"subagent": {"availableAgents": list(patterns)}}}:
            for name, child in agents.items():
                if not child.ours and any(fnmatchcase(name, str(pattern)) for pattern in patterns):
                    message = f"`{parent.agent}` can start the subagent `{name}`, which on v2 is unguarded."
                    yield Finding("fail", "subagent", child.where, message, f"Run `{child.site.init}`.")
