"""The names of people, companies and streets in English text, known by the words around them."""

from collections.abc import Iterator

import regex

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
