"""What a GM can change about a journey. It takes the map's options and the weather's under their own names."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Annotated

from handbill.errors import Mistake
from handbill.kit.options import Flag, Name, Number, Party
from handbill.shared_rules.beasts import beast_choice
from handbill.sheets.map import options as maps
from handbill.sheets.weather.options import WorldOptions
from handbill.world.options import LandOptions


@dataclass(frozen=True)
class _Trip:
    from_: Annotated[str, Name("Where you set out: a place on the map, a site or a hex.", metavar="PLACE")] = ""
    to: Annotated[
        str, Name("Where you are bound. Leave either end out, and a long trip is chosen.", metavar="PLACE")
    ] = ""
    off_road: Annotated[bool, Flag("Cut straight across country.")] = False
    beast: Annotated[str, beast_choice("What sets the pace, unless you give --pace.")] = "horse"
    day: Annotated[int, Number("The day of the month on which you set out.", 1, 120)] = 1
    party: Party = ()
    weather_seed: Annotated[str, Name("The seed of your weather, if it is not the map’s.", metavar="TEXT")] = ""


@dataclass(frozen=True)
class Options(WorldOptions, LandOptions, _Trip):
    @property
    def of_the_map(self) -> maps.Options:
        return maps.Options(**{field.name: getattr(self, field.name) for field in fields(LandOptions)})

    def mistakes(self) -> Iterator[Mistake]:
        yield from LandOptions.mistakes(self)
        weather = list(WorldOptions.mistakes(self))
        yield from weather
        if not weather:
            name, days = self.calendar.months[self.calendar.date(self.first_of()).month]
            if self.day > days:
                yield Mistake("--day", f"{name} ends on day {days}. Give a day from 1 to that.")
