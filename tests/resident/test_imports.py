import importlib.util
import py_compile
import sys

import pytest

from omk_hooks.resident.imports import Deferred, OwnModules


def test_a_deferred_module_loads_on_first_use(monkeypatch):
    monkeypatch.setitem(sys.modules, "colorsys", stand_in := Deferred("colorsys"))
    import colorsys

    assert colorsys is stand_in
    assert colorsys.rgb_to_hsv(0, 0, 0) == (0, 0, 0)
    assert sys.modules["colorsys"] is not stand_in
    assert not hasattr(colorsys, "missing")


@pytest.fixture
def source(tmp_path):
    (source := tmp_path / "thing.py").write_text("answer = 42\n")
    py_compile.compile(source, invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)
    return source


def find(source):
    return OwnModules().find_spec("omk_hooks.thing", [str(source.parent)])


def test_fresh_bytecode_is_used(source):
    module = importlib.util.module_from_spec(spec := find(source))
    spec.loader.exec_module(module)
    assert (module.answer, module.__file__) == (42, str(source))


def test_stale_or_damaged_bytecode_is_left_to_python(source):
    [cached] = source.parent.glob("__pycache__/*")
    whole = cached.read_bytes()
    cached.write_bytes(whole[:20])
    assert find(source) is None
    cached.write_bytes(whole)
    source.write_text("answer = 1\n")
    assert find(source) is None
