"""How many faults, seeded into reference translations, the verifier finds without a model.

    python benchmarks/faults.py --data DIR [--part dev|test] [--chinese] [--ways] [--unflagged]

The seeding has its own patterns, so that it does not share the verifier's blind spots.
"""

import argparse
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from kdmt.corpus import read_pairs
from kdmt.languages import get_language
from kdmt.text.protected import find_protected
from kdmt.verify import Finding, read_source, verify


@dataclass(frozen=True, slots=True)
class Pair:
    source: str
    reference: str
    language: str
    source_language: str = "en"


# The way it was seeded, the pair before the fault, and the faulty translation.
Fault = tuple[str, Pair, str]

FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
HAN = "\u4e00-\u9fff"
FREE_FIGURE = re.compile(rf"(?:(?<=[^\W\d] )|(?<=[{HAN}]))\d+(?:[.,]\d+)*")
SYMBOLS = {
    "mg": "g µg ml", "g": "mg kg", "µg": "mg g", "kg": "g mg", "ml": "l mg dl", "l": "ml dl",
    "mmol": "mol µmol", "mm": "cm m", "cm": "mm m", "m": "km cm", "km": "m", "nm": "mm µm",
    "°C": "°F", "%": "‰ mg", "min": "h s", "h": "min",
    "毫克": "克 微克", "毫升": "升 毫克", "米": "厘米 英尺", "万": "亿 千", "million": "billion",
}  # fmt: skip
TIMES = {
    "de": "Sekunden Minuten Stunden Tage Wochen Monate Jahre",
    "fr": "secondes minutes heures jours semaines mois ans",
    "en": "seconds minutes hours days weeks months years",
    "zh": "秒 分钟 小时 天 周 个月",
}
COUNTS = r"\d|\b(?:zwei|drei|vier|fünf|sechs|sieben|acht|deux|trois|quatre|cinq|six|sept|huit)"
COUNTS += r"|\b(?:two|three|four|five|seven|eight)|[两三四五六七八]"
WORD_END = rf"(?:(?<=[{HAN}])|(?![^\W{HAN}]|['’]))"
NEGATED = re.compile(r"\b(?:not|no|never|cannot|without)\b|n['’]t\b|[不没未无勿]", re.IGNORECASE)
UNDOING = {
    "de": {
        "nicht dropped": (r" nicht\b|\bNicht ", ""),
        "kein to ein": (r"\b[kK](?=ein)", ""),
        "nie dropped": (r" nie(?:mals)?\b", ""),
        "ohne to mit": (r"\bohne\b", "mit"),
    },
    "fr": {
        # "Ne peut être" is still a negation.
        "pas dropped": (r"(\bn(?:e (?!p[eo]u)|['’])(?:\S+ ){0,2}?\S+) (?:pas|jamais)\b", r"\1"),
        "ne and pas dropped": (r"\b[nN](?:e |['’])((?:\S+ ){0,3}?)(?:pas|jamais) ", r"\1"),
        "aucun to un": (r"\b[aA]uc(?=un)", ""),
        "sans to avec": (r"\bsans\b", "avec"),
    },
    "en": {
        "not dropped": (r" (?:not|never)\b(?! only)", ""),
        "no to some": (r"\b[nN]o(?= [a-z])", "some"),
        "without to with": (r"\bwithout\b", "with"),
    },
    "zh": {
        "不 dropped": (r"不(?![同断良仅过适])", ""),
        "没 or 未 dropped": (r"没(?=有)|未(?!来)", ""),
        "无 to 有": (r"无(?!论)", "有"),
    },
}
# For each way: what the source must have, and in each language the words to change, and into what.
QUALIFIERS = {
    "before to after": ("before", {"de": ("vor(?= de)", "nach"), "fr": ("avant", "après")}),
    "after to before": ("after", {"de": ("nach", "vor"), "fr": ("après", "avant")}),
    "during to after": ("during", {"de": ("während", "nach"), "fr": ("pendant", "après")}),
    "at least to at most": (
        "at least", {"de": ("mindestens", "höchstens"), "fr": ("au moins", "au plus")},
    ),
    "up to dropped": ("up to", {"de": ("bis zu ", ""), "fr": ("jusqu['’] ?à ", "")}),
    "only dropped": ("only", {"de": ("nur ", ""), "fr": ("(?:uniquement|seulement) ", "")}),
    "unless to if": ("unless", {"de": ("es sei denn,?", "wenn"), "fr": ("sauf si", "si")}),
    "must to may": ("must(?! not)", {"de": ("muss", "kann"), "fr": ("doit", "peut")}),
    "may to must": ("may", {"de": ("kann", "muss"), "fr": ("peut", "doit")}),
    "must not to need not": (
        "(?:must|should|do) not",
        {"de": ("darf(?= [^,.]*nicht)", "muss"), "fr": ("ne doit pas", "n'a pas besoin de")},
    ),
    "frequency class": (
        "(?<!very )(?:common|rare)",
        {"de": ("(häufig|selten)", r"sehr \1"), "fr": ("(fréquents?|rares?)", r"très \1")},
    ),
    "time of day": ("morning", {"de": ("morgens", "abends"), "fr": ("matin", "soir")}),
}  # fmt: skip
CLAUSE_WORDS = 4


