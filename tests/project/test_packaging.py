import os
import subprocess
import sys
import zipfile
from pathlib import Path

from reading import Printed


def test_the_wheel_installs_only_handbill_and_runs_from_an_empty_folder(tmp_path):
    root, site, empty = Path(__file__).parents[2], tmp_path / "site", tmp_path / "empty"
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=root,
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    assert [path.name for path in site.iterdir() if not path.name.endswith(".dist-info")] == ["handbill"]
    fonts = site / "handbill" / "fonts"
    assert all((fonts / f"{font.stem.split('-')[0]}-LICENSE.txt").exists() for font in fonts.glob("*.ttf"))

    empty.mkdir()
    script = "from handbill import cli, folders; print(folders.FONTS, folders.LAYOUTS); cli.main(['map'])"
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=empty,
        env={**os.environ, "PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.count(str(site)) == 2
    assert Printed((empty / "output" / "map-gm.pdf").read_bytes()).says("Secret Sites")
