"""Facts about the machine that the hook runs on."""

from __future__ import annotations

import os

from omk_hooks.engine.vocabulary import fact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from omk_hooks.engine.scene import Scene


@fact
def installed(scene: Scene, program: str) -> bool:
    """Whether this program is on the host's PATH."""
    folders = os.get_exec_path(scene.project.env)
    return any(os.path.isfile(os.path.join(scene.project.root, folder, program)) for folder in folders)
