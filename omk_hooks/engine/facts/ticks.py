"""Facts and tasks that hold a plan's ticks to the ledger."""

from __future__ import annotations

from functools import partial

from omk_hooks.engine.facts.history import ledger_at, record_history
from omk_hooks.engine.vocabulary import fact, fed_by, task
from omk_hooks.state import jobs
from omk_hooks.workflow.ticks import Evidence, Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from omk_hooks.engine.scene import Scene
    from omk_hooks.workflow.plan import Plan

STOP_WAIT_SECONDS = 3  # enough for a linter or a quick suite, and well inside the hook's deadline


@fact
@fed_by(record_history)
def unproven_ticks(scene: Scene) -> list[str]:
    """For each box that the write in view ticks with no fresh pass behind it, what is missing."""
    ticked = scene.value("plan_change.ticked")
    return list(_evidence(scene, scene.value("plan_change.after")).objections(ticked).values()) if ticked else []


@fact
@fed_by(record_history)
def failing(scene: Scene) -> list[str]:
    """What does not pass: ticks made unseen and unproven, ticked items that have failed since, and `run` rules."""

    def gather() -> list[str]:
        if scene.event.name == "stop":
            jobs.wait_for_all(scene.project, STOP_WAIT_SECONDS)
        plan = scene.value("plan")
        doubted = Watch(scene.project).unproven(partial(_evidence, scene), scene.world.git)
        broken = [f"{plan.file}: {why}" for why in _evidence(scene, plan).failures()] if plan else []
        return [*dict.fromkeys(doubted + broken), *(f"the check {rule}" for rule in jobs.failing(scene.project))]

    return scene.once("failing", gather)


@task
def audit_ticks(scene: Scene, *, message: str) -> str | None:
    """Look for ticks that have appeared with no pass behind them, and list them for the model under `message`."""
    record_history(scene)  # this very call may be the pass, and tasks run in no set order
    news = Watch(scene.project).audit(partial(_evidence, scene), scene.world.git)
    return "\n".join([message, *news]) if news else None


def _evidence(scene: Scene, plan: Plan) -> Evidence:
    return Evidence(plan, ledger_at(scene), scene.world.git)
