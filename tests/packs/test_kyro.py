"""The kyro pack over a whole conversation, through the installed shims."""

import json

import pytest

from tests.support import ENGINES

SPRINT = ".agents/kyro/scopes/auth/sprint.json"
NEW_SCOPE = json.dumps(
    {"schemaVersion": 4, "scope": "auth", "activeSprint": None, "handoff": {"nextAction": "clarify"}}
)


@pytest.mark.parametrize("host", [*ENGINES, "claude-code"])
def test_a_conversation(installed, host):
    if host == "claude-code":
        installed.install("--host", host)
    installed.set_policy("extends: kyro\n")

    def send(command=None, **call):
        return installed.send(command, host=host, **call)

    assert "Kyro" not in send(event="agentSpawn").stdout
    assert "head -50" in send("rg login").stderr
    assert send("rg login | head -50").returncode == 0

    assert "kyro-state.new-scope" in send(write=SPRINT, content="{}").stderr
    assert send(f"mkdir -p $(dirname {SPRINT})/archive && cat > {SPRINT} <<'E'\n{NEW_SCOPE}\nE").returncode == 0
    assert send(write=SPRINT, content=NEW_SCOPE).returncode == 0
    installed.write({SPRINT: NEW_SCOPE, ".agents/kyro/local.json": '{"activeScope": "auth"}'})

    assert "kyro close-sprint" in send(write=SPRINT, content=NEW_SCOPE).stderr
    assert "kyro close-sprint" in send(f"python -c \"open('{SPRINT}', 'w').write('')\"").stderr
    assert "kyro scope set-active" in send("sed -i s/auth/pay/ .agents/kyro/local.json").stderr
    assert send("kyro close-sprint --kyro-scope auth && git add .agents").returncode == 0
    assert "active scope is auth, and its next action is clarify" in send(event="agentSpawn", session_id="two").stdout
