import os

import pytest
from click.testing import CliRunner

from omk_hooks.cli.main import main


@pytest.fixture
def run(monkeypatch):
    """`omk-hooks ...` in a stage. In this process, which saves each run its imports; the hooks still run apart."""

    def run(stage, *arguments, cwd="."):
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", dict(stage.env))
            patch.chdir(stage.path(cwd))
            return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


@pytest.fixture
def snapshot():
    """Every folder, file and mode under a path."""

    def snapshot(folder):
        paths = (path for path in folder.rglob("*") if ".git" not in path.parts)
        return {path: (path.is_file() and path.read_bytes(), path.lstat().st_mode) for path in paths}

    return snapshot
