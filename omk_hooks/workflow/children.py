"""Running a verify command or an agent, so that nothing it starts outlives its time, or us."""

import os
import signal
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from subprocess import DEVNULL, PIPE, STDOUT, Popen, TimeoutExpired
from threading import Thread
from typing import IO

from omk_hooks.workflow.lock import PlanError

GRACE_SECONDS = 2
KEPT_LINES = 20
LINE_BYTES = 4096
# Its input closes when we are gone, however we went.
WATCHDOG = ("sh", "-c", 'read -r _; kill -9 "-$0"')


@dataclass(frozen=True)
class Ending:
    status: int | None  # None if it ran out of time
    output: str  # the last lines


def run_child(
    argv: Sequence[str], cwd: str, env: Mapping[str, str], seconds: float, echo: Callable[[str], None] | None = None
) -> Ending:
    try:
        child = Popen(argv, cwd=cwd, env=env, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, start_new_session=True)
    except (OSError, ValueError) as error:
        raise PlanError(f"Cannot start `{argv[0]}`: {error}") from None
    lines: deque[str] = deque(maxlen=KEPT_LINES)
    reader = Thread(target=_read, args=(child.stdout, lines, echo), daemon=True)
    with Popen([*WATCHDOG, str(child.pid)], stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True):
        try:
            reader.start()
            status = child.wait(seconds)
        except TimeoutExpired:
            status = None
        finally:
            _ask_to_end(child)
    child.wait()
    reader.join(GRACE_SECONDS)
    return Ending(status, "\n".join(lines.copy()))


def _ask_to_end(child: Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError, TimeoutExpired):
        os.killpg(child.pid, signal.SIGTERM)
        child.wait(GRACE_SECONDS)


def _read(stream: IO[bytes], lines: deque[str], echo: Callable[[str], None] | None) -> None:
    with stream:
        while data := stream.readline(LINE_BYTES):
            lines.append(line := data.decode(errors="replace").rstrip())
            if echo:
                echo(line)
