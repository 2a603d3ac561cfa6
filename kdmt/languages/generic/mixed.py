"""Words that are looked for where a text's language is not known, or is often borrowed from."""

import re

from kdmt.languages.tables import word_set

YES = word_set("yes y true x 1 ja oui wahr vrai")
NO = word_set("no n false 0 - nein non falsch faux") | {""}
GENDERS = {
    name: gender
    for gender, names in {
        "masculine": "m masc masculine masculin maskulin maskulinum männlich der le",
        "feminine": "f w fem feminine feminin féminin femininum weiblich die la",
        "neuter": "n nt neut neuter neutre neutral neutrum sächlich das",
    }.items()
    for name in names.split()
}
ORDINAL_ENDING = re.compile(r"st|nd|rd|th|e|er|re|ère|ème|º|ª")
# Technical text in any language has these abbreviations. None ends a sentence.
ABBREVIATION = re.compile(
    r"approx|appr|ca|cf|vs|viz|resp|incl|excl|e\.g|i\.e|figs?|eqn?|refs?|sect|chap|vol|dept|prof"
    r"|st|mt|gen|gov|sen|rep|lt|col|sgt|capt|rev"
)
ABBREVIATION_BEFORE_NUMBER = re.compile(
    r"nos?|nr|max|min|tab|art|sec|ch|ver|pp?|temp|conc|wt|exp|tel|ext|al|pos|qty"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"
)
