"""A decoder-only model's vocabulary, whose input is a prompt."""

from dataclasses import dataclass, replace
from os.path import commonprefix
from typing import Any

from kdmt.errors import KdmtError
from kdmt.model.checkpoint import Checkpoint
from kdmt.model.prompts.prompter import Briefing, Pair, Prompt, Prompter
from kdmt.model.prompts.template import Template, find_template
from kdmt.model.vocabulary import Frame, Offsets, Pieces, Vocabulary, piece_names
from kdmt.text.spans import Span


@dataclass(frozen=True, eq=False)
class PromptVocabulary(Vocabulary):
    """Its frame's `before` is what all prompts begin with, and `start` their last token."""

    prompter: Prompter

    def prompt(self, text: str, briefing: Briefing) -> Prompt:
        tokens, offsets, terms = self.prompter.prompt(text, briefing)
        end = len(tokens) - (tokens[-1] == self.frame.start and not offsets[-1, 1])
        return Prompt(tokens[:end], offsets[:end], terms)

    def encode(self, text: str) -> tuple[list[int], Offsets]:
        tokens, offsets, _ = self.prompt(text, Briefing())
        return tokens, list(map(tuple, offsets.tolist()))

    def reserved(self, text: str) -> list[Span]:
        return [Span(*found.span()) for found in self.prompter.reserved.finditer(text)]

    def words(self, offsets: Offsets) -> slice:
        own = [at for at, (_, end) in enumerate(offsets) if end]
        return slice(own[0], own[-1] + 1) if own else slice(0, 0)

    def for_pair(self, source: str, target: str) -> "PromptVocabulary":
        return replace(self, prompter=self.prompter.for_pair(source, target))


def prompt_vocabulary(
    checkpoint: Checkpoint,
    tokenizer: Any,
    source: str,
    target: str,
    given: str | Template | None,
    size: int,
) -> PromptVocabulary:
    """`tokenizer` is transformers', and `given` names the user's template."""
    if not hasattr(tokenizer, "backend_tokenizer"):
        raise KdmtError(f"model {checkpoint.name}: its tokenizer gives no offsets")
    backend = tokenizer.backend_tokenizer
    backend.no_truncation()
    backend.no_padding()
    template = find_template(given, checkpoint, str(tokenizer.chat_template or ""))
    prompter, names = Prompter(tokenizer, template, source, target), piece_names(backend)
    bare = prompter.prompt("a", Briefing()).tokens
    full = prompter.prompt("b", Briefing([("c", "d")], Pair("e", "f"), "g")).tokens
    # An answer on a line of its own begins with no space.
    is_new_line = bare[-1] in prompter.control or names[bare[-1]].endswith("\n")
    before, space = ("\n", "") if is_new_line else (":", " ")

    def split(text: str) -> tuple[list[int], Offsets]:
        found = backend.encode(before + space + prompter.as_text(text), add_special_tokens=False)
        own = [at for at, (_, end) in enumerate(found.offsets) if end > len(before)]
        skip, offsets = len(before + space), found.offsets
        moved = [(max(offsets[at][0] - skip, 0), offsets[at][1] - skip) for at in own]
        return [found.ids[at] for at in own], moved

    stated = checkpoint.json("generation_config.json").get("eos_token_id")
    ends: list[Any] = [prompter.turn_end(), tokenizer.eos_token_id]
    ends += stated if isinstance(stated, list) else [stated]
    # A sentence is one line, so whatever follows a line break is commentary.
    ends += (token for token, name in enumerate(names) if "\n" in name and name.isspace())
    ends = [token for token in dict.fromkeys(ends) if token is not None and token < size]
    if not ends or max(*bare, *full) >= size:
        raise KdmtError(f"model {checkpoint.name}: its tokenizer does not fit its weights")
    shared = tuple(commonprefix([bare[:-1], full]))
    pieces = Pieces(split, names, -1, {*prompter.control, *range(size, len(names))})
    frame = Frame(bare[-1], ends[0], shared, (), ends=tuple(ends), template=template.text)
    return PromptVocabulary(pieces, pieces, frame, size, prompter)
