"""Three standard helpers for the per-call path. Importing the modules that hold them would add a seventh to a call."""

from __future__ import annotations

import sys

__all__ = ["cached_property", "import_module", "suppress"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from contextlib import suppress
    from functools import cached_property
    from importlib import import_module
else:

    class cached_property:
        def __init__(self, func):
            self.func = func

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = instance.__dict__[self.func.__name__] = self.func(instance)
            return value

    class suppress:
        def __init__(self, *exceptions):
            self.exceptions = exceptions

        def __enter__(self):
            pass

        def __exit__(self, kind, error, traceback):
            return isinstance(error, self.exceptions)

    def import_module(name):
        if name not in sys.modules:
            __import__(name)
        return sys.modules[name]
