"""The verifier between English and Chinese or Japanese, on model-written sentences."""

import pytest

from kdmt.languages import get_language
from kdmt.text.protected import find_protected
from kdmt.verify import read_source, verify
from tests.verify.test_verifier import rows

# A right pair, an edit that spoils the Chinese, and the finding that it brings in either direction.
FAULTS = """
digit | zh | Give 250 mg now. | 现在给予250毫克。 | 250 | 25 | number
full-width | zh | Give 2.5 mg now. | 现在给予２．５毫克。 | ２．５ | ２５ | number
comma-parts-numbers | zh | Bed 12, 300 ml. | 床位12，300毫升。 | 300 | 30 | number
myriads | zh | It has 2.5 million cells. | 它有250万个细胞。 | 250 | 25 | number
same-digits | zh | Send 6 million, not 60,000. | 运送600万，不是6万。 | 600万 | 600亿 | number
hundred-million | zh-TW | It costs 1.2 billion in all. | 總共花費12億。 | 12 | 120 | number
numeral | zh | Take two tablets now. | 现在服用两片。 | 两 | 三 | number
long-numeral | zh | We tested 2,500 people. | 我们检测了两千五百人。 | 五百 | 六百 | number
word-with-magnitude | zh | We need ten million masks. | 我们需要1000万只口罩。 | 1000 | 100 | number
percent | zh | About 5% were ill. | 约百分之五的人患病。 | 五 | 六 | number
decade | zh | It began in the 1960s. | 它始于20世纪60年代。 | 60 | 70 | number
month | zh | It ends on May 5, 2024. | 它于2024年5月5日结束。 | 5月 | 6月 | date
month-alone | zh-Hant | It ends in April. | 它於四月結束。 | 四 | 五 | date
range | zh | Give 10-20 mg now. | 现在给予10～20毫克。 | 10～20 | 20～10 | number
minus | zh | Store it at -20 °C. | 在零下20摄氏度保存。 | 零下 |  | sign
minus-after-a-word | zh | Store it at -20 °C. | 保存温度-20℃。 | - |  | sign
relation | zh | Stop if it is < 30 kg. | 如果低于30公斤则停止。 | 低于 | 达到 | sign
comparison | zh | Wait at least 5 days. | 等待至少5天。 | 至少 | 最多 | sign
unit | zh | Inject 5 ml now. | 现在注射5毫升。 | 毫升 | 毫克 | unit
classifier | zh | Wait for 2 hours. | 请等待2个小时。 | 小时 | 星期 | unit
frequency | zh | Take the drug daily. | 每天服用该药。 | 每天 | 每周 | unit
identifier | zh | Return lot KX-0077B now. | 请退回KX-0077B批次。 | 0077 | 0078 | identifier
address | zh | See www.who.org for more. | 请访问www.who.org了解。 | .org | .com | protected
negation | zh | Do not open the cover. | 请勿打开盖子。 | 勿 |  | negation
false-negation | zh | Do not mix different drugs. | 不要混合不同的药物。 | 不要 | 要 | negation
japanese | ja | Give 5 mg on May 3. | 5月3日に5ミリグラム投与。 | ミリ |  | unit
"""


def kinds(source, translation, languages):
    read = read_source(source, *map(get_language, languages), (), find_protected(source))
    return {finding.kind for finding in verify(read, translation).findings}


@pytest.mark.parametrize(("language", "english", "right", "old", "new", "kind"), rows(FAULTS))
def test_a_fault_is_found_in_both_directions(language, english, right, old, new, kind):
    assert (
        kinds(english, right, ("en", language)) == kinds(right, english, (language, "en")) == set()
    )
    wrong = right.replace(old, new)
    assert kind in kinds(english, wrong, ("en", language))
    assert kind in kinds(wrong, english, (language, "en"))


ENGLISH = "Close the valve before you open the cover, and call the doctor if the pain continues."
CHINESE = "打开盖子之前请关闭阀门，如果疼痛持续，请给医生打电话。"


@pytest.mark.parametrize(
    ("source", "translation", "wanted"),
    [
        pytest.param(ENGLISH, CHINESE, set(), id="right"),
        pytest.param(CHINESE, ENGLISH, set(), id="right-backwards"),
        pytest.param(ENGLISH, CHINESE[:11] + "。", {"omission"}, id="clause"),
        pytest.param(CHINESE, ENGLISH[:41] + ".", {"omission"}, id="clause-backwards"),
        pytest.param(ENGLISH, CHINESE.replace("阀门", "阀门阀门"), {"repetition"}, id="stutter"),
        pytest.param(ENGLISH, CHINESE.replace("持续", "常常持续"), set(), id="doubled-by-grammar"),
        pytest.param(ENGLISH, ENGLISH, {"untranslated"}, id="copy"),
        pytest.param(CHINESE, ENGLISH.replace("valve", "阀门"), {"untranslated"}, id="left-over"),
    ],
)
def test_the_sentence_as_a_whole(source, translation, wanted):
    assert kinds(source, translation, ("en", "zh") if source.isascii() else ("zh", "en")) == wanted
