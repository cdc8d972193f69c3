"""Headings and items whose numbers skip or repeat, whether they are typed or the format adds them."""

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.runs import breaks
from spellgcn.correction.rules.series import items

RULE = Rule(
    "numbering/sequence",
    lambda context: breaks(context, items(context)),
    Message("the numbering skips or repeats", "序号跳号或重复"),
    standard="CY/T 266",
    reads_document=True,
    mends={
        text: text
        for text in (
            "一、总体要求\n内容从略。\n三、保障措施\n内容从略。",
            "一、总体要求\n（一）目标\n（二）原则\n（二）范围\n二、保障措施",
            "一、准备\n1. 洗菜\n2. 切菜\n3. 烧水\n二、烹饪\n1. 热锅\n2. 倒油\n4. 下菜",
            "第一章 总则\n第一条 目的。\n第二条 范围。\n第二章 职责\n第四条 分工。",
            "2.1 研究背景\n2.2 研究方法\n2.4 本章小结",
            "一、目标\n一、任务\n三、措施",
            "1 引言\n正文从略。\n2 方法\n正文从略。\n4 结论",
            "第一章 绪论\n第二章 方法\n2.2 模型",
            "一、目标\n二、任务\n3.措施",
            "一、目标\n（二）任务\n（三）措施",
        )
    },
    leaves=(
        "一、总则\n（一）目标\n（二）原则\n二、任务\n（三）建设\n（四）管理",
        "1. 准备\n1. 洗菜\n2. 切菜\n2. 烹饪\n3. 装盘",
        "1. 洗菜\n1. 切菜\n1. 烧水",
        "目录\n一、目标\n二、任务\n一、目标\n内容从略。\n二、任务",
        "（一）目标。（二）原则。\n（三）范围。",
        "第五条 当事人应当守信。\n第九条 当事人应当节约。",
        "## 一、目标\n## 二、任务\n### 三、措施",
        "1.1 安装\n详见第\n1.4 节 “配置”。\n1.2 使用",
        "3.5万人参加。\n3.7万人报名。",
    ),
)
