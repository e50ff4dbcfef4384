"""Plans for tests, and a conversation whose events go through the real hook."""

import subprocess
import time

SECTIONS = "TL;DR,Context,Work Objectives,Scope,Execution Strategy,Verification Strategy,References,Notes"

TASK_PLAN = (
    "# Login\n\n"
    + "".join(f"## {title}\n\nText.\n\n" for title in SECTIONS.split(","))
    + """\
## Tasks

- [ ] **Task 1**: The café form
  - Files: `src/form.py`
  - Verify: `test -f src/form.py`
- [ ] **Task 2**: The route
  - Files: `src/route.py`
  - Verify: `test -f src/route.py`

## Acceptance Criteria

- [ ] A person can log in

*Status: READY*
"""
)

CHECKLIST_PLAN = """\
# Login

**Work Dir:** `.`

## Tasks

### Task 1: The form
- Create: `src/form.py`
- Test: `tests/test_form.py`

**Verify:** `test -f src/form.py`

```markdown
## Checklist
- [x] Only an example | `false`
```

## Review

## Checklist

- [ ] The café form | `test -f src/form.py`
- [ ] 路由 | `test -f src/route.py`
"""


def ticked(plan, count=1):
    return plan.replace("- [ ]", "- [x]", count)


def eventually(condition):
    deadline = time.monotonic() + 20
    while not (holds := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return holds


class Conversation:
    """Plays the host: it asks the hook before a tool, does the (harmless) deed, and reports back."""

    def __init__(self, stage, host, agent="dev"):
        self.stage, self.host, self.agent = stage, host, agent

    def send(self, event, **call):
        payload = self.stage.payload(host=self.host, event=event, **call)
        return self.stage.run("sh", ".kiro/omk/hook.sh", event, self.agent, input=payload)

    def prompt(self, text):
        return self.send("userPromptSubmit", prompt=text).stdout

    def stop(self):
        done = self.send("stop")
        return done.stdout + done.stderr

    def write(self, path, content):
        """The reason if it is blocked, else nothing."""
        if (asked := self.send("preToolUse", write=path, content=content)).returncode:
            return asked.stderr
        self.stage.write({path: content})
        self.send("postToolUse", write=path, content=content)
        return ""

    def shell(self, command):
        if (asked := self.send("preToolUse", command=command)).returncode:
            return asked.stderr
        status = subprocess.run(["bash", "-c", command], cwd=self.stage.root, capture_output=True).returncode
        self.send("postToolUse", command=command, exit_status=status)
        return ""
