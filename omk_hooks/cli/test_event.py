"""`omk-hooks test-event`: judge one call and show the working."""

from __future__ import annotations

import json
import sys
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from omk_hooks.cli.common import VERDICT_COLOURS, current_project, json_option, print_json, printable, say

if TYPE_CHECKING:
    from omk_hooks.decision import Decision
    from omk_hooks.effects.model import Effect
    from omk_hooks.event import Event
    from omk_hooks.policy.compiled import Policy
    from omk_hooks.project import Project

MOST_EFFECTS_SHOWN = 40


@click.command("test-event")
@click.argument("payload", required=False, type=click.File("rb"))
@click.option("--command", "-c", help="A shell command. It is never run.")
@click.option("--read", metavar="PATH", help="A file tool reads PATH.")
@click.option("--write", metavar="PATH", help="A file tool writes PATH.")
@click.option("--content", help="The text that --write writes.")
@click.option("--delete", metavar="PATH", help="A file tool deletes PATH.")
@click.option("--prompt", help="The user submits this prompt.")
@click.option("--tool", metavar="NAME", help="Any other tool, such as @postgres/query.")
@click.option("--input", "tool_input", metavar="JSON", help="That tool's input.")
@click.option("--event", "event_name", metavar="NAME", help="agentSpawn, preToolUse, postToolUse, stop...")
@click.option("--agent", default="", metavar="NAME", help="The agent that makes the call.")
@click.option("--host", type=click.Choice(["kiro-v2", "kiro-v3", "claude-code"]), default="kiro-v2", show_default=True)
@click.option("--policy", "draft", type=click.Path(exists=True, dir_okay=False), help="A draft of the team's policy.")
@json_option
def command(payload: BinaryIO | None, agent: str, draft: str | None, as_json: bool, **call: Any) -> None:
    """Show how a call would be judged, changing nothing.

    Describe the call with options, or give a hook's JSON payload as a file or on standard input.
    The exit code is the hook's: 2 for a block.
    """
    from omk_hooks.engine.policies import load_policy
    from omk_hooks.hosts.reply import reply_to

    project = current_project()
    raw = _payload(payload, project, **call)
    policy = load_policy(project, draft=draft or "")
    event, decision = _judged(raw, agent, project, policy)
    report = _report(event, decision, project, policy) | {"reply": reply_to(event, decision).fields()}
    if as_json:
        print_json(report)
    else:
        _show(report)
    raise SystemExit(report["reply"]["code"])


def _payload(
    file: BinaryIO | None, project: Project, host: str, event_name: str | None, tool_input: str | None, **call: Any
) -> bytes:
    from omk_hooks import limits
    from omk_hooks.hosts.samples import payload_for

    subjects = [f"--{key}" for key in ("command", "read", "write", "delete", "prompt") if call[key] is not None]
    if len(subjects) + bool(file) > 1:
        raise click.UsageError("Describe one call: a payload, --command, --read, --write, --delete or --prompt.")
    if not (subjects or call["tool"] or event_name) or file:
        if not file and sys.stdin.isatty():
            raise click.UsageError("Give a call, as in: omk-hooks test-event --command 'git reset --hard'")
        return (file or sys.stdin.buffer).read(limits.PAYLOAD_BYTES + 1)
    try:
        arguments = dict(json.loads(tool_input or "{}"))
    except (ValueError, TypeError):
        raise click.BadParameter("this is not a JSON object.", param_hint="--input") from None
    name = _known_event(event_name) if event_name else "userPromptSubmit" if "--prompt" in subjects else "preToolUse"
    return json.dumps(payload_for(host, name, project.cwd, input=arguments, **call)).encode()


def _known_event(spelled: str) -> str:
    from omk_hooks.event import EVENT_NAMES
    from omk_hooks.hosts.payload import event_name

    if (name := event_name(spelled)) not in EVENT_NAMES:
        raise click.BadParameter(f"choose from {', '.join(EVENT_NAMES)}.", param_hint="--event")
    return name


def _judged(raw: bytes, agent: str, project: Project, policy: Policy) -> tuple[Event, Decision]:
    from omk_hooks.deadline import Deadline
    from omk_hooks.decision import Refusal
    from omk_hooks.engine.decide import decide
    from omk_hooks.engine.messages import refused
    from omk_hooks.event import Event
    from omk_hooks.hosts.payload import parse_event
    from omk_hooks.limits import DEADLINE_SECONDS

    event = Event("preToolUse")
    try:
        with Deadline(DEADLINE_SECONDS):
            event = parse_event(raw, agent)
            return event, decide(event, project, policy)
    except Refusal as refusal:
        return event, refused(event, refusal)


def _report(event: Event, decision: Decision, project: Project, policy: Policy) -> dict[str, Any]:
    findings = [{key: value for key, value in f.fields().items() if key != "effect"} for f in decision.findings]
    return {
        "event": event.name,
        "host": event.host,
        "verdict": decision.verdict,
        "rule": decision.rule,
        "origin": next((f.origin for f in decision.findings if f.rule == decision.rule), ""),
        "lifted": decision.lifted,
        "effects": [_described(effect, project, policy) for effect in decision.effects],
        "findings": findings,
        "keep": [project.show(path) for path in decision.keep],
        "jobs": [" ".join(job.argv) or f"the task of {job.rule}" for job in decision.jobs],
    }


def _described(effect: Effect, project: Project, policy: Policy) -> dict[str, Any]:
    from omk_hooks.effects.model import UNKNOWN, Run
    from omk_hooks.engine.messages import clipped
    from omk_hooks.tokens import mask

    if isinstance(effect, Run):
        kind, target, notes = "run", mask(" ".join(effect.argv), policy.tokens), []
    else:
        kind, target = effect.access, project.show(effect.path) if effect.place == "here" else effect.path
        notes = [effect.how, *["recursive" if effect.recursive else "sweeping"] * effect.sweeping]
    notes += [effect.place] * (effect.place != "here")
    return {"kind": kind, "target": clipped(target.replace(UNKNOWN, "…"), 400), "notes": notes}


def _show(report: dict[str, Any]) -> None:
    effects = [
        f"{effect['kind']:6} {effect['target']}" + (f"  ({', '.join(effect['notes'])})" if effect["notes"] else "")
        for effect in report["effects"]
    ]
    rules = [
        f"{f['action']:6} {f['rule']}  {f['origin']}" + " (observe only)" * f["observed"] for f in report["findings"]
    ]
    for heading, lines in (
        ("Effects", effects),
        ("Rules", rules),
        ("Copies", report["keep"]),
        ("Runs", report["jobs"]),
    ):
        if lines:
            say(heading, bold=True)
        for line in lines[:MOST_EFFECTS_SHOWN]:
            say("  " + printable(line, keep=""))
        if len(lines) > MOST_EFFECTS_SHOWN:
            say(f"  and {len(lines) - MOST_EFFECTS_SHOWN} more")
    cause = f" by {report['rule']}" if report["rule"] else ""
    cause = f" ({report['rule']}, lifted by `omk-hooks {report['lifted']}`)" if report["lifted"] else cause
    say(f"Verdict: {report['verdict']}{cause}", fg=VERDICT_COLOURS[report["verdict"]], bold=True)
    reply = report["reply"]
    say(
        f"{report['host']} receives exit code {reply['code']}"
        + " and no text" * (not reply["stdout"] + reply["stderr"])
    )
    for stream in ("stdout", "stderr"):
        for line in reply[stream].splitlines():
            say(f"  {stream} | {line}")
