"""A country in a few sentences, from what its map shows."""

from collections import Counter
from collections.abc import Iterator

from handbill.kit.geometry import Point
from handbill.world.country import PLACE_KINDS, Area, Country
from handbill.world.nearby import how_far
from handbill.world.options import LandOptions
from handbill.world.surroundings import in_a_list, notable, quarter, spoken

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_FEATURES = {"forest": "The deepest wood is", "marsh": "The worst going is in", "wasteland": "Little lives in"}


def _counted(count: int, kind: str) -> str:
    plural = "cities" if kind == "city" else f"{kind}s"
    return f"{_NUMBERS[count] if count < len(_NUMBERS) else count} {kind if count == 1 else plural}"


def _middle(area: Area) -> Point:
    xs, ys = zip(*area.polygons[0][0], strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def _features(country: Country) -> Iterator[str]:
    named = notable(country)

    def placed(name: str, at: Point) -> str:
        return f"{spoken(name)}, in the {quarter(country, (max(0, at[0]), max(0, at[1])))}"

    largest = sorted((area for area in country.areas if area.name in named), key=lambda area: -area.size)
    if seas := [spoken(area.name) for area in largest if area.kind == "sea"]:
        yield f"Its coast is on {in_a_list(seas[:3])}."
    for chain in [chain for chain in country.chains if chain.name in named and chain.parts][:1]:
        yield f"The high ground is {placed(chain.name, chain.parts[0][len(chain.parts[0]) // 2])}."
    for kind, opening in _FEATURES.items():
        for area in [area for area in largest if area.kind == kind][:1]:
            yield f"{opening} {placed(area.name, _middle(area))}."


def described(country: Country, options: LandOptions) -> str:
    """It takes no account of which places are ruins."""
    kinds, name = Counter(place.kind for place in country.places), spoken(country.name)
    settled = in_a_list([_counted(kinds[kind], kind) for kind in PLACE_KINDS if kinds[kind]])
    across, down = (how_far(side, options) for side in (country.width, country.height))
    size = f"The map of {name} runs {across} from west to east, and {down} from north to south."
    return " ".join([size, *_features(country), f"The map shows {settled or 'no settlement at all'}."])
