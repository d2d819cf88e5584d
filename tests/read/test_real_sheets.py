"""Sheets in the shapes in which people keep them. The expected values are read off the sheets by eye."""

import json
from pathlib import Path

import pytest

import houserule
from houserule.read.casts.export import cast_as_csv

SHEETS = Path(__file__).parent / "sheets"


@pytest.fixture(scope="module")
def vampire():
    return houserule.load("vampire")


def named(value):
    if isinstance(value, list):
        return list(map(named, value))
    return value["name"] if isinstance(value, dict) else value


def has(sheet, **expected):
    assert {trait: named(sheet[trait]) for trait in expected} == expected


def read(rules, content, name="pasted"):
    reading = rules.read_cast(content, name)
    assert reading.ok, [each.message for each in reading.remarks if each.kind == "error"]
    return reading


def only(rules, content):
    (sheet,) = read(rules, content).sheets.values()
    return sheet


@pytest.mark.parametrize("cells", ["Willpower,Current Willpower\nAna,6,4", "Current WP,WP\nAna,4,XXXXXXOOOO"])
def test_willpower_beside_what_is_left_of_it_is_the_rating(vampire, cells):
    has(only(vampire, f"Name,{cells}\n"), willpower=4, willpower_rating=6)


def test_two_figures_for_willpower_are_not_taken_for_a_pair(vampire):
    assert not vampire.read_cast("Name,Willpower,WP\nAna,6,4\n", "pasted").ok


def test_numbered_columns_are_read_as_one_heading(vampire):
    header = "Name,Discipline 1,Discipline 2,Merit 1,Merit 2,Weapon 1,Weapon 2"
    sheet = only(vampire, f"{header}\nAna,Auspex 2,-,Iron Will,Bruiser,Knife,Axe\n")
    has(sheet, auspex=2, iron_will=True, bruiser=True, weapon="knife", inventory=["axe"])


def test_a_vampire_whose_sheet_gives_no_blood_is_in_doubt(vampire):
    remarks = read(vampire, "Name,Clan,Blood\nAna,Gangrel,\nBo,Gangrel,0\nCy,,\n").remarks
    assert [(each.kind, each.character, each.trait) for each in remarks] == [("doubt", "Ana", "blood")]


def test_a_coterie(vampire):
    reading = read(vampire, SHEETS / "coterie.csv")
    marcus, layla, wren, voss = reading.sheets.values()
    has(marcus, clan="brujah", generation=11, celerity=2, potence=2, self_control=2, humanity=6, larceny=1, blood=12)
    has(marcus, willpower=6, willpower_rating=6, weapon="club", inventory=["heavy_pistol", "knife"], archetype="Rebel")
    has(marcus, specialties=["brawl", "strength"], specialty_names=["Boxing", "Iron Grip"], armour="thick_clothing")
    has(layla, ambidextrous=True, lame=False, weapon="sword")
    has(voss, lame=True, blood_per_turn=2, armour="kevlar_vest")
    assert {each["nature"] for each in (marcus, layla, wren, voss)} == {"vampire"}
    assert reading.notes["Layla"] == ("Player: P2", "Weapons: Katana")
    assert ("guessed", "Layla", "`Katana` is read as `sword`") in [
        (r.kind, r.character, r.message) for r in reading.remarks
    ]


@pytest.mark.parametrize("system", ["contest", "play-by-post", "mod-dot", "tick-wheel"])
def test_the_same_sheets_under_a_house_rule(system):
    rules = houserule.load(system, also="vampire")
    has(read(rules, SHEETS / "coterie.csv").sheets["Marcus Kane"], clan="brujah", celerity=2, blood=12, weapon="club")
    has(only(rules, SHEETS / "foundry-actor.json"), strength=3, potence=2, blood=9)


def test_a_stat_block(vampire):
    marta = read(vampire, SHEETS / "stat-block.txt").sheets["Marta Voss"]
    has(marta, strength=3, dexterity=4, brawl=4, specialties=["brawl"], awareness=1, auspex=1, celerity=2)
    has(marta, generation=11, willpower=6, blood=12)


def test_cell_styles(vampire):
    has(only(vampire, SHEETS / "cell-styles.csv"), strength=3, brawl=4, specialty_names=["Boxing"])
    reading = read(houserule.load("classic"), SHEETS / "cell-styles.csv")
    has(reading.sheets["Marta"], strength=3, brawl=4)
    assert [(each.kind, each.trait) for each in reading.remarks] == [("left_out", "brawl")]


