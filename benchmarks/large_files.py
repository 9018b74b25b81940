"""Writes a GM's largest files into a folder, each kind with a campaign file that prints it."""

import io
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

SENTENCE = "The miller keeps his eels in a barrel behind the weir, and counts them twice.\n"


def photograph(number: int, size: tuple[int, int]) -> bytes:
    """Blotches under grain, which pack about as a camera's picture does."""
    chance = np.random.default_rng(number)
    blotches = Image.fromarray(chance.integers(20, 230, (60, 90, 3), np.uint8)).resize(size)
    grain = chance.integers(0, 20, (size[1], size[0], 1), np.uint8)
    Image.fromarray(np.asarray(blotches) // 2 + grain + 60).save(file := io.BytesIO(), "jpeg", quality=90)
    return file.getvalue()


def write(folder: Path) -> None:
    def campaign(name: str, entry: str) -> None:
        (folder / f"{name}.toml").write_text(f'format = 1\npaper = "letter"\n[[entry]]\nfor = "both"\n{entry}\n')

    def text(name: str, words: str) -> None:
        (folder / f"{name}.md").write_text(words)
        campaign(name, f'text = "{name}.md"')

    for number in range(40):
        (folder / f"{number}.jpg").write_bytes(photograph(number, (6000, 4000)))
    for count in (10, 40):
        text(f"photographs-{count}", "".join(f"![]({number}.jpg)\n\n{SENTENCE}\n" for number in range(count)))
    for lines in (1000, 4000):
        text(f"unbroken-{lines}", SENTENCE * lines)
    rl_config.useA85 = 0
    canvas = Canvas(str(folder / "book.pdf"))
    for number in range(55):
        canvas.drawImage(ImageReader(io.BytesIO(photograph(number, (2400, 3300)))), 0, 0, 595, 842)
        canvas.showPage()
    canvas.save()
    campaign("book", 'pdf = "book.pdf"\npages = "7"')
    (folder / "tables.txt").write_text("".join(f";table {n}\n1,An owl\n2,{n} eels\n" for n in range(5000)))


if __name__ == "__main__":
    write(Path(sys.argv[1]))
