import pytest

from handbill.layout import rendering
from handbill.typeset.plate import Plate


@pytest.fixture
def written(monkeypatch):
    """Every word that the layout asked for, in its boxes and its figures, taken down before it is set."""
    words = []
    paginate = rendering.paginate

    def listening(sheet, *rest):
        for element in (inside for section in sheet.findall("section") for inside in section.iter()):
            words.extend([element.text, element.tail, *map(element.get, ("label", "value", "note"))])
        return paginate(sheet, *rest)

    def noting(letter):
        return lambda plate, said, *args, **named: words.append(str(said)) or letter(plate, said, *args, **named)

    monkeypatch.setattr(rendering, "paginate", listening)
    for name in ("text", "note", "lettering"):
        monkeypatch.setattr(Plate, name, noting(getattr(Plate, name)))
    return words
