"""The one function that decides. It changes nothing: the hook carries out what it returns."""

from __future__ import annotations

from itertools import chain

from omk_hooks.decision import Decision, Refusal
from omk_hooks.effects.model import FileEffect
from omk_hooks.effects.tools import effects_of
from omk_hooks.effects.world import World
from omk_hooks.engine.matching import matches
from omk_hooks.engine.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from omk_hooks.effects.model import Effect
    from omk_hooks.event import Event
    from omk_hooks.policy.compiled import Policy
    from omk_hooks.project import Project

REPORT_IT = "Tell the user. `omk-hooks doctor` checks the installation, and `omk-hooks pause` lets work go on."


def decide(event: Event, project: Project, policy: Policy) -> Decision:
    """The policy's verdict, lifted if the person has said so, with what the hook must do to make the call undoable."""
    scene = Scene(event, project, policy, World(project, policy.spec), (), {})
    decision = _judge(scene)
    if event.name == "permissionRequest" and decision.verdict == "approve":
        earlier = judge(event.replace(name="preToolUse"), project, policy, scene.world)
        if earlier.verdict in ("ask", "block"):  # the host is asking because a rule did
            return decision.replace(verdict="allow", rule="", reason="")
    if event.name != "preToolUse":
        return decision
    if decision.verdict in ("ask", "block"):
        decision = with_way_out(decision, event, project)
    return decision if decision.verdict == "block" else _with_safety_net(decision, scene)


def judge(event: Event, project: Project, policy: Policy, world: World | None = None) -> Decision:
    """The policy's verdict alone. Calls that judge an unchanged project may share a `world`, and git's answers."""
    return _judge(Scene(event, project, policy, world or World(project, policy.spec), (), {}))


def with_way_out(decision: Decision, event: Event, project: Project) -> Decision:
    """Let a stopped call through if the person has said so, and otherwise say how they can."""
    from omk_hooks.engine.messages import way_out
    from omk_hooks.state import passes

    if lifted := passes.lifted(project, event):
        return decision.replace(verdict="allow", reason="", lifted=lifted)
    line = way_out(passes.code_for(project, event), passes.times_stopped(project, event))
    return decision.replace(reason=f"{decision.reason}\n{line}")


def _judge(scene: Scene) -> Decision:
    try:
        scene.effects = _effects(scene)
        decision = _verdict(scene)
        if scene.policy.error:
            from omk_hooks.engine.fallback import under_broken_policy

            decision = under_broken_policy(decision, scene)
    except Exception as error:
        return _refused(error, scene)
    decision.effects = tuple(scene.effects)
    return decision


def _verdict(scene: Scene) -> Decision:
    found = matches(scene)
    if not (first := next(found, None)):  # as for most calls, which then import no more
        return Decision()
    from omk_hooks.engine.verdict import verdict_on

    return verdict_on(scene, chain([first], found))


def _effects(scene: Scene) -> Sequence[Effect]:
    event = scene.event
    if event.name == "preToolUse":
        return effects_of(event, scene.world)
    if not event.tool or not scene.policy.listens_to(event.name):
        return ()
    try:
        return effects_of(event, scene.world)
    except Refusal:  # the call has happened, so there is nothing to refuse
        return ()


def _with_safety_net(decision: Decision, scene: Scene) -> Decision:
    """Name the files to copy first, and the folders that the agent may later clear away as its own."""
    changes = [effect for effect in scene.effects if isinstance(effect, FileEffect) and effect.access != "read"]
    new = (file for file in changes if file.access == "write" and not file.holds and file.place == "here")
    decision.created = tuple({file.path if file.folder else file.path.rpartition("/")[0] for file in new})
    try:
        if any(file.holds and file.holds != "/dev/null" for file in changes):
            decision.keep = scene.losses.to_keep()
    except Exception as error:
        if not decision.lifted:
            return with_way_out(_refused(error, scene), scene.event, scene.project)
    return decision


def _refused(error: Exception, scene: Scene) -> Decision:
    from omk_hooks.engine.messages import refused
    from omk_hooks.tokens import mask

    if isinstance(error, RecursionError | MemoryError):
        error = Refusal("omk.limit", "The call is too large or too deeply nested to follow.", "Split it into steps.")
    elif not isinstance(error, Refusal):
        error = Refusal("omk.error", f"omk-hooks failed with {type(error).__name__}: {error}", REPORT_IT)
    masked = Refusal(error.rule, mask(error.cause, scene.policy.tokens), error.cure)
    return refused(scene.event, masked).replace(effects=tuple(scene.effects))
