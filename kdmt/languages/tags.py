"""Language codes as people write them."""

from functools import cache

import langcodes
from babel import Locale

from kdmt.errors import KdmtError

DEFAULT_SOURCE = "en"
# Where a client wants a region, those that the bare code serves.
REGIONS = {"en": ("en-US", "en-GB"), "pt": ("pt-PT", "pt-BR")}
LIBRETRANSLATE_CODES = {"pb": "pt-BR", "zt": "zh-Hant"}
_OTHER_NAMES = {
    "en": "englisch anglais inglés",
    "de": "deutsch allemand alemán",
    "fr": "français francais französisch francés",
    "es": "español spanisch espagnol",
    "it": "italiano italienisch italien",
    "zh": "中文",
}
_WESTERN_EUROPEAN = frozenset(
    "af br ca co da de en es eu fi fil fo fr fy ga gd gl gsw id is it kl la lb ms nb nl nn no oc "
    "pt rm sv sw".split()
)
BY_OTHER_NAME = {name: tag for tag, names in _OTHER_NAMES.items() for name in names.split()}


@cache
def _english_names() -> dict[str, str]:
    return dict(Locale("en").languages)


@cache
def find_language(text: str) -> str | None:
    """The standard tag for `de`, `DE_de`, `deu` or `German`; None if it names no language."""
    wanted = text.strip().casefold()
    for code, name in _english_names().items():
        # Two letters are a code, even where they also spell a name: "ga" is Irish, not Ga.
        if name.casefold() == wanted and len(wanted) > 2:
            return langcodes.standardize_tag(code)
    try:
        tag = langcodes.standardize_tag(wanted, macro=True)
    except ValueError:
        return None
    return tag if langcodes.tag_is_valid(tag) and base_language(tag) != "und" else None


def find_variant(language: str, name: str) -> str | None:
    """`en-US` for `en` and `United States`; the name may also be that of a script."""
    subtag = _variant_names().get(name.casefold())
    return subtag and find_language(f"{base_language(language)}-{subtag}")


@cache
def _variant_names() -> dict[str, str]:
    english = Locale("en")
    names = {name: code for code, name in (*english.territories.items(), *english.scripts.items())}
    names |= {"PRC": "CN", "Hong Kong": "HK", "Simplified": "Hans", "Traditional": "Hant"}
    return {name.casefold(): code for name, code in names.items()}


def parse_language(text: str) -> str:
    tag = find_language(text)
    if tag is None:
        raise KdmtError(f"unknown language {text!r}; use a code such as de, fr or pt-BR")
    return tag


def base_language(tag: str) -> str:
    """`de` for `de-CH`."""
    return tag.partition("-")[0]


def is_western_european(tag: str) -> bool:
    """Whether Windows saves the language's text in code page 1252."""
    return base_language(tag) in _WESTERN_EUROPEAN


def language_name(tag: str) -> str:
    return _english_names().get(base_language(tag), tag)


def full_language_name(tag: str) -> str:
    """With its script and region, where the tag has them: "Portuguese (Brazil)"."""
    from babel import Locale, UnknownLocaleError

    try:
        return (tag != base_language(tag) and Locale.parse(tag, "-").english_name) or language_name(
            tag
        )
    except (UnknownLocaleError, ValueError):
        return language_name(tag)
