"""English numbers in words, units, and the words around numbers."""

import re

from kdmt.languages.tables import (
    Cues,
    Numerals,
    Units,
    any_word,
    bounds,
    label_words,
    list_gap,
    signs_in_words,
    word_set,
)

NUMERALS = Numerals(
    cardinals="""
        zero one/once two/twice three/thrice four five six seven eight nine ten eleven twelve
        thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty
        sixty seventy eighty ninety hundred thousand
    """,
    relatives="""
        1=first=single=unique 2=second=both=double=dual=couple=pair=half=twin 3=third=triple
        4=quarter=quadr 5=fifth 8=eighth 9=ninth 10=decade 12=twelfth=dozen=noon 14=fortnight
        20=twentieth 24=midnight 100=centur
    """,
    ending="s|th|fold",
    joints=(" and ",),
    after_hundreds=" and ",
    not_ordinals=("seconds",),  # twenty of them are not the twenty-second
    one=any_word("an?|per|each|every"),
    single=any_word("a single|an?|one|(?<![.,])1(?![.,])"),
)
UNITS = Units(
    # The pound is one unit, because its name does not tell weight from money.
    names="""
        kg=KG m=metre=metres l=litre=litres ml=millilitre=millilitres km=kilometre=kilometres
        cm=centimetre=centimetres mm=millimetre=millimetres kg=kilo=kilos %=pct
        ng=nanogram=nanograms µl=microliter=microliters=microlitre=microlitres lb=pound=pounds
        mmol=millimole=millimoles day=d year=yr=yrs week=wk=wks $=dollar=dollars €=euro=euros
        1e6=million=millions 1e9=billion=billions=bn 1e12=trillion=trillions
    """,
    phrases={
        "m²": ("square metre", "square metres"),
        "m³": ("cubic metre", "cubic metres"),
        "%": ("per cent",),
        "°C": ("degrees Celsius", "degrees C"),
        "°F": ("degrees Fahrenheit", "degrees F"),
        "IU": ("international units", "International Units"),
    },
    frequencies="h=hourly day=daily=today week=weekly month=monthly year=yearly=annual=annually",
    inches=re.compile(r'["″”]|[ -]?in\b'),
    also_words=word_set("second foot feet"),
)
CUES = Cues(
    label=label_words(
        "versions?|ver|v|rev|revision|release|build|firmware|sections?|subsections?|sect?|chapters?"
        "|clauses?|paragraphs?|articles?|annex|appendix|figures?|figs?|tables?|steps?|items?|rules?"
        "|equations?|no|nr|code|model|edition|see|see also|refer to"
    ),
    list_gap=list_gap("and|or|to"),
    range_words=("to",),
    shared_unit="to|and|or",
    late=re.compile("afternoon|evening|night", re.IGNORECASE),
    times=(
        (any_word("midnight"), 0),
        (any_word(r"(?P<hour>1[01]|0?[1-9]):(?P<minute>[0-5]\d) ?p\.?m"), 12 * 60),
    ),
    decade=re.compile(" ?s"),
    says=signs_in_words(
        less="less|under|below|fewer|lower|younger|sub",
        more="more|over|above|greater|higher|older|plus",
        at_most="at most|up to",
        at_least="at least",
        about=r"about|approx\w*|around|ca|circa",
        unequal="not",
        negative=r"below zero|minus|negati\w+",
    ),
    bound=bounds(
        "(?:less|fewer|lower|younger) than|below|under|at most",
        "(?:more|greater|higher|older) than|above|at least",
    ),
)
