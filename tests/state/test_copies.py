import os
import stat
from pathlib import Path

import pytest

from omk_hooks.state import copies
from omk_hooks.state.store import DAY


def keep(project, name, content, call="rm"):
    (path := Path(project.root, name)).write_bytes(content)
    copies.keep(project, [str(path)], call)
    return path


def objects(project):
    return list(Path(project.state_home, "copies/objects").iterdir())


def test_content_is_stored_once_and_privately(project):
    for name in ("a", "a", "b"):
        keep(project, name, b"same")
    assert [Path(copy.path).name for copy in copies.kept(project)] == ["b", "a"]
    assert [stat.S_IMODE(each.stat().st_mode) for each in objects(project)] == [0o600]


def test_modes_links_and_odd_names_come_back(project):
    script, link = Path(project.root, os.fsdecode(b"run \xc3\xa9\n.sh")), Path(project.root, "link")
    script.write_bytes(b"\xff\r\n")
    script.chmod(0o750)
    link.symlink_to("nowhere")
    os.mkfifo(pipe := f"{project.root}/pipe")
    copies.keep(project, [str(script), str(link), pipe, f"{project.root}/absent"], "rm")
    script.unlink()
    link.unlink()
    copies.restore(project, copies.kept(project), "undo")
    assert (script.read_bytes(), stat.S_IMODE(script.stat().st_mode)) == (b"\xff\r\n", 0o750)
    assert os.readlink(link) == "nowhere"


def test_restoring_does_not_write_through_a_link(project):
    path, other = keep(project, "a", b"old"), Path(project.root, "other")
    other.write_bytes(b"other")
    path.unlink()
    path.symlink_to(other)
    copies.restore(project, copies.kept(project), "undo")
    assert (path.read_bytes(), other.read_bytes()) == (b"old", b"other")
    assert stat.S_ISLNK(copies.kept(project)[0].mode)


def test_a_damaged_copy_is_not_restored(project):
    path = keep(project, "a", b"old")
    path.write_bytes(b"new")
    objects(project)[0].write_bytes(b"bad")
    with pytest.raises(OSError, match="damaged"):
        copies.restore(project, copies.kept(project), "undo")
    assert path.read_bytes() == b"new"


@pytest.mark.parametrize("bound", ["MAX_FILE_BYTES", "MAX_CALL_BYTES", "MAX_CALL_FILES"])
def test_a_call_past_a_bound_is_refused(project, monkeypatch, bound):
    monkeypatch.setattr(copies, bound, 0)
    with pytest.raises(copies.TooLarge):
        keep(project, "a", b"x")


def test_the_oldest_copies_make_room(project, monkeypatch):
    monkeypatch.setattr(copies, "MAX_STORE_BYTES", 100)
    for number in range(30):
        keep(project, str(number), b"%010d" % number)
    names = [Path(copy.path).name for copy in copies.kept(project)]
    assert names == [str(number) for number in range(29, 29 - len(names), -1)]
    assert 8 <= len(objects(project)) == len(names) <= 10


def test_old_copies_are_deleted(project, clock):
    keep(project, "a", b"old")
    clock(copies.MAX_DAYS * DAY + 1)
    keep(project, "b", b"new")
    assert [each.read_bytes() for each in objects(project)] == [b"new"]
