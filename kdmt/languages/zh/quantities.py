"""Chinese units, and the words around numbers."""

import re

from kdmt.languages.tables import Cues, Units, list_gap

_LESS = "[小低少][于於]|以下|不足|不到|[不未][满滿]"
_MORE = "[大高多][于於]|以上|超[过過]"
_SAYS = {
    "<": _LESS,
    ">": _MORE,
    "≤": f"{_LESS}|不(?:{_MORE})|[最至]多|以[内內]",
    "≥": f"{_MORE}|不(?:{_LESS})|[最至]少",
    "~": "[约約]|左右|近",
    "±": "正[负負]",
    "≠": "不等",
    "-": "零下|[负負]",
    "+": "零上|[阳陽]性|以上",
}

UNITS = Units(
    names="""
        kg=公斤 km=千米 l=公升 µl=微升 ng=纳克=納克=奈克 mmol=毫摩尔=毫摩爾 µmol=微摩尔=微摩爾
        IU=国际单位=國際單位 mmHg=毫米汞柱 kPa=千帕 MPa=兆帕 V=伏 W=瓦 Nm=牛米 lb=磅=英镑=英鎊
        °C=摄氏度=攝氏度 °F=华氏度=華氏度 %=百分之 $=美元 €=欧元=歐元
        s=秒 day=日 month=每月 week=周=週=星期 year=岁=歲=周岁
        1e3=千 1e4=万=萬 1e6=百万=百萬 1e7=千万=千萬 1e8=亿=億 1e9=十亿=十億 1e12=万亿=萬億
    """,
    locales=("zh", "zh_Hant"),
    per=re.compile(" ?/ ?|每"),
    gap=re.compile(r"[ ‑-]?(?:[多余餘]|[个個](?!月))?"),  # "50多年", "2个小时"
    quantity=re.compile(r"[\d_/每毎几幾数數一两兩二三四五六七八九十]\s?$"),
    # "2周期" is two cycles.
    false_starts=tuple(
        "周期 週期 周围 周圍 周年 年级 年級 年代 年龄 年齡 升高 克隆 天然 天线 天線 日本".split()
    ),
    ages=("岁", "歲"),
)
CUES = Cues(
    label=re.compile(r"(?:[图圖図表第§]|版本|章节|章節|\b(?:version|v)\b\.?)\s?$", re.IGNORECASE),
    list_gap=list_gap("[和或至、]"),
    range_words=("至",),
    shared_unit="[至到和或]",
    minus="(?:零下|[负負]) ?",
    before_sign="为為是于於在至到约約",
    late=re.compile("[下中]午|午後|晚|夜"),
    decade=re.compile(" ?(?:年代|世[纪紀])"),
    says={sign: re.compile(words) for sign, words in _SAYS.items()},
    bound=re.compile(
        r"(?<!不)(?:(?P<upper>[小低少][于於]|不足|不到|[不未][满滿]|[最至]多|不(?:超[过過]|[大高多][于於]))"
        r"|(?P<lower>[大高多][于於]|超[过過]|[最至]少|不[小低少][于於])) ?$"
    ),
    bound_after=re.compile(r" ?[及或]?(?:(?P<upper>以下)|(?P<lower>以上))"),
)
