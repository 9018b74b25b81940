"""A seed rolls the same world for ever. If a pin fails, make a new revision of the sheet rather than a new pin."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from handbill.sheets import catalog

NAMES = {*catalog.names(), *catalog.books()}
PINS = json.loads((Path(__file__).parent / "pins.json").read_text(encoding="utf-8"))
PINS = {command: digest for command, digest in PINS.items() if command.split()[0] in NAMES}
DIGESTS = """
import hashlib, json, shlex, sys, tempfile
from pathlib import Path
from handbill.cli import main

found = {}
with tempfile.TemporaryDirectory() as folder:
    for command in json.load(sys.stdin):
        first = [] if "--revision" in command or command.startswith("atlas") else ["--revision", "1"]
        try:
            main([*shlex.split(command), "--for", "gm", *first, "-o", f"{folder}/rolled.json"])
        except SystemExit as ended:
            assert ended.code == 0, command
        data = json.loads(Path(folder, "rolled.json").read_bytes())
        found[command] = hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]
print(json.dumps(found, indent=1))
"""


def digests(commands, hash_seed="0"):
    settings = {**os.environ, "PYTHONHASHSEED": hash_seed}
    done = subprocess.run(
        [sys.executable, "-c", DIGESTS], input=json.dumps(commands), capture_output=True, text=True, env=settings
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("hash_seed", ["1", "4242"])
def test_rolled_data_is_pinned_under_any_hash_seed(hash_seed):
    assert digests(list(PINS), hash_seed) == PINS


def test_every_sheet_is_pinned():
    assert {command.split()[0] for command in PINS} >= NAMES


if __name__ == "__main__":  # pins a new sheet
    kept = json.loads((path := Path(__file__).parent / "pins.json").read_text(encoding="utf-8"))
    new = digests([f"{sys.argv[1]} --seed {seed}" for seed in ("1", "winter", "heron-lantern")])
    path.write_text(json.dumps(kept | new | kept, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
