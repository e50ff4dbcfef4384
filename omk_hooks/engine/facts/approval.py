"""Facts for rules that approve, which must be surer of a call than rules that block."""

from __future__ import annotations

import os

from omk_hooks.effects.model import UNKNOWN
from omk_hooks.engine.vocabulary import fact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from omk_hooks.engine.scene import Scene

INSTALLED_TOOLS = (".venv/bin", "venv/bin", "node_modules/.bin")


@fact
def options(scene: Scene) -> list[str]:
    """The program's options as they were typed, without values: `-q`, `--tb`."""
    return [word.partition("=")[0] for word in scene.run.argv[1:] if word.startswith("-")] if scene.run else []


@fact
def plain(scene: Scene) -> bool:
    """Whether the program runs here in the project, by its name, with no variable set and no unknown word."""
    run = scene.run
    if not run or run.place != "here" or run.env or any(UNKNOWN in word for word in run.argv):
        return False
    folder = os.path.dirname(run.argv[0]).removeprefix("./")
    return folder in ("", *INSTALLED_TOOLS) and bool(scene.territory.root_of(run.cwd))
