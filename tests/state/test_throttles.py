from pathlib import Path

import pytest

from omk_hooks.state import calls, throttles
from tests.bare import event_in


def see(project, command, **call):
    event = event_in(project, command, **call)
    earlier, _ = throttles.counted(project, event, "rule")
    throttles.count(project, event, ["!rule"])
    return earlier


@pytest.mark.parametrize(
    ("sightings", "answers"),
    [
        ([("a", ""), ("a", "dev"), ("a", ""), ("a", "dev")], [0, 0, 1, 1]),
        ([("a", "dev"), ("a", ""), ("b", "dev")], [0, 0, 1]),
        ([("a", ""), ("b", ""), ("a", "dev"), ("b", "dev"), ("c", "")], [0, 1, 0, 1, 2]),
        ([("a", ""), ("a", ""), ("a", "")], [0, 1, 2]),
    ],
    ids=["doubled twice", "named first", "overlapping", "really repeated"],
)
def test_a_doubled_call_counts_once_and_gets_the_same_answer(project, sightings, answers):
    assert [see(project, command, agent=agent) for command, agent in sightings] == answers


def test_conversations_count_apart(project):
    assert [see(project, "a", session_id=session) for session in ("one", "two", "one")] == [0, 0, 1]


def test_a_conversation_with_no_id_ends_after_a_long_silence(project, clock):
    assert [see(project, "a", session_id=""), see(project, "a", session_id="")] == [0, 1]
    clock(throttles.UNNAMED_SECONDS + 1)
    assert see(project, "a", session_id="") == 0


def test_only_acting_restarts_the_cooldown(project, clock):
    event = event_in(project, "a")
    throttles.count(project, event, ["rule"])
    assert throttles.counted(project, event, "rule") == (1, None)
    throttles.count(project, event, ["!rule"])
    clock(100)
    throttles.count(project, event, ["rule"])
    count, silence = throttles.counted(project, event, "rule")
    assert count == 3
    assert silence >= 100


def test_a_global_and_a_project_install_see_one_call(project, clock):
    for kiro in (project.kiro_home, f"{project.root}/.kiro"):
        Path(kiro, "omk").mkdir(parents=True)
        Path(kiro, "omk/manifest.json").touch()
    assert [see(project, "a", agent=agent) for agent in ("", "", "dev")] == [0, 0, 0]
    clock(calls.ECHO_SECONDS)
    assert see(project, "a") == 1
