"""A Chinese sentence as phrases, flagged with the words by which its asides are known.

The lists were written for this project. The longest phrase at a place decides, so PLAIN lists words that only
look like one of the others.
"""

from functools import cache

import numpy as np

from zhaiyao.analysis.characters import CLOSE, DIGIT, HAN, INVISIBLE, OPEN, QUOTE
from zhaiyao.analysis.phrases import PhraseTable, phrase_table, phrases_at
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Codes, helper, inline
from zhaiyao.methods.auto.news.clauses import depth_after_mark
from zhaiyao.methods.auto.news.pieces import LIST_COMMA
from zhaiyao.methods.auto.news.segments import Phrases

(
    PLAIN,
    LIMITING,  # a bracket that has it limits what it follows
    SPECIFYING,  # a bracket that has it says which round, stretch, part or currency is meant
    RANKING,  # what follows says among which
    ETCETERA,
    # Dates
    LATELY,
    DAY,
    DAY_UNIT,
    TIME,  # any other part of a date
    NEEDS_DATE,  # the date after it is still to come, or is part of a period
    USES_DATE,  # the date before it is
    FUTURE,
    ON,
    VERB,  # opens a predicate
    # Circumstances
    AT,
    LOCATIVE,
    SPEECH,
    HOLDING,
    HELD,
    GOING,
    MEANS,  # opens a phrase of manner
    MANNER,  # closes one
    POINTER,
    PREAMBLE,  # opens a clause that only says how the writer knows
    # Who else took part
    BY,
    ORGANISED,
    TOGETHER_WITH,
    BODY,  # ends the name of one
    ACTION,
    # Names
    TITLE,  # of a person
    LIMITED,  # the legal form of a company
    INDEFINITE,
    EVENT,
    ALSO_CALLED,
    PRAISE,
    TAKING,
    AS_THEME,
    MODIFYING,
    # Not listed: these come from a phrase's form or its place
    NUMBER,
    BRACKET,
    QUOTATION,
    SLOGAN,  # a quotation in two halves
    AFTER_LIST_COMMA,
    OPENS_CLAUSE,
) = (1 << bit for bit in range(44))

LISTS = {
    PLAIN: """
        等待 等候 等级 等于 等同 等到 等奖 等功 平等 高等 中等 初等 同等 相等 对等 均等 优等 劣等 一等 二等 三等
        特等 头等 现在 正在 存在 实在 所在 旨在 潜在 在校 在线 在建 在职 在场 在内 由于 理由 自由 缘由 由此 由来
        联合国 联合体 联合党 联合执法 联合调查 联合工作 联合声明 书记处 书记员 主席团 主席台 部长级 经理人
        社会 机会 暨南 日本 日元 日均 日内 月底 月初 月份 年度 年底 年初 年来 对此 对外 对比 发展 发行价 报名
        公司债 公里 公斤 时间 时期 时代 上海 上市 中国 中心 中央 名称 简称 小说
        以及 以上 以下 以外 以内 可以 所以 予以 加以 得以 难以 以色列
    """,
    LIMITING: """
        不 未 无 非 含 除 拟 疑 仅 限 化名 暂 稿 草案 试行 如果 如遇 如有 若 假如 曾 网传 据传 据称 据说 传闻 预计
        预测 估计 可能 计划 初步 为准 缓刑 谣言 否认
    """,
    SPECIFYING: "第 段 赛区 部分 下同",
    RANKING: "首 第一 唯一 最 仅 只 凡 所有 全部",
    ETCETERA: "等",
    LATELY: "近日 日前 连日来 近期",
    DAY: "今天 今日 昨天 昨日 当天 当日 当晚 昨晚",
    DAY_UNIT: "日",
    TIME: """
        年 月 时 分 点 时许 分许 今年 本月 当地时间 北京时间 上午 中午 下午 傍晚 晚 晚间 晚上 凌晨 清晨 早上
        深夜 早些时候 一早 一大早
    """,
    NEEDS_DATE: "将 定 计划 拟 预计 会 于 在 至 到 自 从 止 和 与 及 间 第 的 是 为 较 比 每 截 去年 明年",
    USES_DATE: """
        起 至 到 开始 前 后 以来 之 的 是 为 止 和 与 及 将 正值 迎来 电 讯 消息 左右 期间 全天 收盘 才 就 便 刚 已
    """,
    FUTURE: "将 起 拟 定于",
    ON: "于",
    VERB: "在 对 向 被 发 公 联 正式 表示 宣 举 召 称 报道 通 印发 披露 说 从 透露 签署 启动 出席 接受 获悉",
    AT: "在",
    LOCATIVE: "上 中 时 会上",
    SPEECH: "表示 称 说 透露 宣布 介绍 指出 发文 发帖 发布 回应 强调 通报 发表",
    HOLDING: "开展 举办 召开 举行",
    HELD: "举行 举办 召开 开幕 闭幕 落幕 启动 启幕 拉开帷幕 落下帷幕",
    PREAMBLE: "据了解 据悉 记者从 记者获悉 记者了解到 记者注意到",
    GOING: "深入 前往 走进 来到 赴 到",
    MEANS: "以 通过 按照 根据 围绕 在",
    MANNER: "为载体 为契机 为抓手 为主题 方式 形式 部署 要求 指导下 组织下 支持下 带领下",
    POINTER: "该 此 其 上述",
    BY: "由",
    ORGANISED: "主办 承办 协办 举办 指导 承建 建设 发起 组织 研制 研发 出品 打造 投资 执导 主演 编制 支持",
    TOGETHER_WITH: "联合 会同 携手 带领",
    BODY: "局 队 所 会 院 部 办 委 站 校 学 行 区 部门 公司 中心 单位 机构 集团 企业 厅 处 人员 负责人 联合会 委员会",
    ACTION: "开展 举办 召开 举行 发布 印发 下发 启动 发起 推出 组织 走进 来到 前往 深入 制定 出台 共同 赴",
    TITLE: """
        书记 主任 主席 局长 市长 县长 区长 镇长 省长 部长 厅长 院长 校长 所长 处长 科长 会长 行长 队长 组长
        秘书长 理事长 董事长 总经理 总裁 常委 委员 成员 主委 院士 教授 研究员 创始人 发言人 政委 助理 巡视员
        检察长 总编辑 医师 导师 首席执行官 ceo
    """,
    LIMITED: "股份有限公司 有限责任公司 有限公司",
    INDEFINITE: "某 家 的 为 成立",
    EVENT: "会 会议 活动 仪式 论坛 赛 行动 节 展 班 典礼 讲座 课堂 团 队 演出",
    ALSO_CALLED: "暨",
    PRAISE: "备受瞩目的 备受关注的 备受期待的 万众瞩目的 举世瞩目的 一年一度的",
    TAKING: "以",
    AS_THEME: "为主题的",
    MODIFYING: "的",
}

