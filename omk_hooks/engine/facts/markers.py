"""Tasks that leave small files for other tools to read."""

from __future__ import annotations

import json
import os
import time

from omk_hooks.engine.vocabulary import task
from omk_hooks.state.store import write_atomically

TYPE_CHECKING = False
if TYPE_CHECKING:
    from omk_hooks.engine.scene import Scene


@task
def write_file(scene: Scene, *, path: str, text: str) -> None:
    """Replace the file at `path` with `text`, at once and whole."""
    target = scene.territory.absolute(path)
    os.makedirs(os.path.dirname(target), exist_ok=True)
    write_atomically(target, str(text).encode(), 0o644)


@task
def start_plan(scene: Scene, *, marker: str, drafts: str) -> None:
    """Note in `marker` that a plan was approved, and delete the Markdown files in `drafts`, keeping copies."""
    import glob

    from omk_hooks.state import copies, log

    state = {"status": "executing", "approved_at": log.timestamp(time.time()), "session_id": scene.event.session}
    write_file(scene, path=marker, text=json.dumps(state, indent=2) + "\n")
    folder = scene.territory.absolute(drafts)
    if scene.territory.root_of(folder):  # a link must not lead the deletion out of the project
        finished = glob.glob(f"{glob.escape(folder)}/*.md")
        copies.keep(scene.project, finished, "the plan was approved")
        for draft in finished:
            os.unlink(draft)
