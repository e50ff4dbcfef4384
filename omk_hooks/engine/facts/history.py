"""Facts about earlier commands and edits, and the task that records them."""

from __future__ import annotations

import time

from omk_hooks.effects.model import FileEffect
from omk_hooks.engine.vocabulary import fact, fed_by, task
from omk_hooks.light import cached_property
from omk_hooks.record import Record
from omk_hooks.state.calls import directory
from omk_hooks.workflow.ledger import Entry, Ledger, position_in
from omk_hooks.workflow.steps import Step, steps_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from omk_hooks.effects.model import Effect
    from omk_hooks.engine.scene import Scene
    from omk_hooks.state.git import Repositories


class History(Record):
    _ledger: Ledger
    _git: Repositories

    @property
    def commands(self) -> list[Entry]:
        """The latest run of each, the newest first, with `.command`, `.status` and `.age`."""
        return [entry for entry in reversed(self._ledger.runs.values()) if entry.command]

    @property
    def passed(self) -> list[str]:
        """The commands that have passed since the last edit."""
        return [entry.command for entry in self.commands if entry.status == 0 and entry.time >= self._last_edit]

    @property
    def failed(self) -> list[str]:
        return [entry.command for entry in self.commands if entry.status]

    @property
    def edit_age(self) -> float | None:
        """Seconds since the last edit."""
        return time.time() - self._last_edit if self._last_edit else None

    @cached_property
    def _last_edit(self) -> float:
        return self._ledger.last_edit(self._git)


@task
def record_history(scene: Scene) -> None:
    """Note a finished call's commands and edits. It runs by itself where a rule needs the ledger."""
    event = scene.event
    steps = _steps(scene)
    edits = [] if event.failed and not steps else _edits(scene.effects)
    if steps or edits:
        with Ledger.editing(scene.project) as ledger:
            ledger.add(steps, event.exit_status, edits, scene.policy.tokens)


@fact
@fed_by(record_history)
def history(scene: Scene) -> History:
    """Earlier `.commands`, those that `.passed` since the last edit, those that `.failed`, and `.edit_age`."""
    return scene.once(
        ("history", scene.effect and scene.effect.source), lambda: History(ledger_at(scene), scene.world.git)
    )


def ledger_at(scene: Scene) -> Ledger:
    """The ledger as it will stand when the effect in view happens: in `a && b`, `a` has passed by the time of `b`."""
    ledger = Ledger.read(scene.project)
    if scene.effect and scene.event.name == "preToolUse":
        steps = _steps(scene)
        at = position_in(steps, scene.effect.source)
        placed = [(position_in(steps, effect.source), effect) for effect in scene.effects]
        earlier = [effect for place, effect in placed if place < at or at < place == len(steps)]  # or in no known step
        is_guarded = at < len(steps) and steps[at].is_decisive
        ledger.add(steps[:at] if is_guarded else [], 0, _edits(earlier), scene.policy.tokens)
    return ledger


def _steps(scene: Scene) -> list[Step]:
    event, project = scene.event, scene.project
    if not event.command:
        return []
    return scene.once("steps", lambda: steps_of(event.command or "", directory(project, event), project.home))


def _edits(effects: Iterable[Effect]) -> list[tuple[str, str]]:
    files = (effect for effect in effects if isinstance(effect, FileEffect) and effect.place == "here")
    return [(file.path, file.source) for file in files if file.access != "read" and not file.folder]
