"""Cheaper imports for a process that answers one call, and would spend most of its life on them."""

from __future__ import annotations

import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType
else:
    ModuleSpec, ModuleType = type(sys.__spec__), type(sys)


def economise() -> None:
    sys.meta_path.insert(0, OwnModules())
    for name in ("re", "json"):  # many modules name these, few calls use them, and they are slow to load
        sys.modules.setdefault(name, Deferred(name))


class Deferred(ModuleType):
    """Stands in for a module until something is asked of it. `importlib.util.LazyLoader` is itself slow to import."""

    def __getattr__(self, attribute: str) -> object:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        module = __import__(self.__name__)
        vars(self).update(vars(module))
        return getattr(module, attribute)


class OwnModules:
    """Goes straight to the bytecode of our modules. One without up-to-date bytecode is left to the usual search."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not path or not name.startswith("omk_hooks."):
            return None
        folder, stem = path[0], name.rpartition(".")[2]
        if is_package := os.access(f"{folder}/{stem}/", os.F_OK):
            folder, stem = f"{folder}/{stem}", "__init__"
        try:
            source = os.stat(f"{folder}/{stem}.py")
            with open(f"{folder}/__pycache__/{stem}.{sys.implementation.cache_tag}.pyc", "rb", buffering=0) as file:
                cached = file.readall()
            header = (0, int(source.st_mtime), source.st_size)  # after the magic number, as PEP 552 lays it out
            if cached[4:16] != b"".join(field.to_bytes(4, "little") for field in header):
                return None
            code = marshal.loads(cached[16:])
        except (OSError, EOFError, ValueError, OverflowError):
            return None
        spec = ModuleSpec(name, self, origin=f"{folder}/{stem}.py", loader_state=code)  # type: ignore[arg-type]
        spec.submodule_search_locations = [folder] if is_package else None
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """An ordinary module will do."""

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        module.__file__ = module.__spec__.origin
        exec(module.__spec__.loader_state, vars(module))
