"""Romanian."""

import re

from kdmt.languages.language import Language
from kdmt.languages.tables import (
    Cues,
    Negation,
    Numerals,
    Units,
    Words,
    any_word,
    signs_in_words,
    word_set,
)


class Romanian(Language):
    letters, length, latinate = "ȘȚÎĂÂșțîăâ", 1.1, True
    words = Words(doubled=word_set("o"))
    negation = Negation(
        any_word(r"nu|niciodată|nici\w*|nimic|nimeni|fără|n-\w+"), plainest=("nu", "fără")
    )
    numerals = Numerals(
        cardinals="""
        zero un/una/unu/o doi/două trei patru cinci șase șapte opt nouă zece unsprezece
        doisprezece/douăsprezece treisprezece paisprezece cincisprezece șaisprezece
        șaptesprezece optsprezece nouăsprezece douăzeci treizeci patruzeci cincizeci șaizeci
        șaptezeci optzeci nouăzeci sută/sute mie/mii
    """,
        relatives="1=prim 2=amb=dubl",
        ending="le|lea|ui|ei",
        joints=(" și ",),
    )
    units = Units(names="1e6=milion=milioane 1e9=miliard=miliarde", per=re.compile(" ?/ ?| per? "))
    cues = Cues(
        late=re.compile("sear", re.IGNORECASE),
        says=signs_in_words(
            less="sub",
            more="peste|plus",
            at_most="cel mult",
            at_least="cel puțin",
            about="aproximativ|circa|ca",
        ),
    )


LANGUAGE = Romanian
