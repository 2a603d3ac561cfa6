"""From new words to edits, with elision, spaces and capitals put right around them."""

from collections.abc import Iterable, Iterator

from kdmt.languages.fr.lexicon.elision import ELIDED, is_settled, linked
from kdmt.languages.fr.syntax.sentence import Sentence
from kdmt.text.edits import Edit
from kdmt.text.spans import Span

Changes = dict[int, str]  # a token's new words; an empty string deletes it
_APOSTROPHES = ("'", "’")


def replacing(tokens: range, text: str) -> Changes:
    return dict.fromkeys(tokens, "") | {tokens[0]: text}


def moving(s: Sentence, own: range, to: int, text: str) -> Changes:
    """The tokens `own` go, and another gains words. Those between are listed as they are."""
    between = range(own.stop, to) or range(to + 1, own.start)
    return dict.fromkeys(own, "") | {at: s[at].raw for at in between} | {to: text}


def edits(s: Sentence, changes: Changes) -> list[Edit]:
    """Changes to neighbours make one edit. So a word that moves keeps its alignment."""
    new = _cased(s, _linked(s, changes))
    moves = "" in changes.values()
    result: list[Edit] = []
    for at in sorted(new):
        for edit in _token_edits(s, new, at):
            last = result[-1] if result else edit
            between = Span(last.span.end, edit.span.start)
            passed = s.tokens(between) if between.start < between.end else range(0)
            if result and (not between.of(s.text) or (moves and set(passed) <= changes.keys())):
                text = result.pop().text + between.of(s.text) + edit.text
                edit = Edit(Span(last.span.start, edit.span.end), text)
            result.append(edit)
    return [edit for edit in result if edit.text != edit.span.of(s.text)]


def spares(s: Sentence, changes: Changes, taken: Iterable[Span]) -> bool:
    """Whether no word of these spans goes, and no new word comes between theirs."""
    for tokens in map(s.tokens, taken):
        for at in changes.keys() & tokens:
            text, raw = changes[at].lower(), s[at].raw.lower()
            at_edge = (at == tokens[0] and text.endswith(raw)) or (
                at == tokens[-1] and text.startswith(raw)
            )
            if not text or (" " in text and not at_edge):
                return False
    return True


def elision_fault(s: Sentence, at: int) -> str | None:
    """What is wrong between a token and the word before it."""
    before, this = s[at - 1], s[at]
    if before.text not in ELIDED and before.text not in ELIDED.values():
        return None
    if before.text in ("lorsque", "puisque"):  # they need eliding only before a few pronouns
        return None
    right = linked(before.raw, this.raw)
    if right == before.raw or not is_settled(this.raw) or s.is_name(at - 1):
        return None
    return f"“{before.raw}” must be “{right}” before “{this.raw}”"


def _linked(s: Sentence, changes: Changes) -> Changes:
    new = dict(changes)
    for at in sorted({*changes, *(at - 1 for at in changes if at > 0)}, reverse=True):
        if text := new.get(at, s[at].raw):
            after = _next_kept(new, at)
            rest, space, last = text.rpartition(" ")
            following = new.get(after, s[after].raw)
            new[at] = rest + space + (linked(last, following) if following[:1].isalnum() else last)
    return new


def _cased(s: Sentence, new: Changes) -> Changes:
    cased, owed = dict(new), False
    for at in range(min(new), min(max(new) + 2, len(s))):
        old = s[at]
        ordinary = old.known or not old.content
        owed = owed or (old.raw[:1].isupper() and s.is_first(at))
        if not (text := new.get(at, old.raw)):
            continue
        if text != old.raw and "’" in s.text:
            text = text.replace("'", "’")
        if s.text.isupper() and (ordinary or len(s) > 1):
            text = text.upper()
        elif owed or (ordinary and old.raw.istitle() and not text.endswith(old.raw)):
            first = text.split()[0]
            text = text[0].upper() + text[1:] if first.islower() else text  # "pH" stays
        if text != old.raw or at in new:
            cased[at] = text
        owed = False
    return cased


def _token_edits(s: Sentence, new: Changes, at: int) -> Iterator[Edit]:
    """A word that only gains a neighbour is not rewritten, as it may be protected."""
    start, end, raw, text = s.starts[at], s.ends[at], s[at].raw, new[at]
    if text.startswith(raw + " "):
        yield Edit(Span(end, end), text.removeprefix(raw))
    elif text.endswith(tuple(sign + raw for sign in (" ", *_APOSTROPHES))):
        yield Edit(Span(start, start), text.removesuffix(raw))
    elif text != raw:
        yield Edit(Span(start, end), text)
    old_gap, gap = _gap(s, at), _new_gap(s, new, at) if text else ""
    if gap != old_gap or new.get(at + 1) == "":
        yield Edit(Span(end, end + len(old_gap)), gap)


def _next_kept(new: Changes, at: int) -> int:
    at += 1
    while new.get(at) == "":
        at += 1
    return at


def _gap(s: Sentence, at: int) -> str:
    return s.text[s.ends[at] : s.starts[at + 1]] if at + 1 < len(s) else ""


def _new_gap(s: Sentence, new: Changes, at: int) -> str:
    last = _next_kept(new, at) - 1
    if new[at] == s[at].raw and (last == at or not s[at].raw[-1].isalnum()):
        return _gap(s, at) if last == at or s[last + 1].raw[:1].isalnum() else _gap(s, last)
    if new[at].endswith(_APOSTROPHES):
        return ""
    return _gap(s, last) or " " * s[last].raw.endswith(_APOSTROPHES)
