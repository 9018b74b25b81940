"""A sheet's layout cut down to its charts, to place in another program or in a text."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

_LEAST = 0.8  # of the height that a chart has on its own sheet


def _charts(element: Element) -> Iterator[Element]:
    for child in element:
        yield from [child] if child.get("bare") == "chart" else _charts(child)


def bare(sheet: Element) -> Element:
    """If it marks no chart, it is all chart but for what it marks to omit."""
    made, marked = Element("sheet"), any(True for _ in _charts(sheet))
    for section in sheet.findall("section"):
        charts = list(_charts(section)) if marked else [box for box in section if box.get("bare") != "omit"]
        if charts:
            made.append(Element("section", section.attrib))
            made[-1].extend(charts)
        for chart in charts:
            chart.tail = None
        if len(charts) == 1 and (chart := charts[0]).tag == "figure":
            # It was sized to share a page. Now it has all the height that there is.
            least = str(float(chart.get("height") or 0) * _LEAST)
            chart.attrib = {key: chart.get(key, "") for key in ("draw", "min", "alt")} | {"height": least, "grow": "1"}
    return made


def in_a_text(sheet: Element, height: float, scale: float) -> Element:
    """A stack of its charts, each of which may stretch to that height. One that is cut to a size keeps it."""
    stack, is_cut = Element("stack", gap="9", role="box"), "width" in sheet.attrib
    for section in sheet.findall("section") if is_cut else bare(sheet):
        stack.append(part := Element("stack", gap=section.get("gap", "9"), tall=str(height)))
        part.extend(section)
        for figure in section.findall("figure") if is_cut else ():
            figure.attrib.pop("grow", "")
            figure.attrib |= {side: str(float(sheet.attrib[side]) / scale) for side in ("width", "height")}
    return stack
