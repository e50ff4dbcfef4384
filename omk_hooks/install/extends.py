"""Adding a pack to a policy's `extends`, with the file's comments and other bytes left as they are."""

import re

import yaml


def with_pack(content: bytes, pack: str) -> bytes:
    """Raises ValueError if the file is not a policy, or is laid out in a way that the edit would break."""
    try:
        text = content.decode()
        before = yaml.safe_load(text) or {}
        packs = _packs(before)
        if pack in packs:
            return content
        edited = _edited(text, pack)
        if yaml.safe_load(edited) == before | {"extends": [*packs, pack]}:
            return edited.encode()
    except (UnicodeDecodeError, yaml.YAMLError):
        pass
    raise ValueError(f"`{pack}` cannot be added to `extends`")


def _packs(policy: object) -> list[object]:
    if not isinstance(policy, dict):
        raise ValueError("the policy is not a mapping")
    packs = policy.get("extends")
    return ["default"] if packs is None else packs if isinstance(packs, list) else [packs]


def _edited(text: str, pack: str) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    root = yaml.compose(text, yaml.SafeLoader)
    if not isinstance(root, yaml.MappingNode) or not root.value:
        return f"{text}{newline}extends: [default, {pack}]{newline}"
    node = next((value for key, value in root.value if key.value == "extends"), None)
    if node is None:
        separator = ", " if root.flow_style else newline + " " * root.start_mark.column
        return _spliced(text, root.value[0][0].start_mark.index, f"extends: [default, {pack}]{separator}")
    start, end = node.start_mark.index, node.end_mark.index
    if isinstance(node, yaml.ScalarNode):
        first = "default" if node.tag.endswith(":null") else text[start:end]
        return f"{text[:start]}{' ' * (start == end)}[{first}, {pack}]{text[end:]}"
    if not node.value:
        return _spliced(text, start + 1, pack)
    end = node.value[-1].end_mark.index
    if node.flow_style:
        return _spliced(text, end, f", {pack}")
    line_end = end + len(re.split(r"[\r\n]", text[end:], maxsplit=1)[0])
    return _spliced(text, line_end, f"{newline}{' ' * node.start_mark.column}- {pack}")


def _spliced(text: str, at: int, addition: str) -> str:
    return text[:at] + addition + text[at:]
