import pytest

from omk_hooks.install.extends import with_pack


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("extends: [default]  # é\n", "extends: [default, team]  # é\n"),
        ("extends: git # why\n", "extends: [git, team] # why\n"),
        ("extends: []\n", "extends: [team]\n"),
        ("extends:\nrules: []\n", "extends: [default, team]\nrules: []\n"),
        ("extends:\n  - git  # a\n# b\nrules: []\n", "extends:\n  - git  # a\n  - team\n# b\nrules: []\n"),
        ("extends:\n- git", "extends:\n- git\n- team"),
        ("\ufeff# é\r\nextends:\r\n  - git\r\n", "\ufeff# é\r\nextends:\r\n  - git\r\n  - team\r\n"),
        ("# Ours\nversion: 1\n", "# Ours\nextends: [default, team]\nversion: 1\n"),
        ("{version: 1}", "{extends: [default, team], version: 1}"),
        ("# Nothing yet", "# Nothing yet\nextends: [default, team]\n"),
        ("extends: [team, git]\n", "extends: [team, git]\n"),
    ],
)
def test_the_pack_is_added_and_nothing_else_changes(before, after):
    assert with_pack(before.encode(), "team").decode() == after


@pytest.mark.parametrize("content", [b"extends: [", b"- a\n", b"\xff", b"roots: &a [x]\nextends: *a\n"])
def test_a_file_that_cannot_be_edited_safely_is_refused(content):
    with pytest.raises(ValueError, match=r"extends|mapping"):
        with_pack(content, "team")
