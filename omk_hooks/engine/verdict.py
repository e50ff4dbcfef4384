"""From the rules that matched to one Decision. The strictest wins."""

from __future__ import annotations

from itertools import chain

from omk_hooks.decision import Decision, Job, Refusal
from omk_hooks.effects.model import FileEffect, Run
from omk_hooks.engine import messages
from omk_hooks.engine.commands import operands_left
from omk_hooks.engine.templates import arguments, fill

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from omk_hooks.decision import Finding
    from omk_hooks.effects.model import Effect
    from omk_hooks.engine.scene import Scene
    from omk_hooks.policy.compiled import Rule

    Match = tuple[Rule, Scene]

MOST_PER_RULE = 5  # findings; a rule may match thousands of files


def verdict_on(scene: Scene, first: Match | None, rest: Iterator[Match]) -> Decision:
    tally = Tally(scene)
    for rule, view in chain([first] if first else [], rest):
        tally.add(rule, view)
        if tally.enforced("block") and scene.event.name == "preToolUse":
            break  # nothing is stricter, and the other rules' facts may be costly
    decision = tally.decision()
    return _under_broken_policy(decision, scene) if scene.policy.error else decision


class Tally:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.findings: dict[tuple[str, str], Finding] = {}
        self.jobs: dict[tuple[str, tuple[str, ...]], Job] = {}
        self.throttles: dict[str, bool] = {}  # whether each key may act
        self.approved: set[int] = set()
        self._counts: dict[str, int] = {}

    def add(self, rule: Rule, scene: Scene) -> None:
        if "throttle" in rule and not self._is_due(rule, scene):
            if rule["action"] != "block" or scene.event.name != "stop":
                return
            rule = {**rule, "action": "warn", "fix": ""}  # the agent may stop now, but the matter still stands
        if rule["action"] == "approve" and not rule["observe"]:
            self.approved.add(id(scene.effect))
        if rule["action"] == "run" and not rule["observe"]:
            job = _job(rule, scene)
            self.jobs.setdefault((job.rule, job.argv), job)
        count = self._counts[rule["id"]] = self._counts.get(rule["id"], 0) + 1
        if "origin" in rule and (count <= MOST_PER_RULE or (rule["action"] == "block" and not rule["observe"])):
            finding = messages.finding_of(rule, scene)
            self.findings.setdefault((finding.origin, finding.message), finding)

    def enforced(self, action: str) -> list[Finding]:
        return [finding for finding in self.findings.values() if finding.action == action and not finding.observed]

    def decision(self) -> Decision:
        decision = self._verdict()
        decision.findings = tuple(self.findings.values())
        if decision.verdict == "block" and self.scene.event.name == "preToolUse":
            decision.throttles = tuple(f"!{key}" for key in self.throttles if key.split(" ")[0] == decision.rule)
            return decision  # the call does not happen, so advice about it would mislead
        decision.warnings = tuple(messages.text_of("warn", f.rule, f.message, f.fix) for f in self.enforced("warn"))
        decision.context = tuple(f"{f.message}\n{f.fix}".strip() for f in self.enforced("context"))
        decision.throttles = tuple("!" * acts + key for key, acts in self.throttles.items())
        decision.jobs = tuple(self.jobs.values())
        return decision

    def _verdict(self) -> Decision:
        if blocks := self.enforced("block"):
            if self.scene.event.name == "preToolUse":
                return messages.stopped("block", blocks[0].rule, blocks[0].message, blocks[0].fix)
            reasons = (messages.text_of("block", each.rule, each.message, each.fix) for each in blocks)
            return Decision("block", blocks[0].rule, "\n\n".join(reasons))
        for ask in self.enforced("ask"):
            return messages.stopped("ask", ask.rule, ask.message, ask.fix)
        for approval in self.enforced("approve"):
            if id(None) in self.approved or all(map(self._is_approved, self.scene.effects)):
                return Decision("approve", approval.rule, approval.message)
        return Decision()

    def _is_approved(self, effect: Effect) -> bool:
        """Approving `npm test` must not approve what is chained to it, or where its output is sent."""
        if id(effect) in self.approved:
            return True
        return isinstance(effect, FileEffect) and (
            (id(effect.by) in self.approved and effect.access == "read") or effect.path == "/dev/null"
        )

    def _is_due(self, rule: Rule, scene: Scene) -> bool:
        from omk_hooks.state.throttles import counted

        throttle = rule["throttle"]
        key = f"{rule['id']} {fill(throttle['per'], scene)}"
        if key not in self.throttles:
            earlier, silence = counted(scene.project, scene.event, key)
            turn, off_beat = divmod(earlier, throttle["every"] or 1)
            is_cooling = silence is not None and silence < (throttle["cooldown"] or 0)
            self.throttles[key] = not (off_beat or is_cooling or turn >= (throttle["times"] or turn + 1))
        return self.throttles[key]


def _job(rule: Rule, scene: Scene) -> Job:
    if "task" in rule:
        given = rule.get("options", {}).items()
        options = {name: fill(value, scene) if isinstance(value, tuple) else value for name, value in given}
        return Job(rule["id"], task=lambda: scene.offered(rule["task"])(scene, **options))
    finding = messages.finding_of(rule, scene)
    on_failure = f"{finding.message}\n{finding.fix}".strip()
    return Job(rule["id"], arguments(rule["run"], scene), rule["timeout"], rule.get("wait", False), on_failure)


def _under_broken_policy(decision: Decision, scene: Scene) -> Decision:
    """The rules in force are unknown, so only plain reads pass: enough for the agent to help find the typo."""
    cure = "Show the user this error and the line: only they can edit the policy. Reading files still works."
    refusal = messages.refused(scene.event, Refusal("omk.policy", f"The policy is broken. {scene.policy.error}", cure))
    if scene.event.name != "preToolUse":
        return decision.replace(warnings=refusal.warnings + decision.warnings)
    is_plain_read = scene.event.kind in ("read", "search", "shell") and all(
        _only_reads(e, scene) for e in scene.effects
    )
    return decision if is_plain_read else refusal


def _only_reads(effect: Effect, scene: Scene) -> bool:
    if isinstance(effect, Run):
        commands = [command.split() for command in scene.policy.items("plain_reads")]
        return operands_left({"command": commands}, effect) is not None
    return effect.access == "read" or effect.path == "/dev/null"
