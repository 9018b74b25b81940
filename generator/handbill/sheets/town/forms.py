"""The form that a place takes from its site. Places of one kind on a map take the choices in turn."""

from handbill.kit.dice import Dice
from handbill.sheets.town.seat import Seat
from handbill.sheets.town.settlement import Look

_TEMPLES = {
    "norse": "stave_church",
    "celtic": "round_tower_church",
    "latin": "pillared_temple",
    "slavic": "onion_church",
    "desert": "domed_temple",
    "elvish": "tree_temple",
}
_VILLAGES = ("street", "green", "huddle")
_FORTS = {"motte": ("palisade", "motte"), "tower": ("square", "tower_house"), "concentric": ("round", "keep")}


def _in_turn(seat: Seat, *choices: str) -> str:
    return choices[seat.place.look % len(choices)]


def _form(seat: Seat) -> str:
    waters, lands = seat.setting.waters, {land.kind for land in seat.setting.lands}
    on_a_shore = any(water.is_still for water in waters)
    if seat.place.kind == "fort":
        return _in_turn(seat, *_FORTS)
    if seat.place.kind == "village":
        return "stilts" if "marsh" in lands else "cove" if on_a_shore else _in_turn(seat, *_VILLAGES)
    if waters:
        return "harbour" if on_a_shore else "bridge"
    by_its_roads = "crossroads" if len(seat.setting.roads) > 2 else "hill"
    return "hill" if "mountains" in lands else _in_turn(seat, by_its_roads, "grid", "crossroads")


def look_of(seat: Seat, flavour: str, dice: Dice) -> Look:
    form, kind = _form(seat), seat.place.kind
    pattern = {"grid": "grid", "hill": "rings", "crossroads": "rays"}.get(form) or _in_turn(
        seat, "rays", "grid", "rings"
    )
    if kind == "fort":
        walls = _FORTS[form][0]
    elif kind == "city":
        walls = _in_turn(seat, "round", "square")
    else:
        walls = _in_turn(seat, "round", "", "palisade", "square") * (kind == "town" and form != "crossroads")
    return Look(
        form,
        {"village": _in_turn(seat, *_VILLAGES), "fort": "rays"}.get(kind, pattern),
        walls,
        flavour,
        dice.below(1 << 30),
    )


def building_for(role: str, seat: Seat, look: Look, taken: str) -> str:
    """For the places that take one of several. It is not the one that is `taken`, if there is another."""
    kind, own_temple = seat.place.kind, _TEMPLES.get(look.flavour)
    choices = {
        "inn": ("inn", "alehouse") if kind in ("village", "fort") else ("coaching_inn", "inn"),
        "temple": {
            "city": (own_temple or "cathedral", own_temple or "church", own_temple or "cathedral", "domed_temple"),
            "town": (own_temple or "church", own_temple or "tower_church"),
            "village": ("chapel", own_temple or "tower_church", "chapel", own_temple or "church"),
        }.get(kind, ("chapel",)),
        "hall": {
            "city": ("palace", "moot_hall", "college"),
            "town": ("moot_hall", "manor", "moot_hall"),
            "village": ("manor", "longhall"),
        }.get(kind)
        or (_FORTS[look.form][1],),
        "market": ("market_cross", "market_hall", "fountain"),
        "healer": ("apothecary",),
        "castle": ("castle", "keep", "castle", "motte", "tower_house"),
    }
    some = choices.get(role, (role,))
    return _in_turn(seat, *([one for one in some if one != taken] or some))
