"""What a word is, and which words are only grammar."""

import re
from functools import cache

from kdmt.text import lexicon
from kdmt.text.languages import base_language
from kdmt.text.scripts import IDEOGRAPHS

# Where there are no spaces, each character counts as a word.
WORD = re.compile(rf"[^\W\d_{IDEOGRAPHS}]+|[{IDEOGRAPHS}]")

# Grammar that a translation need not mirror.
_FUNCTION_WORDS = {
    "en": """the a an and or but of to in on at by for with from as is are was were be been being
        has have had do does did will would can could should may might must that this these those
        it its they their them he she his her we our you your i if when which who what than then
        there not so such also""",
    "de": """der die das den dem des ein eine einen einem einer und oder aber von zu in auf an bei
        für mit aus als ist sind war wird werden hat haben dass es sie er wir wenn nicht sich auch
        im zum zur""",
    "fr": """le la les un une des du de et ou mais à au aux en dans sur par pour avec est sont était
        a ont que qui ce cette ces il elle ils nous vous si ne pas se son sa ses l d""",
    "zh": """的 了 和 是 在 与 與 及 或 等 之 着 著 也 都 而 被 把 将 將 于 於 从 從 其 这 這 那
        个 個 们 們 吗 嗎 呢""",
    "ja": "の は が を に で と も へ や",
}
# The other words of closed classes. They carry meaning, but are no terms.
_CLOSED_CLASSES = {
    "en": """about above across after again against all along already although am among another any
        around because before below between both down during each either every few further here him
        how however into just least less many me more most much my neither no nor now off often once
        one only other out over per s same several shall since some still therefore through
        throughout thus too toward towards under unless until up upon us very via where whether
        while whom whose why within without yet""",
    "de": """ab alle allen aller alles also am andere anderen anderer beim bis bitte da daher damit
        dann darf daß denen deren dessen dies diese diesem diesen dieser dieses doch durch dürfen
        eines falls gegen gegenüber hatte hatten hier ich ihm ihn ihnen ihr ihre ihrem ihren ihrer
        ihres innerhalb ins je jede jeden jeder jedoch kann kein keine keinen können man mehr muss
        müssen nach noch nur ob ohne pro sehr sein seine so soll sollte sollten sowie um uns unter
        vom vor waren was wie wurde wurden während zwischen über""",
    "fr": """afin ainsi après aucun aucune aussi autre autres avant avez avoir c car cet chaque chez
        comme doit doivent donc dont elles entre eu j je jusqu jusque leur leurs lors lorsqu lorsque
        lui même n ni non on où pendant peut peuvent plus puisqu qu s sans sous tous tout toute
        toutes très vos votre y été être""",
}


@cache
def function_words(language: str) -> frozenset[str]:
    return frozenset(_FUNCTION_WORDS.get(base_language(language), "").split())


def is_function_word(word: str, language: str) -> bool:
    """In the wide sense: any word of a closed class."""
    return word.lower() in _closed_classes(language)


@cache
def _closed_classes(language: str) -> frozenset[str]:
    return function_words(language).union(_CLOSED_CLASSES.get(base_language(language), "").split())


def is_ordinary_word(word: str, language: str) -> bool:
    """Whether the word exists in lower case. This may index a lexicon, so ask it last."""
    if is_function_word(word, language):
        return True
    return (lexicon.lemma(word.lower(), language) or "").islower()
