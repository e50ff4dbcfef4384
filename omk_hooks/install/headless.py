"""Which agent may be started with nobody watching."""

from omk_hooks.install.agents import GENERAL_PURPOSE, agents_at, default_agent
from omk_hooks.install.site import InstallError, Site
from omk_hooks.install.wiring import Config
from omk_hooks.project import Project


def guarded_agent(project: Project, wanted: str | None) -> str:
    """`wanted`, or else the best agent for general work. Headless Kiro may use v2, where only its own hooks run."""
    site = Site(project, "project")
    agents = agents_at(site)
    guarded = [name for name, config in agents.items() if _is_guarded(config)]
    for name in [wanted] if wanted else [*GENERAL_PURPOSE, default_agent(site), *guarded]:
        if name in guarded:
            return name
    problem = f"The agent `{wanted}` is not guarded" if wanted else "No agent in this project is guarded"
    raise InstallError(f"{problem}, so none was started. Run `omk-hooks init`, then `omk-hooks doctor`.")


def _is_guarded(config: Config) -> bool:
    return any(hook.event == "preToolUse" and not any(hook.faults()) for hook in config.ours)
