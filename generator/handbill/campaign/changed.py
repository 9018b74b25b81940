"""Which of a pack's pages differ from its last build's. A pack keeps a digest of each in its own properties."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from handbill.campaign.binding import Bound, page_range
from handbill.export.pdf.about import PAGE_DIGESTS
from handbill.export.pdf.sides import Foreign

SUFFIX = "-changed"
_FORMAT = "1"
_WHOLE = re.compile(r"\.0(?=[,)])")  # a cache may give 1 or 1.0, whichever it met first


class Pages(NamedTuple):
    digests: list[str]
    titles: list[str]
    only: Callable[[Sequence[int]], bytes]  # a PDF of those with these numbers


def _foreign_digests(file: bytes) -> list[bytes]:
    from handbill.export.pdf.foreign.digests import page_digests

    return page_digests(file)


def digests(bound: Bound) -> list[str]:
    """Taken before the pages are numbered, so that one which has only moved is the same."""
    pages = {id(leaf.page): leaf.page for leaf in bound.leaves if leaf}
    of_a_file = cache(_foreign_digests)
    each = {
        key: repr(
            page._replace(file=of_a_file(page.file)[page.number], number=0) if isinstance(page, Foreign) else page
        )
        for key, page in pages.items()
    }
    short = {key: hashlib.sha256(_WHOLE.sub("", text).encode()).hexdigest()[:12] for key, text in each.items()}
    return [short[id(leaf.page)] if leaf else "-" for leaf in bound.leaves]


def written(digests: Sequence[str]) -> str:
    return " ".join([_FORMAT, *digests])


def _last_built(path: Path) -> list[str] | None:
    from handbill.export.pdf.foreign.opening import opened

    with suppress(OSError, ValueError), opened(path.read_bytes() if path.is_file() else b"") as pdf:
        version, *digests = str(pdf.docinfo.get(f"/{PAGE_DIGESTS}")).split()
        return digests if version == _FORMAT else None
    return None


def _differing(now: Sequence[str], before: Sequence[str]) -> Iterator[int]:
    printed = Counter(before)
    for number, digest in enumerate(now, 1):
        printed[digest] -= 1
        if printed[digest] < 0:
            yield number


def since(path: Path, pages: Pages) -> tuple[bytes, list[str]]:
    """A PDF of the pages that the file there lacks, if there are any, and what to say."""
    before = _last_built(path)
    if not (numbers := list(_differing(pages.digests, before or ()))):
        return b"", [f"No page of {path.name} has changed since the last build."]
    count = f"{len(numbers)} of the {len(pages.digests)} pages of {path.name}"
    opening = f"{count}, new since the last build" if before else f"all of {path.name}, which has no last build here"
    titles = dict.fromkeys(pages.titles[number - 1] for number in numbers)
    rows = (f"{page_range([n for n in numbers if pages.titles[n - 1] == title]):>7}  {title}" for title in titles)
    return pages.only(numbers), [opening, *rows]
