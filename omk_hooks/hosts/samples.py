"""Payloads as each host would send them, for `test-event`, rule examples, `doctor` and tests."""

from __future__ import annotations

import shlex
from collections.abc import Mapping
from typing import Any

SHELL_TOOLS = {"kiro-v2": "execute_bash", "kiro-v3": "execute_bash", "claude-code": "Bash"}


def spelling_of(event_name: str, host: str) -> str:
    """A host's name for one of our events."""
    if host == "kiro-v2":
        return event_name
    return "SessionStart" if event_name == "agentSpawn" else event_name[:1].upper() + event_name[1:]


def payload_for(
    host: str,
    event_name: str,
    cwd: str,
    *,
    command: str | None = None,
    read: str | None = None,
    write: str | None = None,
    delete: str | None = None,
    content: str | None = None,
    prompt: str | None = None,
    tool: str | None = None,
    input: Mapping[str, Any] | None = None,
    exit_status: int | None = None,
    output: str = "",
    **more: Any,
) -> dict[str, Any]:
    """`tool` and `input` override what the other arguments imply; `more` is added to the payload as it is."""
    payload: dict[str, Any] = {"hook_event_name": spelling_of(event_name, host), "cwd": cwd}
    if host == "claude-code":
        payload["transcript_path"] = ""
    if prompt is not None:
        payload["prompt"] = prompt
    name, arguments = _call(host, command, read, write, delete, content or "")
    if tool or name:
        payload |= {"tool_name": tool or name, "tool_input": {**arguments, **(input or {})}}
    if exit_status is not None:
        payload |= _shell_result(host, exit_status, output)
    return payload | more


def _call(
    host: str, command: str | None, read: str | None, write: str | None, delete: str | None, content: str
) -> tuple[str, dict[str, Any]]:
    calls: dict[str, tuple[str, dict[str, Any]]]
    if command is not None:
        return SHELL_TOOLS[host], {"command": command}
    if read is not None:
        calls = {
            "kiro-v2": ("fs_read", {"operations": [{"mode": "Line", "path": read}]}),
            "kiro-v3": ("read_file", {"path": read}),
            "claude-code": ("Read", {"file_path": read}),
        }
        return calls[host]
    if write is not None:
        calls = {
            "kiro-v2": ("fs_write", {"command": "create", "path": write, "file_text": content}),
            "kiro-v3": ("fs_write", {"path": write, "text": content}),
            "claude-code": ("Write", {"file_path": write, "content": content}),
        }
        return calls[host]
    if delete is None:
        return "", {}
    if host == "kiro-v3":  # the only engine with a tool for it
        return "delete_file", {"targetFile": delete}
    target = "~/" + shlex.quote(delete[2:]) if delete.startswith("~/") else shlex.quote(delete)
    return SHELL_TOOLS[host], {"command": f"rm -- {target}"}


def _shell_result(host: str, status: int, output: str) -> dict[str, Any]:
    if host == "kiro-v2":
        result = {"exit_status": f"exit status: {status}", "stdout": output, "stderr": ""}
        return {"tool_response": {"items": [{"Json": result}]}}
    if host == "kiro-v3":
        return {"tool_response": f"Output:\n{output}\n\nExit Code: {status}"}
    if status:
        return {"hook_event_name": "PostToolUseFailure", "error": f"Exit code {status}\n{output}"}
    return {"tool_response": {"stdout": output, "stderr": "", "interrupted": False}}
