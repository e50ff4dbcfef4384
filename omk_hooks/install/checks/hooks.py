"""Whether a host would start our hooks, every time."""

from collections.abc import Iterator

from omk_hooks.install.agents import reachable_sites
from omk_hooks.install.checks.finding import Finding
from omk_hooks.install.registrations import MAIN_EVENTS
from omk_hooks.install.site import CLAUDE_SETTINGS, HOOK_FILE, Site, read_settings
from omk_hooks.install.wiring import Config, read_config

SKIPPED_LINK = "It is a symlink, and v3 skips those without a word."


def check(config: Config) -> Iterator[Finding]:
    for name, message, cure in _faults(config):
        yield Finding("fail", name, config.where, message, cure)


def check_neighbours(here: Site) -> Iterator[Finding]:
    """Other people's hooks that v3 would run beside ours."""
    for site in reachable_sites(here):
        for name in [*site.listed("hooks/*.json"), *site.listed("agents/*.json")]:
            yield from _neighbour(site, name)


def _neighbour(site: Site, name: str) -> Iterator[Finding]:
    where, is_their_hook_file = site.show(name), name.startswith("hooks/") and name != HOOK_FILE
    try:
        hooks = read_config(site, name).hooks
    except (OSError, ValueError) as error:
        if is_their_hook_file:
            yield Finding("warn", "unreadable", where, f"v3 skips this hook file: {error}.", "Repair it.")
        return
    if is_their_hook_file and site.path(name).is_symlink():
        yield Finding("warn", "symlink", where, SKIPPED_LINK, "Replace it with a copy.")
    elif any(hook.event == "preToolUse" and hook.enabled and hook.prompts for hook in hooks):
        message = (
            "It has a PreToolUse hook of type `agent`. Once that has spoken to the model, "
            "v3 can skip every PreToolUse hook, ours too, on the next call of the tool."
        )
        yield Finding("fail", "neighbour", where, message, "Disable it, or put its advice in a steering file.")


def _faults(config: Config) -> Iterator[tuple[str, str, str]]:
    site = config.site
    reinstall = f"Run `{site.init}`."
    if config.name == HOOK_FILE:  # an edited copy is kept by `init`
        reinstall = f"Delete it and run `{site.init}`."
        if site.path(HOOK_FILE).is_symlink():
            yield "symlink", SKIPPED_LINK, reinstall
        if config.data.get("version") != "v1":
            yield "unreadable", 'It lacks `"version": "v1"`, which v3 requires.', reinstall
    elif not site.owns(config.name):
        reinstall = f"It links to a file outside the project: replace the link with a copy, and run `{site.init}`."
    elif config.name == CLAUDE_SETTINGS:
        for path in (site.path(CLAUDE_SETTINGS), site.path(CLAUDE_SETTINGS).with_suffix(".local.json")):
            if read_settings(path).get("disableAllHooks"):
                yield "disabled", f"{path.name} sets disableAllHooks.", "Remove that setting."

    subject = f"The agent `{config.agent}`" if config.agent else "It"
    events = MAIN_EVENTS if config.name == HOOK_FILE else config.events
    if not config.ours:
        yield "unwired", f"{subject} is not wired to the guard.", reinstall
    elif missing := [event for event in events if all(hook.event != event for hook in config.ours)]:
        yield "unwired", f"{subject} does not send the guard {', '.join(missing)}.", reinstall
    for hook in config.ours:
        for fault, cure in hook.faults():
            yield "hook", f"Our {hook.event} hook {fault}.", cure
    if changed := [hook.event for hook in config.ours if hook.command != config.command(hook.event)]:
        yield "command", f"The command for {', '.join(changed)} is not the one that belongs in this file.", reinstall
