"""People and companies."""

from collections.abc import Sequence
from typing import NamedTuple

from clawgym.task import Draw


class Person(NamedTuple):
    name: str
    first: str
    """What a colleague would call them."""
    email: str


class Company(NamedTuple):
    name: str
    domain: str

    def is_outside(self, address: str) -> bool:
        return not address.endswith(f"@{self.domain}")


def _pairs(text: str) -> list[tuple[str, str]]:
    """Each word as it is written and as it is spelled in an address: `Ada`, or `张:zhang`."""
    return [(word.partition(":")[0], word.rpartition(":")[2].lower()) for word in text.split()]


_GIVEN = {
    "en": _pairs(
        "Amara Ben Carmen Dmitri Elif Farid Greta Hiro Ines Jonas Kavya Liam Maya Nikolai Olivia Pedro Quinn "
        "Rosa Samir Tessa Umar Vera Wendell Ximena Yusuf Zoe Anders Bianca Chidi Dana Emeka Fiona Gustavo "
        "Hannah Idris Jia Kofi Leila Marco Nadia Oscar Priya Rafael Sofia Tomas Uma Viktor Willa"
    ),
    "zh": _pairs(
        "伟:wei 芳:fang 敏:min 静:jing 磊:lei 洋:yang 艳:yan 勇:yong 杰:jie 涛:tao 超:chao 婷:ting "
        "子涵:zihan 雨桐:yutong 浩然:haoran 思远:siyuan 晓梅:xiaomei 建国:jianguo 佳怡:jiayi 志强:zhiqiang "
        "丽华:lihua 文博:wenbo 欣妍:xinyan 俊熙:junxi 海燕:haiyan 明轩:mingxuan 若曦:ruoxi 国栋:guodong"
    ),
}
_FAMILY = {
    "en": _pairs(
        "Abbott Barros Castellano Dubois Eriksen Fontaine Gallagher Haddad Iyer Jansen Kowalski Lindqvist "
        "Mbeki Nakamura Okafor Petrov Quintero Rahman Sandoval Thorne Ueda Varga Whitlock Yilmaz Zielinski "
        "Acheson Brandt Cho Delgado Engel Ferreira Goldberg Huang Ibarra Joshi Keller Laurent Moreau Novak "
        "Osei Park Reyes Singh Tanaka Vance Weber"
    ),
    "zh": _pairs(
        "王:wang 李:li 张:zhang 刘:liu 陈:chen 杨:yang 黄:huang 赵:zhao 吴:wu 周:zhou 徐:xu 孙:sun 马:ma "
        "朱:zhu 胡:hu 郭:guo 何:he 林:lin 罗:luo 高:gao 郑:zheng 梁:liang 谢:xie 宋:song 唐:tang 韩:han"
    ),
}
_BRANDS = {
    "en": _pairs(
        "Alderway Brightmoor Cindervale Dunmarrow Elmsgate Fernhollow Galewick Harrowfield Ironbrook "
        "Juniperline Kestrelton Larkmead Marlowick Norcliffe Oakhallow Pinecombe Quillstone Redfenn "
        "Saltmere Thornbay Umberfield Valewood Westerlark Yarrowby Ashcombe Birchlane Copperfen Driftmoor"
    ),
    "zh": _pairs(
        "澜川:lanchuan 启岳:qiyue 青禾:qinghe 远岑:yuancen 泊瑞:borui 松砚:songyan 岚枫:lanfeng 沐辰:muchen "
        "云岫:yunxiu 锦澄:jincheng 临溪:linxi 拓原:tuoyuan 知遥:zhiyao 朗屿:langyu 承泽:chengze 禾望:hewang"
    ),
}
_TRADES = {
    "en": ("Systems", "Logistics", "Labs", "Foods", "Instruments", "Media", "Health", "Supply", "Analytics"),
    "zh": ("科技", "物流", "食品", "仪器", "传媒", "医疗", "商贸", "数据"),
}


def companies(draw: Draw, count: int, trades: Sequence[str] = ()) -> list[Company]:
    """Companies with different names, each ending in one of `trades`, such as "Hotel", if any are given."""
    gap = " " if draw.language == "en" else ""
    return [
        Company(f"{brand}{gap}{draw.pick(trades or _TRADES[draw.language])}", f"{spelled}.example")
        for brand, spelled in draw.sample(_BRANDS[draw.language], count)
    ]


def people(draw: Draw, count: int, employer: Company) -> list[Person]:
    """People who share neither a given name nor a family name."""
    names = zip(draw.sample(_GIVEN[draw.language], count), draw.sample(_FAMILY[draw.language], count), strict=True)
    if draw.language == "zh":
        return [
            Person(last + first, first if len(first) > 1 else last + first, f"{b}.{a}@{employer.domain}")
            for (first, a), (last, b) in names
        ]
    return [Person(f"{first} {last}", first, f"{a}.{b}@{employer.domain}") for (first, a), (last, b) in names]


def namesakes(draw: Draw, persons: Sequence[Person]) -> list[Person]:
    """These colleagues, renamed so that all are called as the first is, in random order.

    In English they share a given name. In Chinese they share the whole name, and their addresses are numbered.
    """
    model = persons[0]
    if draw.language == "zh":
        numbers = ["", *range(2, len(persons) + 1)]
        return draw.shuffled(Person(model.name, model.name, model.email.replace("@", f"{n}@")) for n in numbers)
    return draw.shuffled(
        Person(f"{model.first} {name.split()[1]}", model.first, f"{model.first.lower()}.{email.partition('.')[2]}")
        for name, _, email in persons
    )
