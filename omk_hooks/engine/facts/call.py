"""Facts about the event as a whole."""

from __future__ import annotations

from omk_hooks.engine.vocabulary import fact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from omk_hooks.engine.scene import Scene


@fact
def event(scene: Scene) -> str:
    """The event's name."""
    return scene.event.name


@fact
def host(scene: Scene) -> str:
    """`kiro-v2` (v1 too), `kiro-v3` (the IDE too) or `claude-code`."""
    return scene.event.host


@fact
def agent(scene: Scene) -> str:
    """The agent's name; empty where the wiring cannot tell."""
    return scene.event.agent


@fact
def tool(scene: Scene) -> str:
    """The tool's name, as the host spells it."""
    return scene.event.tool


@fact
def kind(scene: Scene) -> str:
    """The tool's kind: shell, powershell, read, search, write, subagent, web, mcp or other."""
    return scene.event.kind


@fact
def input(scene: Scene) -> Mapping[str, Any]:
    """The tool's input, as in `input.sql`."""
    return scene.event.input


@fact
def prompt(scene: Scene) -> str:
    """The user's prompt."""
    return scene.event.prompt


@fact
def briefs(scene: Scene) -> Sequence[str]:
    """The task given to each subagent."""
    return scene.event.briefs


@fact
def exit_status(scene: Scene) -> int | None:
    """After a shell tool, its exit status, if the host says."""
    return scene.event.exit_status


@fact
def failed(scene: Scene) -> bool:
    """After a tool, whether it reported an error."""
    return scene.event.failed


@fact
def output(scene: Scene) -> str:
    """A tool's output, or the agent's last message at stop."""
    return scene.event.output


@fact
def payload(scene: Scene) -> Mapping[str, Any]:
    """All that the host sent, as in `payload.permission_mode`."""
    return scene.event.payload


@fact
def env(scene: Scene) -> Mapping[str, str]:
    """The host's environment, as in `env.CI`."""
    return scene.project.env


@fact
def root(scene: Scene) -> str:
    """The project's folder."""
    return scene.project.root


@fact
def homes(scene: Scene) -> Mapping[str, str]:
    """The user's folders: `homes.user`, `homes.kiro`, and our own `homes.state` and `homes.cache`."""
    project = scene.project
    return {"user": project.home, "kiro": project.kiro_home, "state": project.state_home, "cache": project.cache_home}
