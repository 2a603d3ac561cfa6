"""Build a term graph from Orphanet's rare-disease nomenclature.

    python examples/orphanet.py FOLDER orphanet.json
    kdmt translate report.txt --to fr --glossary orphanet.json

FOLDER holds orphanet_concepts.tsv (id, en, fr, de, semantic_type), orphanet_synonyms.tsv (id,
lang, synonym) and orphanet_is_a.tsv (child, parent).

Orphadata: Free access data from Orphanet. © INSERM 1999. Available on https://www.orphadata.com.
Licence: CC BY 4.0.

The labels were written for an index, not for sentences:
- Each starts with a capital. It is lowered unless the first word is a name or a German noun.
- Many German ones are inverted ("Pankreatitis, chronische"). A simple one is turned round; of the
  others a synonym is used if there is one, and otherwise the model translates freely.
- Synonyms are older than the labels, so they are recognised but not written.
- Short acronyms mean other things in other texts: IU is "intermediate uveitis" here and a unit of
  dose elsewhere. They are left out, unless --short-acronyms says that the text is about rare
  diseases. Even then ALL, ARM and CAT match only in capitals.
- A few names belong to several concepts. The is-a links choose between them.
"""

import argparse
import csv
import io
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from kdmt.charsets import read_text
from kdmt.errors import KdmtError
from kdmt.knowledge import Concept, Relation, Term, TermGraph
from kdmt.writing import check_output

LANGUAGES = ("en", "fr", "de")
TABLES = ("concepts", "synonyms", "is_a")
SHORT = 4  # letters
GERMAN_ADJECTIVE = r"[a-zäöüß-]+e[rs]?"
INVERTED = re.compile(rf"([^,]+)((?:, {GERMAN_ADJECTIVE}(?: {GERMAN_ADJECTIVE})*)+)")
GERMAN_FIRST_ADJECTIVE = re.compile(r"(isch|lich|ig|al|är|ar|iv|ös|ell|il|end|[^i]t|en|er)e[rs]?$")


def load_orphanet(folder: Path, *, short_acronyms: bool = False) -> TermGraph:
    labels, synonyms, is_a = (read_table(folder / f"orphanet_{name}.tsv") for name in TABLES)
    names = defaultdict(list)
    for row in labels:
        for language in LANGUAGES:
            names[row["id"], language].append(row[language])
    for row in synonyms:
        if short_acronyms or len(row["synonym"]) > SHORT:
            names[row["id"], row["lang"]].append(row["synonym"])
    parents = defaultdict(list)
    for row in is_a:
        parents[row["child"]].append(Relation("is_a", row["parent"]))
    # How a word is written when it is not the first tells a name from an ordinary word.
    inner: dict[str, Counter[str]] = defaultdict(Counter)
    for (_, language), texts in names.items():
        inner[language].update(word for text in texts for word in words(text)[1:])

    def terms(row: dict[str, str], language: str) -> list[Term]:
        texts = [lowered(text, language, inner[language]) for text in names[row["id"], language]]
        if language == "de":
            texts = [t for t in map(turned_round, texts) if t.count(",") <= row["en"].count(",")]
        best = next((text for text in texts if not is_acronym(text)), None)
        if best is None and not is_acronym(row[language]):
            return []
        best = best or texts[0]
        return [
            Term(text, language, "preferred" if text == best else "admitted", is_acronym(text))
            for text in dict.fromkeys(texts)
        ]

    concepts = (
        Concept(
            row["id"],
            tuple(term for language in LANGUAGES for term in terms(row, language)),
            semantic_type="disease",
            domains=("medical",),
            definition=f"Orphanet: {row['semantic_type']}",
            links=tuple(parents[row["id"]]),
        )
        for row in labels
    )
    return TermGraph(concepts, "Orphanet")


def read_table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(read_text(path), newline=""), delimiter="\t"))


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def is_acronym(text: str) -> bool:
    return text.isupper() and " " not in text


def lowered(text: str, language: str, inner: Counter[str]) -> str:
    first, *rest = words(text)
    lower = first.lower()
    if not first.istitle() or len(first) == 1 or inner[first] > inner[lower]:
        return text
    if language == "de":
        is_common = bool(rest and " " in text and GERMAN_FIRST_ADJECTIVE.search(text.split()[0]))
    else:
        # "Marfan syndrome" starts with a name. French puts the name last: "Syndrome de Marfan".
        is_eponym = language == "en" and not {"syndrome", "disease"}.isdisjoint(rest)
        is_common = inner[lower] > 0 or not is_eponym
    return text[0].lower() + text[1:] if is_common else text


def turned_round(text: str) -> str:
    """`autosomal-dominante chronische Pankreatitis` for its inverted form."""
    if inverted := INVERTED.fullmatch(text):
        adjectives = inverted[2].split(", ")[1:]
        return " ".join([*reversed(adjectives), inverted[1]])
    return text


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--short-acronyms", action="store_true")
    parser.add_argument("--force", action="store_true", help="replace an edited output")
    arguments = parser.parse_args()
    folder, output = arguments.folder, arguments.output
    try:
        check_output(output, folder.glob("*.tsv"), arguments.force)
        graph = load_orphanet(folder, short_acronyms=arguments.short_acronyms)
        graph.save(output, arguments.force)
    except KdmtError as error:
        sys.exit(str(error))
    print(f"{output}: {len(graph)} concepts")
    sentence = "Children with Marfan syndrome were screened for cystic fibrosis."
    print(sentence)
    for language in ("fr", "de"):
        for match in graph.glossary("en", language).match([sentence])[0]:
            print(f"  {match.span.of(sentence)} -> {match.targets[0]} [{match.concept}]")


if __name__ == "__main__":
    main()