def replaced(text: str, found: re.Match[str], new: str, group: int = 0) -> str:
    return text[: found.start(group)] + new + text[found.end(group) :]


def digits_of(text: str) -> str:
    return re.sub(r"\D", "", text)


def decimal_mark(pair: Pair) -> str:
    return "," if pair.language in ("de", "fr") else "."


def words_of(text: str, language: str) -> list[str]:
    """With the space after each. Two Chinese characters count as a word."""
    return re.findall(rf"(?:[{HAN}]{{1,2}}|[^\s{HAN}]+) *" if language == "zh" else r"\S+\s*", text)


def seed_digit(pair: Pair, rng: random.Random) -> Iterator[Fault]:
    known = set(map(digits_of, FIGURE.findall(pair.source)))
    figures = [m for m in FIGURE.finditer(pair.reference) if digits_of(m[0]) in known]
    if not figures:
        return
    found = rng.choice(figures)
    old, mark = found[0], decimal_mark(pair)
    at = rng.choice([index for index, character in enumerate(old) if character.isdigit()])
    ways = {
        "changed": old[:at] + rng.choice("123456789".replace(old[at], "")) + old[at + 1 :],
        "dropped": old[:at] + old[at + 1 :],
        "added": old + rng.choice("0123456789" if old.isdigit() else "123456789"),
        "transposed": re.sub(r"(\d)(\d)$", r"\2\1", old),
        "decimal mark lost": old.replace(mark, ""),
    }
    for way, new in ways.items():
        # 5,0 for 5 is no fault.
        if new != old and new.rstrip(mark) != re.sub(rf"[{mark}]0+$", "", old):
            yield way, pair, replaced(pair.reference, found, new)


def seed_sign(pair: Pair, rng: random.Random) -> Iterator[Fault]:
    """Signed numbers are rare, so a sign is first planted on both sides of the pair."""
    sides = [list(FREE_FIGURE.finditer(text)) for text in (pair.source, pair.reference)]
    shared = [
        (ours, theirs)
        for ours in sides[0]
        for theirs in sides[1]
        if ours[0].replace(".", decimal_mark(pair)) == theirs[0]
        and pair.source.count(ours[0]) == pair.reference.count(theirs[0]) == 1
    ]
    if not shared:
        return
    ours, theirs = rng.choice(shared)
    minus, relation = rng.choice("-−–"), rng.choice("<>≤≥")
    ways = {
        "minus added": ("", minus),
        "minus dropped": (minus, ""),
        "flipped": rng.choice([(minus, "+"), ("+", minus)]),
        "< for >": (f"{relation} ", dict(zip("<>≤≥", "><≥≤", strict=True))[relation] + " "),
        "< or ± dropped": (rng.choice([relation, "±"]), ""),
    }
    for way, (right, wrong) in ways.items():
        source = replaced(pair.source, ours, right + ours[0])
        reference = replaced(pair.reference, theirs, right + theirs[0])
        yield (
            way,
            replace(pair, source=source, reference=reference),
            replaced(pair.reference, theirs, wrong + theirs[0]),
        )


def seed_unit(pair: Pair, rng: random.Random) -> Iterator[Fault]:
    times = TIMES[pair.language].split()
    symbol = rf"({'|'.join(SYMBOLS)}){WORD_END}"
    ways = {
        "symbol changed": rf"\d\s?{symbol}",
        "symbol dropped": rf"\d\s?{symbol}",
        "denominator changed": rf"\w/ ?{symbol}",
        "time changed": rf"(?:{COUNTS})\s?({'|'.join(times)})n?{WORD_END}",
    }
    for way, rule in ways.items():
        matches = list(re.finditer(rule, pair.reference))
        if matches and (re.search(r"\d", pair.source) or way == "time changed"):
            found = rng.choice(matches)
            others = SYMBOLS.get(found[1], "").split() or [t for t in times if t != found[1]]
            new = "" if way == "symbol dropped" else rng.choice(others)
            fault = pair.reference[: found.start(1)] + new + pair.reference[found.end() :]
            yield way, pair, fault


