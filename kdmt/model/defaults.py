"""The model that a language pair gets when none is named."""

from kdmt.errors import KdmtError
from kdmt.languages import get_language
from kdmt.languages.tags import base_language
from kdmt.model.checkpoint import NotPublishedError, find_checkpoint

MANY_TO_MANY = "facebook/m2m100_418M"
_OPUS_CODES = {"fil": "tl", "nb": "no"}
# OPUS-MT has no `opus-mt-{from}-{to}` for these pairs. Each line is a model, then its pairs.
_OTHER_NAMES = """
opus-mt-tc-big-en-pt    en-pt
opus-mt-tc-big-en-tr    en-tr
opus-mt-tc-big-en-lt    en-lt
opus-mt-tc-big-en-lv    en-lv
opus-mt-tc-big-en-gmq   en-no en-nn
opus-mt-tc-base-en-sh   en-bs en-hr en-sr
opus-mt-en-zlw          en-pl
opus-mt-en-zls          en-sl
opus-tatoeba-en-ja      en-ja
opus-mt-ROMANCE-en      pt-en ro-en
opus-mt-grk-en          el-en
opus-mt-tc-big-lt-en    lt-en
opus-mt-tc-big-gmq-en   no-en nn-en
opus-mt-tc-big-sh-en    bs-en hr-en sr-en
opus-mt-tc-big-zls-en   sl-en
"""
_BY_PAIR = {
    pair: name
    for name, *pairs in map(str.split, _OTHER_NAMES.strip().splitlines())
    for pair in pairs
}


def default_model(source: str, target: str) -> str:
    source, target = base_language(source), base_language(target)
    pair = "-".join(_OPUS_CODES.get(code, code) for code in (source, target))
    opus = f"Helsinki-NLP/{_BY_PAIR.get(pair, f'opus-mt-{pair}')}"
    return get_language(source).default_models.get(target, opus)


def found_default(source: str, target: str) -> str:
    """The default's name, once its files are here."""
    name = default_model(source, target)
    try:
        find_checkpoint(name)
    except NotPublishedError:
        raise KdmtError(
            f"there is no default model from {source} to {target}: the hub has no {name}. "
            f"Try --model {MANY_TO_MANY}, which has 100 languages"
        ) from None
    return name
