"""Small valid files, spoilt at random and read under a cap on time and memory.

Each test tries a quick seeded share. `HANDBILL_FUZZ=N` tries N times as many cases, and longer ones.
"""

import os
import random
import re
import signal
import traceback
from contextlib import contextmanager
from pathlib import Path

import pytest

from handbill import HandbillError
from handbill.inputs import user_files

resource = pytest.importorskip("resource", reason="the caps need a Unix")

TIMES = int(os.environ.get("HANDBILL_FUZZ", 1))
SECONDS, BYTES = 3, 1_000_000_000
_STRETCHES = (2, 3, 3, 40, 40, 40, 700, 30_000)
_LONGEST = 40_000 if TIMES > 1 else 2_000  # characters in a stretch, where a line counts for ten
_SCRAPS = [
    *" \t\n\r\"'`\\|,;:.-–−+*/%#=<>[](){}&_!?@$£½²٣０",
    *"é\u0301ßİǆﬁ龍א🎲“”’\xa0\xad\u2003\u200b\u2028\ufeff\x00\x0c\x1b\x85",
    *["0", "00", "1", "-1", "9" * 7, "9" * 20, "9" * 5000, "1e999", "1/0", "0.0", "1,000", "nan", "inf", "2024-02-30"],
    *["d", "d0", "d6", "d66", "d%", "99d99", "1-", "1. ", "- ", "> ", "# ", " gp", " or ", "\n\n", "\n1 ", "|-|\n"],
    *["```", "---\n", "<!--", "%%", "<b>", "<![", "&#", "&#xD800;", "![[", "]]", "](", "{{", "**", '"""', "\\ud800"],
    *["null", "true", "[]", "{}", "sep=", "!import-table-item --", "<%%0%%>", "@UUID["],
]
_TOKEN = re.compile(r"\d+|[^\W\d]+|.", re.DOTALL)


class TookTooLong(BaseException):
    pass


@contextmanager
def capped(seconds=SECONDS):
    """The time is the processor's, so that a busy machine fails nothing."""

    def stop(*_):
        raise TookTooLong

    limits, handler = resource.getrlimit(resource.RLIMIT_AS), signal.signal(signal.SIGVTALRM, stop)
    if (pages := Path("/proc/self/statm")).exists() and limits[1] == resource.RLIM_INFINITY:
        held = int(pages.read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (held + BYTES, limits[1]))
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)
        resource.setrlimit(resource.RLIMIT_AS, limits)


def holding(files):
    """With only these files to read."""
    return user_files.using(user_files.UserFiles(held=files, closed=True))


def spoilt_text(text, chance):
    for _ in range(chance.choice((1, 1, 2, 3, 6))):
        parts = (text.splitlines(keepends=True) if chance.random() < 0.25 else _TOKEN.findall(text)) or [""]
        at, scrap = chance.randrange(len(parts)), chance.choice(_SCRAPS)
        end = at + chance.choice((1, 1, 1, 2, 4))
        run = chance.choice((scrap, scrap + chance.choice(_SCRAPS), "".join(parts[at:end])))
        stretched = run * min(
            chance.choice(_STRETCHES), _LONGEST // (len(run) + 10 * len(re.findall("[\n\r]", run)) or 1)
        )
        parts[at:end] = chance.choice(
            ([], [scrap], [scrap, *parts[at:end]], [chance.choice(parts)], [stretched, *parts[at:end]])
        )
        text = "".join(parts[: end if chance.random() < 0.05 else None])
    return text


def spoilt_bytes(content, chance):
    spoilt = bytearray(content)
    for _ in range(chance.choice((1, 1, 2, 8))):
        at = chance.randrange(len(spoilt) + 1)
        length = chance.choice((1, 1, 1, 4, 40))
        spoilt[at : at + length] = chance.choice(
            (chance.randbytes(length), b"\0" * length, b"\xff" * length, b"9", b"")
        )
    return bytes(spoilt[: chance.randrange(len(spoilt) + 1) if chance.random() < 0.15 else None])


def spoilt_file(text, chance):
    encoding = chance.choice(("utf-8",) * 7 + ("utf-8-sig", "utf-16", "cp1252"))
    content = spoilt_text(text, chance).encode(encoding, "replace")
    return spoilt_bytes(content, chance) if chance.random() < 0.05 else content


def odd_values():
    """What a key might wrongly hold, as TOML."""
    plain = ["0", "-1", "1.5", "1e400", "nan", "true", "false", '""', '" "', '"x"', '"\\u0000"', '"1"', "9" * 30]
    plain += ["1979-05-27", "07:32:00", "1979-05-27T07:32:00Z", "0x" + "f" * 5000, f'"{"x" * 5000}"', '"."', '"-"']
    return [*plain, "[]", "{}", "[[]]", "[{}]", "[1, 'a', true]", "[1.5, 1979-05-27]", "{a = 1}", "{a = {b = []}}"]


def cases(count, spoil, samples):
    chance = random.Random(os.environ.get("HANDBILL_FUZZ_SEED", "handbill"))
    return (spoil(chance.choice(samples), chance) for _ in range(count * TIMES))


def share(count, everything):
    """So many of them, or in a long run more."""
    return random.Random("handbill").sample(everything, min(len(everything), count * TIMES))


def _check_refusal(error):
    for where, what in getattr(error, "mistakes", [("the option", str(error))]):
        assert where, f"no place: {what}"
        assert re.search(r"[.?] [A-Z'‘]|(^|: )(give|name|start|write) ", what), f"no remedy: {what}"
        assert f"{where}{what}".isprintable() and len(what) < 1000, f"not one short line: {where}: {what[:300]!r}"


def survives(read, every_case, folder, refusals=HandbillError, seconds=SECONDS):
    """Each case is read, or refused with a place and a remedy. One case for each kind of fault is left in `folder`."""
    faults, tried, refused, slow = {}, 0, 0, 0
    for case in every_case:
        if slow == 5:
            break
        tried += 1
        try:
            with capped(seconds):
                try:
                    read(case)
                except refusals as error:
                    refused += 1
                    _check_refusal(error)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # a panic in a library is no Exception
            frames = traceback.extract_tb(error.__traceback__)
            last = [frames[0], *(frame for frame in frames if f"generator{os.sep}handbill" in frame.filename)][-1]
            said = re.sub(r"'.*'|\d+", "", str(error))[:40] if isinstance(error, AssertionError) else ""
            kind = f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno} {said}"
            slow += isinstance(error, TookTooLong)
            if kind not in faults:
                kept = folder / f"case-{len(faults)}"
                kept.write_bytes(case if isinstance(case, bytes) else ascii(case).encode())
                faults[kind] = f"{kind}: {ascii(str(error))[:300]} ({kept})"
    print(f"{tried} cases, {refused} refused")
    assert not faults, "\n".join(faults.values())
    assert refused < tried
