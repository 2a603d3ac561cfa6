"""Japanese."""

import re
from dataclasses import replace

from kdmt.languages.tables import Words, word_set
from kdmt.languages.zh import Ideographic


class Japanese(Ideographic):
    words = Words(
        stop=word_set("の は が を に で と も へ や"),
        false_end=re.compile(r"(?<=[」』])(?:と|って)"),  # a sentence goes on after a quotation
    )
    units = replace(
        Ideographic.units,
        names="week=週 month=ヶ月=カ月=ヵ月 year=歳 $=ドル €=ユーロ 1e3=千 1e4=万 1e8=億 1e12=兆",
        locales=(),
        ages=("歳",),
    )
    cues = replace(Ideographic.cues, minus="(?:零下|負|マイナス) ?")
    bleu_tokeniser = "char"  # sacrebleu's own choice needs MeCab, which is not installed with it

    def pause(self, mark: str) -> str:
        return "、" if mark == "," else super().pause(mark)


LANGUAGE = Japanese