def test_a_sheet_with_no_nature():
    rules = houserule.load("vampire", cast=SHEETS / "no-nature.csv")
    assert rules.warnings == ()
    assert rules.odds("injure", {"victim": "Bo", "levels": 0}, of='natural_soak(Marta, "lethal")').mean == 6
    classic = houserule.load("classic", cast=SHEETS / "no-nature.csv")
    (warning,) = classic.warnings
    assert warning.message == "Marta has `blood`, `celerity`, `fortitude`, but no `nature`, so that is `mortal`"
    has(read(classic, SHEETS / "no-nature.csv").sheets["Marta"], nature="mortal", willpower=6, willpower_rating=0)


def test_an_older_foundry_actor(vampire):
    marta = only(vampire, SHEETS / "foundry-actor.json")
    has(marta, nature="vampire", strength=3, dexterity=4, brawl=2, potence=2, willpower=4, willpower_rating=6)
    has(marta, blood=9, bashing=1)
    assert (marta["armour"]["rating"], marta["armour"]["penalty"]) == (1, 1)


def test_a_newer_foundry_actor(vampire):
    reading = read(vampire, SHEETS / "foundry-pc.json")
    noor = reading.sheets["Noor"]
    has(noor, clan="toreador", generation=10, archetype="Visionary", dexterity=4, animal_ken=1, crafts=3, lethal=2)
    has(noor, willpower=5, willpower_rating=7, blood=8, self_control=4, humanity=5, celerity=2, resources=3)
    has(noor, iron_will=True, specialties=["dexterity"], weapon="Heavy pistols", inventory=["Sabre"])
    has(noor["weapon"], form="gun", damage=5, clip=8, fired=3, rate=3)
    has(noor["inventory"][0], form="melee", damage=2, difficulty=1)
    assert reading.notes["Noor"] == ("Image: Tall & grey 🦇", "martialarts: 2", "Item: Awe (Power)")
    assert [each.message for each in reading.remarks if each.kind == "left_out"] == [
        "these parts of the file are not read: system.gear.money"
    ]


def test_several_actors_with_abilities_by_kind(vampire):
    system = {"attributes": {}, "abilities": {"talent": {"brawl": {"value": 3}}, "skill": {"craft": {"value": 1}}}}
    ghoul = {"name": "B", "type": "Mortal", "system": system | {"settings": {"variant": "ghoul"}}}
    one, other = read(vampire, json.dumps([{"name": "A", "type": "Mortal", "system": system}, ghoul])).sheets.values()
    has(one, nature="mortal", brawl=3, crafts=1)
    has(other, nature="ghoul")


def test_an_actor_with_unfilled_items(vampire):
    items = [
        {"name": "Auspex", "type": "Power", "system": {"type": "wod.types.discipline"}},
        {"name": "Herd", "type": "Feature", "system": {"type": "wod.types.background", "level": ""}},
        {"name": "Blood", "type": "Advantage", "system": {"id": "bloodpool", "temporary": 3, "perturn": 0}},
    ]
    system = {"attributes": {}, "bio": {"splatfields": {"generation": {"value": 12, "mod": 1}}}}
    reading = read(vampire, json.dumps({"name": "A", "type": "PC", "system": system, "items": items}))
    has(reading.sheets["A"], blood=3, generation=11)
    assert reading.notes["A"] == ("Generation at the Embrace: 12", "Item: Auspex (Power)", "Item: Herd (Feature)")


def test_blocks_from_a_narrow_column(vampire):
    reading = read(vampire, SHEETS / "book.txt")
    assert list(reading.sheets) == ["Ilse Brandt", "Dock Hand 1", "Dock Hand 2", "Dock Hand 3", "Night Watchman"]
    ilse = reading.sheets["Ilse Brandt"]
    has(ilse, archetype="Architect", demeanor="Judge", generation=8, generation_dots=5, blood=15, blood_per_turn=3)
    has(ilse, intimidation=4, leadership=3, subterfuge=2, animal_ken=1, crafts=3, influence=3, path_of_blood=2)
    has(ilse, humanity=6, path="Path of Night", conviction=3, specialty_names=["Cold Stare", "Welding"])
    assert {"Skills: Piloting 2", "Skills: Crafts (Knots) 2", "Apparent Age: early 50s"} < set(
        reading.notes["Ilse Brandt"]
    )
    has(reading.sheets["Dock Hand 2"], humanity=6, willpower=4, weapon="club", armour="thick_clothing")
    has(reading.sheets["Night Watchman"], weapon="heavy_revolver", inventory=["knife", "knife"], strength=2)


