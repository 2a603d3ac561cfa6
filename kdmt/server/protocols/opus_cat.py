"""The OPUS-CAT engine's API, for its Trados, memoQ and OmegaT plugins.

A stored glossary stands where that engine has a fine-tuned model: its name is the model tag.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from html import escape

import regex
from fastapi import APIRouter, Request, Response
from pydantic import TypeAdapter
from starlette.concurrency import run_in_threadpool

from kdmt.errors import KdmtError
from kdmt.server import markup
from kdmt.server.ahead import KEPT
from kdmt.server.faults import Refusal
from kdmt.server.pairs import Pair
from kdmt.server.protocol import Fields, Protocol, read_json, service
from kdmt.server.protocols.trados_tags import moved_tags
from kdmt.server.service import Choice, Texts
from kdmt.server.store import Stored
from kdmt.text.tokens import ALPHANUMERIC
from kdmt.translator import Translation

router = APIRouter(prefix="/mtrestservice")
PROTOCOL = Protocol(
    "OPUS-CAT",
    router,
    ("/mtrestservice/",),
    "local",
    "Message",
    large={"/mtrestservice/preorderbatch": lambda limits: limits.batch_bytes},
)
_MEMOQ_TAG = '""'  # what memoQ, and only memoQ, sends for no tag
_SENTENCEPIECE = 1
_TOKEN = regex.compile(rf"\s*+(?:{ALPHANUMERIC.pattern}|\S)|\s+", regex.V1)
_STRINGS = TypeAdapter(list[str])


@router.get("/translatejson")
async def translate(request: Request) -> Fields:
    text = _parameter(request, "input")
    texts = await _texts(request, [text])
    [answer] = await service(request).translate(texts, request.is_disconnected)
    [whole] = answer.parts or [Translation("", "")]
    for_xml = _parameter(request, "modelTag", "") == _MEMOQ_TAG
    has_moved = "\0" not in text and markup.MOVED_TAG.search(answer.text)
    source, target, pairs = moved_tags(text, answer.text) if has_moved else _aligned(whole)
    reply = "".join(target) if has_moved else answer.text
    return {"translation": reply, "Translation": reply, **_fields(source, target, pairs, for_xml)}


@router.post("/preorderbatch")
async def translate_ahead(request: Request) -> Response:
    if not (texts := _STRINGS.validate_python(await read_json(request))):
        raise KdmtError("the batch is empty")
    service(request).translate_ahead(await _texts(request, texts[:KEPT]))
    return Response()


@router.get("/listsupportedlanguagepairs")
async def language_pairs(request: Request) -> list[str]:
    pairs = dict.fromkeys(pair.base for pair in service(request).pairs.all)
    return [f"{pair.source}-{pair.target}" for pair in pairs]


@router.get("/getlanguagepairmodeltags")
def model_tags(request: Request) -> list[str]:
    return list(_glossaries(request))


@router.get("/checkmodelstatus")
def model_status(request: Request) -> str:
    try:
        pair = _pair(request)
    except KdmtError as error:
        return f"kdmt: {error}."
    glossary = _glossaries(request).get(_parameter(request, "modelTag", ""))
    terms = f", with the glossary {glossary.name}" if glossary else ""
    return f"kdmt translates {pair} with {service(request).translators[pair].model.name}{terms}."


@router.post("/customize")
async def customize() -> None:
    raise Refusal(501, "the server does not fine-tune; use kdmt train, and serve its model")


def _parameter(request: Request, name: str, default: str | None = None) -> str:
    values = (value for key, value in request.query_params.items() if key.lower() == name.lower())
    if (value := next(values, default)) is None:
        raise KdmtError(f"{name}: is missing")
    return value


def _pair(request: Request) -> Pair:
    source, target = (_parameter(request, name) for name in ("srcLangCode", "trgLangCode"))
    return service(request).pairs.find(source, target)[0]


def _glossaries(request: Request) -> dict[str, Stored]:
    pair = _pair(request).base
    return {one.name: one for one in service(request).store.all() if pair in one.sizes}


async def _texts(request: Request, texts: Sequence[str]) -> Texts:
    pair, tag = _pair(request), _parameter(request, "modelTag", "").strip('"')
    glossary = (await run_in_threadpool(_glossaries, request)).get(tag) if tag else None
    choice = Choice(pair.source, pair.target, [glossary.id] if glossary else [])
    return Texts(texts, choice, markup.tag_words, align=True)


def _aligned(translation: Translation) -> tuple[list[str], list[str], list[tuple[int, int]]]:
    """Tokens and their alignment. The plugins rebuild the text from the tokens, to place tags."""
    source, target = (
        list(_TOKEN.finditer(text)) for text in (translation.source, translation.text)
    )
    source_ends, target_ends = ([token.end() for token in side] for side in (source, target))
    votes: dict[int, Counter[int]] = defaultdict(Counter)
    for link in translation.links:
        # A term is one link over several words.
        for j in _covered(target_ends, link.target.start, link.target.end):
            for i in _covered(source_ends, link.source.start, link.source.end):
                votes[j][i] += round(100 * link.weight)
    pairs = [(votes[j].most_common(1)[0][0], j) for j in sorted(votes) if votes[j]]
    return [token[0] for token in source], [token[0] for token in target], pairs


def _fields(
    source: list[str], target: list[str], pairs: list[tuple[int, int]], for_xml: bool
) -> Fields:
    pairs = pairs or [(0, 0)]  # the plugins crash on an empty alignment
    forward, backward = defaultdict(list), defaultdict(list)
    for i, j in pairs:
        forward[str(i)].append(j)
        backward[str(j)].append(i)
    words = [token.replace(" ", "▁") for token in target]
    return {
        "SegmentedSourceSentence": [token.replace(" ", "▁") for token in source],
        # memoQ parses the joined tokens as XML, and Trados takes them as they are.
        "SegmentedTranslation": [escape(word, False) for word in words] if for_xml else words,
        "SegmentedAlignmentSourceToTarget": forward,
        "SegmentedAlignmentTargetToSource": backward,
        "AlignmentString": " ".join(f"{i}-{j}" for i, j in sorted(pairs)),
        "RawTranslation": " ".join(words),
        "Segmentation": _SENTENCEPIECE,
    }


def _covered(ends: list[int], start: int, end: int) -> range:
    """The tokens that a span touches."""
    return range(bisect_right(ends, start), min(bisect_right(ends, end - 1) + 1, len(ends)))
