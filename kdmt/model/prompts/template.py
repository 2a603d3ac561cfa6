"""A Jinja template that makes the turns of a chat from a sentence and what is known about it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from kdmt.charsets import read_text
from kdmt.errors import KdmtError
from kdmt.model.checkpoint import Checkpoint

# Noncharacters, which stand for the beginning of a turn.
ROLES = {"\ufdd0": "system", "\ufdd1": "user", "\ufdd2": "assistant"}
_FOLDER = Path(__file__).parent
_BY_NAME = {"hy-mt": "hy-?mt|hunyuan", "tower": "tower|eurollm"}


class Turn(NamedTuple):
    role: str
    content: str


@dataclass(frozen=True, slots=True)
class Template:
    name: str  # for messages
    text: str

    def compiled(self) -> "Renderer":
        return Renderer(self)


class Renderer:
    def __init__(self, template: Template) -> None:
        from jinja2 import StrictUndefined, TemplateError
        from jinja2.sandbox import ImmutableSandboxedEnvironment

        self._name = template.name
        jinja = ImmutableSandboxedEnvironment(trim_blocks=True, undefined=StrictUndefined)
        try:
            self._template = jinja.from_string(template.text)
        except TemplateError as error:
            line = getattr(error, "lineno", 1)
            raise KdmtError(f"{self._name}, line {line}: {error.message}") from None

    def turns(self, **values: Any) -> list[Turn]:
        """Text before any role is the user's."""
        try:
            text = self._template.render(values | {role: mark for mark, role in ROLES.items()})
        except Exception as error:  # a template's expressions can raise anything
            raise KdmtError(f"{self._name}: {error}") from None
        first, *parts = re.split(f"([{''.join(ROLES)}])", text)
        turns = [Turn(ROLES[mark], own) for mark, own in zip(parts[::2], parts[1::2], strict=True)]
        return [Turn("user", first)] * bool(first.strip()) + turns


def find_template(
    given: str | Template | None, checkpoint: Checkpoint, chat_template: str
) -> Template:
    """The one that is named or in the file `given`, or else that of the model's family."""
    if isinstance(given, Template):
        return given
    built_in = {path.stem: path for path in sorted(_FOLDER.glob("*.jinja"))}
    if given and given not in built_in and not Path(given).is_file():
        raise KdmtError(f"prompt {given}: not a file, nor one of {', '.join(built_in)}")
    # A fine-tuned Llama or Gemma differs from any other only in its name.
    names = f"{Path(checkpoint.name).name} {checkpoint.json('config.json').get('model_type')}"
    named = (name for name, rule in _BY_NAME.items() if re.search(rule, names, re.IGNORECASE))
    family = "translategemma" if takes_language_codes(chat_template) else next(named, "general")
    name = given or family
    return Template(name, read_text(built_in.get(name, Path(name))))


def takes_language_codes(chat_template: str) -> bool:
    return "source_lang_code" in chat_template
