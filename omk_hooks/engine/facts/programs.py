"""Facts about the program in view, or the one that causes the file effect in view."""

from __future__ import annotations

from omk_hooks.effects.model import sources_of
from omk_hooks.engine.vocabulary import fact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from omk_hooks.engine.scene import Scene


@fact
def command(scene: Scene) -> str:
    """The simple command that causes the effect, as written; otherwise the whole command, or the tool's name."""
    return (scene.effect and scene.effect.source) or scene.event.command or scene.event.tool


@fact
def program(scene: Scene) -> str:
    """The program's usual name: `pip` for `/usr/bin/pip3`."""
    return scene.run.program if scene.run else ""


@fact
def args(scene: Scene) -> Sequence[str]:
    """Its operands, after any subcommand."""
    return scene.run.words[scene.run.depth :] if scene.run else ()


@fact
def flags(scene: Scene) -> Mapping[str, Sequence[str] | bool]:
    """Its options with their values, as in `flags.--namespace`."""
    return {flag: given or True for flag, given in scene.run.flags.items()} if scene.run else {}


@fact
def assigned(scene: Scene) -> Mapping[str, str]:
    """The variables that the command line sets for it, as in `assigned.RAILS_ENV`."""
    return scene.run.env if scene.run else {}


@fact
def place(scene: Scene) -> str:
    """Where the effect happens: here, container or remote."""
    return scene.effect.place if scene.effect else "here"


@fact
def piped_to(scene: Scene) -> Sequence[str]:
    """The programs after it in its pipeline."""
    return scene.run.piped_to if scene.run else ()


@fact
def piped_from(scene: Scene) -> Sequence[str]:
    """The programs whose output it reads."""
    return [run.program for run in sources_of(scene.run.stdin)] if scene.run else ()


@fact
def code_from(scene: Scene) -> Sequence[str]:
    """The programs whose output it executes."""
    return [run.program for run in sources_of(scene.run.code)] if scene.run else ()


@fact
def captured(scene: Scene) -> bool:
    """Whether its output goes to a file or a substitution, not to the agent."""
    return bool(scene.run and scene.run.captured)


@fact
def prints(scene: Scene) -> str | bool | None:
    """What a program would print, where that is known. For a searched file, whether any of it would be printed."""
    if not scene.file:
        return scene.run.output if scene.run else None
    if not scene.file.prints:
        return True
    text = scene.value("before.text")
    return text is None or scene.file.prints(text)


@fact
def statements(scene: Scene) -> Sequence[str]:
    """What it sends to a database: upper-case tokens without comments, each literal a `?`."""
    return scene.run.statements if scene.run else ()


@fact
def understood(scene: Scene) -> bool:
    """Whether a spec covers the program and all its options, so that no effect is missing."""
    return scene.run.understood if scene.run else True


@fact
def details(scene: Scene) -> Mapping[str, object]:
    """What the program's own reader worked out, such as `details.harmless` for a dry run."""
    return scene.run.details if scene.run else {}
