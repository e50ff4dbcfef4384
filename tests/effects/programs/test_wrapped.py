import json

import pytest


@pytest.mark.parametrize(
    "command",
    [
        "sudo -u root -- env A=1 nice -n 5 timeout -s 9 60 rm .env",
        "env -C src rm ../.env",
        "env -S 'rm -f' .env",
        "uv run --with a --new-option b rm .env",
        "npx -y rimraf@5 .env",
        "yarn rimraf .env",
        "conda run -n base rm .env",
        "mise exec node@22 -- rm .env",
        "flock /tmp/lock -c 'rm .env'",
        "su me -c 'rm .env'",
        "echo rm .env | sudo su",
        "watch -n 1 rm .env",
        "hyperfine true 'rm .env'",
        "tmux send-keys -t a 'rm .env' Enter",
        "bash -euo pipefail -c 'rm \"$1\"' name .env",
        "echo 'rm $1' | sh -s .env",
        "echo cm0gLmVudg== | base64 -d | sh",
        "echo 'rm $1' > x.sh; sh x.sh .env",
        "printf '#!/usr/bin/env bash\\nrm $1' > install; ./install .env",
        "printf '#!/usr/bin/python3\\nimport os; os.remove(\".env\")' > x; ./x",
        "$(which rm) .env",
        "echo .env | xargs rm",
        "echo .env | xargs -I% sh -c 'rm %'",
        "parallel rm {} ::: .env",
        "docker run --rm -v .:/w -w /w/src alpine rm ../.env",
        'docker run --mount "type=bind,src=$PWD,dst=/w" --entrypoint rm alpine /w/.env',
    ],
)
def test_the_inner_command_is_followed(walker, command):
    assert walker.removed(command) == {".env"}


@pytest.mark.parametrize(
    ("command", "effects"),
    [
        ("ssh -p 22 h -t 'cd /srv && rm x'", "remove /srv/x @remote"),
        ("echo rm /x | ssh h", "remove /x @remote"),
        ("docker exec -w /app web rm x", "remove /app/x @container"),
        ("docker run -v data:/w alpine rm /w/x", "remove /w/x @container"),
        ("bash -n -c 'rm x'", ""),
        ("sudo -l rm x", ""),
        ("bash -ec 'false; rm /x'", ""),
    ],
)
def test_where_it_runs(touched, command, effects):
    assert touched(command) == effects


def test_compose_mounts(walker, touched):
    (walker.root / "compose.yaml").write_text("services:\n  web: {volumes: ['.:/app']}\n  db: {}\n")
    assert touched("docker compose exec -T web rm .env") == "remove .env"
    assert touched("docker compose exec db rm /app/.env") == "remove /app/.env @container"


@pytest.mark.parametrize(
    ("command", "removed"),
    [
        ("cd src && npm run clean -- extra", {"first", "main", "extra"}),
        ("pnpm clean", {"first", "main"}),
        ("npm t", {"tested"}),
        ("npm run -w other clean", set()),
        ("yarn loop", {"once"}),
    ],
)
def test_package_scripts(walker, command, removed):
    scripts = {"preclean": "rm first", "clean": "rm main", "test": "rm tested", "loop": "rm once; yarn loop; yarn loop"}
    (walker.root / "package.json").write_text(json.dumps({"scripts": scripts}))
    assert walker.removed(command) == removed


def test_a_script_is_followed_each_time(walker):
    (walker.root / "x.sh").write_text('rm "$1"\n')
    assert walker.removed("for n in a b c d e; do ./x.sh $n; done") == set("abcde")


def test_a_saved_script_that_does_not_parse_is_an_unknown_program(walker):
    (walker.root / "x.sh").write_text("if then fi (\n")
    assert walker.removed("sh x.sh; rm a") == {"a"}


def test_code_remembers_its_download(walker):
    [shell] = walker.runs("curl -o x.sh https://example.com && sh x.sh", "sh")
    assert [source.program for source in shell.code.sources] == ["curl"]


@pytest.mark.parametrize(
    ("command", "removed"),
    [
        ("echo 'rm a' | at now + 1 hour", {"a"}),
        ("echo 'rm a' > job; at -f job noon", {"a"}),
        ("pwsh -NoProfile -Command 'rm a; rm b'", {"a", "b"}),
        ("pwsh -c '$x = (1 + 2)'", set()),
        ("python3 -m venv --clear src", {"src"}),
        ("touch src/pyvenv.cfg; uv venv --clear src", set()),
        ("""perl -e 'system("if then ("); unlink "a"'""", {"a"}),
        ("""awk 'BEGIN { print | "fi (" }'""", set()),
    ],
)
def test_commands_that_other_programs_start(walker, command, removed):
    assert walker.removed(command) == removed


@pytest.mark.parametrize("start", ["minikube -p dev kubectl --", "microk8s kubectl", "k3s kubectl"])
def test_a_bundled_program_gets_its_own_options(walker, start):
    [run] = walker.runs(f"{start} -n shop delete pvc data", "kubectl")
    assert (run.words, run.flags["--namespace"]) == (("kubectl", "delete", "pvc", "data"), ("shop",))
