"""From a campaign file to the two packs."""

import json
import os
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import jsonschema
import pytest

import handbill
from handbill.campaign import reading
from making import SEED, built, campaign, opened, structure


def rolled(*entries, head=""):
    """What each entry rolled, by its id."""
    read = reading.read(campaign(*entries, head=head))
    return {e.keys.id or e.keys.sheet: e.content.rolled.edition("gm").data | {"handbill": None} for e in read.entries}


def test_what_init_writes_builds_as_it_stands(run):
    assert run("init").code == 0
    written = tomllib.loads(Path("campaign.toml").read_text(encoding="utf-8"))
    assert {"format", "seed", "paper", "party", "coinage", "entry"} <= written.keys()
    jsonschema.validate(written, json.loads(Path("campaign.schema.json").read_bytes()))
    players, gm = built(run)
    assert players.says("Dunya") and gm.says(written["seed"]) and written["seed"] not in players.everything()
    assert "there already" in run.refusal("init")


def test_copies_are_repeated_for_the_players_alone_and_it_says_what_to_print(run):
    campaign('sheet = "locks"\ncopies = 3', 'sheet = "swamp"\ncopies = "party"', head='party = ["Ada", "Bran"]')
    said = run("build").err
    players, gm = opened("output/players.pdf"), opened("output/gm.pdf")
    assert ["Picker" in text for text in players.texts] == [True] * 3 + [False] * 2
    assert len(gm.pages) == 2
    assert "players.pdf: 5 pages of letter" in said and "1-3  Locks (3 copies)" in said and "4-5  The Swamp" in said
    assert len(players.content) < 1.1 * len(built(run, "--share")[0].content)


def test_the_players_pack_holds_nothing_of_the_gms(run):
    Path("plot.md").write_text("The butler did it.")
    Path("loot.csv").write_text("d2,Loot\n1,Rubies\n2,Opals\n")
    campaign("locks", 'text = "plot.md"\nfor = "gm"', 'sheet = "table"\nfiles = "loot.csv"')
    players, gm = built(run, "--share")
    assert gm.says("The butler did it") and gm.says("Rubies") and structure("output/gm.pdf").attachments
    assert not any(word in players.everything() for word in (SEED, "butler", "Plot", "Rubies", "Loot", "recipe"))


def test_it_says_whose_eyes_each_file_and_each_text_is_for(run):
    Path("plot.md").write_text("The butler did it.")
    campaign("locks", "swamp", 'text = "plot.md"', head="session = 4")
    players, gm = run("build", "--share").err.split("gm.pdf")
    assert "ready to share" in players and "Plot" not in players
    assert "for you alone" in gm and "The Swamp (session 4)" in gm and "Locks\n" in gm


def test_a_pack_with_nothing_in_it_is_not_written(run):
    campaign('sheet = "table"\nexample = true')
    assert "players.pdf is not written" in run("build").err
    assert list(Path("output").iterdir()) == [Path("output/gm.pdf")]
    assert "no entry is for the players" in run.refusal("build", "--for", "players")


def test_the_world_lasts_and_the_evening_follows_the_session(run):
    first, second = (rolled("locks", "map", "desert", head=f"session = {n}") for n in (12, 13))
    assert first["desert"] != second["desert"]
    for name in ("locks", "map"):
        assert first[name] == second[name] == run.data(name, "--seed", SEED, "--for", "gm") | {"handbill": None}


def test_adding_moving_removing_or_rerolling_an_entry_changes_no_other(run):
    second = 'sheet = "desert"\nid = "return"'
    before = rolled("locks", "desert", "swamp")
    after = rolled(second, "swamp", 'sheet = "locks"\nid = "spare"', "desert", "locks")
    assert {name: after[name] for name in before} == before
    assert after["return"] != after["desert"]
    again = rolled('sheet = "desert"\nreroll = 1', second)
    assert again["desert"] != before["desert"] and again["return"] == after["return"]
    assert rolled('sheet = "locks"\nreroll = 1')["locks"] != before["locks"]


def test_the_seed_at_the_foot_of_an_evenings_sheet_rolls_it_alone(run):
    assert rolled("desert", head="session = 4")["desert"] == run.data(
        "desert", "--seed", f"{SEED}/desert/4", "--for", "gm"
    ) | {"handbill": None}
    assert built(run)[1].says(f"{SEED}/desert/4")


