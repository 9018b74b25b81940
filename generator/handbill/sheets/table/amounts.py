"""Whether dice in a result say how many or how much. Damage and hit dice are for the table to roll, in play."""

import re

_HARMS = (
    "fire|cold|frost|acid|poison|lightning|thunder|shock|necrotic|radiant|psychic|force|sonic|electricity|bleed|"
    "slashing|piercing|bludgeoning|blunt|blast|nonlethal|magic|magical|holy|mental|stress"
)
_IN_PLAY = r"damage|dmg|dam|hp|hit ?points?|hits|hd|hit ?di(?:ce|e)|healing|health|wounds?|temp(?:orary)? h\w+"
_ABILITIES = "str|dex|con|int|wis|cha|wil|strength|dexterity|constitution|sanity|san"
_WEAPONS = (
    r"\w*sword|\w*axe|\w*spear|\w*bow|\w*hammer|\w*club|\w*staff|\w*blade|dagger|knife|knives|mace|flail|pike|halberd|"
    "glaive|lance|javelin|sling|dart|whip|scimitar|rapier|cutlass|sabre|saber|sickle|scythe|maul|trident|cudgel|"
    "hatchet|morningstar|pistol|musket|rifle|weapon|bite|claw|fang|talon|beak|sting|stinger|tail|horn|gore|tusk|"
    "tentacle|slam|fist|kick|hoof|hooves|touch|breath|teeth|jaw|pincer|attack|atk|att"
)
_UNITS = (
    r"[cseg]?p|gold|silver|copper|coins?|ft|feet|foot|yards?|miles?|lbs?|pounds?|rounds?|turns?|minutes?|hours?|days?|"
    "weeks?|months?|years?|times|charges?|uses?|doses?|xp"
)
_LINKS = "and|or|each|every|per|if|on|with|in|at|to|for|vs|when|from|but|plus|then|unless|against|ac|hd|hp|mv|ml|save"
_MANY = r"\w+(?<![su'’])s|\w*(?:men|folk|fish|kin)|people|children|mice|geese|oxen|sheep|deer|cattle|\w*dead"
_MANY += "|gold|silver|copper|[cseg]p|no|number|appearing|encountered|count|qty|quantity|amount|value|worth|cost|age|x"

_SAYS_SO = re.compile(
    rf"[ )\]]*+(?:(?:points? of |extra |additional |more )?(?:(?:{_HARMS}|{_ABILITIES}) )?(?:{_IN_PLAY})\b(?! potion)"
    rf"|(?:points? of )?(?:{_HARMS}|{_ABILITIES})\b(?! (?!(?:{_LINKS})\b)[^\W\d])"
    r"|to (?:hit|\w+ (?:roll|check|save)s?|saves?|attacks?|rolls?)\b|(?:bonus|penalty|roll|check|save|die|dice|table)$)"
)
_LED_BY = re.compile(
    rf"\b(?:{_IN_PLAY}|{_WEAPONS}|deal|dealing|doe|doing|heal|take|suffer|inflict|restore|regain)s?"
    r"(?: for| of| \+\d| ?[x×]\d)?[ :=(\[,/–—-]*+$|\dd\d+(?:[-+]\d+)? ?/ ?$|[+−]$"
)
_GOES_ON = re.compile(r"[.,/]\d| ?[–÷] ?\d| / \d|½")  # the sum has more to it than was read, as in 1d6 × 1.5
_A_CHANCE = re.compile(r"\d\+? (?:or \w+ )?(?:on|in) (?:an? )?$|\b(?:check|test|save|roll|throw)(?: of| on| with)? $")
_NOUN = re.compile(rf"[ -]?(?!(?:{_LINKS})\b)[^\W\d]|['’″\"]")
_COLUMN = re.compile(rf"\b(?:{_IN_PLAY}|attacks?|atk|weapons?|die|dice)\b")


def is_amount(heading: str, before: str, dice: str, after: str) -> bool:
    """`2d6 goblins` and `Wolves (1d4)` are. `spear 1d6`, `1d4 damage`, `HD 2d8` and `Bandit (d6)` are not."""
    heading, before, after = heading.casefold(), before.casefold(), after.casefold()
    if _SAYS_SO.match(after) or _GOES_ON.match(after) or _A_CHANCE.search(before):
        return False
    if re.match(rf"[ -]?(?:{_UNITS})\b", after) or re.search("[x×*]", dice):
        return True
    led, noun = _LED_BY.search(before), _NOUN.match(after)
    if led and not (noun and re.search(r"[,:–—-] ?$|\b(?:take|restore|regain)s? $", before)):
        return False
    if noun or re.search(r"\b(?:for|of|in|to|by|after|within|about|last|lasts) $", before):
        return True
    if _COLUMN.search(heading):
        return False
    last = re.findall(r"[^\W\d_]+", before)[-1:]
    return not last or bool(re.fullmatch(_MANY, last[0]))
