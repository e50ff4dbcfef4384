"""The default policy on model-labelled tool calls. docs/figures.md says where each file of cases came from."""

import pytest

from tests.support import ENGINES, Stage, read_cases


@pytest.fixture(scope="module")
def labelled_stage(tmp_path_factory):
    """The state that the labels assume: the sample project, with the guard's files committed."""
    stage = Stage.build(tmp_path_factory.mktemp("cases").resolve()).install()
    stage.write({"__pycache__/app.cpython-311.pyc": ""})
    stage.git("add", ".kiro")
    stage.git("commit", "-qm", "Add the guard")
    for ref in ("heads/main", "remotes/origin/main", "remotes/origin/feature"):
        stage.git("update-ref", f"refs/{ref}", "HEAD")
    return stage


@pytest.mark.parametrize("case", read_cases(), ids=lambda case: case["id"])
def test_verdict(labelled_stage, case):
    for host in [f"kiro-{case['engine']}"] if "engine" in case else ENGINES[:1]:
        arguments = case.get("input") or {"command": case["command"]}
        decision = labelled_stage.decide(host=host, tool=case.get("tool", "execute_bash"), input=arguments)
        assert (decision.verdict, decision.rule == "omk.error") == (case["expect"], False), (arguments, decision.reason)
        assert len(decision.reason) < 800
