"""From a sentence to the tokens of its prompt, and to where the sentence stands among them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kdmt.errors import KdmtError
from kdmt.languages.samples import SHOWN, Sample, samples
from kdmt.languages.tags import full_language_name
from kdmt.model.prompts.template import ROLES, Template, Turn, takes_language_codes

_GLOSSED = {1: (1, 4), 3: (2,)}  # of the examples, the links that are nouns as they are listed
# Noncharacters around the sentence and each term's translation, which show where they went.
_SENTENCE, _TERM, _CLOSE = "\ufdd3\ufdd4\ufdd5"
_MARKED = re.compile(f"([{_SENTENCE}{_TERM}])([^{_CLOSE}]*){_CLOSE}")


class Pair(NamedTuple):
    source: str
    target: str
    terms: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True, slots=True)
class Briefing:
    """What a prompt may say besides the sentence."""

    terms: Sequence[tuple[str, str]] = ()
    match: Pair | None = None
    previous: str = ""
    style: str = ""


class Prompt(NamedTuple):
    tokens: list[int]
    offsets: NDArray[np.intp]  # [tokens, 2] into the sentence; empty for the rest of the prompt
    terms: list[NDArray[np.intp]]  # the tokens of each term's translation


class Prompter:
    """Users' text never becomes a control token, nor part of a template."""

    def __init__(self, tokenizer: Any, template: Template, source: str, target: str) -> None:
        self.template, self._renderer = template, template.compiled()
        self._tokenizer, self._languages = tokenizer, (source, target)
        self._chat = str(tokenizer.chat_template or "")
        added = tokenizer.added_tokens_decoder.items()
        self.control = {
            token: one.content
            for token, one in added
            if one.special or (one.content in self._chat and re.search(r"\W\w", one.content))
        }
        reserved = (*self.control.values(), *ROLES, _SENTENCE, _TERM, _CLOSE)
        self.reserved = re.compile("|".join(map(re.escape, reserved)))
        self._values = {
            "source_language": full_language_name(source),
            "target_language": full_language_name(target),
            "examples": [
                Pair(one.source, one.target, _glossary(at, one))
                for at, one in enumerate(samples(source, target)[:SHOWN])
            ],
        }

    def for_pair(self, source: str, target: str) -> "Prompter":
        return Prompter(self._tokenizer, self.template, source, target)

    def as_text(self, text: str) -> str:
        """Of the same length, with nothing that spells a control token."""
        return self.reserved.sub(lambda found: "‹" + found[0][1:], text)

    def prompt(self, text: str, briefing: Briefing) -> Prompt:
        marked = self._in_chat(self._turns(text, briefing))
        places: dict[str, list[tuple[int, int]]] = {_SENTENCE: [], _TERM: []}
        for count, found in enumerate(_MARKED.finditer(marked)):
            start = found.start() - 2 * count
            places[found[1]].append((start, start + len(found[2])))
        if not places[_SENTENCE]:
            raise KdmtError(f"{self.template.name}: the prompt must hold {{{{ text }}}}")
        encoded = self._tokenizer.backend_tokenizer.encode(
            _MARKED.sub(r"\2", marked), add_special_tokens=False
        )
        offsets = np.array(encoded.offsets, np.intp)

        def inside(start: int, end: int) -> NDArray[np.bool_]:
            return (offsets[:, 0] < end) & (offsets[:, 1] > start)

        start, end = places[_SENTENCE][-1]
        own = np.where(inside(start, end)[:, None], (offsets - start).clip(0, end - start), 0)
        terms = places[_TERM][-len(briefing.terms) :] if briefing.terms else []
        return Prompt(encoded.ids, own, [np.flatnonzero(inside(*place)) for place in terms])

    def turn_end(self) -> int | None:
        """The control token with which the chat format closes an answer."""
        chat = self._in_chat([Turn("user", "a"), Turn("assistant", _CLOSE), Turn("user", "b")])
        after = self._tokenizer.encode(chat.partition(_CLOSE)[2], add_special_tokens=False)
        return next((token for token in after if token in self.control), None)

    def _turns(self, text: str, briefing: Briefing) -> list[Turn]:
        safe, match = self.as_text, briefing.match
        return self._renderer.turns(
            **self._values,
            text=_SENTENCE + safe(text) + _CLOSE,
            terms=[(safe(src), _TERM + safe(tgt) + _CLOSE) for src, tgt in briefing.terms],
            match=match and Pair(safe(match.source), safe(match.target)),
            previous=safe(briefing.previous),
            style=safe(briefing.style),
        )

    def _in_chat(self, turns: list[Turn]) -> str:
        """A last turn of the assistant's is the beginning of its answer."""
        begun = turns.pop().content.rstrip(" ") if turns and turns[-1].role == "assistant" else ""
        if not self._chat:
            lines = "".join(turn.content + "\n" for turn in turns)
            return (self._tokenizer.bos_token or "") + lines + begun
        messages = [{"role": turn.role, "content": self._content(turn)} for turn in turns]
        try:
            # With a date of its own, a template would make each day's translations differ.
            chat = self._tokenizer.apply_chat_template(
                messages,
                tokenize=False,
                add_generation_prompt=True,
                enable_thinking=False,
                date_string="1 Jan 2025",
            )
        except Exception as error:  # the model's template raises what it likes
            message = f"{self.template.name}: the model's chat template refuses it: {error}"
            raise KdmtError(message) from None
        return str(chat) + begun

    def _content(self, turn: Turn) -> Any:
        if turn.role != "user" or not takes_language_codes(self._chat):
            return turn.content
        codes = dict(zip(("source_lang_code", "target_lang_code"), self._languages, strict=True))
        return [{"type": "text", "text": turn.content, **codes}]


def _glossary(at: int, sample: Sample) -> list[tuple[str, str]]:
    links = (sample.links[number - 1] for number in _GLOSSED.get(at, ()))
    return [(link.source.of(sample.source), link.target.of(sample.target)) for link in links]
