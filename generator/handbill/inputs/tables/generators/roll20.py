"""Roll20's tables, as the TableExport script writes them: `!import-table-item --Table --Text --Weight --Picture`."""

import re
from fractions import Fraction

from handbill.errors import quoted
from handbill.inputs.formats.blocks import refusal, tidy
from handbill.inputs.formats.markup import from_html
from handbill.inputs.tables.ranges import read_weight
from handbill.inputs.tables.roll_table import Draft, Line


def recognises(text: str) -> bool:
    return bool(re.search(r"^[ \t]*!import-table(-item)? +--", text, re.MULTILINE))


def _table_roll(found: re.Match[str]) -> str:
    return f"[{found[2]}]" if found[1] in ("", "1") else f"[{found[1]} times {found[2]}]"


def _unescaped(text: str) -> str:
    """The script hides from Roll20's chat whatever it would act on."""
    text = re.sub(r"<%%(\d{1,4})%%>", lambda code: chr(int(code[1])), text)
    text = text.replace("<%%-%%>", "--").replace("[TABLEEXPORT:ESCAPE]", " --")
    text = re.sub(r"\[\[ *(\d*)t\[([^\[\]]+)\] *\]\]", _table_roll, text)
    return re.sub(r"\[\[([^\[\]]+)\]\]", r"\1", text)


def drafts(name: str, text: str) -> list[Draft]:
    tables: dict[str, Draft] = {}
    strays = []
    for number, line in enumerate(text.split("\n"), 1):
        command, *parts = re.split(r" --", tidy(line))
        if command not in ("!import-table", "!import-table-item") or not parts:
            strays += [number] * bool(re.search(r"\w", command) and not command.startswith(("#", "//", "```")))
            continue
        title = tidy(_unescaped(parts[0]))
        # Roll20 allows no spaces in a name.
        draft = tables.setdefault(title, Draft(name, title if " " in title else re.sub("[-_]+", " ", title).strip()))
        if command == "!import-table-item":
            words, typed = (*parts[1:], "", "")[:2]
            weight = read_weight(typed) if typed.strip() else Fraction(1)
            if weight is None:
                raise refusal(name, f"{quoted(typed)} is not a weight. Write --Table --Text --1 --", number)
            draft.lines.append(Line(number, (from_html(_unescaped(words)),), weight=weight))
    for draft in [draft for draft in tables.values() if draft.lines][:1]:
        for number in strays:
            draft.warn("this line is left out. To keep it, write !import-table-item --Table --Text --1 --", number)
    return list(tables.values())
