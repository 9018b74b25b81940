"""What can be asked of any PDF, whatever is on its pages."""

import re
from dataclasses import dataclass
from typing import Annotated

from handbill.errors import quoted
from handbill.kit.options import Flag, Kind, SheetOptions, Text
from handbill.typeset.paper import UNITS


class Length(Kind):
    def __init__(self, help: str, most: float, metavar: str) -> None:
        super().__init__(help, metavar=metavar)
        self._most = most

    def read(self, value: object) -> float:
        found = re.fullmatch(r"(\d{0,3}[.,]?\d{1,4}|1/8) ?(mm|cm|in)|0", str(value).strip().lower())
        if found and found[0] == "0":
            return 0
        points = found and float(found[1].replace("1/8", ".125").replace(",", ".")) * UNITS[found[2]]
        if points is None or points > self._most:
            most = f"{self._most // UNITS['mm']:.0f}mm or {self._most / UNITS['in']:g}in"
            raise ValueError(f"{quoted(value)} will not do. Give up to {most}, with its unit, as in 3mm.")
        return points

    def show(self, value: float) -> str:
        return f"{value / UNITS['mm']:.3g}mm" if value else ""


@dataclass(frozen=True)
class PrintOptions(SheetOptions):
    fillable: Annotated[bool, Flag("Make boxes, pie slices and lines that can be filled in on screen.")] = False
    bleed: Annotated[
        float, Length("For a print shop: this much more paper all round, to be trimmed off.", 36, "3mm|0.125in")
    ] = 0
    crop_marks: Annotated[bool, Flag("For a print shop: marks that show where to trim.")] = False
    author: Annotated[str, Text("The author, for the PDF’s properties.", metavar="NAME")] = ""