def test_blocks_in_markdown(vampire):
    reading = read(vampire, SHEETS / "wiki.md")
    assert list(reading.sheets) == ["Pia Okafor", "Brother Anselm"]
    pia, anselm = reading.sheets.values()
    has(pia, clan="gangrel", generation=12, archetype="Survivor", demeanor="Loner", strength=2, dexterity=4, stamina=3)
    has(pia, drive=3, stealth=2, survival=2, protean=2, fortitude=1, ambidextrous=True, lame=True)
    has(pia, willpower=3, willpower_rating=5, blood=7, max_blood=11)
    has(anselm, nature="ghoul", strength=3, potence=1, wits=3, alertness=2, occult=4)


@pytest.mark.parametrize(
    "text",
    [
        "Ana\nStrength 3, Brawl 4, Celerity 2, Willpower 6",
        "Ana\nStrength 3 Brawl 4 Celerity 2\nWillpower 6",
        "Ana\nStrength: 3; Brawl: 4; Celerity: 2; Willpower: 6.",
        "Ana\r\n\r\nSTRENGTH ●●●○○\tBRAWL ●●●●○\r\nCELERITY **\r\nWILLPOWER XXXXXXOOOO\r\n",
        "Ana\nStrength........3\nBrawl - 4\nCelerity=2\nWillpower (6)",
        "Name: Ana\nWillpower: 6\nDisciplines: Celerity 2\nCombat: Brawl 4 and Str 3",
        "Willpower: 6\nName: Ana\nDisciplines: Celerity 2\nCombat: Brawl 4 / Str 3",
        "Ana:\nAttributes: Physical: Strength 3\nAbilities: Brawl: 4\nDisciplines: Celerity: 2\nWillpower: 6",
        "== Ana ==\n'''Physical:''' Strength 3<br>\n'''Talents:''' [[Brawl]] 4\nCelerity 2\n'''WP:''' 6",
        "[b]Ana[/b]\nStrength 3\n[b]Talents:[/b] Brawl 4 [b]Disciplines:[/b] Celerity 2\n[i]Willpower[/i]: 6",
        "> **Ana**\n>\n> __Str__: 3\n> *Talents:* [Brawl](rules.md) 4\n> **Celerity** 2 · **Willpower** 6",
        "{{Character\n|name = Ana\n|strength = 3\n|brawl = 4\n|disciplines = Celerity 2\n|willpower = 6\n}}",
        "Ana\n\nPHYSICAL\nStrength 3\n\nTALENTS\nBrawl 4\n\nDISCIPLINES\nCelerity 2\n\nWillpower\n6",
        "Ana\n\nPhysical:\n\nStrength 3, Brawl 4\n\nDisciplines:\n\nCelerity 2\n\nHumanity:\n\nWillpower 6",
        "# Ana\n| Physical | Talents | Other |\n|-|-|-|\n| Strength 3 | Brawl 4 | Celerity 2 |\n| Willpower 6 | | |",
        "| Name | Str | Talents | Disciplines | WP |\n|---|---|---|---|---|\n| Ana | 3 | Brawl 4 | Celerity 2 | 6 |",
        "Willpower;Disciplines;Character;Str;Brawl\n6 of 6;Celerity (2);Ana;xxx;4 - Boxing",
        "Name\tAna\nPhysical\tStrength 3\nTalents\tBrawl 4\nDisciplines\tCelerity ••\nWP\t6/6",
        "# Ana\nPhysical: Strength 3, Brawl 4\nWP: 6\n\n| Name | Use |\n|---|---|\n| Torch | Light |\n\nCelerity 2",
        "Ana: {about: 'A fine, character, too', strength: 3, brawl: 4, celerity: 2, willpower: 6}\n",
        "Ana: {strength: XXXOO, brawl: 4 (Boxing), disciplines: {celerity: 2}, willpower: 6}",
    ],
)
def test_one_character_in_many_hands(vampire, text):
    has(read(vampire, text).sheets["Ana"], strength=3, brawl=4, celerity=2, willpower=6, willpower_rating=6)


