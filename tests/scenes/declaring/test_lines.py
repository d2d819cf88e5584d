"""How the words of a line are read."""

import pytest

import houserule
from support.quick_table import rules_for


def read(scene, line):
    return scene.declare(line, by="Di").text.removeprefix("Di: ")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("strike Thug 2, aim head, willpower", "strike Thug 2, aim head, willpower"),
        ("THUG2 Strike head wp", "strike Thug 2, aim head, willpower"),
        ("I strike at the Thug 2 and aim at the head, spend willpower.", "strike Thug 2, aim head, willpower"),
        ("foe=Thug 2; move: off-hand strike, no willpower", "off hand strike Thug 2, no willpower"),
        ("kic gun 2, aim prec", "kick Gunman 2, aim precise"),
        ("strike Thug 1 twice", "strike Thug 1, strike Thug 1"),
        ("strike Thug 1, kick, punch Thug 2", "strike Thug 1, kick Thug 1, punch Thug 2"),
        ("strike Thug 1, 2 actions, dice 4", "strike Thug 1, actions 2, dice 4"),
        ("strike Thug 1, split", "strike Thug 1, actions 2"),
        ("strike Thug 1, dexterity x2", "strike Thug 1, blood dexterity, blood dexterity"),
        ("strike Thug 1 or any Gunman, parry or dodge", "strike Thug 1 or any Gunman, defence parry or dodge"),
        ("strike anyone, aim, no defence", "strike anyone, aim ask, defence none"),
        ("strike Thug 1, willpower no defence", "strike Thug 1, willpower, defence none"),
        ("Di: strike Thug", "strike Thug"),
        ("strike Thug 2 +2 dice, diff 7, wp", "strike Thug 2, willpower, +2 dice, difficulty 7"),
        ("-1 die on damage, kick Thug 1, difficulty -1", "kick Thug 1, -1 die on damage, difficulty -1"),
        ("+2 strike Thug 2 dif 7 wp", "strike Thug 2, willpower, +2 dice, difficulty 7"),
        ("kick Thug 1 +2 diff 8 aim head, damage +1", "kick Thug 1, aim head, +2 dice, difficulty 8, +1 die on damage"),
        ("kick Thug 1 +1 die defence dodge", "kick Thug 1, defence dodge, +1 die"),
        ("Di punches thug #2 in the head w/ wp!", "punch Thug 2, aim head, willpower"),
        ("attack Thug 2's head (without willpower)", "strike Thug 2, aim head, no willpower"),
        ("full dodge", "guard"),
        ("kick Thug 1 and 2", "kick Thug 1, kick Thug 2"),
        ("kick Thug 1 or 2, spend 1 willpower", "kick Thug 1 or Thug 2, willpower"),
        ("kick Thug 1 dex x2", "kick Thug 1, blood dexterity, blood dexterity"),
        ("kick Thug 1, 1 dex 2 blood on strength", "kick Thug 1, blood dexterity, blood strength, blood strength"),
        ("kick Thug 1 stamina 2", "kick Thug 1, blood stamina, blood stamina"),
        ("", "nothing special"),
        (
            {"foe": "Thug 1", "move": ["strike", "guard"], "spend_willpower": True},
            "strike Thug 1, guard Thug 1, willpower",
        ),
    ],
)
def test_a_line_is_read_and_can_be_typed_back(fight, line, meant):
    assert read(fight, line) == meant
    fight.undo()
    assert read(fight, meant.replace("nothing special", "")) == meant


