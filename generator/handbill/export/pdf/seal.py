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


def is_first_releases(content: bytes) -> bool:
    """It sealed nothing, but a program that saves a PDF leaves a date or a second ending."""
    return b"/Creator (Handbill " in content and b"/ModDate (D:2000" in content and content.count(b"%%EOF") == 1


def hides_nothing(content: bytes) -> bool:
    """The first release took users' pages as they were, but only into files that lack reportlab's opening words."""
    return is_sealed(content) or (b"ReportLab Generated" in content[:60] and is_first_releases(content))
