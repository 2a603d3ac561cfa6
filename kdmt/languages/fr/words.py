"""French function words, negations and abbreviations."""

import re

from kdmt.languages.tables import Negation, Words, any_word, word_set

WORDS = Words(
    stop=word_set(
        """le la les un une des du de et ou mais à au aux en dans sur par pour avec est sont était a
        ont que qui ce cette ces il elle ils nous vous si ne pas se son sa ses l d"""
    ),
    closed=word_set(
        """afin ainsi après aucun aucune aussi autre autres avant avez avoir c car cet chaque chez
        comme doit doivent donc dont elles entre eu j je jusqu jusque leur leurs lors lorsqu lorsque
        lui même n ni non on où pendant peut peuvent plus puisqu qu s sans sous tous tout toute
        toutes très vos votre y été être lequel laquelle lesquels lesquelles auquel auxquels
        auxquelles duquel desquels desquelles celui celle ceux celles eux chacun chacune notre nos
        mon ma mes quel quelle quels quelles"""
    ),
    address=any_word("vous|votre|vos|tu|toi|ton|ta|tes"),
    open_ended=word_set("le la les un une des du de et ou à au aux dans pour avec sans ne votre"),
    ending=re.compile(r"(?<=....)(?:[ei]r|re|[eéfls]|ux|x)$"),
    doubled=word_set("nous vous en faire"),
    clause_start=re.compile(r"(?<=\s)(?=(?:et|ou|qui)\b)"),
    abbreviation=re.compile(r"env|p\.ex"),
    inside_term=word_set("de d du des à"),
    before_noun=word_set("le la l les un une de d du des votre"),
)
NEGATION = Negation(
    # A few verbs need only "ne": "ne peut être exclu".
    outright=any_word(
        r"(?:aucun\w* [^,.;:]{1,60}? )?n(?:e |['’](?:a|ont) )(?:peu|pou|pu\b|sa[ui]|cess|ose)\w*"
        r"(?![^,.;:]{0,30}\b(?:pas|jamais|aucun\w*|rien)\b)"
        r"|pas|jamais|aucun\w*|rien|sans|non|nul|nulle|nullement|guère"
        r"|n(?:e |['’])(?=(?:(?!pas |jamais )[\w'’-]+ ){1,3}(?:plus|ni|personne)\b)\w+"
        r"|(?:personne|ni [\w'’ -]{1,60}) n(?:e|['’]\w+)(?! (?:\w+ )?pas\b)"
    ),
    indirect=any_word(
        r"in(?:ab|ac|ad|app|cap|cer|cha|comp|con[cnst]|corr|dé[pt]|disp|ef|ex[aip]|of|suf|uti"
        r"|val|vis|hab)\w+|im(?:pos|prob|prop|prév)\w+|irr\w+|illé\w+|asympto\w+|absen\w+|manqu\w+|"
        r"évit\w+|interdi\w+|défaut|faute|dépourvu\w*|exempt\w*|ignor\w+|refus\w*|déconseill\w+|"
        r"ni|peu|échou\w+|empêch\w+"
    ),
    plainest=tuple("pas jamais aucun aucune sans non".split()),
    prefix=re.compile(r"\bnon(?:[- ]\w|[^\We])", re.IGNORECASE),
    idiom=any_word(
        "non seulement|pas seulement|pas uniquement|ou non|ou pas|(?:un|des|premiers?) pas"
        "|non plus|sans doute|sans cesse"
    ),
    urging=any_word("sans (?:attendre|tarder|délai|retard|faute)"),
    limit=any_word("maximal|au (?:moins|plus|maximum|minimum)"),
    in_terms=word_set("non"),
)
