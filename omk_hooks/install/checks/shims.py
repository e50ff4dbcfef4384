"""Whether the shim, and the other files that we wrote, are as this version would have them."""

from collections.abc import Iterator

from omk_hooks.install.checks.finding import Finding
from omk_hooks.install.drafts import draft_install
from omk_hooks.install.launch import SHIM, shim_files
from omk_hooks.install.manifest import Manifest, digest
from omk_hooks.install.site import MANIFEST, Site


def check(site: Site, manifest: Manifest) -> Iterator[Finding]:
    shim = f"omk/{SHIM}"
    if fault := _fault(site, shim, {digest(shim_files()[SHIM]), manifest.files.get(shim)}):
        yield Finding("fail", "shim", site.show(shim), *fault)
    draft, _ = draft_install(site)
    if stale := [site.show(name) for name in [*manifest.files, MANIFEST] if draft.differs(name)]:
        message = f"Missing or out of date: {', '.join(stale)}."
        yield Finding("warn", "outdated", site.show("."), message, f"Run `{site.init}`.")


def _fault(site: Site, name: str, our_hashes: set[str | None]) -> tuple[str, str] | None:
    try:
        content = site.path(name).read_bytes()
    except OSError:
        return "The shim is missing or cannot be read.", f"Run `{site.init}`."
    if digest(content) not in our_hashes:
        return "The shim has been edited.", f"Delete it and run `{site.init}`."
    if b"\r\n" in content:
        return "The shim has CRLF line endings, which sh cannot run.", f"Run `{site.init}`."
    return None
