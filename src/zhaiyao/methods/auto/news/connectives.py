"""The function words that tie a clause to others, in Chinese and English. The lists were written for this project.

The longest phrase at a place decides, so PLAIN lists words that only look like one of the others.
"""

from functools import cache

from zhaiyao.analysis.keys import Table
from zhaiyao.analysis.phrases import phrase_table

(
    PLAIN,
    LINK,  # at the start of a clause, ties it to the one before
    ADVERBIAL,  # at the start of a clause, makes it wait for a main one
    CONDITION,  # or a concession: its clause and the sequel are only true together
    CAUSE,  # needs a sequel, which can do without it
    SEQUEL,
    REVERSAL,
    PROVISO,  # limits or takes back what came before
    HEDGE,  # what follows is a rumour, a forecast or a demand
    SPEECH,  # what follows, or went before, is someone's own words
    SOURCE,  # the same, of a document or an authority that reports a fact
    PERIOD,  # of time, without which a figure means something else
    PRONOUN,
    BACK_REFERENCE,  # stands for the sentence before
    DEMONSTRATIVE,  # with its noun, stands for something that was named
    SHORT_NAME,  # follows a bare surname
    NEW_CLAUSE,  # a clause can be cut off before it, even with no comma
    ORGANISERS,  # ends a list of them before the name of an event
    ABBREVIATING,  # in a bracket
    # English only
    PREPOSITION,  # its phrase can often be cut off
    RELATIVE,
    VERB,  # finite
    UNFINISHING,  # no sentence ends with it
    RESTRICTING,  # a negation or a superlative, which the rest of its clause limits
) = (1 << bit for bit in range(24))
ANY = (1 << 24) - 1

