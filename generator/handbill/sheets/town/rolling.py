"""From a place, or from nothing, to its key and its trouble."""

from collections.abc import Iterator, Sequence

from handbill.kit.dice import Dice
from handbill.kit.tables import filled
from handbill.sheets.shop.rules import sellers_in
from handbill.sheets.town.forms import look_of
from handbill.sheets.town.keying import Keyer, dealt
from handbill.sheets.town.options import Options
from handbill.sheets.town.seat import Seat, of_the_map, standing_alone
from handbill.sheets.town.settlement import Confidence, Rumour, Spot, Town, Trouble
from handbill.world import towns
from handbill.world.creatures import Creature
from handbill.world.making import make_world
from handbill.world.ties.tying import ties_of
from handbill.world.towns import STOCK, Written
from handbill.world.towns.people import SPOTS, key_dice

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


def _rumours(keyer: Keyer, spots: Sequence[Spot], people: Sequence[Confidence]) -> list[Rumour]:
    """As many as some die has. Only a place that stands alone has gossip that leads nowhere."""
    seat, own = keyer.seat, keyer.trouble["rumours"]
    found = [*seat.leads, *(Rumour.judged(keyer.said(row["text"]), row["truth"], row.get("though", "")) for row in own)]
    gossip = dealt(STOCK.load()["lists"]["gossip"], 0, 2 * (not seat.where), seat.dice.stream("gossip"))
    found += (Rumour(text, "false") for text in gossip)
    wishes = ((spot, one.wants) for spot, one in zip(spots, people, strict=True) if one.wants)
    found += (Rumour(f"{spot.person} ({spot.number}) wants {wants}.", "true") for spot, wants in wishes)
    return keyer.dice.stream("rumours").shuffled(found[: min(_RUMOURS, len(found) // 2 * 2)])


def _told(keyer: Keyer, dice: Dice) -> Trouble:
    seat, written, said, options = keyer.seat, keyer.trouble, keyer.said, keyer.options
    spots, people = tuple(keyer.spots()), tuple(keyer.confidences())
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
        rumours=tuple(_rumours(keyer, spots, people)),
        street=tuple(map(said, (*written["street"], *_happenings(seat, keyer.is_ruined)))),
        ties=seat.ties,
        locator=seat.locators[1],
        sellers=tuple((seller.role, seller.name) for seller in sellers),
        talk=said(written["talk"], numbered=False),
        spots=spots,
        is_ruined=keyer.is_ruined,
    )


def settled(options: Options, dice: Dice) -> Town:
    if not options.place:
        return town_of(standing_alone(options, dice.stream(options.variant)), options, dice)
    world = make_world(options, dice.of_sheet("map"))
    return town_of(of_the_map(world, ties_of(world, options, options.coins, dice), options, dice), options, dice)


def town_of(seat: Seat, options: Options, dice: Dice) -> Town:
    place, own = seat.place, seat.dice.stream("place", seat.place.id)
    look = look_of(seat, options.flavour, own.stream("plan", options.variant))
    # The players know a ruin only as it was.
    keyer = living = Keyer(
        seat, look, *_trouble(seat, _settings(seat), own.stream("living")), options, key_dice(seat.dice, place)
    )
    if place.ruined:
        keyer = Keyer(
            seat._replace(other=seat.refuge),
            look,
            *_trouble(seat, [("ruined", "")], own.stream("ruin")),
            options,
            key_dice(seat.dice, place),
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
        open_locator=seat.locators[0],
        trouble=_told(keyer, dice),
    )
