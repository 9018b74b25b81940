"""Which of a PDF's layers are hidden, on the screen or in print."""

from typing import Any

from pikepdf import Array, Dictionary


def _listed(value: Any) -> list[Any]:
    return [each for each in (value if isinstance(value, Array) else [value]) if isinstance(each, Dictionary)]


class Layers:
    def __init__(self, pdf: Any) -> None:
        properties = next(iter(_listed(pdf.Root.get("/OCProperties"))), Dictionary())
        setting = next(iter(_listed(properties.get("/D"))), Dictionary())
        self._on, self._off = ({layer.objgen for layer in _listed(setting.get(key))} for key in ("/ON", "/OFF"))
        self._off_at_first = setting.get("/BaseState") == "/OFF"

    def _is_on(self, layer: Any) -> bool:
        uses = (
            use
            for usage in _listed(layer.get("/Usage"))
            for key in ("/View", "/Print")
            for use in _listed(usage.get(key))
        )
        if any("/OFF" in (use.get("/ViewState"), use.get("/PrintState")) for use in uses):
            return False
        return layer.objgen not in self._off and (layer.objgen in self._on or not self._off_at_first)

    def _holds(self, expression: Any) -> bool:
        if not isinstance(expression, Array):
            return self._is_on(expression)
        parts = list(map(self._holds, list(expression)[1:]))
        return {"/And": all(parts), "/Or": any(parts)}.get(str(expression[0]), not any(parts))

    def hide(self, belonging: Any) -> bool:
        """Whether they hide what belongs to this layer, or to this rule about several."""
        if not isinstance(belonging, Dictionary):
            return False
        if "/VE" in belonging:
            return not self._holds(belonging["/VE"])
        if "/OCGs" not in belonging:
            return not self._is_on(belonging)
        on = list(map(self._is_on, _listed(belonging["/OCGs"])))
        shown = {"/AllOn": all(on), "/AnyOff": not all(on), "/AllOff": not any(on)}
        return bool(on) and not shown.get(str(belonging.get("/P")), any(on))
