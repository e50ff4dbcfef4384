"""A process that answers one call after another with the hook's own function, and so pays for its imports once."""

from __future__ import annotations

import gc
import os
import time
from contextlib import closing, suppress

from omk_hooks import limits
from omk_hooks.deadline import Deadline
from omk_hooks.decision import Refusal
from omk_hooks.engine.policies import package_stamp
from omk_hooks.hook import Caller, read_input, respond
from omk_hooks.project import Project
from omk_hooks.resident.channel import Channel, discard_leftovers
from omk_hooks.resident.pool import LOCK_DESCRIPTOR
from omk_hooks.resident.runtime import recorded_runtime, this_runtime
from omk_hooks.resident.wire import decode_call, encode_reply

IDLE_SECONDS = 20 * 60
TICK_SECONDS = 1
ENVIRONMENT_BYTES = 4 * 2**20  # more than a system passes to a process


class Worker:
    def __init__(self, folder: str, slot: str) -> None:
        self.folder, self.slot = folder, slot
        self.runtime, self.stamp = this_runtime(), package_stamp()
        self.env: dict[str, str] = {}
        self.last_call = time.monotonic()
        self.leaving = False

    def serve(self) -> None:
        """Until idle or out of date. Once the folder is gone, an OSError ends the process."""
        os.closerange(LOCK_DESCRIPTOR + 1, 1024)  # whatever else the host left open
        os.set_inheritable(LOCK_DESCRIPTOR, False)
        discard_leftovers(self.folder, self.slot)
        gc.freeze()
        gc.enable()
        while not self.leaving:
            os.chdir("/")  # so as to keep no caller's disk busy
            with closing(Channel(self.folder, self.slot)) as channel:
                if self._await_call(channel):
                    self._take_call(channel)

    def _await_call(self, channel: Channel) -> bool:
        claimed_before = False
        while not channel.is_called(TICK_SECONDS):
            claimed = channel.is_taken()
            if (claimed and claimed_before) or not os.path.isdir(channel.path):
                return False  # its shim died before it spoke
            claimed_before = claimed
            done = time.monotonic() - self.last_call > IDLE_SECONDS or package_stamp() != self.stamp
            if done and channel.take():
                self.leaving = True
                return False
        return True

    def _take_call(self, channel: Channel) -> None:
        started = self.last_call = time.monotonic()
        changed = package_stamp() != self.stamp  # before reading, since the shim is still writing
        try:
            caller, payload = decode_call(read_input(channel.call, ENVIRONMENT_BYTES))
        except ValueError:
            return
        wanted = recorded_runtime(Project("", "", caller.env)) or self.runtime
        if changed or wanted != self.runtime:
            answer = self._hand_over(
                wanted.command(caller.event, caller.agent, caller.project, caller.cwd), caller, payload
            )
        else:
            self._become(caller)
            answer = encode_reply(respond(payload, caller, started, compile_apart=True))
        with suppress(Refusal), Deadline(TICK_SECONDS):
            channel.send(answer)
        # The deadline may have struck anywhere, so nothing in this process can be relied on any more.
        self.leaving |= time.monotonic() - started >= limits.DEADLINE_SECONDS

    def _become(self, caller: Caller) -> None:
        """Libraries and child processes look at the process itself, and must find what a fresh one would."""
        if caller.env != self.env:
            os.environ.clear()
            os.environ.update(caller.env)
            time.tzset()
            self.env = dict(caller.env)
        with suppress(OSError):
            os.chdir(caller.cwd)

    def _hand_over(self, command: list[str], caller: Caller, payload: bytes) -> bytes:
        """Our code is out of date: the installed code answers this call, and puts a new worker in our slot."""
        import subprocess

        self.leaving = True
        os.close(LOCK_DESCRIPTOR)
        return subprocess.run(command, input=payload, env=caller.env, stdout=subprocess.PIPE).stdout
