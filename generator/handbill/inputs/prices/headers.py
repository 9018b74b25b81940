"""What the labels over a price list's columns mean."""

import re

from handbill.inputs.prices.sums import MEASURES, SIGN, is_coin
from handbill.inputs.secrecy.marks import is_all_secret
from handbill.kit.money import Coinage, coin_key

# Within a role, an earlier word is the likelier column.
_WORDS = {
    "price": "price cost value worth preis kosten wert prix coût precio coste costo prezzo preço custo prijs pris cena"
    " цена стоимость buy fee wage pay fare rate",
    "weight": "weight wt wgt lb pound kg gewicht poids peso вес",
    "group": "group category material section kategorie catégorie categoría categoria gruppe type kind class typ tipo",
    "coin": "currency coin denomination unit währung",
    "name": "name item good article product ware thing object gegenstand nom objet nombre objeto nome title"
    " service equipment gear weapon armor armour",
}
_RANKS = {role: {coin_key(word): at for at, word in enumerate(words.split())} for role, words in _WORDS.items()}
_NOT_COINS = re.compile("each|ea|per|base|avg|average|min|max|buy|sell|new|used|total|approx|list|usual|est|low|high")
_NOT_NAMES = {"id", "no", "number", "code", "key", "index", "url", "count", "qty", "rarity", "level", "slot"}
# Any other label over the names, such as Weapon, says what the goods are.
PLAIN_NAMES = {"", "item name", "item_name", "itemname", "description", *list(_RANKS["name"])[:14]}


def words_of(label: str) -> list[str]:
    """`BasePrice_gp` is three."""
    return re.findall(rf"{SIGN}|[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label))


def role_of(label: str, coinage: Coinage | None) -> tuple[str, int]:
    """`price`, `weight`, `group`, `name`, `coin` or `coins` (a column of one coin), and how sure: 0 is surest."""
    if len(label) > 50 or is_all_secret(label):
        return "", 0
    if is_coin(label.strip("()[] "), coinage):
        return "coins", 0
    keys = [coin_key(word) for word in words_of(label)]
    if "name" in keys and not {"group", "category"} & set(keys):
        return "name", len(keys) - 1
    if keys[-1:] in (["unit"], ["currency"], ["denomination"]) and "per" not in keys and "weight" not in keys:
        return "coin", 0
    for role, ranks in _RANKS.items():
        found = [ranks[key] for key in keys if key in ranks]
        wordy = len(keys) > (6 if role in ("price", "weight") else 2)
        if role == "group" and len(keys) > 1 and not set(keys) & {"item", "name", "weapon", "armor", "equipment"}:
            continue  # Damage Type
        if found and not wordy and "armor class" not in label.casefold().replace("ou", "o"):
            return ("", 0) if role == "name" and _NOT_NAMES & set(keys) else (role, min(found))
    return "", 0


def coin_in(label: str, coinage: Coinage | None) -> str:
    """The coin that a price column's label names: `Cost (gp)`, `price_cp`, `Value in credits`."""
    if known := next((word for word in words_of(label) if is_coin(word, coinage)), ""):
        return known
    named = re.search(r"(?:[(\[](?:in )?|\bin )([^\W\d_]+)(?: pieces| coins)?(?:[)\]/]|$| per )", label)
    return (
        named[1] if named and not (_NOT_COINS.fullmatch(named[1].casefold()) or coin_key(named[1]) in MEASURES) else ""
    )


def measure_in(label: str) -> str:
    """The `kg` of `Weight (kg)`."""
    named = re.search(r"[(\[](?:in )?([^()\[\]]{1,10})[)\]]|(?<![a-z])(lbs?|kg|pounds|oz)\b", label, re.IGNORECASE)
    return named[1] or named[2] if named else ""


def coin_declared(prose: str, coinage: Coinage | None) -> str:
    """The coin that a sentence gives for a whole list: `All prices are in gold pieces`."""
    said = r"\b(?:prices?|costs?|values?)(?: (?:are|is|all|below|here|listed|given|shown|quoted))* in [*_]*"
    for found in re.finditer(rf"{said}({SIGN}|[^\W\d_]+)( pieces| coins|[*_]*(?=[.,;)]| *$))?", prose, re.I | re.M):
        if is_coin(found[1], coinage) or (found[2] is not None and found[1].islower() and found[1].endswith("s")):
            return found[1]
    return ""
