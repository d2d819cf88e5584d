"""Turns the parser's errors into messages for someone who is not a programmer."""

import re

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from houserule.base.diagnostics import HouseruleError, error
from houserule.base.source import Source, Span

_FORMS = {
    "ask": 'ask WHO for NAME from LIST [default X] [saying "..."]',
    "offer": "offer MENU to WHO paying PURSE",
    "tell": 'tell WHO "..."',
    "say": 'say "..."',
    "refuse": 'refuse "why"',
    "for": "for NAME in LIST:",
    "together": "together for NAME in LIST:",
    "while": "while CONDITION:",
    "wait": "wait until CONDITION",
    "start": "start PIPELINE(...)",
}

_FROM_OTHER_LANGUAGES = {
    "&": 'Write `and`. To join texts, put the values in braces: "{a} and {b}".',
    "^": "There are no powers: write `x * x`, or use a table.",
    "?": "Write `if A then B else C`.",
    "|": "Write `or`.",
    "!": "Write `not`, or `!=` for `is not`.",
    "%": "For a remainder, write `mod`. For a percentage, write `round_down(x * 50 / 100)`.",
    ";": "Inputs have commas between them. Put each statement on a line of its own, under `|`.",
    "{": "Blocks go by indentation, and a record is `record(a = 1)`.",
}


_SIGNS = {"<>": "!=", "=>": ">=", "=<": "<=", "++": "+= 1"}
_UNITS = ("die", "dice", "point", "points", "dot", "dots", "level", "levels", "times", "success", "successes")
_KEYWORDS = (*_FORMS, "if", "then", "else", "and", "or", "not", "in", "mod", "where", "sorted", "because", "stop")


_BRACKET_OR_OTHER = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#[^\n]*|([][()])""")
_DECIMAL = re.compile(r"(?<![\w.])[0-9]*\.[0-9]+")
_TO_COMPARE, _TO_SET = "To compare, write `==`.", "To set a value, write `=`."


def syntax_error(span: Span, message: str, hint: str, code: str = "syntax") -> HouseruleError:
    """An error that records where the parser stopped, so that recovery can skip that line."""
    problem = error(span, code, message, hint)
    problem.offset = span.start
    return problem


def never_closed(source: Source, start: int) -> HouseruleError:
    hint = f"Add the `{')' if source.text[start] == '(' else ']'}`."
    return syntax_error(Span(source, start, start + 1), "this bracket is never closed", hint)


def open_brackets(text: str) -> list[int]:
    opened: list[int] = []
    for found in _BRACKET_OR_OTHER.finditer(text):
        if found[1] in ("(", "["):
            opened.append(found.start())
        elif found[1] and opened:
            opened.pop()
    return opened


def explain_syntax_error(source: Source, text: str, problem: UnexpectedInput, is_expression: bool) -> HouseruleError:
    """`text` is what was parsed: the source, but for comments and lines that were written over."""
    text = text[: len(source.text)]
    if isinstance(problem, UnexpectedCharacters):
        return _stray_character(source, text, problem.pos_in_stream or 0)
    assert isinstance(problem, UnexpectedToken)
    token, expected = problem.token, problem.expected
    start, end = token.start_pos or 0, token.end_pos or 0
    if token.type == "_INDENT":
        hint = "Indent only under a line that ends with a colon."
        return syntax_error(Span(source, end, end + 1), "this line is indented too far", hint)
    if "_INDENT" in expected or (text[:start].rstrip().endswith(":") and _ends_a_line(text, start)):
        start = len(text[:start].rstrip()) if token.type not in ("$END", "_DEDENT") else len(text.rstrip())
        hint = "Indent the lines that belong to it."
        return syntax_error(Span(source, start - 1, start), "nothing is indented under this colon", hint)
    ended = token.type in ("$END", "_NEWLINE", "_DEDENT")
    if ended:
        start = end = len(text.rstrip()) if token.type == "$END" else len(text[:start].rstrip())
    line_start, span = text.rfind("\n", 0, start) + 1, Span(source, start, end)
    if unclosed := [at for at in open_brackets(text) if at < line_start]:
        return never_closed(source, unclosed[-1])
    raw = source.within.text if source.within else ""
    lines = (raw.partition("\n")[2] if raw.startswith(">") else raw).strip()
    if "\n" in lines and not raw.startswith("|") and not is_expression:
        hint = "Write `|` after the name to keep them apart."
        return syntax_error(span, "YAML has joined these lines into one", hint, "missing-bar")
    message = "the code ends too soon here" if ended else f"`{token}` cannot stand here"
    if not text.strip():
        message = "there is no code here"
    if decimal := next(
        (each for each in _DECIMAL.finditer(text, line_start) if each.start() <= start < each.end()), None
    ):
        hint = "Write a fraction, as in `round_down(x * 3 / 2)`."
        return syntax_error(Span(source, *decimal.span()), "there are no decimals here", hint)
    hint = _hint(text[line_start:start], "" if ended else str(token), text[end:], expected, is_expression)
    if hint in (_TO_COMPARE, _TO_SET):
        message = "`=` sets a value, and this is a test" if hint == _TO_COMPARE else "`==` compares, and sets nothing"
        return syntax_error(span, message, hint, "equals-sign")
    return syntax_error(span, message, hint)


