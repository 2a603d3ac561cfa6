"""French address and instructions."""

import re
from collections.abc import Iterable

from kdmt.languages.fr.style import address, commands
from kdmt.languages.fr.syntax import revision
from kdmt.languages.fr.syntax.revision import Changes
from kdmt.languages.fr.syntax.sentence import Sentence, sentence
from kdmt.languages.style.guide import Address, Instructions
from kdmt.languages.style.wording import Breach, Rendering

_FAMILIAR = re.compile(r"\b(?:tu|te|toi|ton|ta|tes|tien(?:ne)?s?)\b|\bt['’]", re.IGNORECASE)


class FrenchWording:
    def address(self, rendering: Rendering, wanted: Address) -> Breach | None:
        if wanted == "informal":
            s = sentence(rendering.text)
            return (
                None
                if rendering.addressee.plural
                else _breach(s, address.to_informal(s, rendering))
            )
        if not (_FAMILIAR.search(rendering.text) or rendering.addressee.may_command):
            return None
        s = sentence(rendering.text)
        return _breach(s, address.to_formal(s, rendering))

    def instructions(self, rendering: Rendering, wanted: Instructions | None) -> Breach | None:
        s = sentence(rendering.text)
        convert = commands.to_infinitive if wanted == "infinitive" else commands.to_imperative
        return _breach(s, filter(None, [convert(s, rendering)]))


def _breach(s: Sentence, ways: Iterable[Changes]) -> Breach | None:
    if not (ways := list(ways)):
        return None
    first = min((at for at, text in ways[0].items() if text), default=min(ways[0]))
    return Breach(s.span(first), tuple(revision.edits(s, changes) for changes in ways))
