"""A campaign's own prose as it is read: its files, the charts that they place, and what a recipe keeps of them."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from handbill.campaign.keys import Head, TextEntry
from handbill.errors import Mistakes
from handbill.handout.build import Rolled
from handbill.handout.recipe import Bundle
from handbill.inputs import user_files
from handbill.inputs.pictures import Room
from handbill.kit.sheet import GM, PLAYERS
from handbill.layout.rendering import Chart
from handbill.typeset.book.languages import customs_of
from handbill.typeset.fonts import Fonts
from handbill.typeset.paper import Paper
from handbill.typeset.pictograms import is_pictogram

if TYPE_CHECKING:
    from handbill.inputs.prose.articles import View
    from handbill.inputs.prose.context import AskedChart
    from handbill.inputs.prose.reading import Prose

_TWO_COLUMNS = 380  # points: the least page that is set in two, unless the entry says
BLEEDS = 18  # what a picture that fills a page is given beyond it, in all


class Placed(NamedTuple):
    """A chart, rolled."""

    rolled: Rolled
    whose: str  # `GM` if the players do not get it, and `PLAYERS` if every edition shows theirs
    file: str  # the text that places it
    files: dict[str, str]  # the user's own that it names: as they were typed, and from the campaign's folder

    def as_chart(self, edition: str) -> Chart:
        handout = self.rolled.edition(PLAYERS if self.whose == PLAYERS else edition)
        return Chart(*handout.layout(), is_tall=handout.sheet.spreads)


class Text(NamedTuple):
    keys: TextEntry
    files: dict[str, "Prose"]
    charts: dict[str, Placed]

    @classmethod
    def read(
        cls, keys: TextEntry, head: Head, fonts: Fonts, paper: Paper, roll: Callable[["AskedChart"], Placed]
    ) -> "Text":
        from handbill.inputs.prose.reading import Desk

        columns, width = keys.columns or 1 + (paper.width >= _TWO_COLUMNS), paper.width * 0.9
        rooms = {
            "": Room(width / columns, paper.height * 0.7, width),
            "wide": Room(width, paper.height * 0.7),
            "page": Room(paper.width + BLEEDS, paper.height + BLEEDS, filled=True),
        }
        desk = Desk(fonts.check, is_pictogram, rooms, customs_of(keys.language or head.language).quotes)
        mistakes, files, charts = Mistakes(), {}, {}
        for file in keys.text:
            with mistakes.at():
                files[file] = desk.read(file)
        for name, chart in desk.charts.items():
            with mistakes.at(chart.where):
                charts[name] = roll(chart)
        mistakes.stop_if_any()
        return cls(keys, files, charts)

    @property
    def name(self) -> str:
        """Its first file's, without the suffix."""
        name = user_files.name_of(self.keys.text[0])
        return "text" if name == "-" else name.rpartition(".")[0] or name

    def views(self, edition: str) -> list["View"]:
        return [
            prose.gm if edition == GM else prose.players if edition == PLAYERS else prose.public
            for prose in self.files.values()
        ]

    def title(self, edition: str) -> str:
        from handbill.inputs.prose.articles import run_on

        opening = run_on([view._replace(pieces=view.pieces[:3], has_notes=False) for view in self.views(edition)])
        named = self.name.replace("-", " ").replace("_", " ").title()
        return self.keys.title or next((article.title for article in opening[:1]), "") or named

    def secretive(self) -> Iterator[str]:
        return (user_files.name_of(file) for file, prose in self.files.items() if prose.players is not prose.gm)

    def _stored(self, prose: "Prose", bundle: Bundle) -> str:
        kept = {address: bundle.add_picture(picture) for address, picture in prose.sources.pictures.items()}
        kept |= {at: self._stored(note, bundle) + "".join(at.partition("#")[1:]) for at, note in prose.notes.items()}
        own = (chart for chart in self.charts.values() if chart.file == prose.sources.file)
        files = {typed: bundle.keep(file) for chart in own for typed, file in chart.files.items()}

        def written(folder: str) -> bytes:
            text = prose.readdressed({address: folder + name for address, name in kept.items()})
            for typed, name in files.items():
                text = re.sub(rf"""["'“]{re.escape(typed)}["'”]""", f'"{folder}{name}"'.replace("\\", r"\\"), text)
            return text.encode()

        return bundle.add(prose.name, written(""), written("../"))

    def stored(self, bundle: Bundle) -> dict[str, Any]:
        """The text's own addresses may be paths on this machine, so all that it names is renamed."""
        return {"text": [self._stored(prose, bundle) for prose in self.files.values()]}
