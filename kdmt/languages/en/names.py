"""The names of people, companies and streets in English text, known by the words around them."""

from collections.abc import Iterator
from functools import cache

import regex
from babel import Locale

from kdmt.languages.en.lexicon import shares
from kdmt.languages.en.words import WORDS
from kdmt.text.spans import Span

_TITLE = r"(?:Mrs?|Ms|Mx|Drs?|Prof|Messrs|Rev)\.?"
_RANK = "Miss|Professor|Doctor|Sir|Dame"
_LEGAL_FORM = (
    r"(?:Ltd|Limited(?! (?:\p{Lu}\p{Ll}+ty|data|\w+(?:nce|tion))\b)|Inc|LLC|LLP|[Pp]lc|GmbH|AG"
    r"|Corp|Corporation|Co|Pty|A/S|S\.A|[BN]\.V|S\.p\.A)(?![\w-])"
)
_STREET = "Street|Road|Avenue|Lane|Boulevard|Crescent|Rd|Ave|Blvd"
_STREET_OR_WORD = "Close|Way|Drive|Court|Place|Square|Gardens|Terrace|Row|Hill|Grove|Mews|Walk|St"
# Words that stand beside a name with a capital, and are no part of it.
_OTHER = "|".join(
    [
        *(word.capitalize() for word in sorted(WORDS.stop | WORDS.closed) if len(word) > 1),
        "Holder|Manufacturer|Distributor|Importer|Sponsor|Supplier|Copyright|Address|Dear|Tel",
        "(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day",
    ]
)
_CAPITALISED = r"\p{Lu}[\p{L}\d]+(?:[-'’]\p{Lu}\p{L}+)*+"
_PART = rf"(?!(?:{_OTHER}|{_RANK}|{_TITLE})\b|{_LEGAL_FORM}){_CAPITALISED}"
_PARTICLE = r"(?:(?:van|von|de|der|den|da|di) ){0,2}(?:[OD]['’])?"
_SURNAME = rf"{_PARTICLE}(?=\p{{Lu}}\p{{Ll}})(?:{_PART}|May|Will)"
_PERSON = rf"(?:\p{{Lu}}\. ?){{0,3}}{_SURNAME}(?: (?:\p{{Lu}}\. )?{_SURNAME}){{0,2}}"
_PLACE = rf"{_PART}(?:['’]s)?(?: {_PART}(?:['’]s)?){{0,2}}"
_NAME = regex.compile(
    rf"\b(?:{_TITLE}\s(?P<person>{_PERSON})"
    # In a heading, "Doctor Visits" is no one.
    rf"|(?<=\b\p{{Ll}}{{2,}},? )(?:{_RANK})\s(?P<person>{_PERSON})"
    rf"|^(?:{_RANK})\s(?P<person>{_PERSON})(?= \p{{Ll}}{{3}})"
    rf"|(?P<company>{_PART}(?:\s(?:(?:&|and)\s)?{_PART}){{0,4}}"
    rf"(?:(?:,|\s&|\sand)?\s{_LEGAL_FORM}\.?)+)"
    rf"|(?P<street>{_PLACE}\s(?:{_STREET}))\b(?! \p{{Lu}}\p{{Ll}})"
    # With a house number, and where an address may stand.
    r"|(?:(?<=^|[,:]\s|\b(?:at|to|is|of)\s)|(?=[^,]{8,40},\s\p{Lu}))"
    rf"\d{{1,4}}[a-z]?,?\s(?P<street>{_PLACE}\s(?:{_STREET_OR_WORD}|{_STREET}))\b)"
)
_TELLTALE = regex.compile(
    rf"\b(?:{_TITLE}|{_RANK}|{_LEGAL_FORM}|{_STREET}|{_STREET_OR_WORD})(?!\w)"
)
_POSTCODE = (
    r"(?:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d|(?:[A-Z]{2,3} )?\d{4,5})\b"
)
_TOWN = regex.compile(
    rf"(?:\d{{4,5}} )?(?P<town>(?!(?:Phone|Telephone|Fax|Email|Floor|Unit|Suite)\b){_PLACE})"
    rf"(?:(?P<coded>,? {_POSTCODE})|(?=[,.;)]|$))"
)
_CODE_LINE = regex.compile(_POSTCODE)
_ENDS_IN_STREET = regex.compile(rf" (?:{_STREET}|{_STREET_OR_WORD})\.?$")
# Inside a sentence. Lists give a capital to diseases too, which have learned endings.
BRAND = regex.compile(r"(?<=[a-z],? )[A-Z][a-z]{4,}\b(?<!ia|ic|[st]is|ans)(?!-| [A-Z][a-z])")
_COMMAND = 0.4  # the share of a word's uses as a verb, from which it begins an instruction
_PREDICATE = regex.compile(r" (?:is|was|has|had|will|can|may|\p{Ll}+(?:s|ed))\b|,? ?[\d(]|,|$")


def find_names(text: str) -> Iterator[Span]:
    for found in _NAME.finditer(text) if _TELLTALE.search(text) else ():
        kind = next(kind for kind, name in found.groupdict().items() if name)
        (start, end), (first, *rest) = found.span(kind), found[kind].split()
        opens = not text[: found.start()].strip(' "“(') or text.endswith(": ", 0, found.start())
        as_verb = shares(first.lower()).get("verb", 0) if kind != "person" and opens else 0
        if (
            as_verb > _COMMAND
            or (as_verb and not _PREDICATE.match(text, end))
            or first == "Contact"
        ):
            if len(rest) < 2:  # "3 Click Close"
                continue
            start += len(first) + 1  # "Call Stone Ltd for parts"
        yield Span(start, end - (text[end - 1] == "."))
        if kind == "street" and text.startswith(", ", end) and (town := _town(text, end + 2)):
            yield Span(*town.span("town"))


def find_town(before: str, line: str, after: str, is_block: bool) -> Span | None:
    """Where each line is a paragraph, only a postcode or a country tells a town from a heading."""
    before = before.rstrip(",")
    ends_in_street = _ENDS_IN_STREET.search(before[-12:]) and _NAME.search(before[-80:])
    if not (ends_in_street and (town := _town(line, 0))):
        return None
    is_sure = is_block or town["coded"] or _CODE_LINE.match(after) or after in _countries()
    return Span(*town.span("town")) if is_sure else None


def _town(text: str, at: int) -> regex.Match[str] | None:
    town = _TOWN.match(text, at)
    return town if town and town["town"] not in _countries() else None


@cache
def _countries() -> frozenset[str]:
    return frozenset(
        [*Locale("en").territories.values(), "England", "Scotland", "Wales", "UK", "USA"]
    )