@pytest.mark.parametrize(
    ("text", "place", "meant"),
    [
        ("Name,Brwal\nAna,4", "1:6", "brawl"),
        ("Name,Strength,Dexterty\nAna,4,", "1:15", "dexterity"),
        ("Name,Manip\nAna,4", "1:6", "manipulation"),
        ('Name,Disciplines\nAna,"Auspex 1, Celerty 2"', "2:16", "celerity"),
        ("Name,Merits\nAna,Ambidexterous", "2:5", "ambidextrous"),
        ("Name,Clan\nAna,Bruja", "2:5", "brujah"),
        ("Name,Nature\nAna,Vampyre", "2:5", "vampire"),
        ('Name,Weapons\nAna,"Knife, Shotgnu"', "2:13", "shotgun"),
        ("Ana\nClan: Brujah\n**Talents:** Alertnes 2", "3:14", "alertness"),
        ("Ana\nClan: Brujah\nWilpower: 5", "3:1", "willpower"),
    ],
)
def test_a_near_miss_stays_an_error(vampire, tmp_path, text, place, meant):
    (fault,) = (each for each in vampire.read_cast(text).remarks if each.kind == "error")
    assert (fault.kind, fault.place) == ("error", f"pasted:{place}")
    assert f"Did you mean `{meant}`?" in fault.finding.hint
    (tmp_path / "cast.txt").write_text(text)
    with pytest.raises(houserule.RuleError, match=meant):
        houserule.load("vampire", cast=tmp_path / "cast.txt")


@pytest.mark.parametrize(
    "line", ["Blood Pool: 15/3", "Brawl: 3 or 4", "Brawl: 2,5", "Talents: Brawl", "Brawl: ooo", "Wits: 4"]
)
def test_what_could_mean_two_things_is_an_error(vampire, line):
    reading = vampire.read_cast(f"Ana\nWits: 3\n{line}")
    assert [(each.kind, each.character, each.finding.line) for each in reading.remarks] == [("error", "Ana", 3)]
    assert reading.given["Ana"] == ("wits",)


@pytest.mark.parametrize("content", ["", "Just some words.", "Strength: 3\nWits: 2", b"\0\1\2", "| | |\n|", "{"])
def test_nobody_is_an_error_and_not_an_exception(vampire, content):
    reading = vampire.read_cast(content)
    assert not reading.ok and reading.sheets == {} and json.dumps(reading.as_json())


def test_long_notes_open_again():
    story = "word " * 5000 + "end"
    scene = houserule.load("vampire", cast={"Ana": {"about": story}}).scene(free=True)
    assert houserule.Scene.from_json(scene.to_json()).view().cast["Ana"]["about"] == story


def test_ready_foes_in_a_table_and_in_a_block(vampire):
    for text in ("Name,Like,Brawl\nRex,thug,5 (Boxing)", "Rex\nLike: thug\nTalents: Brawl 5"):
        has(only(vampire, text), brawl=5, strength=3, nature="mortal")


def test_a_load_gives_one_list():
    (warning,) = houserule.load("vampire", cast=SHEETS / "coterie.csv").warnings
    assert warning.notes[0] == "Line 1, Marcus Kane, Layla, Wren, Dr. Voss: `Player` is kept as a note."
    assert any("Katana" in each for each in warning.notes)


def test_notes_survive_a_saved_scene_and_an_export(vampire):
    scene = houserule.load("vampire", cast=SHEETS / "coterie.csv").scene(seed=1, free=True)
    view = houserule.Scene.from_json(scene.to_json()).view()
    for text in (cast_as_csv(view.cast), json.dumps(view.cast)):
        again = read(vampire, text)
        assert again.notes["Layla"] == ("Player: P2", "Weapons: Katana")
        assert again.sheets == view.cast and again.remarks == ()
    assert "P2" not in json.dumps(scene.view("Wren").as_json())


GUILD = """
houserule: 1
traits:
  luck: {range: 0..9}
  most_luck: 0
  diary: {type: text}
sheets:
  notes: diary
  headings:
    fortune: {to: luck, out_of: most_luck}
  imports:
    ledger:
      has: stats
      parts:
        stats: {each: stats.*, gives: {"{id}": "{now}/{top - 1}"}}
"""


def test_any_game_can_declare_its_sheets():
    text = '{"name": "Kit", "stats": [{"id": "Fortune", "now": 2, "top": 6}, {"id": "Pets", "now": 1, "top": 2}]}'
    assert only(houserule.loads(GUILD), text) == {"luck": 2, "most_luck": 5, "diary": "Pets: 1/1"}


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("to: luck", "to: luk", "`luck`"),
        ("notes: diary", "notes: luck", "text trait"),
        ("has: stats", "about: x", "has"),
    ],
)
def test_a_faulty_declaration(right, wrong, said):
    with pytest.raises(houserule.RuleError, match=said):
        houserule.loads(GUILD.replace(right, wrong))
