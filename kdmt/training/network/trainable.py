"""The model to train, made ready: its initial weights, its vocabulary, and what it is to learn."""

import logging
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from kdmt.errors import KdmtError
from kdmt.languages import get_language
from kdmt.model.checkpoint import Checkpoint, find_checkpoint
from kdmt.model.families import FAMILIES
from kdmt.model.spec import MAX_POSITIONS
from kdmt.model.transformers_backend import transformers_vocabulary
from kdmt.model.tuning import GENERAL, Tuning, read_tuning
from kdmt.model.vocabulary import Vocabulary, mark_name
from kdmt.training.config import Recipe, TrainConfig
from kdmt.training.data.dataset import Dataset
from kdmt.training.network import initialisation
from kdmt.training.network.vocabulary import TRUSTED, NewRows, extend, missing_characters
from kdmt.verify.habits import SAMPLE, habits

_DOMAIN = "in-domain"  # where the user gives it no name

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class TrainableModel:
    model: Any
    hyperparameters: initialisation.Hyperparameters
    recipe: Recipe  # less what this kind of model cannot learn
    tuning: Tuning
    vocabularies: dict[str, Vocabulary]  # by target language, with no domain's tag
    new_rows: NewRows = field(default_factory=dict)

    @property
    def max_positions(self) -> int:
        parts = (self.model.get_encoder().config, self.model.get_decoder().config)
        return min(getattr(part, "max_position_embeddings", MAX_POSITIONS) for part in parts)


def _habits(config: TrainConfig, data: Dataset) -> tuple[str, ...]:
    """Those that all its languages share."""
    found = []
    for target in config.targets:
        pairs = [(pair.source, pair.target) for pair in data.train if pair.language == target]
        sample = pairs[:: len(pairs) // SAMPLE + 1]
        found.append(set(habits(sample, get_language(config.source), get_language(target))))
    return tuple(sorted(set.intersection(*found)))


def prepare_model(
    config: TrainConfig, data: Dataset, folder: Path, own_words: set[str]
) -> TrainableModel:
    """Leaves the tokenizer's files and the config in `folder`."""
    recipe, pairs = config.recipe, [*data.train, *data.general]
    domains = (config.domain or _DOMAIN, GENERAL) if data.general and recipe.domain_tags else ()
    tuning = Tuning(config.source, config.targets, False, recipe.hints, recipe.fuzzy, domains)
    tuning = replace(tuning, own_words=tuple(sorted(own_words)), habits=_habits(config, data))
    if config.from_scratch:
        marks = list(map(mark_name, tuning.marks))
        model = initialisation.from_scratch(
            config.from_scratch, pairs, config.source, marks, folder
        )
        return TrainableModel(
            model, initialisation.SCRATCH, recipe, tuning, _vocabularies(config, model, folder)
        )
    if config.base:
        checkpoint, hyperparameters = find_checkpoint(config.base), initialisation.FINE_TUNING
        model, earlier = initialisation.pretrained(checkpoint, folder), read_tuning(checkpoint)
        tuning = replace(tuning, other_pairs=earlier.other_pairs, rare=earlier.rare)
        if earlier.targets:
            learnt = earlier.own_words
            both = None if learnt is None else tuple(sorted({*own_words, *learnt}))
            tuning = replace(tuning, own_words=both)
    else:
        encoder, decoder = (
            find_checkpoint(name or "") for name in (config.encoder, config.decoder)
        )
        model, hyperparameters = (
            initialisation.warm_start(encoder, decoder, folder),
            initialisation.WARM_START,
        )
    old = _vocabularies(config, model, folder)[config.targets[0]]
    new_rows: NewRows = {}
    if model.config.model_type not in FAMILIES:
        if recipe.hints or recipe.fuzzy or domains:
            log.info("This architecture takes no marks: no hints, fuzzy matches or domain tags.")
        recipe = replace(recipe, hints=False, fuzzy=False, domain_tags=False, new_characters=False)
        tuning = replace(tuning, hints=False, matches=False, domains=())
    else:
        missing = missing_characters((pair.source for pair in pairs), old.source)
        missing += missing_characters((pair.target for pair in pairs), old.target)
        characters = sorted(missing) if recipe.new_characters else []
        new_rows = extend(folder, model, old, characters, tuning.marks)
        rare = "".join(c for c in characters if missing[c] < TRUSTED)
        tuning = replace(tuning, rare=tuning.rare + rare)
        if characters:
            log.info("Added %d characters to the vocabulary.", len(characters))
    return TrainableModel(
        model, hyperparameters, recipe, tuning, _vocabularies(config, model, folder), new_rows
    )


def _vocabularies(config: TrainConfig, model: Any, folder: Path) -> dict[str, Vocabulary]:
    model.config.save_pretrained(folder)
    checkpoint = Checkpoint(config.base or str(config.output), folder)
    if not (family := FAMILIES.get(model.config.model_type)):
        return {
            one: transformers_vocabulary(checkpoint, model, config.source, one)
            for one in config.targets
        }
    size = model.get_output_embeddings().out_features
    return {one: family.vocabulary(checkpoint, size, config.source, one) for one in config.targets}


def trained_rows(config: TrainConfig, data: Dataset, trainable: TrainableModel) -> NewRows:
    """Of the output layer, those of new tokens and of the tokens that the data has.

    AdamW scales even a tiny gradient up to a whole step. So every token that the domain lacks
    would be pushed away at full speed, which is half of what a model forgets.
    """
    if not (config.base and trainable.recipe.keep_embeddings):
        return {}
    seen: set[int] = set()
    for pair in (*data.train, *data.general):
        seen.update(trainable.vocabularies[pair.language].target.as_text(pair.target)[0])
    table = trainable.model.get_output_embeddings().weight
    return {table: sorted({*seen, *trainable.new_rows.get(table, ())})}


def with_lora(trainable: TrainableModel, rank: int) -> tuple[TrainableModel, Any]:
    """The model with only small added matrices and new tokens to train, and peft's wrapper."""
    from peft import LoraConfig, get_peft_model

    config = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules="all-linear")
    try:
        peft_model = get_peft_model(trainable.model, config)
    except ValueError as error:
        raise KdmtError(f"LoRA cannot adapt this model: {error}") from None
    for table in trainable.new_rows:
        table.requires_grad_()
    return replace(trainable, hyperparameters=initialisation.LORA), peft_model
