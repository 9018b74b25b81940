"""Room for the number of a page that is not yet known. It is filled in without setting anything again."""

from collections.abc import Callable, Iterable, Iterator

from handbill.page.items import Group, Item, Page, Tag, Text

STAND_IN = "00"
_OF = "page-of"
_WIDEST = 1.1


def awaited(anchor: str, stand_in: Text) -> Group:
    return Group((stand_in,), notes=((_OF, anchor),))


def with_numbers(page: Page, number_of: Callable[[str], int], width: Callable[[str, str, float], float]) -> Page:
    """A longer number is squeezed into the room, and a shorter one is centred in it."""

    def numbered(text: Text, anchor: str) -> Text:
        words, (spot,) = text.words.replace(STAND_IN, str(number_of(anchor))), text.spots
        room, needs = (width(one, text.font, text.size) for one in (text.words, words))
        stretch = min(_WIDEST, round(room / needs, 3))
        return text._replace(
            words=words, spots=(spot._replace(x=spot.x + (room - needs * stretch) / 2),), stretch=stretch
        )

    def filled(items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            if isinstance(item, Group) and (anchor := dict(item.notes).get(_OF)) and isinstance(item.items[0], Text):
                yield numbered(item.items[0], anchor)
            elif isinstance(item, Group) or (isinstance(item, Tag) and item.role != "figure"):
                yield item._replace(items=tuple(filled(item.items)))
            else:
                yield item

    return page._replace(items=tuple(filled(page.items)))
