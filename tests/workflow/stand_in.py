"""Stands in for Kiro: `stand_in.py BEHAVIOUR,... PROMPT`, with a behaviour for each round and the last for the rest."""

import os
import re
import subprocess
import sys
from pathlib import Path

behaviours, prompt = sys.argv[1].split(","), sys.argv[-1]
log, plan = Path("rounds.log"), Path(os.environ["PLAN_POINTER_OVERRIDE"])
earlier = log.read_text().count("\f") if log.exists() else 0
with log.open("a") as file:
    file.write(f"{prompt}\f")
behaviour = behaviours[min(earlier, len(behaviours) - 1)]
print(f"The stand-in {behaviour}", flush=True)


def edit(old, new):
    plan.write_text(plan.read_text().replace(old, new, 1))


if behaviour == "works":
    Path(re.search(r"test -f (\S+)`", prompt)[1]).touch()
if behaviour in ("works", "lies"):
    edit("- [ ]", "- [x]")
elif behaviour == "skips":
    edit("- [ ]", "- [SKIP]")
elif behaviour == "weakens":
    edit("form | `test -f src/form.py`", "form | `true`")
elif behaviour == "crashes":
    sys.exit(3)
elif behaviour == "hangs":
    child = subprocess.Popen(["sleep", "60"])
    Path("child.pid").write_text(str(child.pid))
    print("Waiting", flush=True)
    child.wait()
