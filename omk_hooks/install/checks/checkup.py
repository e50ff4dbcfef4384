"""Running every check on the installations that apply to a project."""

from collections.abc import Iterator

from omk_hooks.install.agents import reachable_sites
from omk_hooks.install.checks import agents, engines, hooks, policy, probes, shims
from omk_hooks.install.checks.finding import Finding
from omk_hooks.install.manifest import Manifest, ManifestError, read_manifest
from omk_hooks.install.site import CLAUDE_SETTINGS, HOOK_FILE, MANIFEST, Site
from omk_hooks.install.wiring import Config, read_config
from omk_hooks.project import Project


def check_up(project: Project) -> Iterator[Finding]:
    here = Site(project, "global" if project.root == project.home else "project")
    installed: list[tuple[Site, Manifest]] = []
    for site in reachable_sites(here):
        try:
            manifest = read_manifest(site)
        except ManifestError as error:
            yield Finding("fail", "manifest", site.show(MANIFEST), error.fault, error.cure)
            return
        if manifest is None and site.path(HOOK_FILE).exists():
            yield Finding("warn", "manifest", site.show(MANIFEST), "It is missing.", f"Run `{site.init}`.")
            manifest = Manifest(hosts=["kiro"])
        if manifest:
            installed.append((site, manifest))
    if not installed:
        yield Finding("fail", "installed", project.root, "The guard is not installed.", f"Run `{here.init}`.")
        return

    uses_kiro = any("kiro" in manifest.hosts for _, manifest in installed)
    names = [(site, name) for site, manifest in installed for name in _registrations(site, manifest)]
    if uses_kiro and installed[0][0] is not here:  # a global install does not reach into a project's own agents
        names += [(here, name) for name in here.listed("agents/*.json")]

    configs: list[Config] = []
    for site, name in names:
        try:
            configs.append(read_config(site, name))
        except FileNotFoundError:
            yield Finding(
                "fail", "missing", site.show(name), "It is missing, so nothing starts the guard.", f"Run `{site.init}`."
            )
        except (OSError, ValueError) as error:
            message = f"The host cannot load it, and goes on without the guard: {error}."
            yield Finding("fail", "unreadable", site.show(name), message, f"Repair it, then run `{site.init}`.")

    for site, manifest in installed:
        yield from shims.check(site, manifest)
    for config in configs:
        yield from hooks.check(config)
    if uses_kiro:
        yield from hooks.check_neighbours(here)
        yield from agents.check(here, everywhere=installed[-1][0].scope == "global")
        yield from engines.check(here)
    yield from policy.check(here, configs)
    yield from probes.check(project, configs)


def _registrations(site: Site, manifest: Manifest) -> Iterator[str]:
    if "kiro" in manifest.hosts:
        yield HOOK_FILE
        yield from site.listed("agents/*.json")
    if "claude-code" in manifest.hosts:
        yield CLAUDE_SETTINGS
