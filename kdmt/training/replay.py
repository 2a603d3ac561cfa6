"""Replay: general sentences, on which the model is held to what it would have written before."""

import random
from collections.abc import Callable

from kdmt.languages import get_language
from kdmt.training.config import TrainConfig
from kdmt.training.data.cleaning import Pair
from kdmt.training.data.dataset import Dataset
from kdmt.translator import Translator

_A_MINUTE = 150  # sentences, about as many as a core replays


def replay_pairs(
    config: TrainConfig, data: Dataset, load: Callable[[str], Translator]
) -> list[Pair]:
    """With the base model's translations. `load` gives that model for a target language."""
    path = get_language(config.source).general_text
    if not (path and config.base and config.recipe.replay) or data.general:
        return []
    sentences = path.read_text("utf-8").splitlines()
    random.Random(0).shuffle(sentences)
    minutes = config.schedule.max_minutes
    most = min(len(data.train), int(_A_MINUTE * minutes) if minutes else len(sentences))
    pairs = []
    for at, target in enumerate(config.targets):
        results = load(target).translate(sentences[at : most : len(config.targets)])
        pairs += [Pair(one.source, one.text, target, general=True) for one in results if one.text]
    return pairs