def _ends_a_line(text: str, end: int) -> bool:
    """Whether a line break, and no comment, follows the last thing before `end`."""
    before = text[:end].rstrip()
    return "\n" in text[len(before) : end] and "#" not in before[before.rfind("\n") + 1 :]


def _stray_character(source: Source, text: str, start: int) -> HouseruleError:
    character, span = text[start], Span(source, start, start + 1)
    if word := re.match(r"([0-9]+)(\w+)", text[start:]):
        hint = f"To multiply, write `{word[1]} * {word[2]}`."
        hint = "Dice are written like `3d10`, or `roll(N, d(SIDES))`." if word[2][0] in "dD" else hint
        return syntax_error(Span(source, start, start + word.end()), f"`{word[0]}` is not a number", hint)
    if re.fullmatch(r"\w['’]s ", text[start - 1 : start + 3]):
        return syntax_error(span, "`'s` means nothing here", "A trait follows a dot, as in `actor.TRAIT`.")
    if character in "\"'“”‘„":
        return syntax_error(span, "this text is never closed", "Add the closing quote.")
    if character == "{" and re.search(r"\b(?:say|tell \S+|refuse|saying) [^\n]*$", text[max(0, start - 200) : start]):
        return syntax_error(span, "this text has no quotes", 'Put them around all of it: `say "{actor} hits."`.')
    hint = _FROM_OTHER_LANGUAGES.get(character, "Delete it, or put it in a text.")
    return syntax_error(span, f"`{character}` means nothing here", hint)