def test_party_coinage_and_session_reach_the_sheets_that_use_them(run):
    campaign("time", "prices", head='session = 77\nparty = ["Quilla"]\ncoinage = { mark = 160, groat = 4, bit = 1 }')
    players, _ = built(run)
    assert players.says("Quilla") and players.says("Session 77") and players.says("groat")
    assert "Warning" not in run("build").err


def test_every_mistake_is_reported_at_once_with_its_line(run):
    Path("campaign.toml").write_text(
        'format = 1\nseed = "a"\npaper = "leter"\ntitel = "X"\nauthor = Me\n'
        '[[entry]]\nsheet = "lock"\n'
        '[[entry]]\nsheet = "locks"\nfamly = "Elf"\nprerolled = -3\ncopies = "many"\n'
        '[[entry]]\nsheet = "locks"\n'
        '[[entry]]\ntext = "gone.md"\ncover = true\n'
        '[[entry]]\nshete = "map"\n'
    )
    said = run.refusal("build").splitlines()
    wanted = [
        (3, "Did you mean 'letter'"),
        (4, "Did you mean 'title'"),
        (5, "quotes round words"),
        (7, "Did you mean 'locks'"),
        (10, "Did you mean 'family'"),
        (11, "prerolled: '-3' will not do"),
        (12, "copies: 'many'"),
        (13, "an id of its own"),
        (16, "gone.md: cannot read it"),
        (17, "above the first [[entry]]"),
        (18, "Did you mean 'sheet'"),
    ]
    assert len(said) == len(wanted), said
    for line, (number, words) in zip(said, wanted, strict=True):
        assert line.startswith(f"Error: campaign.toml, line {number}: ") and words in line
    assert not Path("output").exists()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "format = 1"),
        ('format = 2\n[[entry]]\nsheet = "locks"', "newer Handbill"),
        ('format = 1\n[[entry]]\nsheet = "locks"', "no seed"),
        ('format = 1\nseed = "a"', "nothing to print"),
        ('seed = "a"\n[[entry]]\nsheet = "lock"', "Did you mean 'locks'"),
        ('format = 1\nplayers = ["Ada"]', "as party = "),
        ('format = 1\n[[entry]]\nsheet = "locks"\nsecret = true', 'Write for = "gm"'),
        ('format = 1\n[[entry]]\nsheet = "map"\nhex = true', 'Write grid = "hex"'),
        ('format = 1\n[[entry]]\nsheet = "locks"\naccent = "red"', "[theme]"),
        ('format = 1\n[[entry]]\ntable = "loot.csv"', 'sheet = "table"'),
        ('format = 1\n[[entry]]\nsheet = "table"', 'as in: files = "loot.csv"'),
        ("%PDF-1.6", "handbill init --from"),
        ('format = 1\nseed = "a"\n[[sheets]]\nname = "locks"', "[[entry]]"),
        ('format = 1\nseed = "a"\nparty = ["Ada",\n[[entry]]\nsheet = "locks"', "line"),
        ('format = 1\nseed = "a"\n[[entry]]\nsheet = "locks"\ncopies = "party"', "no party"),
        ('format = 1\nseed = "a"\n[[entry]]\nsheet = "locks"\nspread = true', "Only a map"),
        ('format = 1\nseed = "a"\n[[entry]]\nsheet = "table"\nexample = true\nfor = "us"', "players, gm, both"),
        ('format = 1\nseed = "a"\n[theme]\naccent = "#ffff00"\n[[entry]]\nsheet = "locks"', "line 4: theme"),
        ('format = 1\nseed = "a"\noutput = "../x"\n[[entry]]\nsheet = "locks"', "cannot say where to write"),
        ('format = 1\nseed = "a"\n[[entry]]\nsheet = "locks"\nlayouts = "."', "cannot choose layouts"),
    ],
)
def test_a_file_that_will_not_do_is_told_why(run, text, words):
    Path("campaign.toml").write_text(text)
    assert words in run.refusal("build")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_editors_save_it(run, encoding):
    folder = Path("Münz & Söhne")
    (folder / "notes").mkdir(parents=True)
    (folder / "notes" / "new.md").write_text("Zoë’s turn", encoding=encoding, newline="\r\n")
    text = 'format = 1\nfor = "both"\nseed = “winter”\nparty = [“Zoë”, ‘Bran’]\ntitle = "The “Best” Night"\n'
    text += "[[entry]]\nsheet = “swamp”  # wet\n[[entry]]\ntext = \"notes\\new.md\"\n[[entry]]\ntext = 'notes\\new.md'"
    (folder / "campaign.toml").write_text(text, encoding=encoding, newline="\r\n")
    players, gm = built(run, folder, "--share", folder=folder / "output")
    assert players.says("Zoë’s turn") and players.says("The “Best” Night") and gm.says("seed winter/")


