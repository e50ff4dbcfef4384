import pytest

from omk_hooks.event import Event
from omk_hooks.hosts.tools import look_up, tool_matches

MCP_SPELLINGS = ["@my-db/run_query", "mcp_my_db_run_query", "mcp__my-db__run_query"]


def matches(pattern, tool):
    return tool_matches(pattern, Event("preToolUse", tool=tool, kind=look_up(tool)[0]))


@pytest.mark.parametrize("tool", MCP_SPELLINGS)
@pytest.mark.parametrize(
    "pattern", [*MCP_SPELLINGS, "@my-db", "@my-db/*", "@*/run_*", "mcp__my-db", "mcp", "@mcp", "*"]
)
def test_an_mcp_tool_in_any_spelling(pattern, tool):
    assert matches(pattern, tool)


@pytest.mark.parametrize("tool", MCP_SPELLINGS)
@pytest.mark.parametrize("pattern", ["@my-db/run", "@other", "@my-d", "@builtin", "shell"])
def test_other_mcp_tools(pattern, tool):
    assert not matches(pattern, tool)


@pytest.mark.parametrize(
    ("pattern", "tool", "expected"),
    [
        ("shell", "Bash", True),
        ("execute_bash", "Bash", True),
        ("execute_bash", "use_aws", False),
        ("write", "delete_file", True),
        ("web_*", "web_fetch", True),
        ("@builtin", "read_file", True),
        ("subagent", "subagent_reviewer", True),
        ("subagent", "subagent_response", False),
        ("@server/" + "t" * 70, ("mcp_server_" + "t" * 70)[:64], True),
        ("*", "", False),
    ],
)
def test_kinds_names_and_globs(pattern, tool, expected):
    assert matches(pattern, tool) is expected
