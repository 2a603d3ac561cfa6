"""A message as the sentences that it can show, each translated whole."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import prod

from kdmt.documents.document import Input, Result, Unit
from kdmt.documents.inline import Kind, Markup, Piece, text_of
from kdmt.documents.messages.categories import for_language
from kdmt.documents.messages.syntax import (
    NUMBER,
    Choice,
    fenced,
    has_choice,
    joined,
    parse,
    spelled,
)

_WORD_OR_SIGN = re.compile(r"\w+|\W")
_MOST_VARIANTS = 64
_Keys = tuple[tuple[str, str], ...]  # the argument and the branch, at each level


class Message:
    """Pieces that may hold ICU's plurals and selects. With `java`, they are its MessageFormat.

    Plurals get the categories of the `file`'s target language, if one is given.
    With `nests`, choices that stand side by side go into one another's branches.
    """

    def __init__(
        self,
        pieces: Sequence[Piece],
        place: str,
        file: Input | None,
        java: bool = False,
        soft_wraps: bool = False,
        nests: bool = True,
    ) -> None:
        self._nests = nests
        self._place, self._file, self._java, self._soft_wraps = place, file, java, soft_wraps
        self._tree = None
        if java or has_choice(text_of(pieces)):
            self._tree = parse(pieces, java)
            pieces = self._tree or list(fenced(pieces))
        self._variants: list[Markup] = []
        self._by_keys: dict[_Keys, Markup] = {}
        self._pieces = self._prepared(pieces, ())
        # In the order in which `restore` wants their results.
        self.markups = [markup for markup in self._variants if markup.translatable]

    def is_changed_by(self, results: Sequence[Result]) -> bool:
        return any(r.changes(m.unit) for m, r in zip(self.markups, results, strict=True))

    def restore(self, results: Sequence[Result]) -> Sequence[Piece]:
        given = dict(zip(self.markups, results, strict=True))
        variants = (m.restore(given[m]) if m in given else m.pieces for m in self._variants)
        pieces = _restored(self._pieces, variants)
        return pieces if self._tree is None else list(spelled(pieces, self._java))

    def paired(self, translation: "Message") -> Iterator[tuple[Markup, Markup]]:
        """Each variant of a translation, after the source's variant for the same case."""
        for keys, target in translation._by_keys.items():
            own: _Keys = ()
            for argument, name in keys:
                known = (*own, (argument, name)) in self._by_keys
                own = (*own, (argument, name if known else "other"))
            source = self._by_keys.get(own)
            if source and source.translatable:
                yield source, target

    def _prepared(self, pieces: Sequence[Piece], keys: _Keys) -> Sequence[Piece]:
        """Note the variants. The first choice takes in all around it, which must agree with it."""
        places = [index for index, piece in enumerate(pieces) if isinstance(piece.data, Choice)]
        before, after = (pieces[: places[0]], pieces[places[0] + 1 :]) if places else ((), ())
        outside = [piece for piece in (*before, *after) if not isinstance(piece.data, Choice)]
        # A code of XLIFF cannot be repeated, and `#` would change its meaning in another plural.
        takes_in = bool(places) and all(map(_may_repeat, outside))
        if takes_in and places[1:]:
            takes_in = self._nests and _may_nest([pieces[index].data for index in places])
        nests = takes_in and bool(places[1:])
        if takes_in:
            pieces, places = [pieces[places[0]]], [0]
        else:
            before = after = ()
        prepared = list(pieces)
        for index in places:
            choice = pieces[index].data
            choice = for_language(choice, self._file) if self._file else choice
            choice = _with_named_number(choice) if nests else choice
            branches = tuple(
                self._prepared(joined([*before, *branch, *after]), (*keys, (choice.name, name)))
                for name, branch in zip(choice.names, choice.branches, strict=True)
            )
            took_in = bool(text_of(before)), bool(text_of(after))
            choice = replace(choice, branches=branches, took_in=took_in)
            prepared[index] = replace(pieces[index], data=choice)
        self._variants.append(Markup(prepared, self._place, self._soft_wraps))
        self._by_keys[keys] = self._variants[-1]
        return prepared


def _may_repeat(piece: Piece) -> bool:
    return "#" not in piece.text and (piece.kind is Kind.TEXT or isinstance(piece.data, str))


def _may_nest(choices: Sequence[Choice]) -> bool:
    """Whether each can go into the branches of the one before, as ICU advises."""
    inside = [piece for one in choices[1:] for branch in one.branches for piece in branch]
    return (
        all(isinstance(piece.data, str | None) for piece in inside)
        and not any(one.kind == "choice" or "offset" in one.head for one in choices)
        and prod(max(len(one.branches), 2) for one in choices) <= _MOST_VARIANTS
    )


def _with_named_number(choice: Choice) -> Choice:
    """`#` means the number of the nearest plural, so beside another choice it needs its name."""
    named = f"{{{choice.name}, number}}"
    branches = (
        [replace(p, text=named, data=named) if p == NUMBER else p for p in branch]
        for branch in choice.branches
    )
    return replace(choice, branches=tuple(branches))


def _restored(pieces: Sequence[Piece], variants: Iterator[Sequence[Piece]]) -> list[Piece]:
    """`pieces` translated. `variants` come as they were noted: branches before their holder."""
    choices = {}
    for piece in pieces:
        if isinstance(choice := piece.data, Choice):
            branches = [_restored(branch, variants) for branch in choice.branches]
            before, after = _take_common(branches, choice.took_in)
            choice = replace(choice, branches=tuple(map(joined, branches)))
            choices[id(piece)] = [*before, replace(piece, data=choice), *after]
    return joined([new for piece in next(variants) for new in choices.get(id(piece), [piece])])


def _take_common(branches: list[list[Piece]], ends: tuple[bool, bool]) -> list[list[Piece]]:
    """Take out, and return, the words that all branches begin with and that all end with."""
    branches[:] = [[word for piece in branch for word in _words(piece)] for branch in branches]
    common: list[list[Piece]] = [[], []]
    for taken, edge, wanted in zip(common, (0, -1), ends, strict=True):
        while wanted and all(words and words[edge] == branches[0][edge] for words in branches):
            word = branches[0][edge]
            is_last = min(map(len, branches)) == 1 and not word.text.isspace()
            if is_last or not word.text or not _may_repeat(word):
                break
            taken.append(word)
            for words in branches:
                del words[edge]
    return [common[0], common[1][::-1]]


def _words(piece: Piece) -> list[Piece]:
    if piece.kind is not Kind.TEXT:
        return [piece]
    return [Piece(Kind.TEXT, word) for word in _WORD_OR_SIGN.findall(piece.text)]


def variant_pairs(
    source: Sequence[Piece], translation: Sequence[Piece], place: str, file: Input
) -> list[tuple[Unit, str]] | None:
    """To check an ICU message branch by branch; None unless both sides are such messages."""
    trees = [parse(side, False) for side in (source, translation) if has_choice(text_of(side))]
    if len(trees) < 2 or not all(trees):
        return None
    # A translator who keeps choices side by side may change their order.
    nests = sum(isinstance(piece.data, Choice) for piece in trees[1] or ()) < 2
    read = partial(Message, place=place, nests=nests)
    translated = read(translation, file=None)
    plain = {target: one for one, target in read(source, file=None).paired(translated)}
    pairs = []
    for adapted, target in read(source, file=file).paired(translated):
        # A translator may write "one" where kdmt would show the number.
        is_adapted = len(adapted.unit.protected) == len(target.unit.protected)
        pairs.append(
            ((adapted if is_adapted else plain.get(target, adapted)).unit, target.unit.text)
        )
    return pairs or None