def test_the_schema_takes_every_example_and_refuses_slips(run):
    schema = json.loads(run("schema").out)
    jsonschema.Draft7Validator.check_schema(schema)
    valid = jsonschema.Draft7Validator(schema).is_valid
    for example in (Path(__file__).parents[2] / "examples").glob("*/campaign.toml"):
        assert valid(tomllib.loads(example.read_text(encoding="utf-8")))
    assert valid({"format": 1, "entry": [{"sheet": "map", "reroll": "rivers"}, {"sheet": "map", "reroll": 2}]})
    for entry in ({"sheet": "lock"}, {"sheet": "locks", "grid": "hex"}, {"sheet": "map", "grid": "hx"}, {}):
        assert not valid({"format": 1, "entry": [entry]})


def test_a_link_in_the_output_folder_is_replaced_rather_than_followed(run):
    campaign("swamp")
    Path("precious").write_text("mine")
    Path("output").mkdir()
    Path("output/players.pdf").symlink_to("../precious")
    assert built(run)[0].says("The Swamp")
    assert Path("precious").read_text() == "mine"


def test_an_output_never_replaces_an_input(run):
    campaign("swamp")
    earlier = built(run)[0].content
    campaign('pdf = "output/players.pdf"\nfor = "both"')
    assert "is being read" in run.refusal("build")
    assert "is being read" in run.refusal("zine", "output/players.pdf", "-o", "output/players.pdf")
    assert "is being read" in run.refusal("reprint", "output/gm.pdf", "-o", "output/gm.pdf")
    assert Path("output/players.pdf").read_bytes() == earlier
    with pytest.raises(handbill.HandbillError, match="is being read"):
        handbill.make_packs().save("output")


def test_an_interrupted_build_leaves_the_earlier_files_whole(run, monkeypatch):
    campaign("swamp")
    earlier = [pack.content for pack in built(run)]
    campaign("locks")
    write, begun = Path.write_bytes, []

    def interrupted(path, content):
        begun.append(write(path, content[: None if not begun else 100]))
        if len(begun) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", interrupted)
    assert run("build").code == 130
    assert [path.read_bytes() for path in sorted(Path("output").iterdir(), reverse=True)] == earlier


def test_watch_builds_again_on_each_save_and_survives_a_mistake(run):
    Path("notes.md").write_text("First draft")
    campaign('text = "notes.md"\nfor = "both"')
    command = [sys.executable, "-m", "handbill", "build", "--watch"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as watching:

        def heard():
            return "".join(
                iter(lambda: "" if (line := watching.stderr.readline()).startswith("Watching") else line, "")
            )

        try:
            assert "players.pdf" in heard()
            Path("notes.md").write_text("The second draft")
            assert "players.pdf" in heard() and opened("output/players.pdf").says("second draft")
            campaign('text = "new.md"\nfor = "both"')
            assert "Error" in heard() and opened("output/players.pdf").says("second draft")
            Path("new.md").write_text("A fresh start")
            assert "players.pdf" in heard() and opened("output/players.pdf").says("fresh start")
        finally:
            watching.send_signal(signal.SIGINT)
            watching.stderr.read()
    assert watching.returncode == 130


def test_count_makes_variants_that_their_seeds_make_again(run):
    assert "v-1 to v-3" in run("locks", "--count", 3, "--seed", "v").err
    assert len(list(Path("output").iterdir())) == 6
    assert Path("output/locks-gm-2.pdf").read_bytes() == run.output("locks", "--seed", "v-2", "--for", "gm")
    assert len({path.read_bytes() for path in Path("output").glob("*gm*")}) == 3
    campaign("locks")
    assert run("build", "--count", 2, "-o", "packs").code == 0
    assert opened("packs/gm-2.pdf").says(f"{SEED}-2") and Path("packs/players-1.pdf").exists()
    assert "--count" in run.refusal("locks", "--count", 0)
    assert "several files" in run.refusal("locks", "--count", 2, "-o", "-")


def test_count_shows_its_progress_on_a_terminal(run):
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()
    subprocess.run([sys.executable, "-m", "handbill", "locks", "--count", "2"], stderr=terminal, check=True)
    assert b"2/2" in os.read(screen, 9999)
    os.close(screen), os.close(terminal)
