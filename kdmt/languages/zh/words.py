"""Chinese function words and negations."""

import re

from kdmt.languages.tables import Negation, Words, word_set

WORDS = Words(
    stop=word_set(
        """的 了 和 是 在 与 與 及 或 等 之 着 著 也 都 而 被 把 将 將 于 於 从 從 其 这 這 那
        个 個 们 們 吗 嗎 呢"""
    ),
    never_in_term=word_set("的"),
)
NEGATION = Negation(
    # These characters also build words that negate nothing, or that others put with a prefix.
    outright=re.compile(
        r"(?<![得毫离離])不(?![同断斷良仅僅但过過久少管论論然如足适適当當幸安利满滿到佳明便齐齊"
        r"全错錯止只光时時等已致太够夠大锈鏽]|可避|[^\W不]{0,2}[性率者])|(?<![淹沉埋出吞有])[没沒](?!收)"
        r"|[并並]非|未(?![来來知])|[无無](?![论論数數线線机機菌]|症[状狀])|勿"
    ),
    indirect=re.compile(
        r"不(?![断斷仅僅但过過同])|未(?![来來])|[无無](?![论論])|(?<![南中西东東])非(?![常洲])"
        r"|(?<![是能与與可])否|(?<![特区區分类類级級性识識个個差鉴鑑])[别別]|[禁缺难難莫]|免(?![疫费費])"
        r"|拒[绝絕]|防止|除[外了]|以外|[阴陰]性"
    ),
    plainest=tuple("不 没有 沒有 未 无 無 勿".split()),
)
