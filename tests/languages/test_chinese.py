"""Reading and writing Chinese and Japanese. The sentences are model-written."""

import pytest

from kdmt.languages import get_language
from kdmt.languages.number_words import find_number_words
from kdmt.languages.sentences import split_sentences
from kdmt.text.edits import Rewrite
from kdmt.text.protected import find_protected


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        pytest.param("zh", "[停止。][真的？！][5 mg即可。]", id="no-spaces"),
        pytest.param("zh", "[他说：“好。”][（见图1。）][再见。]", id="closing-marks"),
        pytest.param("zh-TW", "1、[打開閥門。]（2）[關閉水泵。]", id="list-numbers"),
        pytest.param("zh", "[1、2号阀门的压力为２．５巴。]", id="figures"),
        pytest.param("ja", "[「はい。」と言った。][次です。]", id="quotation"),
    ],
)
def test_sentences(language, marked):
    text = marked.replace("[", "").replace("]", "")
    wanted = [part.partition("]")[0] for part in marked.split("[")[1:]]
    assert [span.of(text) for span in split_sentences(text, get_language(language))] == wanted


@pytest.mark.parametrize(
    ("text", "values"),
    [
        pytest.param("十五天", [15], id="teens"),
        pytest.param("一百零五人", [105], id="zero"),
        pytest.param("两千五个", [2500], id="last-place-implied"),
        pytest.param("三亿四千万人", [340_000_000], id="myriads"),
        pytest.param("一万亿次", [10**12], id="myriads-of-myriads"),
        pytest.param("二〇二〇年", [2020], id="digit-by-digit"),
        pytest.param("五千克", [5], id="kilo-is-a-prefix"),
        pytest.param("十分一般的四肢，数十人，5万人", [], id="no-counts"),
    ],
)
def test_numerals(text, values):
    assert [
        word.value for word in find_number_words(text, get_language("zh")) if word.exact
    ] == values


@pytest.mark.parametrize(
    ("language", "written", "wanted"),
    [
        pytest.param("zh", "注意:先洗手 , 再 戴口罩.", "注意：先洗手，再戴口罩。", id="marks"),
        pytest.param(
            "zh", "共1,250例,占3.4%,10:30截止!", "共1,250例，占3.4%，10:30截止！", id="figures"
        ),
        pytest.param(
            "zh", "为 3.7 (95% CI: 3.5, 4.0)。", "为 3.7 (95% CI: 3.5, 4.0)。", id="latin"
        ),
        pytest.param("zh", "病毒(CoV),见下...", "病毒（CoV），见下...", id="brackets"),
        pytest.param("ja", "はい,そうです.", "はい、そうです。", id="japanese"),
        pytest.param("de", "Es heißt 病毒, ja.", "Es heißt 病毒, ja.", id="other-language"),
    ],
)
def test_punctuation(language, written, wanted):
    assert Rewrite(written, get_language(language).typeset(written)).text == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        pytest.param("（见https://a.org/b）和下文", ["https://a.org/b"], id="address"),
        pytest.param("请写信至a@b.org告知", ["a@b.org"], id="mail"),
        pytest.param("把{用户名}写入config.ini文件", ["{用户名}", "config.ini"], id="code"),
        pytest.param("See https://a.org/病毒 now", ["https://a.org/病毒"], id="step-of-a-path"),
    ],
)
def test_protected_text_ends_where_prose_begins(text, wanted):
    assert [item.span.of(text) for item in find_protected(text)] == wanted
