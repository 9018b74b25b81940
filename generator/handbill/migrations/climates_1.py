"""A stored climate such as "Perth, Scotland", which the first release took for the city before the comma."""

from typing import Any

from handbill.errors import OnceTakenError
from handbill.sheets import catalog


def migrated(sheet: object, settings: dict[str, Any]) -> tuple[dict[str, Any], str]:
    """The settings, naming the city that they always rolled, and what to say of that if anything."""
    if sheet not in ("weather", "journey") or not isinstance(typed := settings.get("climate"), str) or "," not in typed:
        return settings, ""
    try:
        next(kind for name, kind, _ in catalog.find(str(sheet)).options.declared() if name == "climate").read(typed)
    except OnceTakenError as error:
        return settings | {"climate": error.taken_for}, f"climate: {error} Until you do, that city’s is rolled."
    except ValueError:
        pass  # it is reported where the option is read
    return settings, ""