_LISTED = NUMBER - 1
_PARENTHESIS, _TITLE_MARK = map(ord, "(《")


@cache
def aside_table() -> PhraseTable:
    return phrase_table((phrase, flag) for flag, listed in LISTS.items() for phrase in listed.split())


@helper
def find_phrases(
    folded: Codes, kinds: Bytes, tokens: Words, table: PhraseTable, s: int, span: tuple[int, int]
) -> Phrases:
    """Of sentence s, which has this span of characters.

    A bracket, a quotation or a title is one phrase. An empty one, which opens a clause, comes last.
    """
    i, stop = span
    starts, stops, flags = np.empty((3, stop - i + 1), np.int64)
    t = tokens.bounds[s]
    end = tokens.bounds[s + 1]
    place = OPENS_CLAUSE
    n = 0
    while i < stop:
        if OPEN <= kinds[i] <= QUOTE and kinds[i] != CLOSE:
            following = _enclosure_stop(folded, kinds, i, stop)
            found = _kind_of_enclosure(folded, kinds, i, following)
            while t < end and tokens.starts[t] < following:
                found |= phrases_at(folded, tokens, table, t, end, LIMITING | SPECIFYING).longest
                t += 1
        elif t < end and i == tokens.starts[t]:
            _, found, t = phrases_at(folded, tokens, table, t, end, _LISTED)
            found |= NUMBER * (kinds[i] == DIGIT)
            following = tokens.ends[t - 1]
        else:
            if folded[i] == LIST_COMMA:
                place |= AFTER_LIST_COMMA
            elif kinds[i] > INVISIBLE and not kinds[i - 1] == DIGIT == kinds[i + 1]:
                place |= OPENS_CLAUSE
            i += 1
            continue
        starts[n] = i
        stops[n] = following
        flags[n] = found | place
        n += 1
        place = 0
        i = following
    starts[n] = stops[n] = stop
    flags[n] = OPENS_CLAUSE
    return Phrases(starts[: n + 1], stops[: n + 1], flags[: n + 1])


@inline
def _enclosure_stop(folded: Codes, kinds: Bytes, start: int, sentence_stop: int) -> int:
    """Just past the mark that closes the one at `start`, or else the end of the sentence."""
    depth = 0
    for i in range(start, sentence_stop):
        if OPEN <= kinds[i] <= QUOTE:
            depth = depth_after_mark(folded, kinds, i, depth)
            if depth == 0:
                return i + 1
    return sentence_stop


@inline
def _kind_of_enclosure(folded: Codes, kinds: Bytes, start: int, stop: int) -> int:
    if not CLOSE <= kinds[stop - 1] <= QUOTE or folded[start] == _TITLE_MARK:
        return PLAIN
    if folded[start] == _PARENTHESIS:
        return BRACKET
    for i in range(start + 4, stop - 4):
        if kinds[i] < OPEN and folded[i] != LIST_COMMA and kinds[i - 1] == HAN:
            return QUOTATION | SLOGAN
    return QUOTATION