LISTS = {
    PLAIN: """
        不但 但丁 若干 其他 其它 其实是 他人 他国 吉他 应该 活该 合并 兼并 一并 并购 并列 并行 并肩 并不 并未
        并没 并无 并网 并入 并发 并存 并重 并举 并轨 名称 简称 职称 称号 堪称 号称 对称 小说 传说 解说 说明
        演说 说法 因此 原因 因素 基因 冷却 退却 也门 经济 经营 经验 经典 经费 经理 为期 对方 对外 对象 从业
        在校 在线 在建 在职 在场 自然 自治 自动 自己 自由 自主 据点 受访 受害 受伤 受灾 受贿 受理 当局 当地
        当事 由此 如此 因为这 虚拟 模拟 彼此 从此 至此 这些年 这几天 这些天
        it_is it_was this_year this_week this_month this_morning as_well as_many as_much as_of such_as no_one
        not_only may_1 in_order in_charge at_least at_all on_board
    """,
    LINK: """
        但 但是 可是 不过 然而 而 而且 却 因此 因而 所以 于是 从而 进而 并 并且 且 同时 也 还 又 更 甚至 尤其
        特别是 以及 或 或者 其中 包括 即 则 就 才 那么 否则 随后 随即 之后 然后 最后 最终 结果 此外 另外 另
        其余 分别 均 都 这 这是 这也 以 以便 旨在
        and but or so yet then also including plus nor
    """,
    ADVERBIAL: """
        为 为了 随着 由于 因 因为 鉴于 据 根据 依据 按照 按 针对 对于 关于 面对 围绕 结合 作为 经 经过 通过 受
        自 自从 截至 截止 继 除 除了 当 凭借 伴随 在 由 值此
        in on at for with from by under over during despite after before as when while since amid following
        because although though if unless according_to like unlike
    """,
    CONDITION: """
        如果 若 假如 假设 假若 倘若 要是 一旦 只要 只有 除非 如遇 如有 如未 如需 如不 即使 即便 哪怕 就算 无论
        不管 不论 虽然 虽 尽管 不仅 不但 不只 不光 与其 之所以 既然 除了 的话 前提下 情况下
        if unless although though even_if provided_that whether
    """,
    CAUSE: "因为 由于 一方面 一边",
    SEQUEL: "但 但是 却 仍 依然 就 则 那么 才 将 也 还 而且 更 所以 因此 而是 都 便 会 另一方面",
    REVERSAL: """
        但 但是 不过 然而 可是 却 而是 实际上 其实 实则 否则 没想到 不料 谁知 反而
        but yet however only_to
    """,
    PROVISO: """
        除非 前提是 条件是 除外 为准 不属实 不实 谣言 辟谣 造谣 假消息 摆拍 实为 并非 否认 澄清 误传 仅限
        if unless provided provided_that until except as_long_as only false hoax untrue denied denies
        allegedly reportedly
    """,
    HEDGE: """
        网传 据传 传闻 传言 流传 谣传 爆料 疑似 疑 据称 据说 声称 宣称 谎称 自称 指控 指责 举报 质疑 反映 怀疑
        预计 预测 预期 预报 估计 推测 猜测 有望 或将 可能 计划 拟 打算 希望 建议 呼吁 要求 提醒 警告 担心 担忧
        否认 初步 知情人士 消息人士 有消息 有媒体 有报道 网友 网民 征求意见 草案 假设 梦见 以为
        alleged allegedly alleges allege reportedly claim claims claimed accused accuses rumor rumors rumour
        rumours suspected believe believes believed
    """,
    SPEECH: """
        称 说 说道 表示 认为 指出 强调 坦言 直言 透露 回应 答复 写道 提出 提到 告诉 看来 分析 批评 解释 感慨
        提问
        said says say told tells added adds warned warns argued argues insisted insists wrote writes
        according_to alleged alleges allege claim claims claimed believe believes
    """,
    SOURCE: """
        报道 报导 消息 获悉 了解 了解到 据悉 显示 通报 公告 介绍 统计 宣布 披露 公布 数据 发现 报道称 报导称
        消息称 通报称 公告称 通告称
        police officials authorities ministry government data figures statement spokesman spokeswoman reported
        announced confirmed showed
    """,
    PERIOD: "年 季度 月 月份 以来 期间 去年 明年 上月 累计 每",
    PRONOUN: """
        他 她 它 其 两人 二人 三人 双方 对方 两者 二者 前者 后者
        he she him his her they them their he's she's they're he'd she'd
    """,
    BACK_REFERENCE: """
        对此 为此 就此 据此 因此 由此 此事 此举 此言 此番 此外 此后 上述 前述 这一 这样 这么 其中 同样 届时
        事发后 事发时 案发后 接警后 接报后
        the_latter the_former
    """,
    DEMONSTRATIVE: """
        该 此 此次 本次 本届 这 这次 这个 这些 这种 这项 这起 这名 这位 这家 这场 这份 这条 这款 这座 这批
        这部 这类 涉事 这两
        this these those
    """,
    SHORT_NAME: "某 先生 女士 同学 大爷 阿姨 师傅",
    NEW_CLAUSE: "并 并且 when after while amid because despite as following before",
    ORGANISERS: "主办的 承办的 协办的 举办的",
    ABBREVIATING: "简称 下称 以下称 原名 又名",
    PREPOSITION: "in on at near during with for from outside inside across ahead_of over",
    RELATIVE: "who which whose whom where that what how why",
    VERB: """
        is are was were has have had will would can could may might must should does do did won't can't isn't
        aren't wasn't weren't hasn't haven't doesn't don't didn't became began broke brought built bought came
        caught chose drew drove fell felt fled flew fought found gave got grew held hit kept knew led left
        lost made met paid put quit ran rose said sank sat saw sent set shot sold spent spoke stood struck
        swept took threw told went won wrote says shows faces wants plans remains appears looks seems takes
        makes gets goes comes believes insists admits claims reveals thinks needs hopes
    """,
    UNFINISHING: """
        以来 之际 之后 之前 期间 方面 来看 来说 而言 的同时 情况下 背景下 前提下 过程中 的时候 如下 包括 是 为
        a an the this that these those his her its their our my your some any no not and or but of to in on at
        by for with from as than into about up out off over be been being more most less so such very just
        only even well soon long shortly days hours minutes weeks months years moments part place due both who
        which
    """,
    RESTRICTING: """
        not no never n't won't can't cannot isn't aren't wasn't weren't hasn't haven't doesn't don't didn't
        without first last only best worst most least largest biggest highest lowest oldest youngest longest
        deadliest second third ban banned bans illegal
    """,
}


@cache
def connective_table() -> Table:
    return phrase_table((phrase, flag) for flag, listed in LISTS.items() for phrase in listed.split())
