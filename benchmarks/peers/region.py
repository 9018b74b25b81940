"""mapwright's 80 × 58 region as SVG, with a dozen labels."""

import sys
from pathlib import Path

from mapwright import Marker, RegionalSVGRenderer, RegionalTerrainGenerator, SeededRNG

terrain = RegionalTerrainGenerator(SeededRNG(int(sys.argv[2]))).generate(width=80, height=58)
markers = [Marker(name=f"Place {n}", x=5 + 6 * n, y=4 + 4 * n, kind="settlement_city") for n in range(12)]
Path(sys.argv[1]).write_text(RegionalSVGRenderer().render(terrain, markers), encoding="utf-8")
