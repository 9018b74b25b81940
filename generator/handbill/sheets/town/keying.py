"""The numbered places, who is in each, and what they say and know."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from handbill.errors import HandbillError, Mistake, quoted
from handbill.kit.dice import Dice
from handbill.kit.money import STANDARD
from handbill.kit.tables import filled
from handbill.sheets.town.forms import building_for
from handbill.sheets.town.options import Options
from handbill.sheets.town.seat import Seat
from handbill.sheets.town.settlement import Confidence, Look, Spot
from handbill.world import towns
from handbill.world.creatures import treasure
from handbill.world.towns import ROLES, STOCK, Written
from handbill.world.towns.people import SPOTS, first_called, roles_in

MOST_ADDED = 4
_HALLS = {
    "city": ("The Palace", "chancellor"),
    "town": ("The Moot Hall", "mayor"),
    "village": ("The Hall", "reeve"),
    "fort": ("The Keep", "captain"),
}
_CITY_ONLY = ("playhouse", "counting_house", "college", "bathhouse")
_SHARES = {"purse": 1, "sum": 5, "hoard": 20}
_LONGEST_NAME = 40


def dealt(rows: Sequence[Any], start: int, count: int, dice: Dice) -> list[Any]:
    """A place's own share of a pile that the whole map deals from."""
    pile = dice.shuffled(rows)
    return [pile[(start + at) % len(pile)] for at in range(count)]


