"""From a place, or from nothing, to its key and its trouble."""

from collections.abc import Iterator
from itertools import islice

from handbill.kit.dice import Dice
from handbill.kit.tables import filled
from handbill.sheets.shop.rules import sellers_in
from handbill.sheets.town.forms import look_of
from handbill.sheets.town.keying import SPOTS, Keyer, dealt
from handbill.sheets.town.options import Options
from handbill.sheets.town.seat import Seat, of_the_map, standing_alone
from handbill.sheets.town.settlement import Rumour, Town, Trouble
from handbill.world import towns
from handbill.world.creatures import Creature
from handbill.world.towns import STOCK, Written

_STREETS, _QUARTERS, _RUMOURS = 5, 3, 8


def _trouble(seat: Seat, settings: list[tuple[str, str]], dice: Dice) -> tuple[Written, str]:
    """With what it is near. For a hook that has no writing, it is any that could happen there."""
    found = ((towns.answering(seat.hook, setting), near) for setting, near in settings)
    setting, near = settings[0]
    return next(((one, near) for one, near in found if one), None) or (dice.pick(towns.troubles(setting)), near)


def _settings(seat: Seat) -> list[tuple[str, str]]:
    own = [(seat.place.kind, "")] * (seat.place.kind in towns.SETTINGS)
    return [*own, *(source for source in seat.sources if source[0] != "ruined"), ("open", "")]


def _happenings(seat: Seat, is_ruined: bool) -> Iterator[str]:
    kind, piles = "ruined" if is_ruined else seat.place.kind, STOCK.load()["street"]
    on_water, alike = bool(seat.setting.waters) and not is_ruined, seat.earlier.count(seat.place.kind)
    yield from dealt(piles[kind], 4 * (len(seat.earlier) if is_ruined else alike), 4 - on_water, seat.dice.stream(kind))
    yield from dealt(piles["water"], len(seat.earlier), on_water, seat.dice.stream("water"))


def _told(keyer: Keyer, dice: Dice) -> Trouble:
    seat, written, said, options = keyer.seat, keyer.trouble, keyer.said, keyer.options
    rumours = [*(Rumour(said(row["text"]), row["truth"]) for row in written["rumours"]), *seat.leads]
    gossip = dealt(STOCK.load()["lists"]["gossip"], 2 * len(seat.earlier), _RUMOURS, seat.dice.stream("gossip"))
    spots, people = tuple(keyer.spots()), tuple(keyer.confidences())
    wishes = (
        f"{spot.person} ({spot.number}) wants {one.wants}."
        for spot, one in zip(spots, people, strict=True)
        if one.wants
    )
    rumours += (Rumour(text, "true") for text in islice(wishes, max(0, _RUMOURS - 2 - len(rumours))))
    rumours += (Rumour(text, "false") for text in gossip if not keyer.is_ruined)
    unanswered = filled(seat.hook, near=keyer.near, other=seat.other) * (written["hook"] != seat.hook)
    foe = written.get("foe")
    sellers = () if keyer.is_ruined else sellers_in(seat.place.id, options.rename, dice)
    return Trouble(
        hook=said(written["hook"]),
        notes=tuple(filter(None, [seat.place.own_note or unanswered])),
        where=seat.where,
        truth=said(written["truth"]),
        answer=said(written["answer"]),
        clock=tuple(map(said, written["clock"])),
        foe=(said(foe["name"], numbered=False), Creature.called(foe["like"]).in_a_fight(options.stats)) if foe else (),
        people=people,
        rumours=tuple(keyer.dice.stream("rumours").shuffled(rumours[:_RUMOURS])),
        street=tuple(map(said, (*written["street"], *_happenings(seat, keyer.is_ruined)))),
        sellers=tuple((seller.role, seller.name) for seller in sellers),
        talk=said(written["talk"], numbered=False),
        spots=spots,
        is_ruined=keyer.is_ruined,
    )


def settled(options: Options, dice: Dice) -> Town:
    seat = of_the_map(options, dice) if options.place else standing_alone(options, dice.stream(options.variant))
    place, own = seat.place, seat.dice.stream("place", seat.place.id)
    look = look_of(seat, options.flavour, own.stream("plan", options.variant))
    # The players know a ruin only as it was.
    keyer = living = Keyer(
        seat, look, *_trouble(seat, _settings(seat), own.stream("living")), options, own.stream("key")
    )
    if place.ruined:
        keyer = Keyer(
            seat._replace(other=seat.refuge),
            look,
            *_trouble(seat, [("ruined", "")], own.stream("ruin")),
            options,
            own.stream("key"),
        )
    lists, before = STOCK.load()["lists"], sum(SPOTS[kind] > 6 for kind in seat.earlier)
    streets = dealt(
        lists["streets"], _STREETS * before, _STREETS * (SPOTS[place.kind] > 6), seat.dice.stream("streets")
    )
    quarters = dealt(
        lists["quarters"], _QUARTERS * before, _QUARTERS * (place.kind == "city"), seat.dice.stream("quarters")
    )
    return Town(
        name=place.name,
        kind=place.kind,
        people=seat.people,
        trade=seat.trade,
        setting=seat.setting,
        look=look,
        streets=tuple(streets),
        quarters=tuple(quarters),
        style=options.style,
        open_talk=living.said(living.trouble["talk"], numbered=False),
        open_spots=tuple(living.spots()),
        trouble=_told(keyer, dice),
    )
