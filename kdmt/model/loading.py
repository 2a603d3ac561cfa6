"""From a model's name to something that search can step, on the fastest path that fits."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from kdmt.decoding import Decoder
from kdmt.errors import KdmtError, require_extra
from kdmt.languages.labels import script_of
from kdmt.model.checkpoint import Checkpoint, find_checkpoint
from kdmt.model.decoder import CachedDecoder
from kdmt.model.families import FAMILIES
from kdmt.model.families.tensors import Tensors
from kdmt.model.ops import Ops
from kdmt.model.reading import Reading, Sentences, read_pairs
from kdmt.model.spec import MAX_POSITIONS, Spec, Weight, Weights
from kdmt.model.transformer import Transformer
from kdmt.model.tuning import Tuning, read_tuning
from kdmt.model.vocabulary import Vocabulary
from kdmt.profile import Profile

Precision = Literal["auto", "int8", "float32", "half"]

log = logging.getLogger(__name__)


class OtherScriptError(KdmtError):
    """The model has the target language, in another script only."""


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    vocabulary: Vocabulary
    make_decoder: Callable[[NDArray[np.bool_]], Decoder]  # from the banned tokens
    max_positions: int
    precision: Precision  # never "auto"
    device: str
    tuning: Tuning = field(default_factory=Tuning)
    profile: Profile = field(default_factory=Profile)
    # From sources and their labels. None where the model does not show its states.
    read: Callable[[Sentences, Sentences], list[Reading]] | None = None

    def decoder(self) -> Decoder:
        """A new search's rows."""
        return self.make_decoder(self.vocabulary.banned)

    def warm_up(self) -> None:
        decoder, frame = self.decoder(), self.vocabulary.frame
        decoder.step([decoder.encode([frame.after])], [frame.start], 2, False)


def load_model(
    name: str,
    source: str,
    target: str,
    device: str = "cpu",
    precision: Precision = "auto",
    domain: str | None = None,
) -> Model:
    checkpoint = find_checkpoint(name)
    tuning = read_tuning(checkpoint)
    tuning.check_pair(name, source, target)
    model = _load(checkpoint, source, target, device, precision)
    # A tuned model writes as its data did, whatever its base's label says.
    written = tuning.written(target) or model.vocabulary.frame.language
    if written and script_of(written) != script_of(target):
        raise OtherScriptError(
            f"model {name} writes {written} in the script {script_of(written)}, "
            f"but {target} is in {script_of(target)}; name a model that has it, such as NLLB"
        )
    return replace(model, vocabulary=tuning.applied(model.vocabulary, domain), tuning=tuning)


def _load(
    checkpoint: Checkpoint, source: str, target: str, device: str, precision: Precision
) -> Model:
    name, config = checkpoint.name, checkpoint.json("config.json")
    family = FAMILIES.get(config.get("model_type", ""))
    try:
        spec = family and family.spec(config)
        if not family or not spec:
            return _load_with_transformers(checkpoint, source, target, device, precision)
        vocabulary = family.vocabulary(checkpoint, spec.vocab_size, source, target)
    except KeyError as error:
        raise KdmtError(f"model {name}: its config or vocabulary lacks {error}") from None
    frame = vocabulary.frame
    largest = max(len(vocabulary.source.names) - 1, *frame.before, 0)
    if largest >= config["vocab_size"] or max(frame.start, *frame.forced, 0) >= spec.vocab_size:
        raise KdmtError(f"model {name}: its tokenizer has more tokens than its weights")

    def weights() -> Weights:
        return map(Weight.folded, family.weights(config, spec, Tensors(name, checkpoint.tensors())))

    ops: Ops | None = None
    if device == "cpu" and precision in ("auto", "int8"):
        ops = _int8_ops(checkpoint, spec, weights)
    if ops:
        precision = "int8"
    elif precision == "int8":
        raise KdmtError(f"model {name}: int8 is not available for it on this {device}")
    else:
        if precision == "auto":
            precision = "float32" if device == "cpu" else "half"
        ops = _torch_ops(spec, weights, device, precision)
    transformer = Transformer(spec, ops)
    make_decoder = partial(CachedDecoder, transformer)
    read = partial(read_pairs, transformer, frame.start)
    return Model(name, vocabulary, make_decoder, spec.max_positions, precision, device, read=read)


def _int8_ops(checkpoint: Checkpoint, spec: Spec, weights: Callable[[], Weights]) -> Ops | None:
    from kdmt.model.int8 import jit, ops, store

    if not ops.supports(spec):
        return None
    files = [checkpoint.file("config.json"), *checkpoint.weight_files()]
    arrays = store.cached(checkpoint.folder, files, lambda: ops.quantise(spec, weights()))
    if not any(jit.KERNEL_DIR.glob("*/*.nbc")):
        log.info("Compiling the kernels for this CPU; this happens once.")
    return ops.Int8Ops(spec, arrays)


def _torch_ops(spec: Spec, weights: Callable[[], Weights], name: str, precision: str) -> Ops:
    import torch

    from kdmt.model.torch_ops import TorchOps, find_device

    device, dtype = find_device(name), torch.float32
    if precision == "half":
        old_gpu = device.type == "cuda" and torch.cuda.get_device_capability(device) < (8, 0)
        dtype = torch.float16 if old_gpu or device.type == "mps" else torch.bfloat16
    return TorchOps(spec, weights(), device, dtype)


def _load_with_transformers(
    checkpoint: Checkpoint, source: str, target: str, device: str, precision: str
) -> Model:
    require_extra("models", "transformers")
    from kdmt.model.torch_ops import find_device
    from kdmt.model.transformers_backend import TransformersDecoder, load_transformers_model

    if precision not in ("auto", "float32"):
        raise KdmtError(f"model {checkpoint.name}: this architecture runs in float32 only")
    model, vocabulary = load_transformers_model(checkpoint, source, target, find_device(device))
    parts: list[Any] = [model.config, model.get_encoder().config, model.get_decoder().config]
    limit = min(getattr(part, "max_position_embeddings", MAX_POSITIONS) for part in parts)
    make_decoder = partial(TransformersDecoder, model)
    return Model(checkpoint.name, vocabulary, make_decoder, limit, "float32", device)
