"""From a model's name to something that search can step, on the fastest path that fits."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple

from kdmt.decoding import Allowed, Decoder
from kdmt.errors import KdmtError, require_extra
from kdmt.languages.labels import script_of
from kdmt.languages.samples import SAMPLED, samples
from kdmt.model.backend import Backend, Reading, Sentences
from kdmt.model.calibration import calibrated
from kdmt.model.checkpoint import Checkpoint, find_checkpoint
from kdmt.model.families import FAMILIES, llama
from kdmt.model.families.tensors import Tensors
from kdmt.model.native_backend import NativeBackend
from kdmt.model.ops import Ops
from kdmt.model.prompts.template import Template
from kdmt.model.prompts.vocabulary import PromptVocabulary, prompt_vocabulary
from kdmt.model.spec import MAX_POSITIONS, MAX_PROMPT_POSITIONS, Spec, Weight, Weights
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
    make_decoder: Callable[[Allowed], Decoder]
    max_positions: int
    precision: Precision  # never "auto"
    device: str
    tuning: Tuning = field(default_factory=Tuning)
    profile: Profile = field(default_factory=Profile)
    # From sources and their labels. None where the model does not show its states.
    read: Callable[[Sentences, Sentences], list[Reading]] | None = None

    @property
    def is_prompted(self) -> bool:
        return isinstance(self.vocabulary, PromptVocabulary)

    @property
    def reads_terms(self) -> bool:
        return self.tuning.hints or self.is_prompted

    @property
    def reads_matches(self) -> bool:
        return self.tuning.matches or self.is_prompted

    def holds(self, source: int, target: int) -> bool:
        """Whether it has the positions for so many tokens."""
        return (source + target if self.is_prompted else max(source, target)) <= self.max_positions

    def decoder(self) -> Decoder:
        """A new search's rows."""
        return self.make_decoder(self.vocabulary.allowed)

    def warm_up(self) -> None:
        decoder, vocabulary = self.decoder(), self.vocabulary
        first = decoder.encode([vocabulary.encode("1")[0]])
        decoder.step([first], [vocabulary.frame.start], 2, False)


class _Request(NamedTuple):
    checkpoint: Checkpoint
    source: str
    target: str
    device: str
    precision: Precision
    prompt: str | Template | None


class _Loaded(NamedTuple):
    backend: Backend
    vocabulary: Vocabulary
    max_positions: int
    precision: Precision


def load_model(
    name: str,
    source: str,
    target: str,
    device: str = "cpu",
    precision: Precision = "auto",
    domain: str | None = None,
    prompt: str | Template | None = None,
) -> Model:
    """`prompt` is the name or file of a template, for a decoder-only model."""
    checkpoint = find_checkpoint(name)
    tuning = read_tuning(checkpoint)
    tuning.check_pair(name, source, target)
    if prompt and not checkpoint.is_decoder_only:
        raise KdmtError(f"model {name} is an encoder-decoder, which takes no prompt")
    load = _decoder_only if checkpoint.is_decoder_only else _encoder_decoder
    try:
        backend, vocabulary, max_positions, precision = load(
            _Request(checkpoint, source, target, device, precision, prompt)
        )
    except KeyError as error:
        raise KdmtError(f"model {name}: its config or vocabulary lacks {error}") from None
    # A tuned model writes as its data did, whatever its base's label says.
    written = tuning.written(target) or vocabulary.frame.language
    if written and script_of(written) != script_of(target):
        raise OtherScriptError(
            f"model {name} writes {written} in the script {script_of(written)}, "
            f"but {target} is in {script_of(target)}; name a model that has it, such as NLLB"
        )
    probe, known = tuning.applied(vocabulary, None), samples(source, target)
    if not known and isinstance(vocabulary, PromptVocabulary):
        # Its attention is of no use uncalibrated, and its heads align one pair as they do another.
        probe, known = vocabulary.for_pair(*SAMPLED), samples(*SAMPLED)
    heads, profile = calibrated(checkpoint, backend, probe, known, precision)
    reads = isinstance(backend, NativeBackend) and profile.attends
    return Model(
        name,
        tuning.applied(vocabulary, domain),
        partial(backend.decoder, heads),
        max_positions,
        precision,
        device,
        tuning,
        profile,
        partial(backend.read, heads) if reads else None,  # type: ignore[attr-defined]
    )


