"""Writes the time sheet's own drawing and words as HTML, in its own fonts, for WeasyPrint to print: PAGE.html"""

import sys
from pathlib import Path

import handbill
from handbill.folders import FONTS
from handbill.page.svg_writing import Writer
from handbill.typeset.fonts import HOUSE_FONTS

page = handbill.make("time", seed="1", paper="letter").pages[0]
faces = (
    f'@font-face {{font-family: f-{font}; src: url("{(FONTS / name).as_uri()}.ttf")}}'
    for font, name in HOUSE_FONTS.items()
)
drawing = Writer().written(page.items).replace('font-family="', 'font-family="f-').replace("xlink:href", "href")
Path(sys.argv[1]).write_text(
    f'<meta charset="utf-8"><style>@page {{size: letter; margin: 0}} body {{margin: 0}} {" ".join(faces)}</style>'
    f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 612 792" style="display: block; height: 11in" '
    'stroke-linecap="round" stroke-linejoin="round">'
    f"{drawing}</svg>",
    encoding="utf-8",
)
