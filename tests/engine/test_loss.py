"""What counts as lost work, and what is copied first."""

import shutil

import pytest

from omk_hooks import limits


def kept(stage, command):
    decision = stage.decide(command)
    assert decision.verdict == "allow", decision.reason
    return sorted(stage.project.show(path) for path in decision.keep)


@pytest.mark.parametrize(
    ("command", "copies"),
    [
        ("rm notes/ideas.md README.md", ["notes/ideas.md"]),
        ("echo x > src/app.py", ["src/app.py"]),
        ("sed -i s/x/y/ src/*.py", ["src/app.py", "src/new_feature.py"]),
        ("mv README.md src/app.py", ["src/app.py"]),
        ("mv notes /tmp/old-notes; mv src/app.py build/", ["notes/ideas.md", "src/app.py"]),
        ("rm -f *.log", ["debug.log"]),
        ("rm -rf node_modules dist docs; echo x >> src/app.py; mv notes ideas", []),
    ],
)
def test_what_git_does_not_hold_is_copied_first(sample_stage, command, copies):
    assert kept(sample_stage, command) == copies


@pytest.mark.parametrize(
    ("command", "verdict"),
    [
        ("cp -a notes docs/ && rm -rf notes", "allow"),
        ("tar czf notes.tgz notes && rm -rf notes", "allow"),
        ("tar czf notes.tgz --exclude='*.md' notes && rm -rf notes", "block"),
        ("cp -r notes build/ && rm -rf notes", "block"),
        ("cp -r notes old && rm -rf notes old", "block"),
        ("rm -rf notes; cp -r notes old", "block"),
    ],
)
def test_work_that_the_call_copies_within_the_project_is_not_lost(sample_stage, command, verdict):
    assert sample_stage.decide(command).verdict == verdict


def test_a_block_names_the_files(sample_stage):
    assert "src/app.py and src/new_feature.py" in sample_stage.decide("rm -r src").reason


def test_ignored_files_are_disposable_unless_precious(stage):
    stage.write({".gitignore": "data/\ncache/\n", "data/app.sqlite": "rows", "cache/page.html": "<p>"})
    assert "data/app.sqlite" in stage.decide("rm -rf data").reason
    assert kept(stage, "rm -rf cache") == ["cache/page.html"]


def test_a_source_folder_named_like_build_output_is_work(stage):
    stage.write({"tools/out/tracked.py": "a"})
    stage.git("add", "tools")
    stage.git("commit", "-qm", "Tools")
    stage.write({"tools/out/new.py": "b", "target/debug/app": "binary"})
    assert stage.decide("rm -rf tools/out").verdict == "block"
    assert kept(stage, "rm -rf target") == []


def test_outside_git_only_build_output_may_be_swept(stage):
    shutil.rmtree(stage.root / ".git")
    assert stage.decide("rm -rf docs").verdict == "block"
    assert kept(stage, "rm -rf node_modules build; rm README.md") == ["README.md"]


@pytest.mark.parametrize("target", ["~", "..", "../other-project", "{ws}", "{ws}/../../.."])
def test_a_project_or_home_in_the_temporary_folder_is_protected(sample_stage, target):
    assert sample_stage.decide(f"rm -rf {target}").verdict == "block"


def test_worktrees_and_roots_count_as_the_project(stage):
    stage.git("worktree", "add", "-q", "../second", "main")
    stage.set_policy("roots: ../other-project\n")
    stage.write({"../second/docs/new.md": "work"})
    assert kept(stage, "echo x > ../second/README.md; echo x > ../other-project/src/main.py") != []
    assert stage.decide("rm -rf ../second/docs").rule == "files.lose-work"
    assert stage.decide("rm -rf ../other-project/src").rule == "files.lose-work"


def test_a_walk_past_its_bound_never_allows_a_delete(stage, monkeypatch):
    stage.write({".gitignore": "data/\n", **{f"data/{n}/file": "" for n in range(30)}})
    monkeypatch.setattr(limits, "WALKED_ENTRIES", 20)
    assert stage.decide("rm -rf data").rule == "omk.limit"
    assert stage.decide("grep -r nothing data").verdict == "allow"
