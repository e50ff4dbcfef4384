"""What passes while the policy is broken: plain reads, which are enough for the agent to help find the typo."""

from __future__ import annotations

from omk_hooks.decision import Refusal
from omk_hooks.effects.model import Run
from omk_hooks.engine.commands import operands_left
from omk_hooks.engine.messages import refused
from omk_hooks.tokens import mask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from omk_hooks.decision import Decision
    from omk_hooks.effects.model import Effect
    from omk_hooks.engine.scene import Scene

CURE = "Show the user this error and the line: only they can edit the policy. Reading files still works."


def under_broken_policy(decision: Decision, scene: Scene) -> Decision:
    """`decision` is that of the rules that could be read."""
    cause = f"The policy is broken. {mask(scene.policy.error, scene.policy.tokens)}"
    refusal = refused(scene.event, Refusal("omk.policy", cause, CURE))
    if scene.event.name != "preToolUse":
        return decision.replace(warnings=refusal.warnings + decision.warnings)
    if scene.event.kind in ("read", "search", "shell") and all(_only_reads(each, scene) for each in scene.effects):
        return decision
    return refusal


def _only_reads(effect: Effect, scene: Scene) -> bool:
    if isinstance(effect, Run):
        commands = [command.split() for command in scene.policy.items("plain_reads")]
        return operands_left({"command": commands}, effect) is not None
    return effect.access == "read" or effect.path == "/dev/null"
