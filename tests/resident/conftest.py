import shutil

import pytest

from tests.resident.rig import Rig
from tests.support import Stage


@pytest.fixture(scope="session")
def _compiled(_wired, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rig").resolve()
    stage = _wired.copy(folder / "stage")
    stage.decide("true")
    (folder / "stage").rename(folder / "saved")
    return folder, stage.project


@pytest.fixture
def installed(_compiled):
    """Restored to one path for every test, so that the policy compiled for that path serves them all."""
    folder, project = _compiled
    shutil.copytree(folder / "saved", folder / "stage", symlinks=True)
    yield Stage(project)
    shutil.rmtree(folder / "stage")


@pytest.fixture(params=[False, True], ids=["one-process", "resident"])
def rig(request, installed):
    with Rig(installed, resident=request.param) as rig:
        yield rig


@pytest.fixture
def alone(installed):
    with Rig(installed, resident=False) as rig:
        yield rig


@pytest.fixture
def resident(installed):
    with Rig(installed, resident=True) as rig:
        yield rig
