"""What goes on which page of the players' edition, and where everything lies on the sea chart."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from handbill.art.scatter import scatter
from handbill.kit.geometry import Point
from handbill.sheets.trade.art import Lane, apart, island, shore
from handbill.sheets.trade.rules import Haul, Trade
from handbill.typeset.plate import Plate

__all__ = ["chart", "players_pages"]

_PHASES = (0.2, 0.9, -0.3)  # so that the lanes do not swing together


class PlayersPages(NamedTuple):
    chart_height: float
    rules: Literal["beside", "under", "overleaf"]  # the chart
    ledger_overleaf: bool
    ledger_lines: int


def players_pages(width: float, height: float) -> PlayersPages:
    if width >= 500 and height >= 700:
        return PlayersPages(335 if width >= 700 else 360, "under", False, 5 if height < 760 else 7)
    if width >= 700 and height >= 500:
        return PlayersPages(335, "beside", False, 3)
    if height < 500:
        return PlayersPages(335, "overleaf", True, max(3, int((height - 150) / 20)))
    return PlayersPages(360, "under", True, int((height - 155) / 20))


class Area(NamedTuple):
    x: float
    y: float
    w: float
    h: float


class Sight(NamedTuple):
    """A picture of a fortune, which stands on the waterline `y`."""

    name: Literal["serpent", "whirlpool", "wreck", "squall", "ship", "whale", "gulls", "crown"]
    x: float
    y: float
    scale: float


class Port(NamedTuple):
    x: float
    y: float
    coast: str
    scroll: Area
    name_height: float


class Route(NamedTuple):
    haul: Haul
    lane: Lane
    buoy_radius: float
    sights: list[Sight]
    label_middles: list[float]  # one for each fortune
    port: Port


class Home(NamedTuple):
    x: float
    y: float
    coast: str
    town_scale: float
    scroll: Area


class Compass(NamedTuple):
    x: float
    y: float
    radius: float


class Chart(NamedTuple):
    home: Home
    routes: list[Route]
    compass: Compass
    waves: list[Point]


class _Sea:
    """The chart's proportions, in real points. Each route has a band of it, and the shortest is at the foot."""

    def __init__(self, p: Plate) -> None:
        self.p = p
        u = p.u
        self.narrow = p.w < 470 * u
        self.band = (p.h - 24 * u) / 3
        self.scroll_width = (84 if self.narrow else 98) * u
        self.scale = min(1.2 * u, (self.band - 52 * u) / 72, p.w / 470)  # of the sights
        self.home_x = (26 if self.narrow else 46) * u
        self.left = self.home_x + (18 if self.narrow else 34) * u
        spare = p.w - self.left - self.scroll_width - 24 * u - 19 * 14 * u
        self.stagger = max(0, min(52 * u, spare / 2))  # how much longer each lane is than the last

    def home(self, name: str, luck: int) -> Home:
        u, h = self.p.u, self.p.h
        x, y = self.home_x, h - 18 * u - self.band * 0.3
        cliffs = [(0.9, -20), (0.45, h * 0.12), (0.55, h * 0.24), (0.4, h * 0.36), (0.7, h * 0.46), (0.45, h * 0.58)]
        harbour = [(0.6, y - 44 * u), (1.05, y - 8 * u), (1.15, y + 10 * u), (1.2, h - 16 * u), (2.2, h + 20)]
        corners = [(-20, -20), *((x * out, down) for out, down in (*cliffs, *harbour)), (-20, h + 20)]
        wide = min(self.p.measure(name, "bold-caps", 11) + 14 * u, self.left + 14 * 14 * u)
        scroll = Area(10 * u, h - 22 * u, wide, 14 * u)
        return Home(x, y, shore(corners, luck, 7 * u), u * (0.65 if self.narrow else 1), scroll)

    def route(self, haul: Haul, rank: int, luck: int) -> Route:
        lane = self._lane(rank)
        radius = min(lane.step / 2 - 0.2, 8.2 * self.p.u)
        sights = list(self._sights(haul, lane, radius))
        return Route(haul, lane, radius, sights, self._label_middles(haul, lane), self._port(haul.port, lane, luck))

    def _lane(self, rank: int) -> Lane:
        u, farther = self.p.u, len(_PHASES) - 1 - rank
        return Lane(
            left=self.left + (0 if rank == 1 else 4 * u),
            right=self.p.w - self.scroll_width - (26 if self.narrow else 31) * u - self.stagger * farther,
            y=min(8 * u + self.band * 0.63, self.band - 42 * u) + self.band * farther,
            swing=min(self.band * 0.055, 9 * u),
            phase=_PHASES[rank],
        )

    def _sights(self, haul: Haul, lane: Lane, buoy_radius: float) -> Iterator[Sight]:
        """Over each stretch, the grandest picture that it is long enough for."""
        u, k = self.p.u, self.scale
        for fortune in haul.fortunes:
            x, y = lane.at((fortune.low + fortune.high) / 2, -buoy_radius - 7 * u)
            room = (fortune.high - fortune.low + 1) * lane.step / k
            match fortune.name:
                case "lost" if room > 85:
                    yield Sight("serpent", x, y - 2 * u, k)
                case "lost" if room > 42:
                    yield Sight("whirlpool", x - 4 * k, y - 2 * u, k * 0.9)
                case "lost":
                    yield Sight("wreck", x - 3 * k, y, k * 0.62)
                case "poor" if room > 30:
                    clear_of_wreck = 11 * k if haul.fortunes[0].high < 3 else 0
                    yield Sight("squall", x + clear_of_wreck, y, k * min(1, room / 50))
                case "fair" if room > 120:
                    ship, whale = x - room * k / 8, x + room * k / 3.4
                    yield Sight("ship", ship, lane.y_at(ship) - buoy_radius - 7 * u, k * 0.85)
                    yield Sight("whale", whale, lane.y_at(whale) - buoy_radius - 9 * u, k * 0.85)
                case "fair" if room > 40:
                    yield Sight("ship", x, y, k * min(1, room / 62))
                case "good" if room > 30:
                    yield Sight("gulls", x, y, k)
                case "best":
                    yield Sight("crown", x, y - u, u)

    def _label_middles(self, haul: Haul, lane: Lane) -> list[float]:
        u = self.p.u
        middles = [lane.at((fortune.low + fortune.high) / 2)[0] for fortune in haul.fortunes]
        widest = self.p.widest((f"{fortune.share}%" for fortune in haul.fortunes), "bold", 11.5)
        widths = [max(31, round(widest / u + 3.5)) * u] * len(middles)
        return apart(middles, widths, lane.left - (8 if self.narrow else 14) * u, lane.right + 15 * u)

    def _port(self, name: str, lane: Lane, luck: int) -> Port:
        u, wide, left = self.p.u, self.scroll_width, lane.right + 17 * self.p.u
        x, y = left + wide / 2, lane.y - 29 * u
        deep = max(12 * u, min(self.p.height_of(name, wide - 8 * u, "bold-caps", 7.5), self.band * 0.36))
        top = min(lane.y - 7 * u - deep / 3, self.p.h - deep - 53 * u)
        return Port(x, y, island(x, y, wide * 0.48, 16 * u, luck, 6 * u), Area(left, top, wide, deep + 45 * u), deep)

    def compass(self, routes: list[Route]) -> Compass:
        """It lies beyond the nearest port, or on a narrow chart between the farther routes."""
        u = self.p.u
        if self.stagger > 22 * u:
            x, y = self.p.w - 9 * u - self.stagger, self.p.h - self.band * 0.48
            return Compass(x, y, min(self.stagger * 0.78, 34 * u))
        x, y = routes[1].lane.at(16)[0], routes[2].lane.y + self.band / 2 - u
        return Compass(x, y, min(self.band / 2 - 52 * u, 24 * u))

    def waves(self, routes: list[Route], compass: Compass, luck: int) -> list[Point]:
        u, k = self.p.u, self.scale
        x, y, r = compass
        taken = [Area(x - r, y - r - 10 * u, 2 * r, 2 * r + 10 * u)]
        lift, open_buoys = (24, 3.5) if self.band < 150 * u else (22, 2)
        for lane in (route.lane for route in routes):
            buoys = Area(0, lane.y - lane.swing - 18 * u, lane.right + 20 * u, 2 * lane.swing + 52 * u)
            port = Area(lane.right + 8 * u, lane.y - 62 * u, self.scroll_width + 22 * u, 112 * u)
            sights = Area(0, lane.y - lift * u - 46 * k, lane.right - open_buoys * lane.step, 50 * k)
            taken += [buoys, port, sights]
        return scatter(self.p.w, self.p.h, (26 * u, 10 * u), taken, luck, 500)


def chart(p: Plate, trade: Trade) -> Chart:
    sea = _Sea(p)
    routes = [sea.route(haul, rank, trade.coasts + rank + 1) for rank, haul in enumerate(trade.hauls)]
    compass = sea.compass(routes)
    return Chart(sea.home(trade.home, trade.coasts), routes, compass, sea.waves(routes, compass, trade.coasts))
