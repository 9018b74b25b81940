"""The least that any PDF tool built on the same libraries must do: import them, and write one line in a real font."""

import sys

import click  # noqa: F401
import jinja2  # noqa: F401
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

pdfmetrics.registerFont(ttfonts.TTFont("Text", sys.argv[2]))
canvas = Canvas(sys.argv[1], initialFontName="Text")  # type: ignore[arg-type]
canvas.drawString(72, 720, "One line.")
canvas.save()
