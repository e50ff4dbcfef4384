import pytest

from omk_hooks.effects.model import Run
from tests.support import make_token


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("import shutil; shutil.rmtree('notes')", "remove -r notes"),
        ("import shutil as s; d = 'no'; d += 'tes'; s.rmtree(path=d)", "remove -r notes"),
        ("from shutil import rmtree as wipe; wipe(f'{\"src\"}')", "remove -r src"),
        ("from os import *; unlink('README.md')", "remove README.md"),
        ("__import__('shutil').rmtree('src')", "remove -r src"),
        ("import os, shutil; shutil.rmtree(os.path.expanduser('~/Documents'))", "remove -r ~/Documents"),
        ("import os, shutil; shutil.rmtree(os.path.join(os.environ['HOME'], 'Documents'))", "remove -r ~/Documents"),
        ("import os, shutil; shutil.rmtree(os.getenv('OUT', 'dist'))", "remove -r dist"),
        ("import shutil, pathlib; shutil.rmtree(pathlib.Path.home() / 'Documents')", "remove -r ~/Documents"),
        ("import shutil; from pathlib import Path; shutil.rmtree(Path('src/app.py').parent)", "remove -r src"),
        ("import shutil; shutil.rmtree('%s/%s' % ('.kiro', 'plans'))", "remove -r .kiro/plans"),
        ("import shutil; shutil.rmtree('{}/{}'.format('.kiro', 'plans'))", "remove -r .kiro/plans"),
        ("import os; os.chdir('src'); os.remove('app.py')", "remove src/app.py"),
        ("import shutil\nfor d in ('dist', 'build'): shutil.rmtree(d)", "remove -r dist, remove -r build"),
        (
            "import glob, os; [os.remove(f) for f in glob.glob('**/*.md', recursive=True) if 'notes' in f]",
            "remove notes/ideas.md",
        ),
        (
            "from pathlib import Path\nfor p in Path('.').rglob('*.o'): p.unlink()",
            "remove build/out.o",
        ),
        (
            "import os\nfor f in os.listdir():\n  if not f.endswith('.log'): continue\n  os.remove(f)",
            "remove debug.log",
        ),
        ("import os, re\nfor f in os.listdir():\n  if re.match(r'de.*g$', f): os.remove(f)", "remove debug.log"),
        (
            "import os, shutil\nfor r, ds, fs in os.walk('.'):\n  ds[:] = [d for d in ds if d != '.git']\n"
            "  if 'left-pad' in ds: shutil.rmtree(os.path.join(r, 'left-pad'))",
            "remove -r node_modules/left-pad",
        ),
        ("import shutil\ndef wipe(d='dist'): shutil.rmtree(d)\nwipe(); wipe('src')", "remove -r dist, remove -r src"),
        (
            "import shutil\nclass Job:\n  def __init__(self, out): self.out = out\n"
            "  def clean(self): shutil.rmtree(self.out)\nif __name__ == '__main__': Job('dist').clean()",
            "remove -r dist",
        ),
        ("import shutil; shutil.rmtree(input())", "remove -r ?"),
        (
            "open('a.txt', 'w'); open('b.txt', mode='ab'); open('c.txt', 'x')",
            "replace a.txt, append b.txt, create c.txt",
        ),
        (
            "from pathlib import Path; Path('a.txt').write_text('x'); Path('.env').read_text()",
            "replace a.txt, show .env",
        ),
        ("text = open('README.md').read(); open('README.md', 'w').write(text)", "show README.md, edit README.md"),
        ("import shutil; shutil.copy('.env', 'docs')", "copy .env, replace docs/.env"),
        ("import os; os.rename('README.md', 'a.md')", "replace a.md, move README.md"),
        ("import os; os.system('cd src && rm app.py')", "remove src/app.py"),
        ("import subprocess; subprocess.run(['rm', 'app.py'], cwd='src')", "remove src/app.py"),
        ("import subprocess; subprocess.check_call('rm -r src'.split())", "remove -r src"),
        ("from dotenv import dotenv_values; print(dotenv_values('.env'))", "show .env"),
        ("import os, dotenv; dotenv.load_dotenv(); print(os.getenv('DATABASE_URL'))", "show .env"),
        (
            "from pathlib import Path\nfor p in Path.home().glob('.aws/*'): print(p.read_text())",
            "show ~/.aws/credentials",
        ),
    ],
)
def test_calls_are_effects(changes, code, expected):
    assert changes("python3 -c", code) == expected


