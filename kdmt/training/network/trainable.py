"""The model to train, made ready: its start, its vocabulary, and what it is to learn."""

import logging
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from kdmt.errors import KdmtError
from kdmt.model.checkpoint import Checkpoint, find_checkpoint
from kdmt.model.families import FAMILIES
from kdmt.model.spec import MAX_POSITIONS
from kdmt.model.transformers_backend import transformers_vocabulary
from kdmt.model.tuning import GENERAL, Tuning, read_tuning
from kdmt.model.vocabulary import Vocabulary, mark_name
from kdmt.training.config import Recipe, TrainConfig
from kdmt.training.data.dataset import Data
from kdmt.training.network import initialisation
from kdmt.training.network.vocabulary import TRUSTED, extend, missing_characters

_DOMAIN = "in-domain"  # where the user gives it no name

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Student:
    model: Any
    style: initialisation.Style
    recipe: Recipe  # less what this kind of model cannot learn
    tuning: Tuning
    vocabularies: dict[str, Vocabulary]  # by target language, with no domain's tag

    @property
    def max_positions(self) -> int:
        parts = (self.model.get_encoder().config, self.model.get_decoder().config)
        return min(getattr(part, "max_position_embeddings", MAX_POSITIONS) for part in parts)


def prepare_student(job: TrainConfig, data: Data, folder: Path) -> Student:
    """Leaves the tokenizer's files and the config in `folder`."""
    recipe, pairs = job.recipe, [*data.train, *data.general]
    domains = (job.domain or _DOMAIN, GENERAL) if data.general and recipe.domain_tags else ()
    tuning = Tuning(job.source, job.targets, False, recipe.hints, recipe.fuzzy, domains)
    if job.from_scratch:
        marks = list(map(mark_name, tuning.marks))
        model = initialisation.from_scratch(job.from_scratch, pairs, job.source, marks, folder)
        return Student(
            model, initialisation.SCRATCH, recipe, tuning, _vocabularies(job, model, folder)
        )
    if job.base:
        checkpoint, style = find_checkpoint(job.base), initialisation.FINE_TUNING
        model, earlier = initialisation.pretrained(checkpoint, folder), read_tuning(checkpoint)
        tuning = replace(tuning, other_pairs=earlier.other_pairs, rare=earlier.rare)
    else:
        encoder, decoder = (find_checkpoint(name or "") for name in (job.encoder, job.decoder))
        model, style = (
            initialisation.warm_start(encoder, decoder, folder),
            initialisation.WARM_START,
        )
    old = _vocabularies(job, model, folder)[job.targets[0]]
    if model.config.model_type not in FAMILIES:
        if recipe.hints or recipe.fuzzy or domains:
            log.info("This architecture takes no marks: no hints, fuzzy matches or domain tags.")
        recipe = replace(recipe, hints=False, fuzzy=False, domain_tags=False, new_characters=False)
        tuning = replace(tuning, hints=False, matches=False, domains=())
    else:
        missing = missing_characters((pair.source for pair in pairs), old.source)
        missing += missing_characters((pair.target for pair in pairs), old.target)
        characters = sorted(missing) if recipe.new_characters else []
        extend(folder, model, old, characters, tuning.marks)
        rare = "".join(c for c in characters if missing[c] < TRUSTED)
        tuning = replace(tuning, rare=tuning.rare + rare)
        if characters:
            log.info("Added %d characters to the vocabulary.", len(characters))
    return Student(model, style, recipe, tuning, _vocabularies(job, model, folder))


def _vocabularies(job: TrainConfig, model: Any, folder: Path) -> dict[str, Vocabulary]:
    model.config.save_pretrained(folder)
    checkpoint = Checkpoint(job.base or str(job.output), folder)
    if not (family := FAMILIES.get(model.config.model_type)):
        return {
            one: transformers_vocabulary(checkpoint, model, job.source, one) for one in job.targets
        }
    size = model.get_output_embeddings().out_features
    return {one: family.vocabulary(checkpoint, size, job.source, one) for one in job.targets}


def with_lora(student: Student, rank: int) -> tuple[Student, Any]:
    """The student with only small added matrices left to train, and peft's handle on it."""
    from peft import LoraConfig, get_peft_model

    config = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules="all-linear")
    try:
        handle = get_peft_model(student.model, config)
    except ValueError as error:
        raise KdmtError(f"LoRA cannot adapt this model: {error}") from None
    return replace(student, style=initialisation.LORA), handle
