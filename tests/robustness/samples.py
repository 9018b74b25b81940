"""One small valid file of each kind, for the fuzzer to spoil."""

from pathlib import Path

TABLES = [
    'd6,Result\n1-2,Goblins\n3,"Orcs, angry"\n4-5,2d6 wolves\n6,Dragon\n',
    "Weather\nResult;Weight;Note\nSun;3;warm\nRain;1,5;\nFog;25%;thick\n",
    "Low\tHigh\tFind\n01\t50\tNothing\n51\t95\tCoins\n96\t00\tCrown\n",
    "d4,Day,d4,Night\n1,Deer,1,Owl\n02-Mar,Boar,2-3,Bat\n4+,Bear,4,Wolf\n",
    "---\ntitle: Wilds\n---\n# Woods\n\nRoll at dusk.\n\n"
    "| 2d6 | Meeting |\n|:-:|---|\n| 2-6 | **Elves** [[Glade|here]] |\n"
    "| 7 | `dice: 1d4` <i>boars</i> |\n| 8+ | {{note Ent}} |\n^woods\n\n"
    "## d4 Smells\n\n- Moss\n- Smoke\n- Rot\n- Pine\n",
    "d6 Rumours\n1. The well is cursed, and has been since the\nmiller drowned.\n"
    "2-3. Wolves\n4) Gold\n5: Ash\n6 - Fire\n",
    "```\nOmens\n1 Crows 3 Frost\n2 Bells 4 Comet\n```\n",
    "Names:\n\n- Ada (50%)\n- Bran (25%)\n- Cyr (25%)\n\nd4 Moods\nGlad\nSad\nCross\nShy\n",
    "Roll   Beast    Number\n11-26  Rats     2d6\n31-46  Bats     d8\n51-66  Cats     1\n",
    '{"name": "Loot", "formula": "1d4", "description": "<p>Roll</p>", "results": [{"range": [1, 2], "weight": 2, '
    '"text": "[[/r 2d6]]{coins} &amp; @UUID[RollTable.x]{Gems}"}, {"range": [3, 4], "text": "Rope"}]}',
    "!import-table --Wild-Things --show\n!import-table-item --Wild-Things --<%%91%%>Imp --2 --\n"
    "!import-table-item --Wild-Things --[[1t[Gems]]] --1 --\n",
    "# Hexes\n;forest\n1,Oaks and [beast]\n2,*Pines*\nin snow\n\n;beast\n1,Elk\n",
    "Name,Text,Icon,Copies,Back\nLuck,Roll again.,clover,2,Boons\nGrit,**Once:** stand up.,,1,Boons\n",
    "d4,Find,GM notes\n1,Ring ||cursed||,Odo's\n2,||Mimic||,\n3,Bell <!-- x -->,Rings\n4,Boot,\n",
    "# Loot\n\n| d2 | Find | Secret |\n|---|---|---|\n| 1 | Ring >!hot!< | no |\n| 2 | Key %%x%% | yes |\n\n"
    "> [!secret] Truth\n> | d2 | Who |\n> |---|---|\n> | 1-2 | Odo |\n\n::: gm\nWords.\n:::\n",
    '<html><style>.x {display: none}</style><h2>Finds</h2><table><tr><th>d2<th colspan="2">Find<tr><td>1'
    '<td rowspan="2"><b>Boot</b><br>wet<td class="x">no<tr><td>2<td><span class="secret">Bell</span></table></html>',
    "output\n  a {big|small^2} [bird.pluralForm] {1-6}\n\nbird // of the marsh\n  heron^3\n  {a} coot\n",
    "Table: Meeting\nRoll: 1d6\n1-3:A [@Bird] {1d4}\n4-6:[@2 Bird] [|x|y]\n\nTable: Bird\n5:heron\ncoot&\nand rail\n",
    '{"origin": ["#[who:#bird#]tale#"], "tale": ["#who.a.capitalize# and #bird.s#"], "bird": ["heron", "coot"]}',
    '{"table": [{"name": "Finds", "colLabels": ["{@dice d4}", "Find"], "rows": [["1-3", "{@item boot|phb}"], '
    '[{"type": "cell", "roll": {"exact": 4}}, "{@b Bell}"]]}]}',
    "name: Sounds\ndice: 1d100\nrows:\n  - {min: 1, max: 60, text: Frogs}\n"
    "  - {min: 61, max: 100, text: '[Bell](id:x)'}\n",
    'var deck = [{"count": 2, "title": "Charm", "contents": ["subtitle | Trinket", "rule", "property | Uses | 3"]}];',
]
PRICES = [
    'Item,Price,Weight,Stock\nTools,,,\nRope,1 gp,10 lb,3\n"Lamp, hooded",5 gp 2 sp,2 lb,\nRoom,5 sp/day,,\n',
    "Name;gp;sp;Name;Cost\nAxe;1;5;Ale;1,50\nBow;1.200;;Pie;½\n",
    "# Market\n\nPrices in silver.\n\n| Item | Cost |\n|---|--:|\n| *Salt* | 2 |\n| Silk | 1,500 |\n\n- Mule 8 gp\n",
    "SMITHY\nWeapons\nSword ..... £1 2s 6d\nDagger (fine) - 4s, 1 lb\nNails 2d, hooks 3d each\nAnvil: varies\n",
    '{"Gear": [{"name": "Rope", "cost": {"quantity": 1.5, "unit": "gp"}, "desc": "<b>Hemp</b>"}, '
    '{"name": "Oil", "system": {"price": {"gp": 2}}}], "Food": {"Bread": "2 cp", "Ale": 4}}',
]
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
MONTHLY = [
    "Month,Temperature (°C),Rain (mm)\n" + "".join(f"{m},{n - 2}.5,{40 + n}\n" for n, m in enumerate(MONTHS)),
    "\t".join(["Month", *MONTHS, "Year"])
    + "".join(
        f"\n{name}" + f"\t{figure}" * 13 for name, figure in [("High °F", "61 (16)"), ("Low °F", "−4"), ("Rain in", 2)]
    ),
]
PROSE = [
    "---\ntitle: Tonight\n---\n# The Crypt\n\n*A wet night.*\n\n"
    "Some **bold** -- and [a link](https://example.org).  \nMore.\n\n"
    "<!-- hidden -->\n%% also %%\n\n## Rooms\n\n1. Hall\n   - Door\n2. Well\n\n> Read aloud.\n\n"
    "| d4 | Find |\n|--:|:-:|\n"
    "| 1 | Key |\n\n---\n\n\\page\n\n```\nverse\n```\n\n![A map](map.png)\n\n![[map.png|200]]\n",
    "Odo is kind. ||He lies.|| See [[Vampire|the count]] <span hidden>x</span>.\n\n> [!note] Prices\n"
    "> 1d6*10 gp\n> > [!gm]- Aside\n> > Less.\n\n::: secret\n- One\n:::\n\n<details>\n\nTwo\n\n</details>\n\n"
    "## GM notes\n\nThree.\n",
    *(path.read_text("utf-8") for path in sorted((Path(__file__).parents[1] / "prose/dialects").glob("*.md"))),
]
RANGES = [
    "1-3",
    "96–00",
    "2 or 12",
    "≤ 4",
    "19+",
    "3-6;1-6",
    "02-Mar",
    "2024-01-03",
    "45294",
    "1,000",
    "1 in 6",
    "2.5%",
]
DICE = ["2d6+1", "d8+d12", "d66", "4dF", "d6*10+d6", "d%", "Roll a d8 for 1d4+1 × 1,000 gp and [[3d6]] rats"]
SUMS = ["1 gp, 5 sp", "$2.50/day", "1.500,25 €", "2½ sp each", "£1 2s 6d", "5k gold", "1 1/2 gp"]
COINAGES = ["crown=240, shilling/s=12, penny=1", "1 crown = 20 shillings = 240 pence", "$", "mark: 2.5 bits"]
CAMPAIGN = """format = 1
title = "The Salt Crypt"  # tonight
seed = "brine"
party = [
  "Asha",
  'Cyr',
]
coinage = { crown = 240, penny = 1 }

[theme]
accent = "red"

[[entry]]
sheet = "locks"
copies = "party"

[[entry]]
text = "notes\\new.md"
for = "gm"

[[entry]]
pdf = "pages.pdf"
pages = "1-2"
"""
THEME = 'format = 1\naccent = "#8b1a1a"\n'
NEW_SHEET = 'format = 1\ntitle = "Omens"\n\n[signs]\ndraw = 2\nsecret = false\nrows = ["Crows", "Frost", "Bells"]\n'