def seed_clause(pair: Pair, rng: random.Random) -> Iterator[Fault]:
    """What is left keeps its capital and final mark, as a fluent translation would."""
    text = pair.reference
    body = text.rstrip(".!?。！？")
    ending = text[len(body) :]
    clauses = re.split(r"(?<=[,;:] )|(?<=[，；：])", body)
    places = {"first": 0, "last": len(clauses) - 1} if len(clauses) > 1 else {}
    if len(clauses) > 2:
        places["middle"] = rng.randrange(1, len(clauses) - 1)
    for way, at in places.items():
        rest = "".join(clauses[:at] + clauses[at + 1 :]).rstrip(",;:，；： ")
        if len(words_of(clauses[at], pair.language)) >= CLAUSE_WORDS:
            yield way, pair, rest[:1].upper() + rest[1:] + ending
    tails = [
        found
        for found in re.finditer(r"(?<=\w) (?:et|ou|qui|mais|si|lorsque|und|oder)(?= )", body)
        if len(body[found.end() :].split()) >= CLAUSE_WORDS
    ]
    if tails:
        yield "last, without a comma", pair, body[: tails[-1].start()] + ending


def seed_negation(pair: Pair, rng: random.Random) -> Iterator[Fault]:
    for way, (rule, new) in UNDOING[pair.language].items():
        matches = list(re.finditer(rule, pair.reference))
        if matches and NEGATED.search(pair.source):
            found = rng.choice(matches)
            yield way, pair, replaced(pair.reference, found, found.expand(new))


def seed_qualifier(pair: Pair, rng: random.Random) -> Iterator[Fault]:
    for way, (said, changes) in QUALIFIERS.items():
        if pair.language in changes and re.search(rf"\b{said}\b", pair.source, re.IGNORECASE):
            rule, new = changes[pair.language]
            if matches := list(re.finditer(rf"\b{rule}\b", pair.reference, re.IGNORECASE)):
                found = rng.choice(matches)
                yield way, pair, replaced(pair.reference, found, found.expand(new))


def seed_swap(pair: Pair, rng: random.Random) -> Iterator[Fault]:
    """Two figures with one unit change places."""
    amounts = re.finditer(rf"({FIGURE.pattern})\s?({'|'.join(SYMBOLS)}){WORD_END}", pair.reference)
    known = Counter(map(digits_of, FIGURE.findall(pair.source)))
    once = [found for found in amounts if known[digits_of(found[1])] == 1]
    if alike := [(a, b) for a, b in pairwise(once) if a[2] == b[2] and a[1] != b[1]]:
        a, b = rng.choice(alike)
        yield "amounts", pair, replaced(replaced(pair.reference, b, a[1], 1), a, b[1], 1)


def seed_move(pair: Pair, rng: random.Random) -> Iterator[Fault]:
    """A sentence's one negation goes to the end of another clause."""
    clauses = re.split(r"(?<=[,;]) ", pair.reference.rstrip("."))
    if pair.language not in ("de", "fr") or len(NEGATED.findall(pair.source)) != 1:
        return
    negation = " nicht" if pair.language == "de" else " pas"
    negated = [at for at, clause in enumerate(clauses) if re.search(negation + r"\b", clause)]
    others = [at for at, one in enumerate(clauses) if len(one.split()) >= CLAUSE_WORDS]
    if len(negated) == 1 and (others := [at for at in others if at not in negated]):
        clauses[negated[0]] = re.sub(rf"{negation}\b|\bne ", "", clauses[negated[0]])
        at = rng.choice(others)
        clauses[at] = re.sub(r"(?=[,;]?$)", negation, clauses[at], count=1)
        yield "to another clause", pair, " ".join(clauses) + "."


def seed_repeat(pair: Pair, rng: random.Random) -> Iterator[Fault]:
    gap, comma, stop = ("", "，", "。") if pair.language == "zh" else (" ", ", ", ".")
    words = words_of(pair.reference + gap, pair.language)
    if len(words) < 6:
        return
    for way, size in (("word", 1), ("phrase", rng.randint(2, 5))):
        end = rng.randint(size, len(words))
        if any(map(str.isalpha, "".join(words[end - size : end]))):
            yield way, pair, "".join(words[:end] + words[end - size :]).strip()
    yield "sentence", pair, pair.reference + gap + pair.reference
    if len(words) > 12:
        again = "".join(words[1 : rng.randint(6, 10)]).strip()
        yield "phrase again at the end", pair, pair.reference.rstrip(stop) + comma + again + stop


KINDS: dict[str, Callable[[Pair, random.Random], Iterator[Fault]]] = {
    "digit": seed_digit,
    "sign": seed_sign,
    "unit": seed_unit,
    "clause": seed_clause,
    "negation": seed_negation,
    "moved negation": seed_move,
    "qualifier": seed_qualifier,
    "swap": seed_swap,
    "repeat": seed_repeat,
}


