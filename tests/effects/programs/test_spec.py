import marshal
import re
from pathlib import Path

import pytest
import yaml
from pydantic import ValidationError

from omk_hooks.effects.programs.spec import ROLES, Spec, compile_specs
from omk_hooks.project import SHIPPED

MANUAL = Path(SHIPPED, "docs/programs.md").read_text()


def test_names_and_aliases():
    specs = compile_specs({"a|b c": {"operands": "show"}, "d": None})
    assert {name: spec["name"] for name, spec in specs.items()} == {"a": "a", "b": "a", "c": "c", "d": "d"}
    assert marshal.loads(marshal.dumps(specs)) == specs


def test_spellings_merge_across_keys():
    options = compile_specs({"a": {"options": "-o|--out=", "values": {"--out": "replace"}}})["a"]["options"]
    assert options["-o"] == (("-o", "--out"), 1, "replace")


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"operands": "delete"}, "`delete` is not a role"),
        ({"options": "-a||-b"}, "is not an option"),
        ({"reader": "nowhere"}, "no reader named"),
        ({"reader": "no.where"}, "no reader named"),
        ({"oprands": "show"}, "Extra inputs"),
        ({"subcommands": {"x": {"place": "moon"}}}, "Input should be"),
    ],
)
def test_mistakes_name_the_program(spec, message):
    with pytest.raises(ValidationError, match=message) as caught:
        compile_specs({"tool": spec})
    assert caught.value.errors()[0]["loc"][0] == "tool"


def test_no_program_is_shipped_twice():
    files = Path(SHIPPED, "policies/programs").glob("*.yaml")
    keys = [key for file in files for key in yaml.load(file.read_text(), yaml.CBaseLoader)]
    names = [name for key in keys for name in re.split(r"[ |]", key)]
    assert [name for name in set(names) if names.count(name) > 1] == []


@pytest.mark.parametrize("word", [*ROLES, *Spec.model_fields])
def test_the_manual_covers_the_language(word):
    assert f"`{word}`" in MANUAL


def test_the_manuals_examples_work(stage):
    first, *others = re.findall(r"(?s)```yaml\n(.*?)```", MANUAL)
    assert all(compile_specs(yaml.safe_load(example)) for example in others)
    stage.set_policy(first)
    assert stage.decide("wipe -rj4 src --log=out.txt").verdict == "block"
    assert stage.decide("wipe-files -n -r src").verdict == "allow"
