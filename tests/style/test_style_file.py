"""Style files as people type them."""

import pytest

from kdmt import KdmtError
from kdmt.languages import get_language
from kdmt.translator.style_file import load_style

GUIDE = """
Address = "Informal"
quotes = ["»", "«"]
unit-space = "no-break"

[replacements]
Handy = "Mobiltelefon"

[de-CH]
quotes = "«…»"
replacements = { Fahrrad = "Velo" }

[fr]
address = "formal"
"""


def read(tmp_path, text, language="de", formality=None, encoding="utf-8"):
    (path := tmp_path / "style.toml").write_text(text, encoding)
    return load_style(path, formality, get_language(language))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_languages_table_lies_over_the_rest(tmp_path, encoding):
    german, swiss, french = (
        read(tmp_path, GUIDE, tag, None, encoding) for tag in ("de", "de-CH", "fr")
    )
    assert (german.address, german.quotes, german.unit_space) == ("informal", "»«", "\xa0")
    assert (swiss.quotes, dict(swiss.replacements).keys()) == ("«»", {"Handy", "Fahrrad"})
    assert french.address == "formal"


def test_formality_overrides_the_guide(tmp_path):
    assert read(tmp_path, GUIDE, formality="formal").address == "formal"
    with pytest.raises(KdmtError, match="no rules for address in zh"):
        load_style(None, "informal", get_language("zh"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\naddress = informal", "line 2: not TOML"),
        ('\n\nadress = "formal"', "line 3: adress: unknown key; did you mean address"),
        ('# address = 1\naddress = "casual"', "line 2: address: must be formal or informal"),
        ('address = "formal"\n[de]\naddress = 1', "line 3: address"),
        ('quotes = "«"', "line 1: quotes: must be the opening and the closing mark"),
        ('date = "dd.MM."', "line 1: date: must have the day, the month and the year"),
        ('date = "dd.MM.yy"', "would cut the year short"),
        ('time = "HH"', "line 1: time: must have the hour and the minutes"),
        ('[units]\nml = "mL"\nmg = "g"', "line 3: units: 'mg' and 'g' are not one unit"),
        ('[replacements]\na = "b"\n"5 mg" = "6 mg"', "line 3: .* a number changed"),
        ('[replacements]\na = "b"\naddress = "formal"', "line 3: .* belongs above"),
        ("[replacements]\na = 1", "line 2: .* must be text"),
        ("format = 2", "line 1: format: .* upgrade"),
    ],
)
def test_a_mistake_is_told_with_its_line(tmp_path, text, message):
    with pytest.raises(KdmtError, match=f"style.toml, .*{message}".replace(", .*line", ", line")):
        read(tmp_path, text)
