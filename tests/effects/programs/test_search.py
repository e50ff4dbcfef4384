import pytest

from omk_hooks.effects.model import UNKNOWN
from omk_hooks.effects.programs.search import printer, selector


@pytest.mark.parametrize(
    ("pattern", "syntax", "prints"),
    [
        ("x\\|KEY", "basic", True),
        ("x|KEY", "basic", False),
        ("x|KEY", "extended", True),
        ("^[[:upper:]_]+=", "extended", True),
        ("\\<API\\>", "basic", False),
        ("K.Y", "fixed", False),
        ("(?i)key", "regex", True),
        ("(", "regex", True),
        ("(x+)+y", "regex", True),
        (UNKNOWN, "fixed", True),
    ],
)
def test_printer(pattern, syntax, prints):
    assert printer([pattern], syntax)("# note\r\nAPI_KEY=1\r\n") is prints


@pytest.mark.parametrize(
    ("include", "exclude", "selected"),
    [
        ([], [], True),
        (["*.{js,py}"], [], True),
        (["src/**/*.py"], [], True),
        (["*.js"], [], False),
        ([], ["src/"], False),
        ([], ["./src/app.py"], False),
        ([], ["build"], True),
    ],
)
def test_selector(include, exclude, selected):
    assert selector(include, exclude, "/build/app")("/build/app/src/app.py") is selected


@pytest.mark.parametrize(
    ("command", "effects"),
    [
        ("grep NAME .env", "show .env"),
        ("grep -e NAME -A 3 .env*", "show .env"),
        ("grep NAME *.md", "search README.md"),
        ("grep -c NAME .env", "use .env"),
        ("grep .env src", ""),
        ("grep -r NAME", "search ./**"),
        ("rg NAME src", "search src/**"),
        ("echo | rg NAME", ""),
    ],
)
def test_effects(touched, command, effects):
    assert touched(command) == effects


@pytest.mark.parametrize(
    ("command", "verdict"),
    [
        ("grep -r DATABASE_URL .", "block"),
        ("grep -rv TODO .", "block"),
        ("grep -r --include='*.py' DATABASE_URL .", "allow"),
        ("rg DATABASE_URL", "allow"),
        ("rg --hidden DATABASE_URL", "allow"),
        ("rg -uu DATABASE_URL", "block"),
        ("rg -g '.env*' DATABASE_URL", "block"),
        ("diff -r . ../other-project", "allow"),
        ("diff -rN . ../other-project", "block"),
        ("grep -v '^#' .env | cut -d= -f1", "allow"),
        ("sed 's/=.*/=***/' .env", "allow"),
        ("cut -d= -f2 .env", "block"),
    ],
)
def test_whether_a_credential_would_be_printed(sample_stage, command, verdict):
    assert sample_stage.decide(command).verdict == verdict
