"""A manuscript set by Typst as Handbill sets it: A5, two columns, justified, hyphenated and tagged."""

import sys

import typst

out, source, fonts = sys.argv[1:]
typst.compile(source, output=out, font_paths=[fonts], ignore_system_fonts=True)
