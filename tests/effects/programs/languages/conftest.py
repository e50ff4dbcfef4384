import shlex

import pytest

from omk_hooks.effects.model import UNKNOWN, FileEffect


@pytest.fixture
def changes(sample_stage):
    """What a command shows, writes or deletes, as `how path`; `-r` marks a recursive effect and `?` an unknown part."""

    def of(command, code=None):
        decision = sample_stage.decide(command if code is None else f"{command} {shlex.quote(code)}")
        assert not decision.rule.startswith("omk."), decision.reason
        files = [effect for effect in decision.effects if isinstance(effect, FileEffect)]
        shown = [
            f"{file.how}{' -r' * file.recursive} {sample_stage.project.show(file.path)}".replace(UNKNOWN, "?")
            for file in files
            if file.how not in ("use", "list") and not file.path.startswith("/tmp/tmp.")
        ]
        return ", ".join(dict.fromkeys(shown))

    return of
