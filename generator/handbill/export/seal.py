"""A PDF's ID, made from its own bytes. So no two files share one, and any change by another program shows."""

import hashlib
import re

_ID = re.compile(rb"/ID\s*\[<([0-9a-fA-F]{32})>\s*<[0-9a-fA-F]{32}>\]")
_TRAILER = 1000  # bytes


def _digest(content: bytes, found: re.Match[bytes]) -> bytes:
    digest = hashlib.sha256(memoryview(content)[: found.start()])
    digest.update(content[found.end() :])
    return digest.hexdigest()[:32].encode()


def sealed(content: bytes) -> bytes:
    found = _ID.search(content, max(0, len(content) - _TRAILER))
    assert found
    digest = _digest(content, found)
    return b"".join(
        [memoryview(content)[: found.start()], b"/ID [<%b><%b>]" % (digest, digest), content[found.end() :]]
    )


def is_sealed(content: bytes) -> bool:
    found = _ID.search(content, max(0, len(content) - _TRAILER))
    return bool(found and found[1] == _digest(content, found))
