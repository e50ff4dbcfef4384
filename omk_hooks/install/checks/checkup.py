"""Running every check on the installations that apply to a project."""

from collections.abc import Iterator

from omk_hooks.install.agents import reachable_sites
from omk_hooks.install.checks import agents, engines, hooks, policy, probes, shims
from omk_hooks.install.checks.finding import Finding
from omk_hooks.install.manifest import Manifest, ManifestError, read_manifest
from omk_hooks.install.site import CLAUDE_SETTINGS, HOOK_FILE, Site
from omk_hooks.install.wiring import Config, read_config
from omk_hooks.project import Project


def check_up(project: Project) -> Iterator[Finding]:
    here = Site(project, "global" if project.root == project.home else "project")
    try:
        installed = [(site, manifest) for site in reachable_sites(here) if (manifest := _manifest(site))]
    except ManifestError as error:
        yield Finding("fail", "manifest", error.where, error.fault, error.cure)
        return
    if not installed:
        yield Finding("fail", "installed", project.root, "The guard is not installed.", f"Run `{here.init}`.")
        return

    kiro_scopes = {site.scope for site, manifest in installed if "kiro" in manifest.hosts}
    loaded = [_load(site, name) for site, manifest in installed for name in _registrations(site, manifest)]
    if kiro_scopes and here.scope not in kiro_scopes:  # a global install does not reach into a project's own agents
        loaded += [_load(here, name) for name in here.listed("agents/*.json")]
    configs = [config for config in loaded if isinstance(config, Config)]

    yield from (finding for finding in loaded if isinstance(finding, Finding))
    for site, manifest in installed:
        yield from shims.check(site, manifest)
    for config in configs:
        yield from hooks.check(config)
    if kiro_scopes:
        yield from hooks.check_neighbours(here)
        yield from agents.check(here, everywhere="global" in kiro_scopes)
        yield from engines.check(here)
    yield from policy.check(here, configs)
    yield from probes.check(project, configs)


def _manifest(site: Site) -> Manifest | None:
    """Hooks that have lost their manifest still run, and so are still checked."""
    return read_manifest(site) or (Manifest(hosts=["kiro"]) if site.path(HOOK_FILE).exists() else None)


def _load(site: Site, name: str) -> Config | Finding:
    try:
        return read_config(site, name)
    except FileNotFoundError:
        message = "It is missing, so nothing starts the guard."
        return Finding("fail", "missing", site.show(name), message, f"Run `{site.init}`.")
    except (OSError, ValueError) as error:
        message = f"The host cannot load it, and goes on without the guard: {error}."
        return Finding("fail", "unreadable", site.show(name), message, f"Repair it, then run `{site.init}`.")


def _registrations(site: Site, manifest: Manifest) -> Iterator[str]:
    if "kiro" in manifest.hosts:
        yield HOOK_FILE
        yield from site.listed("agents/*.json")
    if "claude-code" in manifest.hosts:
        yield CLAUDE_SETTINGS