def _encoder_decoder(request: _Request) -> _Loaded:
    checkpoint, source, target = request[:3]
    config = checkpoint.json("config.json")
    family = FAMILIES.get(config.get("model_type", ""))
    if family and (spec := family.spec(config)):
        vocabulary = family.vocabulary(checkpoint, spec.vocab_size, source, target)
        frame = vocabulary.frame
        read = max(len(vocabulary.source.names) - 1, *frame.before, 0)
        if read >= config["vocab_size"] or max(frame.start, *frame.forced, 0) >= spec.vocab_size:
            raise KdmtError(
                f"model {checkpoint.name}: its tokenizer has more tokens than its weights"
            )
        return _native(request, spec, partial(family.weights, config, spec), vocabulary)

    model, precision = _with_transformers(request, "AutoModelForSeq2SeqLM")
    from kdmt.model.transformers_backend import TransformersBackend, transformers_vocabulary

    vocabulary = transformers_vocabulary(checkpoint, model, source, target)
    parts: list[Any] = [model.config, model.get_encoder().config, model.get_decoder().config]
    limit = min(getattr(part, "max_position_embeddings", MAX_POSITIONS) for part in parts)
    return _Loaded(TransformersBackend(model, vocabulary.frame.start), vocabulary, limit, precision)


def _decoder_only(request: _Request) -> _Loaded:
    require_extra("models", "transformers")
    import transformers

    from kdmt.model.transformers_backend import load_pretrained
    from kdmt.model.transformers_causal import TransformersCausal

    checkpoint, source, target = request[:3]
    config = checkpoint.json("config.json")
    tokenizer = load_pretrained(checkpoint, transformers.AutoTokenizer)
    vocabulary_of = partial(
        prompt_vocabulary, checkpoint, tokenizer, source, target, request.prompt
    )
    if config.get("model_type") in llama.MODEL_TYPES and (spec := llama.spec(config)):
        weights = partial(llama.weights, config, spec)
        return _native(request, spec, weights, vocabulary_of(spec.vocab_size))

    model, precision = _with_transformers(request, "AutoModelForCausalLM")
    text = model.config.get_text_config()
    limit = min(getattr(text, "max_position_embeddings", MAX_POSITIONS), MAX_PROMPT_POSITIONS)
    vocabulary = vocabulary_of(text.vocab_size)
    return _Loaded(TransformersCausal(model, vocabulary.frame.start), vocabulary, limit, precision)


def _native(
    request: _Request, spec: Spec, named: Callable[[Tensors], Weights], vocabulary: Vocabulary
) -> _Loaded:
    checkpoint, device, precision = request.checkpoint, request.device, request.precision

    def weights() -> Weights:
        return map(Weight.folded, named(Tensors(checkpoint.name, checkpoint.tensors())))

    ops: Ops | None = None
    if device == "cpu" and precision in ("auto", "int8"):
        ops = _int8_ops(checkpoint, spec, weights)
    if ops:
        precision = "int8"
    else:
        from kdmt.model.torch_ops import TorchOps, find_device, float_type

        precision, place = _floating(request), find_device(device)
        ops = TorchOps(spec, weights(), place, float_type(precision, place))
    backend = NativeBackend(Transformer(spec, ops), vocabulary.frame)
    return _Loaded(backend, vocabulary, spec.max_positions, precision)


def _int8_ops(checkpoint: Checkpoint, spec: Spec, weights: Callable[[], Weights]) -> Ops | None:
    from kdmt.model.int8 import jit, ops, store

    if not ops.supports(spec):
        return None
    arrays = store.cached(checkpoint, lambda: ops.quantise(spec, weights()))
    if not any(jit.KERNEL_DIR.glob("*/*.nbc")):
        log.info("Compiling the kernels for this CPU; this happens once.")
    return ops.Int8Ops(spec, arrays)


def _floating(request: _Request) -> Precision:
    if request.precision == "int8":
        name = request.checkpoint.name
        raise KdmtError(f"model {name}: int8 is not available for it on this {request.device}")
    if request.precision == "auto":
        return "float32" if request.device == "cpu" else "half"
    return request.precision


def _with_transformers(request: _Request, kind: str) -> tuple[Any, Precision]:
    require_extra("models", "transformers")
    import transformers

    from kdmt.model.torch_ops import find_device, float_type
    from kdmt.model.transformers_backend import load_pretrained

    # Some encoder-decoders overflow in half precision, and all are small enough without it.
    is_exact = request.precision == "auto" and not request.checkpoint.is_decoder_only
    precision, device = "float32" if is_exact else _floating(request), find_device(request.device)
    model = load_pretrained(
        request.checkpoint,
        getattr(transformers, kind),
        attn_implementation="eager",  # the others do not show their attention
        dtype=float_type(precision, device),
        weights_only=True,
    )
    return model.to(device).eval(), precision
