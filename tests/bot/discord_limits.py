"""What Discord would turn down in a message, a form, a completion or a list of commands.

The figures are those of its developer documentation.
"""

import re


def size(text):
    return len(text.encode("utf-16-le")) // 2


def within(what, length, least, most):
    assert least <= length <= most, f"{what} has to be from {least} to {most}, not {length}"


def check_message(body, files):
    within("the length of a message", size(body.get("content") or ""), 0 if files else 1, 2000)
    assert files or body["content"].strip(), "a message is blank"
    within("the number of files", len(files), 0, 10)
    assert not body.get("embeds"), "this mock has no embeds"
    within("the number of users to mention", len(body.get("allowed_mentions", {}).get("users", ())), 0, 100)
    rows = body.get("components") or []
    within("the number of rows", len(rows), 0, 5)
    for row in rows:
        kinds = [each["type"] for each in row["components"]]
        assert row["type"] == 1 and (kinds == [3] or (set(kinds) == {2} and len(kinds) <= 5)), f"a row of {kinds}"
    controls = [each for row in rows for each in row["components"]]
    assert len({each["custom_id"] for each in controls}) == len(controls), "two controls have one id"
    for each in controls:
        within("the length of an id", size(each["custom_id"]), 1, 100)
        if each["type"] == 2:
            within("the length of a button", size(each["label"].strip()), 1, 80)
        else:
            _check_menu(each)


def _check_menu(menu):
    options = menu["options"]
    within("the number of options", len(options), 1, 25)
    within("the length of a placeholder", size(menu.get("placeholder", "")), 0, 150)
    within("the most to pick", menu["max_values"], max(1, menu["min_values"]), len(options))
    assert not menu.get("required") or menu["min_values"], "a menu that is required may be left empty"
    assert sum(each["default"] for each in options) <= menu["max_values"], "too many options are picked already"
    assert len({each["value"] for each in options}) == len(options), "two options have one value"
    for each in options:
        within("the length of an option", size(each["label"].strip()), 1, 100)
        within("the length of its value", size(each["value"]), 1, 100)
        within("the length of its description", size(each.get("description", "")), 0, 100)


def check_form(form):
    within("the length of a title", size(form["title"]), 1, 45)
    within("the length of an id", size(form["custom_id"]), 1, 100)
    within("the number of fields", len(form["components"]), 1, 5)
    for each in form["components"]:
        within("the length of a label", size(each["label"]), 1, 45)
        within("the length of an id", size((field := each["component"])["custom_id"]), 1, 100)
        assert each["type"] == 18 and not field.get("label") and not field.get("disabled"), f"a field of {each}"
        if field["type"] == 3:
            _check_menu(field)
        else:
            within("the length of a text box", field["max_length"], 1, 4000)
            within("the length of a placeholder", size(field.get("placeholder", "")), 0, 100)
    assert len({each["component"]["custom_id"] for each in form["components"]}) == len(form["components"])


def check_completions(choices):
    within("the number of completions", len(choices), 0, 25)
    for each in choices:
        within("the length of a completion", size(each["name"]), 1, 100)
        within("the length of its value", size(each["value"]), 0, 100)


def check_commands(commands):
    within("the number of commands", len(commands), 1, 100)
    for each in commands:
        within("the text of a command", _check_command(each), 1, 8000)
        # Else it would be offered in direct messages, and in servers where the bot cannot post.
        assert each["contexts"] == each["integration_types"] == [0], f"{each['name']} is not for servers alone"


def _check_command(command):
    assert re.fullmatch(r"[-_a-z0-9]{1,32}", command["name"]), f"a command or an option is called {command['name']}"
    # discord.py puts an ellipsis for a description that is missing, or at the end of one that it has cut.
    assert "…" not in command["description"], f"{command['name']} has no whole description"
    within("the length of a description", size(command["description"]), 1, 100)
    options = command.get("options", [])
    within("the number of options", len(options), 0, 25)
    assert len({each["name"] for each in options}) == len(options), "two options have one name"
    assert not (command.get("autocomplete") and command.get("choices")), "an option has completion and choices"
    required = [each.get("required", False) for each in options]
    assert required == sorted(required, reverse=True), "a required option follows another"
    return len(command["name"] + command["description"]) + sum(map(_check_command, options))
