"""Predicted output against the real programs'. Every command here only reads the test's own folder."""

import subprocess

import pytest

LIST = "printf '%s\\n' b.py a.md 'c d.py' a.md K=v=w | "
FILTERS = [
    "head -2",
    "head -n 0",
    "tail -n 2",
    "tail -n +3",
    "sort -ru",
    "sort | uniq",
    "cut -d= -f1,3",
    "cut -c2-",
    "tr a-c A-C",
    "tr -d .",
    "grep -v '\\.md$'",
    "grep -nE 'b|K'",
    "grep -ow '[a-z]*'",
    "grep -xiF A.MD",
    "sed 's/\\(.*\\)\\.py/<\\1&>/'",
    "sed -E 's,[.=]+,/,g; 2d'",
    "sed -n '2,/d/p;$p'",
    "sed '/md/!d'",
    "sed -e 2q -e 's/B/x/I'",
    "sed -n '2,1p;s/K/&&/p'",
    "xargs -n 2 echo",
    "xargs -I{} echo '<{}>'",
]
ANSWERS = [
    "cat README.md .env",
    "dirname src/deep/ x /y",
    "basename src/app.py .py",
    "realpath link",
    "seq 2 3 9",
    "ls",
    "ls -Ap src",
    "ls -d src dist/*",
    "printenv GREETING",
    "env -i A=1 env",
]
FINDS = [
    "",
    "src/ -type f",
    ". -mindepth 2 -maxdepth 2",
    ". -path ./src -prune -o -iname '*.MD' -print",
    ". \\( -type l -o -name '.*' \\) -a ! -empty",
    ". -regex '.*/[a-z]+\\.\\(py\\|js\\)'",
    ". -type f -size -2 -mtime -1",
    ". -type f -mtime +1",
]


def really(walker, command):
    return subprocess.run(["sh", "-c", command], cwd=walker.root, env=walker.env, capture_output=True, text=True).stdout


@pytest.mark.parametrize("command", [*(LIST + each for each in FILTERS), *ANSWERS])
def test_output(walker, printed, command):
    assert printed(command) == really(walker, command)


@pytest.mark.parametrize("arguments", FINDS)
def test_find(walker, printed, arguments):
    command = f"find {arguments}"
    assert sorted(printed(command).splitlines()) == sorted(really(walker, command).splitlines())


@pytest.mark.parametrize(
    ("script", "after"),
    [
        ("s/value/x/", "NAME=x\n"),
        ("1i top", "top\nNAME=value\n"),
        ("$a\\end", "NAME=value\nend\n"),
        ("/N/c new", "new\n"),
    ],
)
def test_sed_rewrites(walker, script, after):
    assert walker.files(f"sed -i '{script}' .env")[0].rewrite("NAME=value\n") == after
