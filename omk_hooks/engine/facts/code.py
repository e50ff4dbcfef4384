"""Facts about the text that a shell or an interpreter would execute."""

from __future__ import annotations

import re

from omk_hooks.effects.model import UNKNOWN, sources_of
from omk_hooks.engine.vocabulary import fact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from omk_hooks.engine.scene import Scene


@fact
def code_unseen(scene: Scene) -> bool:
    """Whether whole statements of what it executes cannot be seen, rather than just a value inside one."""
    code = scene.run.code if scene.run else None
    return bool(code and re.search(rf"(?:^|[\n;&|])[ \t]*{UNKNOWN}", code))


@fact
def code_addresses(scene: Scene) -> list[str]:
    """The operands and URLs given to the programs whose output it executes."""
    sources = sources_of(scene.run.code) if scene.run else ()
    return [word for run in sources for word in run.argv[1:] if "://" in word or word in run.words[run.depth :]]