class Keyer:
    def __init__(self, seat: Seat, look: Look, trouble: Written, near: str, options: Options, dice: Dice) -> None:
        self.seat, self.look, self.trouble, self.near, self.options, self.dice = (
            seat,
            look,
            trouble,
            near,
            options,
            dice,
        )
        self.serial, self.folk = sum(SPOTS[kind] for kind in seat.earlier), towns.Folk(options.flavour, seat.dice)
        self.roles = roles_in(seat.place.kind)
        self.roles += self._extras()
        self.own = {name: self._numbered(name) for name in ("building", "person", "says", "knows")}
        self.roles += ["added"] * sum(number > len(self.roles) for number in self.own["building"])
        self._refuse_strays()
        self.people = [self._person(number, role) for number, role in enumerate(self.roles, 1)]

    def _extras(self) -> list[str]:
        kind, places = self.seat.place.kind, STOCK.load()["places"]
        taken = [self.trouble["own"]["building"], self._trade()["building"]]
        taken.append(building_for("hall", self.seat, self.look, taken[0]))
        free = [
            role
            for role, place in places.items()
            if "people" in place and place["building"] not in taken and (kind == "city" or role not in _CITY_ONLY)
            if role != "lighthouse" or self.look.form == "harbour"
        ]
        wanted = {"castle": kind == "city" or self.look.form == "hill", "lighthouse": self.dice.chance(2, 3)}
        ranked = sorted(self.dice.stream("extras").shuffled(free), key=lambda role: not wanted.get(role))
        return ranked[: max(0, SPOTS[kind] - len(ROLES))]

    def _numbered(self, option: str) -> dict[int, str]:
        for number, words in getattr(self.options, option):
            if not number.isdecimal():
                raise HandbillError(Mistake(f"--{option}", f"{quoted(number)} is no number. Give one from the key."))
            if option in ("building", "person") and len(words) > _LONGEST_NAME:
                raise HandbillError(Mistake(f"--{option}", f"{quoted(words)} is over {_LONGEST_NAME} letters. Cut it."))
        return {int(number): words for number, words in getattr(self.options, option)}

    def _refuse_strays(self) -> None:
        last, rolled = len(self.roles), SPOTS[self.seat.place.kind]
        for option, given in self.own.items():
            for number in (number for number in given if not 1 <= number <= min(last, rolled + MOST_ADDED)):
                remedy = f"Give 1 to {rolled}, or add up to {MOST_ADDED} in turn with --building {rolled + 1}=NAME."
                raise HandbillError(Mistake(f"--{option}", f"there is no place {number}. {remedy}"))

    def _trade(self) -> Written:
        usual = {"name": "The Warehouse", "trade": "factor", "building": "warehouse", "stands": "within"}
        place = dict(towns.TRADES.load()["trades"].get(self.seat.trade, usual))
        is_a_second = place["name"] == self.trouble["own"]["name"]
        return place | ({"name": f"The New {place['name'].removeprefix('The ')}"} if is_a_second else {})

    def _person(self, number: int, role: str) -> tuple[str, str]:
        """Their name in full, and as the words have it."""
        sex = self.trouble["own"]["sex"] if role == "own" else ""
        rolled = first_called(self.folk, self.seat.earlier, number + 3000 * (role == "added"), self.dice, sex)
        name = self.own["person"].get(number, "").partition(",")[0].strip() or self.seat.called(rolled)
        return name, name.split()[0] if name == rolled else name

    def _share(self, rows: Sequence[Any], *stream: str) -> Any:
        everywhere = stream[0] in ROLES[:6]
        before = sum(everywhere or SPOTS[kind] > len(ROLES) for kind in self.seat.earlier)
        return dealt(rows, before, 1, self.seat.dice.stream(*stream))[0]

    def _place(self, role: str) -> Written:
        if role in ("own", "trade"):
            return self.trouble["own"] if role == "own" else self._trade()
        if role == "added":
            return {"name": "", "trade": "", "building": "townhouse", "stands": "within"}
        if role == "hall":
            stock: dict[str, Any] = dict(zip(("name", "trade"), _HALLS[self.seat.place.kind], strict=True))
        else:
            stock = dict(STOCK.load()["places"][role])
            saint = self.folk.name(self.serial + 30, self.dice.stream("saint", role).chance(1, 2)).split()[0]
            stock["name"] = filled(self._share(stock["names"], role, "name"), saint=saint)
        if role == "mill" and any(not water.is_still for water in self.seat.setting.waters):
            return stock | {"building": "watermill", "stands": "bank"}
        if role in (*ROLES, "castle"):
            stands = "outside" if (role, self.seat.place.kind) == ("inn", "fort") else "within"
            return stock | {
                "building": building_for(role, self.seat, self.look, self.trouble["own"]["building"]),
                "stands": stands,
            }
        return stock

    def _row(self, role: str) -> Written:
        if role in ROLES:
            return dict(self.trouble["people"][ROLES.index(role)])
        return {} if role == "added" else dict(self._share(STOCK.load()["places"][role]["people"], role, "people"))

    @property
    def is_ruined(self) -> bool:
        return self.trouble in towns.troubles("ruined") if self.seat.place.ruined else False

    def said(self, text: str, numbered: bool = True) -> str:
        def blank(name: str) -> str | None:
            if name in _SHARES:
                own = self.dice.stream("money", name)
                return treasure(self.options.level, self.options.coins or STANDARD, own, _SHARES[name]).replace(
                    " ", "\xa0"
                )
            if name not in self.roles:
                return {"near": self.near, "other": self.seat.other}.get(name)
            at = self.roles.index(name)
            is_a_building = self.is_ruined and name != "own"
            words = f"the {'works' if name == 'trade' else name}" if is_a_building else self.people[at][1]
            return f"{words}{{’s}}\xa0({at + 1})" if numbered else words

        def fill(found: re.Match[str]) -> str:
            if not (words := blank(found[2])):
                return found[0]
            owns = found[3] or ""
            words = words.replace("{’s}", owns) if "{’s}" in words else words + owns
            return words if found[1] is None else found[1] + words[0].upper() + words[1:]

        return re.sub(r"(^“?|[.!?]”? “?)?{(\w+)}(’s)?", fill, text)

    def _fare(self) -> str:
        change = (self.options.coins or STANDARD).change
        price = change[min(1, len(change) - 1)].counted(self.dice.stream("bed").d(3) + SPOTS[self.seat.place.kind] // 4)
        return f"Bed and {self._share(STOCK.load()['lists']['dishes'], 'inn', 'dish')}, {price.replace(' ', chr(160))}."

    def spots(self) -> Iterator[Spot]:
        for number, role in enumerate(self.roles, 1):
            place, (person, _) = self._place(role), self.people[number - 1]
            trade = self.own["person"].get(number, "").partition(",")[2].strip() or place["trade"]
            says = self.own["says"].get(number) or self.said(self._row(role).get("says", ""), numbered=False)
            name = self.own["building"].get(number) or place["name"]
            spot = Spot(number, role, name, place["building"], place["stands"], person, trade, says)
            if self.is_ruined and role != "own":
                yield replace(
                    spot,
                    person="",
                    trade="",
                    says=place.get("ruined", says),
                )
            else:
                yield replace(spot, says=f"{says} {self._fare()}") if role == "inn" else spot

    def confidences(self) -> Iterator[Confidence]:
        lists, count = STOCK.load()["lists"], len(self.roles)
        notices, wants = (
            dealt(lists[name], self.serial, count, self.seat.dice.stream(name)) for name in ("notice", "wants")
        )
        for at, role in enumerate(self.roles):
            is_empty = self.is_ruined and role != "own"
            written = "" if is_empty and role not in ROLES else self._row(role).get("knows", "")
            knows = self.own["knows"].get(at + 1) or self.said(written)
            yield Confidence(notices[at] * (not is_empty), wants[at] * (not is_empty and role != "own"), knows)
