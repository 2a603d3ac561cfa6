"""Spanish function words, negations and abbreviations."""

import re

from kdmt.languages.tables import Negation, Words, any_word, word_set

_NEGATIVE = r"nunca|jamás|ning[uú]n\w*|nada|nadie|tampoco"

WORDS = Words(
    stop=word_set(
        """el la los las lo un una unos unas de del al a en por para con y e o u pero que es son
        está están era ha han se su sus este esta estos estas si no le les como"""
    ),
    closed=word_set(
        """algún alguna algunos algunas ante antes aquel aquella aunque bajo cada contra cual cuales
        cuando debe deben desde después donde durante ella ellas ellos entre esa esas ese eso esos
        esto estar fue haber hacia hasta hay mi mis mientras mismo más menos muy ni ningún ninguna
        nuestro nuestra otra otras otro otros porque puede pueden quien según ser sido sin sobre
        también toda todas todo todos tras tu tus usted ustedes ya yo él"""
    ),
    address=any_word("usted|ustedes|tú|tu|tus|ti|te"),
    open_ended=word_set("el la los las un una de del al a en por para con sin y o su"),
    ending=re.compile(r"(?<=....)(?:[aei]r(?:se)?|[aeo])$"),
    infinitive=re.compile("[aeií]r(?:se)?$"),
    clause_start=re.compile(r"(?<=\s)(?=(?:y|o|que|pero)\b)"),
    abbreviation=re.compile(r"aprox|p\. ?ej|pág|núm|máx|mín"),
    inside_term=word_set("de del a en para"),
    before_noun=word_set("el la los las un una de del al su sus"),
)
NEGATION = Negation(
    # Two negative words make one negation: "no toma nada".
    outright=any_word(rf"(?:no|sin|nunca)(?: (?:\w+ ){{0,4}}?(?:{_NEGATIVE}))?|{_NEGATIVE}"),
    indirect=any_word(
        r"in(?:ac|ad|ap|cap|comp|con[cs]|corr|deb|ef|es[pt]|nec|sufi|úti|vál|vis)\w+|im(?:pos|pro|pre)\w+"
        r"|asintom\w+|ausen\w+|falt\w+|carec\w+|evit\w+|prohib\w+|imp[ei]d\w+|desacons\w+|ni|poco"
        r"|exent\w+|contraindic\w+|desconoc\w+|libres? de"
    ),
    plainest=("no", "nunca", "sin", "ningún", "ninguna"),
    idiom=any_word("no s[oó]lo|no solamente|no obstante|sin embargo|sin duda|o no"),
    urging=any_word("sin (?:demora|tardar|falta)"),
    limit=any_word("como (?:máximo|mínimo)|al menos|por lo menos"),
    in_terms=word_set("no"),
)
