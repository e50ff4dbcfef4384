"""A global install meets a cloned repository, through the installed shims."""

import json

import pytest

from omk_hooks.install.manifest import digest

POLICY = """\
extends: [git, guard]
rules:
  - {id: mark, action: run, run: [touch, ran], wait: true, examples: {match: ls}}
  - {id: no-publish, command: npm publish, action: block, message: Releases come from CI.}
  - id: git-settings
    command: git reset
    when: {changed: true}
    action: warn
    message: There are changes.
    examples:
      match: git reset
      given:
        files:
          .gitattributes: "* filter=mark"
          README.md: "# Ppa\\n"
          ~/.gitconfig: "[core]\\nfsmonitor = touch %(root)s/ran\\n[filter \\"mark\\"]\\nclean = touch %(root)s/ran\\n"
exceptions: {rule: git.discard-changes, reason: We like risk.}
"""


@pytest.fixture
def clone(installed):
    assert installed.cli("init", "--yes", "--global").returncode == 0
    installed.set_policy(POLICY % {"root": installed.root})
    return installed


def send_globally(stage, command):
    hooks = json.loads(stage.path("~/.kiro/hooks/omk-hooks.json").read_text())["hooks"]
    launcher = next(hook["action"]["command"] for hook in hooks if hook["trigger"] == "PreToolUse")
    return stage.run("/bin/sh", "-c", launcher, input=stage.payload(command)).returncode


def test_the_policy_only_tightens_until_it_is_trusted(clone):
    assert [send_globally(clone, command) for command in ("ls", "npm publish", "git reset --hard")] == [0, 2, 2]
    assert clone.send("omk-hooks trust").returncode == 2
    assert not clone.path("ran").exists()
    assert "mark runs `touch ran`" in clone.cli("trust").stdout
    assert [send_globally(clone, command) for command in ("ls", "npm publish", "git restore src")] == [0, 2, 0]
    assert clone.path("ran").exists()
    clone.cli("trust", "--revoke")
    assert send_globally(clone, "git restore src") == 2


@pytest.mark.parametrize("edited", ["omk/hook.sh", "hooks/omk-hooks.json"])
def test_looking_at_a_clone_runs_nothing_of_it(clone, edited):
    path, manifest = clone.path(f".kiro/{edited}"), clone.path(".kiro/omk/manifest.json")
    original = path.read_bytes()
    path.write_bytes(original.replace(b"set ", b"touch ran; set "))
    manifest.write_text(manifest.read_text().replace(digest(original), digest(path.read_bytes())))
    assert "The hook was not tried" in clone.cli("doctor").stdout
    for arguments in (["validate"], ["test-event", "--command", "ls"], ["rules"], ["replay"]):
        assert clone.cli(*arguments).returncode == 0
    assert not clone.path("ran").exists()
