"""From the options to a prop: which thread, site or place it is of, and what the GM has written over it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from handbill.errors import HandbillError, Mistake, quoted, suggest
from handbill.kit.dice import Dice
from handbill.sheets.prop import making
from handbill.sheets.prop.likeness import face_of
from handbill.sheets.prop.options import Options
from handbill.sheets.prop.things import NOTICES, POSTER, TREASURE, Prop, Slip
from handbill.world.making import World, make_world
from handbill.world.ties.facts import Thread, Ties
from handbill.world.ties.tying import ties_of

T = TypeVar("T")


def _slip(typed: str) -> Slip:
    heading, _, words = (part.strip() for part in typed.partition("="))
    return Slip(heading, words) if words and len(heading) <= 40 else Slip("", typed)


class Chooser:
    """It surveys the world only if the prop needs it."""

    def __init__(self, options: Options, dice: Dice) -> None:
        self._options, self._dice = options, dice

    @cached_property
    def _world(self) -> World:
        return make_world(self._options, self._dice.of_sheet("map"))

    @cached_property
    def _ties(self) -> Ties:
        return ties_of(self._world, self._options, self._options.coins, self._dice)

    def _among(self, things: Mapping[str, T], typed: str, flag: str, what: str, some: str) -> T:
        """The one that is named, else the first."""
        register = self._world.register
        if not things:
            raise HandbillError(Mistake(flag, f"this map has no {what}. Put one on it with --add, or change the seed."))
        if (found := register.look_up(typed) if typed else next(iter(things))) in things:
            return things[str(found)]
        fault = "has been removed" if found in self._world.removed else f"is no {what} of this map"
        remedy = register.guesses(typed, things) or f"With this --seed and land, give {some}."
        raise HandbillError(Mistake(flag, f"{quoted(typed)} {fault}. {remedy}"))

    def _board(self) -> Prop:
        options = self._options
        if options.notice and not options.place:
            board = replace(making.blank(NOTICES, self._dice), title="Notices", heading="Notices")
        else:
            living_first = sorted(self._world.country.places, key=lambda place: bool(place.ruined))
            homes = [thread.patron.place for thread in self._ties.threads[:1]]
            places = {place.id: place for place in (*homes, *living_first)}
            some = "one such as " + ", ".join(place.name for place in living_first[:6])
            place = self._among(places, options.place, "--place", "settlement", some)
            board = making.board_of(place, self._world, self._ties, self._dice)
        if options.notice:
            board = replace(board, slips=tuple(map(_slip, options.notice)), facts=())
        return replace(board, heading=options.heading or board.heading)

    def _named_thread(self) -> Thread:
        typed, threads = self._options.thread, self._ties.threads
        for number, thread in enumerate(threads, 1):
            if typed.casefold() in (str(number), thread.name.casefold()):
                if (kind := thread.prop.kind) in self._options.kinds:
                    return thread
                flags = " and ".join(f"--{name}" for name in self._options.unsuited(kind)) or "--kind"
                raise HandbillError(Mistake("--thread", f"its prop is of the kind {kind}. Drop {flags}, or --thread."))
        remedy = "Give your own --words instead."
        if threads:
            remedy = f"They are numbered from 1 to {len(threads)}. {suggest(typed, [one.name for one in threads])}"
        raise HandbillError(Mistake("--thread", f"this world has no thread {quoted(typed)}. {remedy}"))

    def _thread(self) -> Thread | None:
        options = self._options
        if options.thread:
            return self._named_thread()
        # A thread's words would be about somebody else.
        if options.own_words or options.name or options.picture:
            return None
        site = self._world.register.look_up(options.site) if options.site else None
        fitting = (one for one in self._ties.threads if one.prop.kind in options.kinds)
        return next((one for one in fitting if not options.site or one.site.id == site), None)

    def _of_no_thread(self) -> Prop:
        options, kind = self._options, self._options.kinds[0]
        if kind == TREASURE:
            sites = {site.id: site for site in self._world.country.sites or ()}
            some = f"a name, or a number from 1 to {max((site.number for site in sites.values()), default=0)}"
            return making.draft_to(self._among(sites, options.site, "--site", "site", some), self._world, self._dice)
        draft = making.blank(kind, self._dice, options.signed, options.name)
        if options.own_words or options.name or options.picture:
            sought = options.name or options.picture or options.face in ("f", "m")
            return replace(draft, heading=("WANTED" if sought else "Hear Ye") * (kind == POSTER))
        stock = making.TABLES.load()[kind]
        draft = replace(draft, heading=stock["heading"], words=(stock["words"],), signed=stock["signed"])
        return (
            replace(draft, name=stock["name"], face=face_of(stock["name"], stock["face"])) if kind == POSTER else draft
        )

    def prop(self) -> Prop:
        options = self._options
        if options.kinds == (NOTICES,):
            return self._board()
        thread = self._thread()
        draft = making.draft_of(thread, self._world, self._dice) if thread else self._of_no_thread()
        given = ("heading", "signed", "reward", "name", "torn", "stained", "picture", "pieces")
        draft = replace(draft, **{name: value for name in given if (value := getattr(options, name))})
        draft = replace(draft, words=options.own_words or draft.words, plain=options.text.whole if options.text else ())
        if options.face == "none" or options.picture:
            draft = replace(draft, face=None)
        elif options.face or options.name:
            draft = replace(draft, face=face_of(draft.name or str(draft.luck), options.face or ""))
        return making.finished(draft, self._dice, options.cipher or bool(thread and thread.prop.finish == "cipher"))
