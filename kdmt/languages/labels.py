"""Choosing among the labels by which a multilingual model names its languages."""

from collections.abc import Iterable

import langcodes

from kdmt.languages.tags import base_language, find_language

_NONSTANDARD = {"pob": "pt-BR"}  # OPUS's
_SAME = {"no": "nb"}  # written Norwegian is Bokmål, unless it says otherwise


def label_language(label: str) -> str | None:
    return _NONSTANDARD.get(label) or find_language(label)


def is_same_language(one: str, other: str) -> bool:
    """Whatever their regions and scripts."""
    return len({_SAME.get(base, base) for base in map(base_language, (one, other))}) == 1


def script_of(tag: str) -> str | None:
    """Its own, or else the usual one: `Hant` for `zh-TW`."""
    return langcodes.get(tag).maximize().script


def closest_label(tag: str, labels: Iterable[str]) -> str | None:
    """The one of a model's labels (`fra_Latn`, `pt_BR`) that serves `tag` best, if any does."""
    region, ranks = langcodes.get(tag).territory, {}
    for label in labels:
        if (other := label_language(label)) and is_same_language(other, tag):
            own = langcodes.get(other)
            ranks[label] = (
                script_of(other) != script_of(tag),
                not own.script,  # a bare `cmn` or `srp` was trained on both scripts
                (region, None, own.territory).index(own.territory),
                base_language(other) != _SAME.get(base_language(tag)),
                langcodes.tag_distance(tag, other),
            )
    return min(ranks, key=ranks.__getitem__, default=None)
