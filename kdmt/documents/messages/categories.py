"""The branches that an ICU plural needs in the target language."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from kdmt.documents.document import Input
from kdmt.documents.inline import Kind, Piece
from kdmt.documents.messages.plurals import before_words, categories, counting, example, with_number
from kdmt.documents.messages.syntax import NUMBER, Choice
from kdmt.languages import get_language
from kdmt.languages.generic.mixed import ORDINAL_ENDING

_ORDER = ("zero", "one", "two", "few", "many", "other")
_ENDING = re.compile(rf"(?:{ORDINAL_ENDING.pattern})\b")


def for_language(choice: Choice, file: Input) -> Choice:
    """With the target's categories, and in each branch a number to translate it with."""
    if choice.kind == "choice":
        named = f"{{{choice.name}}}"
        number = Piece(Kind.ATOM, named, named)
        return replace(
            choice, branches=tuple(counting(b, number, example(())) for b in choice.branches)
        )
    if choice.kind == "selectordinal":
        endings = get_language(file.target).ordinal_endings
        own_endings = (endings.get(name) or endings.get("other") for name in choice.names)
        return replace(choice, branches=tuple(map(_with_ending, choice.branches, own_endings)))
    keys = dict(zip(choice.names, choice.keys, strict=True))
    if choice.kind != "plural" or "other" not in keys or len(keys) < len(choice.keys):
        return choice
    branches = dict(zip(keys, choice.branches, strict=True))
    plural = branches["other"]
    counts = {
        name: [count for count in own if f"={count}" not in keys]
        for name, own in categories(file.target).items()
    }
    # A code of XLIFF cannot be repeated.
    if NUMBER in plural and all(isinstance(piece.data, str | None) for piece in plural):
        for name, own in counts.items():
            if own and name not in (*keys, "one"):
                keys[name], branches[name] = keys["other"].replace("other", name), plural
        singular = branches.get("one", plural)
        if NUMBER not in singular and set(counts.get("one", ())) - {1}:
            # "One file" would be shown for 0 or for 21.
            numbered = with_number(singular, plural, NUMBER, file.source)
            branches["one"] = numbered or plural
            if not numbered and "=1" not in keys:
                keys["=1"], branches["=1"] = keys["one"].replace("one", "=1"), singular

    def counted(name: str) -> list[Piece]:
        # Angular has a code where others have `#`.
        number = NUMBER if NUMBER in plural else next(iter(before_words(branches[name])), None)
        count = 1 if name in ("one", "=1") else example(counts.get(name, ()))
        return counting(branches[name], number, count)

    names = sorted(keys, key=lambda name: _ORDER.index(name) if name in _ORDER else -1)
    return replace(choice, keys=tuple(keys[n] for n in names), branches=tuple(map(counted, names)))


def _with_ending(branch: Sequence[Piece], ending: str | None) -> list[Piece]:
    """The model would copy the "th" of "#th", so the target's ending moves with the number."""
    pieces = list(branch)
    for at, (number, after) in enumerate(pairwise(branch)) if ending else ():
        if number == NUMBER and after.kind is Kind.TEXT and (old := _ENDING.match(after.text)):
            pieces[at] = replace(number, data=f"#{ending}")
            pieces[at + 1] = replace(after, text=after.text[old.end() :])
    return pieces
