"""Words that Chinese says twice on purpose. The lists are model-written, in simplified script."""

import re

_STRESSED = """
非常 特别 极其 十分 绝对 永远 多么 许多 许久 真的 如何 怎么 怎样 什么 多少 哪里 不要 不用 是的 拜托
加油 欢迎 谢谢
"""
"""For emphasis, as in 非常非常慢, or to stand for what is left unsaid, as in 说别人如何如何."""
_TRIED = """
考虑 思考 琢磨 掂量 斟酌 寻思 合计 反思 反省 回忆 回想 回味 回顾 总结 盘点 梳理 整理 清理 收拾 打扫
拾掇 研究 分析 探讨 讨论 商量 商议 交流 沟通 切磋 请教 咨询 打听 打探 刺探 试探 了解 认识 熟悉 见识
观察 观望 观摩 考察 参观 参考 比较 比划 检查 检验 考验 尝试 试验 体验 体会 感受 品尝 欣赏 享受 学习
练习 复习 温习 锻炼 磨练 历练 活动 运动 走动 溜达 休息 放松 轻松 缓解 调节 调整 调理 冷静 清醒 热闹
高兴 开心 痛快 舒服 暖和 凉快 庆祝 犒劳 分享 介绍 解释 宣传 表现 表示 意思 打扮 安慰 开导 教育 教训
管教 批评 鼓励 表扬 指点 指导 提醒 照顾 关心 通融 应付 对付 适应 准备 安排 规划 计划 张罗 折腾 捣鼓
摆弄 拼凑 唠叨 念叨 吐槽 发泄 吓唬 忽悠 招待 联络 努力 争取 坚持
"""
"""Verbs and adjectives that mean "do it a little" when they stand twice, as in 考虑考虑."""
_LISTED = frozenset(f"{_STRESSED}{_TRIED}".split())
_FORMED = re.compile(r"一.|[大成整][把片块口群堆天夜]|[很太好].{1,2}|.着|.[白红黑绿黄蓝青紫亮凉冷烫瘦胖直圆沉嫩滑甜]")
"""As in 一步一步, 大把大把, 很久很久, 走着走着, and a vivid adjective such as 通红通红."""


def may_stand_twice(word: str) -> bool:
    return word in _LISTED or bool(_FORMED.fullmatch(word))