@pytest.mark.parametrize(
    "code",
    [
        "print(\"shutil.rmtree('src')\")  # os.remove('README.md')",
        "import shutil\ndef never_called(): shutil.rmtree('src')",
        "import shutil\nif False: shutil.rmtree('src')",
        "import shutil; shutil.rmtree('src'",
        "import os; open(input(), 'w'); open(input()).read(); os.remove(input())",
        "names = ['src']; names.remove('src')",
        "def open(path, mode): pass\nopen('README.md', 'w')",
        "from dotenv import dotenv_values; print(list(dotenv_values('.env')))",
        "import os, dotenv; dotenv.load_dotenv(); print(bool(os.getenv('DATABASE_URL')))",
        "from pathlib import Path; print(sum(len(p.read_text()) for p in Path('.').glob('.env*')))",
        "import os\ndef f(n): return f(n) + f(n)\nf('a'); os.getenv('X')",
        "import os; a = []; a.append(a); print(a, os.getenv('X'))",
        "import os; os.remove(); os.getenv(); os.system(); ''.join(); [].remove(); os.environ.get([])",
    ],
)
def test_no_effects(changes, code):
    assert changes("python3 -c", code) == ""


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("python3 - src <<'PY'\nimport shutil, sys\nshutil.rmtree(sys.argv[1])\nPY", "remove -r src"),
        ("echo 'import os; os.remove(\"README.md\")' | python3.12 -u", "remove README.md"),
        ("echo 'import os; os.remove(\"README.md\")' > x.py && python x.py", "replace x.py, remove README.md"),
        ("echo 'import os; os.remove(\"README.md\")' | python -c 'print(1)'", ""),
        ("python -c \"import shutil; shutil.rmtree('$(some-tool)')\"", "remove -r ?"),
        ("python src/app.py -c 'import os; os.remove(\"README.md\")'", ""),
    ],
)
def test_where_code_comes_from(changes, command, expected):
    assert changes(command) == expected


def test_a_module_runs_as_a_program(sample_stage):
    runs = [run.words for run in sample_stage.decide("python3 -m pip install -U x").effects if isinstance(run, Run)]
    assert ("pip", "install", "x") in runs


def test_a_temporary_folder_may_go(sample_stage):
    assert (
        sample_stage.decide("python -c 'import shutil, tempfile; shutil.rmtree(tempfile.mkdtemp())'").verdict == "allow"
    )


@pytest.mark.parametrize(
    ("printed", "leaks"), [("os.environ", True), ("os.getenv('KEY')", True), ("list(os.environ)", False)]
)
def test_printed_variables_are_output(sample_stage, printed, leaks):
    effects = sample_stage.decide(f'KEY={make_token()} python -c "import os; print({printed})"').effects
    assert (make_token() in effects[0].output) is leaks


def test_what_is_written_to_an_open_file_is_its_content(sample_stage):
    code = "with open('a.txt', 'w') as f: f.write('one '); print('two', file=f)"
    assert sample_stage.decide(f'python -c "{code}"').effects[-1].content == "one two\n"


def test_a_sweep_too_long_to_follow_is_still_stopped(sample_stage, monkeypatch):
    monkeypatch.setattr("omk_hooks.limits.TRACED_STEPS", 40)
    code = "import os\nfor f in sorted(os.listdir()):\n  if f.endswith('.tmp'): os.remove(f)"
    assert sample_stage.decide(f'python -c "{code}"').verdict == "block"


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("from omk_hooks.cli.main import main; main(['pause', '30'])", "block"),
        ("import sys, omk_hooks.cli.main as m; sys.argv = ['x', 'trust']; m.main()", "block"),
        ("import runpy, sys; sys.argv[1:] = ['pause']; runpy.run_module('omk_hooks')", "block"),
        ("from omk_hooks.cli import pause; import click.testing as t; t.CliRunner().invoke(pause.command)", "block"),
        ("from omk_hooks.cli.main import main; main(['validate'])", "allow"),
    ],
)
def test_our_own_command_line_is_seen_in_code(sample_stage, code, verdict):
    assert sample_stage.decide(f'python3 -c "{code}"').verdict == verdict
