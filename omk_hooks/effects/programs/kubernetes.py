"""`kubectl delete`: the kinds of resource that it names, as `details.kinds`."""

from __future__ import annotations

import re

from omk_hooks.effects.model import UNKNOWN, sources_of
from omk_hooks.effects.programs.streams import file_text, is_folder, operands_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from omk_hooks.effects.model import Run
    from omk_hooks.effects.scope import Scope


def follow(run: Run, scope: Scope) -> None:
    operands = operands_of(run)  # `pvc,pod NAME...` or `pvc/NAME pod/NAME...`
    if operands and operands[0].startswith(UNKNOWN):  # as listed by `kubectl get KIND -o name`
        operands = next((operands_of(other) for other in sources_of(operands[0]) if other.program == run.program), ())
    listed = [word.partition("/")[0] for index, word in enumerate(operands) if not index or "/" in word]
    kinds = [kind for word in listed for kind in word.split(",")]
    for word in (*run.flags.get("-f", ()), *run.flags.get("-k", ())):
        for manifest in scope.disk.walk(scope.resolve(word)) if is_folder(scope, word) else [word]:
            if manifest.endswith((".yaml", ".yml", "-")):
                kinds += re.findall(r"""(?m)^kind:\s*["']?(\w+)""", file_text(scope, manifest) or "")
    run.details = {"kinds": [kind.partition(".")[0].lower() for kind in kinds]}