def read_sets(data: Path, part: str) -> dict[str, list[Pair]]:
    def lines(name: str) -> list[str]:
        return (data / name).read_text(encoding="utf-8").strip().split("\n")

    def term_set(language: str, *names: str) -> list[Pair]:
        records = (json.loads(line) for name in names for line in lines(f"terms/{name}.jsonl"))
        return list(dict.fromkeys(Pair(r["source"], r["reference"], language) for r in records))

    def parallel(stem: str, language: str) -> list[Pair]:
        sides = zip(lines(f"{stem}.en"), lines(f"{stem}.{language}"), strict=True)
        return [Pair(source, reference, language) for source, reference in sides]

    iate = term_set("de", "iate-exact.en-de", "iate-inflected.en-de")
    split = "train" if part == "dev" else "test"
    medical = {
        f"medical-{language}": parallel(f"domains/medical.en-{language}/{split}", language)[:1000]
        for language in ("de", "fr")
    }
    if part == "dev":
        software = term_set("de", "wmt25-software.en-de")
        return {"tico": term_set("fr", "tico.en-fr"), "iate": iate, "wmt25": software, **medical}
    seen = {pair.source for pair in iate}
    news = [pair for pair in parallel("general/newstest2017", "de") if pair.source not in seen]
    return {**medical, "software": parallel("domains/software.en-de/test", "de"), "news": news}


def read_chinese(data: Path, part: str) -> dict[str, list[Pair]]:
    """TICO-19 in both directions. Blocks of 100 pairs go to the two parts in turn."""
    pairs = read_pairs([data / "domains" / "tico.en-zh.tmx"], "en", "zh")
    pairs = [pair for at, pair in enumerate(pairs) if at // 100 % 2 == (part == "test")]
    return {
        "en-zh": [Pair(english, chinese, "zh") for english, chinese in pairs],
        "zh-en": [Pair(chinese, english, "en", "zh") for english, chinese in pairs],
    }


def findings_of(pair: Pair, translation: str) -> tuple[Finding, ...]:
    protected = find_protected(pair.source)
    source = read_source(
        pair.source, get_language(pair.source_language), get_language(pair.language), (), protected
    )
    return verify(source, translation).findings


def outcome(findings: tuple[Finding, ...], before: tuple[Finding, ...] = ()) -> tuple[bool, bool]:
    """Whether there is a new error, and whether there is a new finding of any severity."""
    new = Counter((f.kind, f.severity) for f in findings)
    new -= Counter((f.kind, f.severity) for f in before)
    return any(severity == "error" for _, severity in new), bool(new)


def measure(pairs: list[Pair], unflagged: bool) -> dict[str, list[tuple[bool, bool]]]:
    rows = defaultdict(list)
    for pair in pairs:
        findings = findings_of(pair, pair.reference)
        rows["unchanged references"].append(outcome(findings))
        if unflagged and findings:
            continue
        for kind, seed in KINDS.items():
            for way, clean, faulty in seed(pair, random.Random(kind + pair.source)):
                before = findings if clean is pair else findings_of(clean, clean.reference)
                result = outcome(findings_of(clean, faulty), before)
                rows[kind].append(result)
                rows[f"{kind}: {way}"].append(result)
    return rows


def cell(results: list[tuple[bool, bool]]) -> str:
    if not results:
        return "-"
    errors, findings = (100 * sum(column) / len(results) for column in zip(*results, strict=True))
    return f"{errors:.1f} / {findings:.1f} ({len(results)})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument("--part", choices=("dev", "test"), default="dev")
    parser.add_argument("--chinese", action="store_true", help="instead of German and French")
    parser.add_argument("--ways", action="store_true", help="a row for each way of seeding")
    parser.add_argument(
        "--unflagged", action="store_true", help="seed only references that have no finding"
    )
    options = parser.parse_args()
    read = read_chinese if options.chinese else read_sets
    sets = {
        name: measure(pairs, options.unflagged)
        for name, pairs in read(options.data, options.part).items()
    }
    ways = sorted({row for rows in sets.values() for row in rows if ":" in row})
    print("% with a new error / % with any new finding (count)\n")
    print(f"| Fault | {' | '.join(sets)} | All |\n{'|---' * (len(sets) + 2)}|")
    for row in ["unchanged references", *KINDS, *(ways if options.ways else ())]:
        columns = [rows[row] for rows in sets.values()]
        columns.append([result for column in columns for result in column])
        print(f"| {row} | {' | '.join(map(cell, columns))} |")


if __name__ == "__main__":
    main()
