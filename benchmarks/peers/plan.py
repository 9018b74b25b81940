"""dungeongen's plan of a medium dungeon, with no key, as SVG."""

import sys

from dungeongen.layout import DungeonGenerator, DungeonSize, GenerationParams
from dungeongen.webview.adapter import convert_dungeon

params = GenerationParams()
params.size = DungeonSize.MEDIUM
convert_dungeon(DungeonGenerator(params).generate(seed=int(sys.argv[2]))).render_to_svg(sys.argv[1])
