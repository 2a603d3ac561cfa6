"""The engines that kdmt is timed against. Each takes sentences and returns translations."""

import copy
import os
import time
from functools import cache

import ctranslate2
import torch
import transformers

from kdmt.files import cache_dir
from kdmt.languages.tags import language_name

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
MAX_LENGTH = 512

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def timed(function, *arguments):
    start = time.perf_counter()
    result = function(*arguments)
    return result, time.perf_counter() - start


def _prompts(sentences, language):
    prefix = f"translate English to {language_name(language)}: " if language else ""
    return [prefix + sentence for sentence in sentences]


@cache
def _converted(model):
    folder = cache_dir() / "benchmarks" / f"ct2-{str(model).replace('/', '-')}"
    if not (folder / "model.bin").exists():
        converter = ctranslate2.converters.TransformersConverter(str(model))
        converter.convert(str(folder), quantization="int8", force=True)
    return str(folder)


def ctranslate2_engine(model, language, workers, batch, **options):
    """int8 with no constraints. It sorts by length, and gives each worker its own batches."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(model)
    engine = ctranslate2.Translator(
        _converted(model),
        compute_type="int8",
        inter_threads=workers,
        intra_threads=CORES // workers,
    )
    options = {"max_batch_size": batch, "max_decoding_length": MAX_LENGTH} | options

    def translate(sentences):
        ids = tokenizer(_prompts(sentences, language))["input_ids"]
        results = engine.translate_batch(list(map(tokenizer.convert_ids_to_tokens, ids)), **options)
        best = [tokenizer.convert_tokens_to_ids(result.hypotheses[0]) for result in results]
        return tokenizer.batch_decode(best, skip_special_tokens=True)

    translate(["Warm up."])
    return translate


def best_ctranslate2(model, language, trial, one_by_one=False, **options):
    """The fastest of its thread and batch settings on `trial`, and a name for that setting."""
    settings = (
        [(CORES, 1), (1, 1)] if one_by_one else [(CORES, 16), (CORES, 32), (CORES, 64), (1, 32)]
    )

    def seconds(setting):
        translate = ctranslate2_engine(model, language, *setting, **options)
        return timed(singly(translate) if one_by_one else translate, trial)[1]

    workers, batch = min(settings, key=seconds)
    translate = ctranslate2_engine(model, language, workers, batch, **options)
    return translate, f"{workers}×{CORES // workers} threads, batch {batch}"


def singly(translate):
    return lambda sentences: [translate([sentence])[0] for sentence in sentences]


def transformers_engine(model, language, batch=16):
    """float32, beam 4, in batches of like length."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(model)
    network = transformers.AutoModelForSeq2SeqLM.from_pretrained(model).eval()

    @torch.inference_mode()
    def translate(sentences):
        order = sorted(range(len(sentences)), key=lambda index: len(sentences[index]))
        results = {}
        for start in range(0, len(order), batch):
            chosen = order[start : start + batch]
            prompts = _prompts([sentences[index] for index in chosen], language)
            inputs = tokenizer(prompts, return_tensors="pt", padding=True)
            out = network.generate(
                **inputs, num_beams=4, early_stopping=True, max_length=MAX_LENGTH
            )
            results |= zip(
                chosen, tokenizer.batch_decode(out, skip_special_tokens=True), strict=True
            )
        return [results[index] for index in range(len(sentences))]

    return translate


def room(own):
    """Tokens for the answer to a prompt that has so many after its shared beginning."""
    return 2 * own + 16


def generator(model, frame, workers, batch, beam):
    """CTranslate2 int8 on a decoder-only model. It computes the prompts' shared beginning once."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(model)
    threads = {"inter_threads": workers, "intra_threads": CORES // workers}
    engine = ctranslate2.Generator(_converted(model), compute_type="int8", **threads)
    names, shared = tokenizer.convert_ids_to_tokens, len(frame.before)

    def translate(prompts):
        rests = [names([*prompt[shared:], frame.start]) for prompt in prompts]
        results = engine.generate_batch(
            rests,
            static_prompt=names(list(frame.before)),
            beam_size=beam,
            max_batch_size=batch,
            max_length=room(max(map(len, rests))),
            end_token=list(frame.ends),
            include_prompt_in_result=False,
        )
        return [tokenizer.decode(result.sequences_ids[0]).strip() for result in results]

    translate([[*frame.before, frame.start]])
    return translate


def transformers_generator(model, frame, beam, batch=8):
    """float32, in batches of like length, on a copy of the shared beginning's cache."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(model)
    network = transformers.AutoModelForCausalLM.from_pretrained(model, dtype=torch.float32).eval()
    shared = len(frame.before)
    with torch.inference_mode():
        begun = network(torch.tensor([frame.before])).cache

    @torch.inference_mode()
    def translate(prompts):
        order, results = sorted(range(len(prompts)), key=lambda at: len(prompts[at])), {}
        for start in range(0, len(order), batch):
            chosen = order[start : start + batch]
            rests = [[*prompts[at][shared:], frame.start] for at in chosen]
            width = len(rests[-1])
            rows = torch.tensor([[*frame.before, *[-1] * (width - len(r)), *r] for r in rests])
            kept = copy.deepcopy(begun)
            kept.batch_repeat_interleave(len(rows) * beam)
            out = network.generate(
                rows.clamp(min=0),
                attention_mask=(rows >= 0).long(),
                cache=kept,
                num_beams=beam,
                early_stopping=True,
                max_new_tokens=room(width),
                eos_token_id=list(frame.ends),
            )
            texts = tokenizer.batch_decode(out[:, rows.shape[1] :], skip_special_tokens=True)
            results |= zip(chosen, map(str.strip, texts), strict=True)
        return [results[at] for at in range(len(prompts))]

    return translate
