"""German address and instructions."""

import re
from collections.abc import Sequence
from dataclasses import replace

from kdmt.languages.de.lexicon import nouns, verbs
from kdmt.languages.de.lexicon.declension import DETERMINERS, FUNCTION_WORDS
from kdmt.languages.de.style import address, instructions
from kdmt.languages.de.syntax.tokens import tokenize
from kdmt.languages.style.guide import Address, Instructions
from kdmt.languages.style.wording import Breach, Rendering
from kdmt.text.edits import Edit

_POLITE = re.compile(r"\b(?:Sie|Ihnen|Ihr(?:e[mnrs]?)?)\b")
_FAMILIAR = re.compile(
    r"\b(?:[dD]u|dich|dir|euch|(?:[dD]ein|[eE]ue?r(?!\b(?<!er)))(?:e[mnrs]?)?)\b"
)
_WORD = re.compile(r"[^\W\d_]+")


class GermanWording:
    def address(self, rendering: Rendering, wanted: Address) -> Breach | None:
        text = _in_mixed_case(rendering.text)
        if wanted == "informal":
            if not _POLITE.search(text):
                return None
            edits = list(address.to_informal(tokenize(text), rendering))
            return _breach(rendering, edits) if edits else None
        familiar = _FAMILIAR.search(text)
        if not (familiar or rendering.addressee.may_command):
            return None
        tokens = tokenize(text)
        if edits := list(address.to_formal(tokens, rendering)):
            return _breach(rendering, edits)
        is_copied = familiar and familiar[0] in rendering.source  # a name, or the command du
        return (
            Breach(tokens[tokens.index(familiar.start())].span)
            if familiar and not is_copied
            else None
        )

    def instructions(self, rendering: Rendering, wanted: Instructions | None) -> Breach | None:
        tokens = tokenize(_in_mixed_case(rendering.text))
        if wanted == "infinitive":
            moves = list(instructions.to_infinitive(tokens, rendering))
        else:
            moves = list(instructions.to_imperative(tokens, rendering, notices=bool(wanted)))
        if not moves:
            informal = (
                address.informal_commands(tokens, rendering) if wanted == "infinitive" else ()
            )
            return next((Breach(tokens[at].span) for at in informal), None)
        edits = [edit for move in moves for edit in (move.written, *move.others)]
        breach = replace(_breach(rendering, edits), span=moves[0].verb)
        if tokens.text != rendering.text:
            return breach
        moved = tuple((move.verb, move.written) for move in moves)
        return replace(breach, moves=moved, opening=moves[0].opening)


def _breach(rendering: Rendering, edits: Sequence[Edit]) -> Breach:
    if rendering.text.isupper():
        edits = [Edit(edit.span, edit.text.upper()) for edit in edits]
    return Breach(min(edit.span for edit in edits), (list(edits),))


def _in_mixed_case(text: str) -> str:
    """A warning in capitals, as it would be written otherwise. Offsets stay."""
    if not text.isupper():
        return text

    def cased(found: re.Match[str]) -> str:
        word, before = found[0].lower(), text[: found.start()].lower().split()[-1:]
        if len(word) != len(found[0]) or _POLITE.fullmatch(word.title()):
            return found[0].title() if len(word) == len(found[0]) else found[0]
        is_verb = verbs.readings(word) and not DETERMINERS.keys() & before
        is_noun = word not in FUNCTION_WORDS and nouns.analyses(word.title()) and not is_verb
        return word.title() if is_noun or not found.start() else word

    return _WORD.sub(cased, text)