@pytest.mark.parametrize(
    ("line", "said", "hint"),
    [
        ("strike Thug 2, aim haed", "`haed` is no answer", "Did you mean `strike Thug 2, aim head`?"),
        ("stirke Thug 2, willpower", "`stirke` is no answer", "Did you mean `strike Thug 2, willpower`?"),
        ("kikc Thug 2, +2 dice, wp", "`kikc` is no answer", "Did you mean `kick Thug 2, wp, +2 dice`?"),
        ("strike Thug 9", "`Thug 9` is no answer", "Choose from: Thug 1, Thug 2, Thug 3, Thug 4."),
        ("strike Thug 2, qqqq", "`qqqq` is no answer", "Leave it out. On offer: punch, kick"),
        ("kick Thug 2 +2 on dodge", "`dodge` means nothing in an adjustment", "Write `+2 dice`"),
        ("?", "`?` is no answer", "Leave it out"),
        ("same again", "Di has declared nothing yet", "Say the whole turn once."),
        ("kick " * 300, "at most 1000 characters", "Say less."),
        ("wp x9 " * 20, "at most 100 answers", "Say less."),
        ({"fo": "Thug 1"}, "no question called `fo`", "Did you mean `foe`?"),
        ({"aim": "haed"}, "`haed` is no answer to `aim`", "Did you mean `head`?"),
        (7, "a line, or answers by question", "Write"),
    ],
)
def test_a_wrong_word_is_named_with_its_likely_fix_and_nothing_happens(fight, line, said, hint):
    before = fight.to_json()
    with pytest.raises(houserule.CallError) as raised:
        fight.declare(line, by="Di")
    (found,) = raised.value.diagnostics
    assert said in found.message and found.hint.startswith(hint)
    assert fight.to_json() == before


@pytest.mark.parametrize(
    "line", ["²", "-", "x 2", ",,;", "any", "or", "no", "dice 99999999999999", "٣ actions", "\0", ":"]
)
def test_odd_lines_are_read_or_turned_down(fight, line):
    try:
        assert fight.declare(line, by="Di").kind == "declare"
    except houserule.CallError as problem:
        assert problem.diagnostics[0].code == "not-a-choice"


def test_same_again_can_differ_in_a_word(fight):
    fight.declare("strike Thug 1, aim head, willpower", by="Di")
    assert read(fight, "same, Thug 3, no willpower") == "strike Thug 3, aim head, no willpower"
    assert read(fight, "+1 die, the same") == "strike Thug 3, aim head, no willpower, +1 die"


def test_a_name_may_hold_a_comma_or_be_a_filler():
    cast = {"Di": {"side": "a"}, "Smith, Jr.": {"side": "b"}, "An": {"side": "b"}}
    scene = houserule.load("classic", cast=cast).scene(seed=1)
    assert read(scene, "punch Smith, Jr., kick An") == "punch Smith, Jr., kick An"


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("voss kick thug 1", "Dr. Voss: kick Thug 1"),
        ("Dr Voss: kick grey", "Dr. Voss: kick Mr Grey"),
        ("voss guard", "Dr. Voss: guard"),
        ("thug 1 kick voss", "Thug 1: kick Dr. Voss"),
        ("thug 1 kick", "Ana: kick Thug 1"),
        ("thug 1 or grey kick", "Ana: kick Thug 1 or Mr Grey"),
        ("thug 2 kick", "Ana: kick Thug 2"),
    ],
)
def test_a_name_at_the_start_is_whose_line_it_is_unless_it_is_that_of_a_foe(with_a_friend, line, meant):
    assert with_a_friend.scene({"Thug 2.lethal": 7}, seed=1).declare(line).text == meant


@pytest.fixture(scope="module")
def with_a_friend():
    """Ana is the slowest by more than a die, and so is asked first."""
    quick = {"dexterity": 6, "wits": 6}
    cast = {"Dr. Voss": {"side": "a"} | quick, "Thug x2": {"side": "b"} | quick, "Mr Grey": {"side": "b"} | quick}
    return houserule.load("classic", cast={"Ana": {"side": "a", "dexterity": 1, "wits": 1}} | cast)


def test_only_the_storyteller_answers_for_the_storyteller():
    scene = rules_for("vampire").scene(seed=1)
    assert scene.declare("Di: strike Thug 1, no specialty").text == "Di: strike Thug 1, no specialty"
    with pytest.raises(houserule.CallError, match="is no answer"):
        scene.declare("strike Thug 1, specialty", by="Di")
