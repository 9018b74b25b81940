"""Prose of any length, made from the sentences of the examples and the manual, as Markdown and for Typst."""

import random
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
_TYPST = """\
#set page(paper: "a5", columns: 2, margin: (x: 32pt, top: 46pt, bottom: 34pt), numbering: "1")
#set columns(gutter: 13pt)
#set text(font: "EB Garamond", weight: 500, size: 9.6pt, lang: "en", ligatures: false, number-type: "lining")
#set par(justify: true, first-line-indent: 1.1em, leading: 0.59em, spacing: 0.59em)
#show heading: set text(font: "Alegreya SC", size: 11.9pt)
"""


def _sentences() -> list[str]:
    files = sorted([*ROOT.glob("examples/*/*.md"), *ROOT.glob("docs/**/*.md")])
    text = " ".join(" ".join(file.read_text(encoding="utf-8") for file in files).split())
    return re.findall(r"(?<=\. )[A-Z][A-Za-z ,;']{25,300}\.", text)


def write(folder: Path, words: int) -> tuple[Path, Path]:
    chance, sentences, blocks = random.Random(words), _sentences(), list[str]()
    while words > 0:
        if len(blocks) % 6 == 0:
            blocks.append(f"## Part {len(blocks) // 6 + 1}")
        blocks.append(" ".join(chance.choices(sentences, k=chance.randint(2, 8))))
        words -= len(blocks[-1].split())
    markdown, typst = (folder / f"{len(blocks)}.{suffix}" for suffix in ("md", "typ"))
    markdown.write_text("\n\n".join(blocks), encoding="utf-8")
    typst.write_text(_TYPST + "\n\n".join(blocks).replace("## ", "= "), encoding="utf-8")
    return markdown, typst
