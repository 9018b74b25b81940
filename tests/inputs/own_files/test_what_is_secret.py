"""Where a secret ends, and what only looks like one."""

import json
from pathlib import Path

import pytest
from openpyxl.styles import Font

import hiding
from making import built, campaign, numbered

PROSE = {
    "| Name | Bob |\n|---|---|\n| GM notes | A spy |\n| Job | Smith |": "Name Bob Job Smith",
    "Odo is kind.\n\n**GM note:** He is\na spy.\n\nHe sells flour.": "Odo is kind. He sells flour.",
    "Odo is kind.\n\n**GM Notes:**\n\n- A spy\n- A rich spy\n\nHe sells flour.": "Odo is kind. He sells flour.",
    "- Odo is kind. DM only: a spy\n- He sells flour.": "Odo is kind. He sells flour.",
    "- Wants: money\n- Secret: a spy\n  - A rich spy\n- Job: miller": "Wants: money Job: miller",
    "Odo\n\nWants: money\nSecret: He is\na spy\nJob: miller": "Wants: money Job: miller",
    "## Odo\nGM: He is a spy.\n\nHe sells flour.": "Odo He sells flour.",
    "Odo is kind.\nSecret: He is a spy.\n\n> Flour.\n>\n> DM: A spy.": "Odo is kind. Flour.",
    "He told me his\nsecret: he bakes.\n\n- Secret: ______\n- Job: miller": "his secret: he bakes. Secret:",
    "One.\n\n![[Secret Cove]]\n\nTwo, and a <secret door> or <title of book>.": "Two, and a <secret door> or <title",
    "## The Secret Mill\n\nOpen.\n\n## Secrets & Clues\n\nA spy.\n\n## Mill\n\nFlour.": "Mill Open. Mill Flour.",
    "<html><style>.a .b, .c p {display: none}</style><div class=a><p class=b>A spy</div><p class=b>Seen</p>"
    "<div class=c>too<p>A spy</div>": "Seen too",
    '<html><p>Kind.<a id="cmnt_ref1">[a]</a></p><div><p><a id="cmnt1">[a]</a>A spy</p></div><p>End': "Kind. End",
}


@pytest.mark.parametrize("text", PROSE)
def test_prose(run, text):
    Path("mine.md").write_text(text)
    campaign('text = "mine.md"\nfor = "both"')
    players, _ = built(run)
    assert players.says(PROSE[text]) and "spy" not in players.everything()


def goods(run, name, content, edition="players"):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return [(item["name"], item["price"]) for item in run.data("prices", name, "--for", edition)["items"]]


def test_a_subheading_covers_its_rows_down_to_the_next(run):
    listed = "Item,Price\nGear,\nRope,1 gp\nGM only,\nPoison,50 gp\nFood,\nPie,2 cp\n"
    assert goods(run, "mine.csv", listed) == [("Rope", "1 gp"), ("Pie", "2 cp")]
    assert len(goods(run, "mine.csv", listed, "gm")) == 3


def test_a_label_over_several_columns_covers_them_all(run):
    grid = [["", "", "GM only", ""], ["Item", "Price", "Maker", "Truth"], ["Ring", "5 gp", "Odo", "Cursed"]]
    assert goods(run, "mine.xlsx", hiding.xlsx(grid, lambda sheet: sheet.merge_cells("C1:D1"))) == [("Ring", "5 gp")]
    players, gm = (run.pdf("prices", "mine.xlsx", "--for", edition) for edition in ("players", "gm"))
    assert not any(map(players.says, ["Odo", "Cursed", "GM only"])) and gm.says("Odo") and gm.says("Cursed")


def test_a_record_that_says_yes(run):
    listed = "- {name: Rope, price: 1 gp, secret: no}\n- {name: Poison, price: 50 gp, secret: yes}\n"
    assert goods(run, "mine.yaml", listed) == [("Rope", "1 gp")]


def test_an_item_that_foundry_has_not_identified(run):
    system = {"identified": False, "unidentified": {"name": "Plain sword"}, "price": {"gp": 15}, "rarity": "rare"}
    listed = json.dumps([{"name": "Oathbreaker", "system": system}])
    assert goods(run, "mine.json", listed) == [("Plain sword", "15 gp")]
    assert "Oathbreaker" in goods(run, "mine.json", listed, "gm")[0][0]


def test_a_kind_of_trap_is_no_heading(run):
    Path("mine.csv").write_text(
        "d4,Kind,Find\n1,Secret,A door\n2,Hidden,A pit\n3,Plain,Secret: a lever\n4,Plain,Dust\n"
    )
    assert run.data("table", "mine.csv", "--for", "players")["tables"] == run.data("table", "mine.csv")["tables"]


def test_what_is_struck_out_says_so_and_is_no_price(run):
    assert goods(run, "mine.md", "| Item | Price |\n|---|---|\n| Axe | ~~15 gp~~ 10 gp |\n| Pie | 2 cp |")[0] == (
        "Axe",
        "(struck out: 15 gp) 10 gp",
    )
    book = hiding.xlsx([["Item", "Price"], ["Axe", "5 gp"]], lambda s: setattr(s["A2"], "font", Font(strike=True)))
    assert goods(run, "mine.xlsx", book) == [("(struck out: Axe)", "5 gp")]


def test_a_page_that_is_scaled_lies_on_the_packs_paper(run):
    campaign(f'pdf = "{numbered(1, (595, 842))}"', head='paper = "letter"')
    assert built(run)[1].pages[0].get_size() == (612, 792) and "1 page of letter" in run("build").err


@pytest.mark.parametrize("label", ["Secret:", "GM:", "DM:"])
def test_a_paragraph_that_opens_with_a_plain_label_is_the_gms(run, label):
    Path("a.md").write_text(f"# Mill\n\nIt turns.\n\n{label} Odo is\na rat.\n\nIt creaks.\n", encoding="utf-8")
    players, gm = (run.pdf("text", "a.md", "--for", edition) for edition in ("players", "gm"))
    assert players.says("It turns. It creaks.") and not players.says("rat") and gm.says("Odo is a rat.")


def test_a_note_that_is_titled_for_the_gm_has_no_players_copy(run):
    Path("a.md").write_text("# GM notes: the mill\n\nOdo is a rat.\n", encoding="utf-8")
    assert "all of it is secret" in run.refusal("text", "a.md", "--for", "players")
    assert run.pdf("text", "a.md", "--for", "gm").says("the mill Odo is a rat.")
