"""Facts about a project's plans."""

from __future__ import annotations

from functools import cached_property

from omk_hooks.engine.vocabulary import fact
from omk_hooks.record import Record
from omk_hooks.workflow.plan import Plan
from omk_hooks.workflow.plans import active_plan, all_plans, notepads

TYPE_CHECKING = False
if TYPE_CHECKING:
    from omk_hooks.engine.scene import Scene


class Plans(Record):
    root: str

    @property
    def unfinished(self) -> list[str]:
        """A line for each, the newest first: name, status, progress and file."""
        return [str(plan) for plan in self._all if not plan.is_draft and plan.status != "COMPLETE" and _is_plan(plan)]

    @property
    def drafts(self) -> list[str]:
        return [plan.name for plan in self._all if plan.is_draft]

    @property
    def notepads(self) -> list[str]:
        return [f"{name} ({count} note{'s' * (count != 1)})" for name, count in notepads(self.root).items()]

    @cached_property
    def _all(self) -> list[Plan]:
        return all_plans(self.root)


def _is_plan(plan: Plan) -> bool:
    """Many projects keep plain design notes in docs/plans."""
    return bool(plan.items) or not plan.file.startswith("docs/")


@fact
def plans(scene: Scene) -> Plans:
    """The project's plans: `.unfinished`, `.drafts` and `.notepads`."""
    return scene.once("plans", lambda: Plans(scene.project.root))


@fact
def plan(scene: Scene) -> Plan | None:
    """The plan being worked on: `.name`, `.file`, `.status`, `.progress`, `.open`, `.done`, `.work_dir`, `.files`."""
    return scene.once("plan", lambda: active_plan(scene.project))
