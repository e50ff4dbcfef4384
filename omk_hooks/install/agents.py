"""The agents that Kiro would find, and which of them it starts by itself."""

from contextlib import suppress
from shlex import quote

from omk_hooks.install.site import Site, read_settings
from omk_hooks.install.wiring import Config, read_config

BUILT_IN = "kiro_default"
GENERAL_PURPOSE = ("guarded", "wraith")  # of our agents, those that make a good default


def reachable_sites(site: Site) -> list[Site]:
    """The places whose agents and settings Kiro uses here, the one that wins first."""
    return [site] if site.scope == "global" else [site, Site(site.project, "global")]


def agents_at(site: Site) -> dict[str, Config]:
    """The JSON agents that load, by name."""
    agents: dict[str, Config] = {}
    for place in reachable_sites(site):
        for name in place.listed("agents/*.json"):
            with suppress(OSError, ValueError):
                config = read_config(place, name)
                agents.setdefault(config.agent, config)
    return agents


def default_agent(site: Site) -> str:
    for place in reachable_sites(site):
        if chosen := read_settings(place.path("settings/cli.json")).get("chat.defaultAgent"):
            return str(chosen)
    return BUILT_IN


def default_agent_advice(site: Site) -> tuple[str, str] | None:
    """The gap and its cure, if v2 would start an agent without our hooks when none is named."""
    guarded = [name for name, config in agents_at(site).items() if config.ours]
    if not guarded or (chosen := default_agent(site)) in guarded:
        return None
    which = "its built-in agent" if chosen == BUILT_IN else f"`{chosen}`"
    best = quote(next((name for name in GENERAL_PURPOSE if name in guarded), guarded[0]))
    return (
        f"By default Kiro's v2 engine, which headless runs use, starts {which}, and that is unguarded.",
        f"Pass `--agent {best}`, or make it the default: `kiro-cli settings chat.defaultAgent {best}`.",
    )
