"""Language codes as people write them."""

from collections.abc import Iterable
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


def parse_language(text: str) -> str:
    tag = find_language(text)
    if tag is None:
        raise KdmtError(f"unknown language {text!r}; use a code such as de, fr or pt-BR")
    return tag


def base_language(tag: str) -> str:
    """`de` for `de-CH`."""
    return tag.partition("-")[0]


def language_name(tag: str) -> str:
    return _english_names().get(base_language(tag), tag)


def closest_label(tag: str, labels: Iterable[str]) -> str | None:
    """The one of a model's labels (`fra_Latn`, `pt_BR`) that serves `tag` best, if any does."""
    tags = {label: find_language(label) for label in labels}
    distances = {
        label: langcodes.tag_distance(tag, other)
        for label, other in tags.items()
        if other and base_language(other) == base_language(tag)
    }
    return min(distances, key=distances.__getitem__, default=None)
