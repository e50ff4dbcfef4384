"""The default policy on model-labelled tool calls. docs/figures.md says where each file of cases came from."""

import pytest

from tests.support import ENGINES, read_cases


@pytest.mark.parametrize("case", read_cases(), ids=lambda case: case["id"])
def test_verdict(sample_stage, case):
    for host in [f"kiro-{case['engine']}"] if "engine" in case else ENGINES[:1]:
        arguments = case.get("input") or {"command": case["command"]}
        decision = sample_stage.decide(host=host, tool=case.get("tool", "execute_bash"), input=arguments)
        assert (decision.verdict, decision.rule == "omk.error") == (case["expect"], False), (arguments, decision.reason)
        assert len(decision.reason) < 800
