"""The record of an installation. A team commits it, so it holds nothing of one machine or one moment."""

from hashlib import sha256
from typing import Annotated, Literal

from pydantic import BaseModel, StringConstraints, ValidationError

from omk_hooks.install import jsontext
from omk_hooks.install.site import MANIFEST, InstallError, Site

# A manifest comes with a clone, and must not be able to have other files removed.
ShippedName = Annotated[str, StringConstraints(pattern=r"^(omk|hooks|agents|steering/omk)/\.?\w[\w.-]*$")]


class Manifest(BaseModel):
    version: Literal[1] = 1
    hosts: list[Literal["kiro", "claude-code"]] = []
    team: bool = False
    files: dict[ShippedName, str] = {}  # each file's hash as we wrote it, never as the user left it
    empty: dict[str, dict[str, str]] = {}  # in the user's files, the spelling of empty values that we filled

    def encoded(self) -> bytes:
        return self.model_dump_json(indent=2).encode() + b"\n"


def digest(content: bytes) -> str:
    """Line endings do not count, since git may change them on checkout."""
    return "sha256:" + sha256(content.replace(b"\r\n", b"\n")).hexdigest()


class ManifestError(InstallError):
    def __init__(self, site: Site, fault: str, cure: str) -> None:
        self.where, self.fault, self.cure = site.show(MANIFEST), fault, cure
        super().__init__(f"{self.where}: {fault} {cure}")


def read_manifest(site: Site) -> Manifest | None:
    try:
        return Manifest.model_validate(jsontext.parse(site.path(MANIFEST).read_text("utf-8")))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"] == ("version",):
            raise ManifestError(site, "It comes from a newer omk-hooks.", "Upgrade the package.") from None
        cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    except (OSError, ValueError) as error:
        cause = str(error)
    raise ManifestError(site, f"It is damaged: {cause}.", f"Restore it, or delete it and run `{site.init}`.")
