"""What installing, updating and removing would change."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from omk_hooks.install.changes import Draft
from omk_hooks.install.manifest import Manifest, digest, read_manifest
from omk_hooks.install.shipped import shipped_files, with_team_packs
from omk_hooks.install.site import CLAUDE_SETTINGS, GIT_IGNORE, LOCAL_POLICY, MANIFEST, POLICY, Site
from omk_hooks.install.wiring import parse_config

NO_FILE = {"": ""}  # the empty values of a file that we had to create: even its outermost braces were not there


def draft_install(site: Site, hosts: Collection[str] = (), team: bool = False) -> tuple[Draft, Manifest]:
    """Hosts and the team add to what is installed already, so that a bare `init` updates all of it."""
    old = read_manifest(site) or Manifest()
    all_hosts = sorted({*old.hosts, *hosts, *["kiro"] * team}) or ["kiro"]
    new = old.model_copy(update={"hosts": all_hosts, "team": old.team or team}, deep=True)
    draft = Draft(site)

    shipped = shipped_files(site, new)
    for name, content in shipped.items():
        if _replace(draft, name, content, {old.files.get(name), digest(content)}):
            new.files[name] = digest(content)
    for name in sorted(old.files.keys() - shipped.keys()):
        _replace(draft, name, None, {new.files.pop(name)})
    if team:
        with _reporting(draft, POLICY):
            draft.write(POLICY, with_team_packs(draft.read(POLICY) or b""), "extend the team's packs")

    configs = site.listed("agents/*.json") if "kiro" in new.hosts else []
    for name in configs + [CLAUDE_SETTINGS] * ("claude-code" in new.hosts):
        with _reporting(draft, name):
            _wire(draft, name, new)
    if new != old:
        with _reporting(draft, MANIFEST):
            draft.write(MANIFEST, new.encoded())
    return draft, new


def draft_removal(site: Site) -> Draft:
    """Hooks go before the shims that they start. Without a manifest, files just as we ship them are still ours."""
    manifest = read_manifest(site) or Manifest(hosts=["kiro"], team=True)
    shipped = {name: digest(content) for name, content in shipped_files(site, manifest).items()}
    draft = Draft(site)
    files = {name: {shipped.get(name), manifest.files.get(name)} for name in reversed(shipped | manifest.files)}
    if site.path(LOCAL_POLICY).exists():
        files.pop(GIT_IGNORE, None)

    for name in [*site.listed("agents/*.json"), *site.listed("hooks/*.json"), CLAUDE_SETTINGS]:
        with _reporting(draft, name):
            content = draft.read(name)
            if content is not None and digest(content) not in files.get(name, ()):
                _unwire(draft, name, content, manifest)
    for name, hashes in files.items():
        _replace(draft, name, None, hashes)
    with _reporting(draft, MANIFEST):
        draft.write(MANIFEST, None)
    return draft


def _replace(draft: Draft, name: str, content: bytes | None, our_hashes: set[str | None]) -> bool:
    """Put `content` in the place of a file of ours, unless the user has made that file theirs."""
    with _reporting(draft, name):
        path = draft.site.path(name)
        if path.is_symlink():
            draft.kept[name] = "a link"
        elif path.exists() and digest(path.read_bytes()) not in our_hashes:
            draft.kept[name] = "your version"
        else:
            draft.write(name, content)
            return True
    return False


def _wire(draft: Draft, name: str, manifest: Manifest) -> None:
    content = draft.read(name)
    if content is None and draft.site.path(name).is_symlink():
        raise ValueError("it links to a file that does not exist")
    config = parse_config(draft.site, name, b"{}\n" if content is None else content)
    draft.write(name, config.wired(), "mend the guard's hooks" if config.ours else "add the guard's hooks")
    if not config.ours:
        manifest.empty.pop(name, None)
        if empty := NO_FILE if content is None else config.empty_values():
            manifest.empty[name] = empty


def _unwire(draft: Draft, name: str, content: bytes, manifest: Manifest) -> None:
    config = parse_config(draft.site, name, content)
    if config.ours:
        rest = config.unwired(manifest.empty.get(name, {}))
        is_spent = not rest.strip() or (name.startswith("hooks/") and config.ours == config.hooks)
        draft.write(name, None if is_spent else rest, "take out the guard's hooks")


@contextmanager
def _reporting(draft: Draft, name: str) -> Iterator[None]:
    """A file that cannot be read or understood is reported and left alone."""
    try:
        yield
    except (OSError, ValueError) as error:
        draft.problems[name] = getattr(error, "strerror", None) or str(error)
