"""What a GM can change about the weather."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from handbill.errors import Mistake, Mistakes
from handbill.kit.dice import Dice
from handbill.kit.options import NAME, Choice, Flag, Kind, Name, Number, Several, SheetOptions, flag, read_text
from handbill.sheets.weather import climates
from handbill.sheets.weather.days import Skies, Units
from handbill.world.calendar import MONTHS, OUR_MONTHS, Calendar, Date

if TYPE_CHECKING:
    from handbill.inputs.monthly import Monthly

USUAL_CLIMATE = "Cfb"
_SHORTEST_MOON = 4


class _Climate(Name):
    def read(self, value: object) -> str:
        return climates.look_up(read_text(value))


class _Figures(Kind):
    """The figures are kept, and the path is not."""

    metavar = "FILE"

    def read(self, value: object) -> "Monthly":
        from handbill.inputs.formats.containers import load
        from handbill.inputs.monthly import Monthly, read_monthly

        return value if isinstance(value, Monthly) else read_monthly(load(str(value)))

    def show(self, value: "Monthly | None") -> str:
        return value.source if value else ""


@dataclass(frozen=True)
class ClimateOptions(SheetOptions):
    """The climate and the calendar: all that decides a year's weather."""

    climate: Annotated[
        str | None,
        _Climate(
            "A city, a Köppen class such as BSk, or a word such as desert. Temperate unless you say.", metavar="NAME"
        ),
    ] = None
    figures: Annotated[Any, _Figures("Your own twelve monthly temperatures and rainfalls, from a spreadsheet.")] = None
    hemisphere: Annotated[
        str | None,
        Choice(
            "In the south the year opens in summer. A city or your figures keep their own unless you say.",
            *("north", "south"),
            spellings={"northern": "north", "southern": "south", "n": "north", "s": "south"},
        ),
    ] = None
    months: Annotated[tuple[tuple[str, int], ...], MONTHS] = ()
    midwinter: Annotated[
        str, Name("The month in the depth of winter, if your year opens in spring or autumn.", metavar="MONTH")
    ] = ""
    year: Annotated[int | None, Number("The year’s number. Each year has its own weather.", 0, 99999)] = None
    metric: Annotated[bool, Flag("Use metric measures and °C.")] = False
    degrees: Annotated[
        str | None,
        Choice(
            "Celsius or Fahrenheit, whatever the other measures.",
            "c",
            "f",
            spellings={"celsius": "c", "fahrenheit": "f"},
        ),
    ] = None

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.months or OUR_MONTHS)

    def skies(self, dice: Dice) -> Skies:
        calendar = self.calendar
        if self.figures:
            climate = climates.measured(self.figures, self.metric)
        else:
            climate = climates.borrowed(self.climate or USUAL_CLIMATE)
        shift = 6 * (self.hemisphere == "south" if self.hemisphere else climate.southern)
        if self.midwinter:
            month = calendar.month_called(self.midwinter)
            shift = -int(calendar.twelfths(calendar.starts[month] + calendar.months[month][1] // 2)) % 12
        degrees = self.degrees or ("c" if self.metric else "f")
        return Skies(climate, calendar, shift, Units(degrees.upper(), "mm" if self.metric else "in"), dice)

    def mistakes(self) -> Iterator[Mistake]:
        mistakes = Mistakes()
        for name in ("month", "midwinter"):
            with mistakes.at(flag(name)):
                if typed := getattr(self, name, ""):
                    self.calendar.month_called(typed)
        if self.figures:
            with mistakes.at(self.figures.source):
                climates.measured(self.figures, self.metric)
        yield from mistakes
        if self.figures and self.climate:
            yield Mistake("--figures", "they set the climate, and so does --climate. Keep one or the other.")
        if self.midwinter and self.hemisphere:
            yield Mistake("--midwinter", "it sets the seasons, and so does --hemisphere. Keep one or the other.")
        if any(not name for name, _ in self.months):
            yield Mistake("--months", "a month has no name. Write each as NAME=DAYS.")


@dataclass(frozen=True)
class WorldOptions(ClimateOptions):
    """With the month, here or on a journey."""

    month: Annotated[str, Name("The month, by name or number: the first unless you say.", metavar="MONTH")] = ""

    def first_of(self, month: int | None = None) -> int:
        """The count of the first day of a month: the one asked for, unless another is given."""
        if month is None:
            month = self.calendar.month_called(self.month) if self.month else 0
        return self.calendar.count(Date(1 if self.year is None else self.year, month, 1))


@dataclass(frozen=True)
class Options(WorldOptions):
    whole_year: Annotated[bool, Flag("Print every month of the year.")] = False
    week: Annotated[int | None, Number("Days in a week: 7, or as many as --weekdays names.", 2, 12)] = None
    weekdays: Annotated[tuple[str, ...], Several("Names for the days of the week.", NAME)] = ()
    starts_on: Annotated[
        int | None, Number("The weekday on which the year opens. Without it, each month opens a new week.", 1, 12)
    ] = None
    moon: Annotated[int, Number("Days from one new moon to the next, or 0 for no moon.", 0, 400)] = 28
    reveal: Annotated[int, Number("Days gone by, whose weather the players’ calendar shows too.", 0, 4800)] = 0

    @property
    def week_length(self) -> int:
        return self.week or len(self.weekdays) or 7

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        if self.whole_year and self.month:
            yield Mistake("--month", "--whole-year prints every month. Keep one or the other.")
        if self.weekdays and len(self.weekdays) != max(2, self.week_length):
            found = f"found {len(self.weekdays)}, and a week has {max(2, self.week_length)} days"
            yield Mistake("--weekdays", f"{found}. Name every day of the week, with commas between.")
        if (self.starts_on or 1) > self.week_length:
            yield Mistake("--starts-on", f"a week has {self.week_length} days. Give a number from 1 to that.")
        if 0 < self.moon < _SHORTEST_MOON:
            yield Mistake("--moon", f"four quarters need {_SHORTEST_MOON} days or more. Give that, or 0 for no moon.")