def _hint(before: str, found: str, after: str, expected: set[str], is_expression: bool) -> str:
    words = re.findall(r"\w+", before)
    if found == "=" and before.endswith("=="):
        return _TO_COMPARE
    if found == "=" and (not before.strip() or before.endswith("= ")):
        return "A formula needs no `=` in front of it."
    if sign := _SIGNS.get(before[-1:] + found) or _SIGNS.get(found + after[:1]):
        return f"Write `{sign}`."
    if words[-1:] == ["where"] and found[:1] in ("<", ">", "=", "!"):
        return "The item is called `it`, as in `where it >= 6`."
    if words[:1] == ["let"] and found in (".", "["):
        return "`let` is for a value. To keep a trait out of the working, declare it with `quiet: yes`."
    if words[:1] == ["pass"] and len(words) > 1 and "=" not in before:
        return "The form is `pass N PERIODS [for WHO]`, as in `pass 1 turn`."
    if "lasting" in words[1:] or (words[-1:] == ["for"] and found.isdigit() and "=" in before):
        return "For a change that wears off, write `WHO.TRAIT = X lasting N PERIODS`, with a number for N."
    if words[:1] == ["return"]:
        return "Set a result that is declared under `gives`. To end early, write `stop`."
    if word := next((word for word in (*words[:1], found) if word != word.lower() and word.lower() in _KEYWORDS), None):
        return f"Write `{word.lower()}` in small letters."
    if found == "," and re.search(r"\bif ?\([^()]*$", before):
        return "Write `if A then B else C`, with no commas."
    if found == "/" and before.endswith("/"):
        return "To divide and drop the rest, write `round_down(a / b)`. A comment starts with `#`."
    if found in ("*", "/") and after.startswith("="):
        return "Write it out, as in `x = x * 2`."
    if re.fullmatch(r"d\d*", found) and words:
        return "For a number of dice that is worked out, write `roll(N, d10)`."
    if found in ("+=", "-=") and re.search(r"(?:\band|,) +[\w.]+ *$", before) and "=" in before and not is_expression:
        return "A line does one thing. Write `|` after the name, and each change on a line of its own."
    if words[:1] in (["add"], ["subtract"], ["increase"], ["reduce"], ["set"]) and len(words) == 1:
        return "Write it with a sign: `x += 1` adds, `x -= 1` takes away, and `x = 1` sets."
    if words[:2] == ["for", "each"] and len(words) == 2:
        return "Leave out `each`: the form is `for NAME in LIST:`."
    if found in ("(", "[") and re.search(r"\b(?:ask|by|offer \w+ to) +[\w.]+$", before):
        return "Only a name can stand here. Keep the character in a value first, as in `who = first(cast)`."
    if found.isalpha() and re.search(r"(?<![\w.])[0-9]+ +$", before) and found in _UNITS:
        return f"A number stands alone: leave out `{found}`."
    if is_expression and found.isalpha() and before.strip().isdigit() and not after.strip():
        return f"If `{found}` is the unit, leave it out. To multiply, write `*`."
    if not found and before.rstrip().endswith(".") and not before.rstrip().endswith(".."):
        return "Code does not end with a full stop. A dot goes before a trait, as in `actor.TRAIT`."
    if found == "=" and (is_expression or "COMPARE" in expected):
        return _TO_COMPARE
    if found == "==" and "ASSIGN" in expected:
        return _TO_SET
    if found in ("<", ">", "<=", ">=", "==", "!=") and words[-1:] in (["and"], ["or"]):
        return f"Say again what is compared, as in `x > 3 {words[-1]} x {found} 5`."
    if found in ("contains", "includes"):
        return "Write the item first, as in `10 in dice`."
    if found in ("x", "times") and "=" in before and re.match(r" +[0-9]", after):
        return "To multiply, write `*`."
    if found in ("<", ">", "<=", ">=", "==", "!=") and re.search(r"[<>]|[=!]=", before):
        return "Comparisons do not chain: write `a < b and b < c`."
    if words[:1] == ["elif"]:
        return "Write `else if`."
    if words == ["else"] or (found == "else" and not words):
        return "An `else` on its own line goes with `if CONDITION:` and a block. After `then`, keep it on that line."
    if "ASSIGN" in expected and not is_expression and found in ("+", "-", "*", "/") and "=" not in before:
        return "Say where the result goes, as in `total = a + b` or `total += b`."
    if found == "is":
        return "To compare, write `==` or `!=`."
    if found == "if" and words:
        return "Write `if A then B else C`, in brackets when it is part of something larger."
    if not found and "then" in words[-1:]:
        return "Put the statement on this line, or write a colon in place of `then` and indent the lines below."
    if "if" in words and "then" not in words:
        return "Write `if CONDITION then STATEMENT`, or end the line with a colon and indent the lines below."
    if not found and "_ELSE" in expected and "_NEWLINE" not in expected and "then" in words:
        return "An `if` that gives a value needs an `else`."
    if word := next((word for word in words if word in _FORMS and (word != "for" or word == words[0])), None):
        return f"The form is `{_FORMS[word]}`."
    if not words and found in _FORMS:
        return f"`{found}` is a statement, and only a value can stand here."
    if not found:
        return "A value is missing."
    return "An operator or a comma may be missing before it. A name has no spaces, and a text needs quotes."
