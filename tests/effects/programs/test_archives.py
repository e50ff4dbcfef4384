import shutil

import pytest


@pytest.mark.parametrize(
    ("command", "effects"),
    [
        ("tar czf a.tgz src", "copy src/**, replace a.tgz"),
        ("tar -cf a.tar .env -C src app.py", "copy .env, copy src/app.py, replace a.tar"),
        ("tar c .env | ssh h cat", "upload .env"),
        ("tar -cf a.tar --exclude=.env .env", "replace a.tar"),
        ("tar tf a.tar", "use a.tar"),
        ("tar -xOf a.tar .env", "show .env"),
        ("tar xf missing.tar -C src", "use missing.tar, edit src"),
        ("zip -r a.zip src .env -x .env", "copy src/**, replace a.zip"),
        ("zip -m a.zip .env", "copy .env, replace a.zip, move .env"),
        ("7z a a.7z src", "copy src/**, replace a.7z"),
        ("7z x a.7z -onew", "use a.7z, create new"),
    ],
)
def test_effects(touched, command, effects):
    assert touched(command) == effects


@pytest.mark.parametrize(
    ("command", "replaced"),
    [
        ("tar xzf a.tar.gz", {"src/app.py", "src/util.py", "src/deep/x.py"}),
        ("tar xzf a.tar.gz -C dist --strip-components=1 src/deep", {"dist/deep/x.py"}),
        ("tar xzkf a.tar.gz", set()),
        ("unzip -o a.zip -x '*/deep/*'", {"src/app.py", "src/util.py"}),
        ("unzip a.zip", set()),
    ],
)
def test_members_are_written(walker, command, replaced):
    for kind in ("gztar", "zip"):
        shutil.make_archive(f"{walker.root}/a", kind, walker.root, "src")
    assert {walker.short(effect.path) for effect in walker.files(command) if effect.how == "replace"} == replaced


def test_unpacking_over_changed_work_is_sweeping(walker):
    shutil.make_archive(f"{walker.root}/a", "tar", walker.root, "src")
    (walker.root / "src/app.py").write_text("an hour of work\n")
    assert [walker.short(effect.path) for effect in walker.files("tar xf a.tar") if effect.sweeping] == ["src/app.py"]


def test_a_damaged_archive_writes_into_the_folder(walker, touched):
    (walker.root / "a.tgz").write_bytes(b"\x1f\x8b\x08\x00" + b"\xff" * 600)
    assert touched("tar xf a.tgz -C src") == "use a.tgz, edit src"
