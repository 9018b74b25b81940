"""A stored climate such as "Perth, Scotland", which the first release took for the city before the comma."""

from typing import Any


def migrated(sheet: object, settings: dict[str, Any]) -> tuple[dict[str, Any], str]:
    """The settings, naming the city that they always rolled, and what to say of that if anything."""
    if sheet not in ("weather", "journey") or not isinstance(typed := settings.get("climate"), str) or "," not in typed:
        return settings, ""
    from handbill.sheets.weather import climates

    try:
        climates.look_up(typed)
    except climates.NamesakeError as error:
        if error.city in climates.sisters(climates.cities()[error.city][0]):  # it knew no others
            return settings | {"climate": error.city}, f"climate: {error} Until you do, that city’s is rolled."
    except ValueError:
        pass  # it is reported where the option is read
    return settings, ""
