"""Adding characters and marks to a pretrained vocabulary, so that transformers reads it too."""

import json
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import torch

from kdmt.model.vocabulary import Pieces, Vocabulary, mark_name
from kdmt.prepare.letters import look_alike

_SCORE = -15.0  # of a new piece: as unlikely as the rarest old ones
TRUSTED = 20  # sightings, from which a model can be left to write a new character

NewRows = dict[torch.Tensor, list[int]]  # of each table


def missing_characters(texts: Iterable[str], side: Pieces) -> Counter[str]:
    """What a tokenizer has no piece for, once it has normalised it."""
    missing: Counter[str] = Counter()
    for character, count in Counter("".join(texts)).items():
        if side.unknown in side.split(character)[0]:
            for normal in unicodedata.normalize("NFKC", character):
                if side.unknown in side.split(normal)[0]:
                    missing[normal] += count
    return missing


def extend(
    folder: Path, model: Any, old: Vocabulary, characters: Sequence[str], marks: Sequence[str]
) -> NewRows:
    """Change the tokenizer's files in `folder`, and the model's tables with them."""
    names = [*characters, *(mark_name(mark) for mark in marks if mark not in old.marks)]
    if not names:
        return {}
    for path in (*folder.glob("*.spm"), *folder.glob("*.model")):
        if (folder / "vocab.json").exists():
            _extend_sentencepiece(path, characters)
        else:  # tokenizer.json numbers its pieces otherwise
            path.unlink()
    sides = [(old.source, "vocab.json"), (old.target, "target_vocab.json")]
    tables = [model.get_encoder().embed_tokens, model.get_decoder().embed_tokens]
    head, shift = model.get_output_embeddings(), model.config.model_type == "m2m_100"
    if (folder / "vocab.json").exists():
        # M2M100 numbers its languages from the end of vocab.json, so those move up.
        places = [
            _edited(folder / name, lambda ids: _appended(ids, names))
            for _, name in sides
            if (folder / name).exists()
        ]
        if shift:
            _shift_added(folder, min(places[0].values()), len(places[0]))
    else:
        places = [
            _edited(folder / "tokenizer.json", lambda whole: _with_pieces(whole, characters, names))
        ]
        shift = False

    grown: dict[torch.Tensor, torch.nn.Parameter] = {}
    new_rows: NewRows = {}
    for module, side in ((tables[0], 0), (tables[1], -1), (head, -1)):
        if module.weight not in grown:
            rows = {
                at: _row(name, module.weight, sides[side][0], old)
                for name, at in places[side].items()
            }
            grown[module.weight] = torch.nn.Parameter(_with_rows(module.weight, rows, shift))
            new_rows[grown[module.weight]] = list(rows)
    for module in model.modules():
        if (weight := getattr(module, "weight", None)) is not None and weight in grown:
            module.weight = grown[weight]
            size = "out_features" if module is head else "num_embeddings"
            setattr(module, size, len(module.weight))
    if hasattr(model, "final_logits_bias"):
        bias = model.final_logits_bias[0]
        rows = dict.fromkeys(places[-1].values(), bias.median())
        model.final_logits_bias = _with_rows(bias, rows, shift)[None]
        model.config.decoder_vocab_size = len(head.weight)
    model.config.vocab_size = len(tables[0].weight)
    return new_rows


def _row(name: str, table: torch.Tensor, side: Pieces, old: Vocabulary) -> torch.Tensor:
    """A character starts between its look-alike and the unknown token, which the model wrote in
    its place. A match begins where the sentence would have ended. Other marks start as noise."""
    table = table.detach()
    noise = torch.randn(table.shape[1]) * table.std(0)
    if name == mark_name("match"):
        return table[old.frame.end] + 0.2 * noise
    if len(name) > 1:
        return table.mean(0) + 0.5 * noise
    like = side.split(look_alike(name, old.writes) or "")[0][-1:] or [side.unknown]
    return 0.7 * table[side.unknown] + 0.3 * table[like[0]] + 0.1 * noise


def _with_rows(table: torch.Tensor, rows: dict[int, torch.Tensor], shift: bool) -> torch.Tensor:
    """New rows take the place of a table's unused ones, or with `shift` push the rest up."""
    if not rows:
        return table.detach()
    first, table = min(rows), table.detach()
    table = torch.cat([table, table.new_zeros(max(first - len(table), 0), *table.shape[1:])])
    rest = table[first if shift else first + len(rows) :]
    return torch.cat([table[:first], torch.stack(list(rows.values())), rest])


def _edited(path: Path, change: Callable[[Any], Any]) -> Any:
    content = json.loads(path.read_bytes())
    result = change(content)
    path.write_text(json.dumps(content, ensure_ascii=False), "utf-8")
    return result


def _appended(ids: dict[str, int], names: Sequence[str]) -> dict[str, int]:
    new = [name for name in names if name not in ids]
    added = {name: at for at, name in enumerate(new, max(ids.values()) + 1)}
    ids |= added
    return added


def _shift_added(folder: Path, first: int, count: int) -> None:
    def moved(index: int) -> int:
        return index + count * (index >= first)

    def settings(content: dict[str, Any]) -> None:
        added = content.get("added_tokens_decoder", {})
        content["added_tokens_decoder"] = {
            str(moved(int(at))): token for at, token in added.items()
        }

    for name, change in (
        ("tokenizer_config.json", settings),
        ("added_tokens.json", lambda ids: ids.update({n: moved(at) for n, at in ids.items()})),
    ):
        if (folder / name).exists():
            _edited(folder / name, change)


def _with_pieces(
    whole: dict[str, Any], characters: Sequence[str], names: Sequence[str]
) -> dict[str, int]:
    """Characters join the model's own pieces: an added token would break the word around it."""
    vocab = whole["model"]["vocab"]
    ids = vocab if isinstance(vocab, dict) else {name: at for at, (name, _) in enumerate(vocab)}
    # Added tokens are numbered after the pieces, unless they are pieces themselves.
    ids |= {token["content"]: token["id"] for token in whole["added_tokens"]}
    added = _appended(ids, names)
    if isinstance(vocab, list):
        vocab += ([name, _SCORE] for name in sorted(ids, key=ids.__getitem__)[len(vocab) :])
    flags = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    whole["added_tokens"] += (
        {"id": at, "content": name, "special": True, **flags}
        for name, at in added.items()
        if name not in characters
    )
    return added


def _extend_sentencepiece(path: Path, characters: Sequence[str]) -> None:
    from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]

    proto = ModelProto.FromString(path.read_bytes())
    known, score = {p.piece for p in proto.pieces}, min(p.score for p in proto.pieces)
    for character in characters:
        if character not in known:
            proto.pieces.add(piece=character, score=score)
    path.write_bytes(proto.SerializeToString())
