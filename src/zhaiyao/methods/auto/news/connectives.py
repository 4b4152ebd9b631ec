"""The function words that tie a clause to others, in Chinese and English. The lists were written for this project.

The longest phrase at a place decides, so PLAIN and NO_POINTER list words that only look like one of the others.
"""

from functools import cache

from zhaiyao.analysis.phrases import PhraseTable, phrase_table

(
    PLAIN,
    NO_POINTER,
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
    UNNAMED,  # at the start of a clause, stands for something that the article has named
    # Chinese only
    JOINING,  # brings in partners, who go on to act
    ACTION,  # what partners do
    MEANS,  # needs an OUTCOME
    OUTCOME,
    RANGE,  # makes a time into a period
    COVERB,  # opens a predicate whose subject is in the clause before
    PREPARING,  # its phrase usually leads up to the main verb
    LOCATIVE,  # ends a phrase of place, time or manner
    BACKDROP,  # opens a clause that gives a purpose or a reason, and qualifies nothing after it
    # English only
    AND,  # starts a new clause only where that has a verb
    PREPOSITION,  # its phrase can often be cut off
    COMPLEMENT,  # a preposition whose phrase is more often needed
    RELATIVE,
    VERB,  # finite
    UNFINISHING,  # no sentence ends with it
    NEGATION,  # or a ban: the rest of its clause limits it
    SUPERLATIVE,
    SUBORDINATOR,  # its clause needs a verb
    BACKGROUND,  # what it brings in never limits what went before
    SEQUENCE,  # what it brings in does not limit a superlative
    TRAILING_RELATIVE,  # never opens the object of a noun, as "that" can
    LIMIT,  # as PROVISO, for its own clause alone
    TIME,
    DETERMINER,
    THE,
    BE,
    BEFORE_VERB,  # the next word may be a verb or a predicate, whatever it looks like
    COMPLETE,  # a verb of what befell its subject, which needs nothing after it
    DEMANDING,  # a verb that needs more than its object
    COMPLETING,  # brings that in
    REPORT,  # as SPEECH, of a fact
    CRIME,
    EVENT,  # a verb that blames nobody
    ORIGIN,
    ACCIDENT,
    INSTITUTION,  # as SOURCE, in an attribution alone
    # English only, and not listed: these come from a word's form or its place
    CAPITALISED,  # or a number
    POSSESSIVE,
    ED_FORM,
    ING_FORM,
    LISTED_VERB,
    PREDICATE,  # follows BEFORE_VERB
) = (1 << bit for bit in range(62))
ANY = (1 << 62) - 1
NAMING = BACK_REFERENCE | DEMONSTRATIVE | UNNAMED  # these can point past the subject of their own sentence
POINTING = NAMING | PRONOUN | SHORT_NAME | SPEECH

LISTS = {
    PLAIN: """
        既有 既定 赶赴现场 到达现场 赶到现场 小时 以上 以下 落后 调查中 进行中 办理中 处理中 当中 之中 联合国
        联合会 联合体 甚至 至少 病因 死因 起因 因素 不但 但丁 若干 合并 兼并 一并 并购 并列 并行 并肩 并不
        并未 并没 并无 并网 并入 并发 并存 并重 并举 并轨 原因 因素 基因 冷却 退却 也门 经济 经营 经验 经典
        经费 经理 为期 对外 对象 从业 在校 在线 在建 在职 在场 自然 自治 自动 自己 自由 自主 据点 受访 受害
        受伤 受灾 受贿 受理 当局 当地 当事 因为这 还是 虚拟 模拟 行动计划 的计划 扣除 排除 消除 清除
        as_well as_many as_much as_of such_as no_one not_only may_1 in_order in_charge at_least at_all
        on_board black_friday good_friday super_tuesday cyber_monday easter_sunday
    """,
    NO_POINTER: """
        其他 其它 其实 尤其 极其 他人 他国 吉他 应该 活该 名称 简称 职称 称号 堪称 号称 对称 小说 传说 解说
        说明 演说 说法 如此 彼此 从此 至此 此前 此时 这些年 这几天 这些天 公司法 这两天
        it_is it_was this_year this_week this_month this_morning these_days those_who
    """,
    LINK: """
        但 但是 可是 不过 然而 而 而且 却 因此 因而 所以 于是 从而 进而 并 并且 且 同时 也 还 又 更 甚至 尤其
        特别是 以及 或 或者 其中 包括 即 则 就 才 那么 否则 随后 随即 之后 然后 最后 最终 结果 此外 另外 另
        其余 分别 均 都 这 这是 这也 以 以便 旨在 标志着 不料 起因是 莫过于 同比 环比
        and but or so yet then also including plus nor
    """,
    ADVERBIAL: """
        为 为了 随着 由于 因 因为 鉴于 据 根据 依据 按照 按 针对 对于 关于 面对 围绕 结合 作为 经 经过 通过 受
        自 自从 截至 截止 继 除 除了 当 凭借 伴随 在 由 值此
        in on at for with from by under over during despite after before as when while since amid following
        because although though if unless according_to like unlike just_as even_as even_with along within
        across throughout ahead_of earlier_this last_week last_month last_year
    """,
    CONDITION: """
        如果 若 假如 假设 假若 倘若 要是 一旦 只要 只有 除非 如遇 如有 如未 如需 如不 即使 即便 哪怕 就算 无论
        不管 不论 虽然 虽 尽管 不仅 不但 非但 不只 不光 与其 之所以 既然 除了 的话 前提下 情况下
        if unless although though even_if provided_that whether
    """,
    CAUSE: "既 因为 由于 一方面 一边",
    SEQUEL: "又 但 但是 却 仍 依然 就 则 那么 才 将 也 还 而且 更 所以 因此 而是 都 便 会 另一方面",
    REVERSAL: """
        但 但是 不过 然而 可是 却 而是 实际上 其实 实则 否则 没想到 不料 谁知 反而
        but yet however only_to
    """,
    PROVISO: """
        除非 前提是 条件是 除外 为准 不属实 不实 谣言 辟谣 造谣 假消息 摆拍 实为 并非 否认 澄清 误传 仅限 缓刑
        if unless provided provided_that except as_long_as only_if only_when false hoax untrue denied denies
        allegedly reportedly purportedly supposedly in_exchange in_return
    """,
    HEDGE: """
        网传 据传 传闻 传言 流传 谣传 爆料 疑似 疑 据称 据说 声称 宣称 谎称 自称 指控 指责 举报 质疑 反映 怀疑
        预计 预测 预期 预报 估计 推测 猜测 有望 或将 可能 计划 拟 打算 希望 建议 呼吁 要求 提醒 警告 担心 担忧
        否认 初步 知情人士 消息人士 有消息 有媒体 有报道 网友 网民 征求意见 草案 假设 梦见 以为 确信 相信
        alleged allegedly alleges allege reportedly claim claims claimed accused accuses rumor rumors rumour
        rumours claimed_responsibility purportedly supposedly suspected believe believes believed
    """,
    SPEECH: """
        称 说 说道 说到 表示 认为 指出 强调 坦言 直言 透露 回应 答复 写道 提出 提到 告诉 看来 分析 批评 解释 感慨
        提问 喊话 抨击 反映 记者问
        said says say told tells added adds warned warns argued argues insisted insists wrote writes
        according_to alleged alleges allege claim claims claimed believe believes
    """,
    SOURCE: """
        报道 报导 消息 获悉 了解 了解到 据悉 显示 表明 通报 公告 介绍 统计 宣布 披露 公布 数据 发现 报道称 报导称
        消息称 通报称 公告称 通告称
        police officials authorities ministry government data figures statement spokesman spokeswoman reported
        announced confirmed showed
    """,
    PERIOD: "年 季度 月 月份 以来 期间 去年 明年 上月 累计 每 起 日起 时起 即日起 since",
    PRONOUN: """
        他 她 它 其 两人 二人 三人 双方 对方 两者 二者 前者 后者
        he she him his her they them their he's she's they're he'd she'd
    """,
    BACK_REFERENCE: """
        对此 为此 就此 据此 因此 由此 此事 此举 此言 此番 除了以上 此外 此后 上述 前述 这一 这样 这么 同样
        届时 事发后 事发时 案发后 接警后 接报后
        the_latter the_former
    """,
    DEMONSTRATIVE: """
        该 此 此次 本次 本届 这 这次 这个 这些 这种 这项 这起 这名 这位 这家 这场 这份 这条 这款 这座 这批
        这部 这类 涉事 这两
        this these those
    """,
    SHORT_NAME: "某 先生 女士 同学 大爷 阿姨 师傅",
    NEW_CLAUSE: "并 并且 when after while amid because despite as following before since due_to",
    ORGANISERS: "主办的 承办的 协办的 举办的",
    UNNAMED: """
        公司 本公司 旗下 事故 会议 会上
        the_attack the_incident the_accident the_crash the_shooting the_blast the_move the_decision the_deal
        the_company the_group the_man the_woman the_suspect the_victim
    """,
    JOINING: "联合 会同 携手 带领 分别与",
    ACTION: """
        发布 印发 下发 开展 举办 召开 举行 主办 启动 发起 推出 宣布 完成 成立 组织 制定 出台 签署 签订 走进
        来到 前往 赴 到 深入 破获 查获 打造 研发 开发 发现 调查 检查 慰问 参加 进行 加强 颁发 公布 表示
    """,
    MEANS: "凭借 因 因为 通过",
    OUTCOME: "被 获 致 而 遭 了 将 审议通过 表决通过 通过了",
    RANGE: "至 截至 截止 自 开始",
    COVERB: "被 于 对 在 向 与 和 从 将 已 正 均 共 就 则 赴 为 给 把 由 经 以 通过 开展 组织 进行 联合 结合",
    PREPARING: """
        联合 会同 携手 凭借 通过 以 因 结合 围绕 按照 根据 依托 带领 秉持 面对 针对 利用 作为 对 与 要求 在
        依据 立足 带着 告诉 邀请 透过
    """,
    LOCATIVE: "中 上 下 后 前 时 内 里 间 等 方式 形式 单位 人员 负责人",
    BACKDROP: "为 为了 按照 围绕 针对 对于 面对 随着 由于 因 受 作为 继",
    AND: "and as who which that",
    PREPOSITION: """
        in on at near during with for from outside inside across ahead_of over to into against through under
        by including last_night last_week last_month last_year earlier_this yesterday
    """,
    COMPLEMENT: "to into against through under by",
    RELATIVE: "who which whose whom where that what how why",
    VERB: """
        is are was were has have had will would can could may might must should does do did won't can't isn't
        aren't wasn't weren't hasn't haven't doesn't don't didn't became began broke brought built bought came
        caught chose drew drove fell felt fled flew fought found gave got grew held hit kept knew led left
        lost made met paid put quit ran rose said sank sat saw sent set shot sold spent spoke stood struck
        swept took threw told went won wrote says killed_by shot_by beat laid lies knows gives helps includes
        offers opens returns suggests i'm it's he's she's there's you're claimed_responsibility shows faces
        wants plans remains appears looks seems takes makes gets goes comes believes insists admits claims
        reveals thinks needs hopes blew burst drank hid hung overtook sang slept sought stole taught tore
        understood withdrew woke wore continues brings walks revives involves dominates features they've we've they're
    """,
    UNFINISHING: """
        现场 时 后 中 上 下 方式 形式 日前 近日 要求 出发 不同 为由 为载体 为抓手 为借口 为宗旨 为突破口
        为契机 为主题 以来 日起 时起 即日起 之际 之后 之前 期间 方面 来看 来说 而言 的同时 情况下 背景下
        前提下 过程中 的时候 允诺 答应 确认 证实 承认 预计 相信 得知 意识到 注意到
        如下 写着 回复 包括 是 为 相比 的要求 工作要求 部署要求 有关要求 相关要求
        connection contact touch line agreement compared comparison responsible back a an the this that these
        those his her its their our my your some any no not and or but of to in on at by for with from as than
        into about up out off over be been being more most less so such very just only even well soon long
        shortly days hours minutes weeks months years moments part place due both who which later earlier ago away
        close closer likely able ready appear seem instead rather
        a_day a_week a_month a_year a_decade a_century an_hour decades
    """,
    NEGATION: """
        not no never n't won't can't cannot isn't aren't wasn't weren't hasn't haven't doesn't don't didn't
        couldn't wouldn't shouldn't nobody nothing none neither without only ban banned bans barred illegal
    """,
    SUPERLATIVE: """
        first last best worst most least largest biggest highest lowest oldest youngest longest deadliest
        strongest fastest second third
    """,
    SUBORDINATOR: "when",
    BACKGROUND: "amid despite",
    SEQUENCE: "after following and",
    TRAILING_RELATIVE: "who whose where",
    TIME: """
        monday tuesday wednesday thursday friday saturday sunday yesterday last_night last_week last_month
        last_year earlier_this_week earlier_this_month
    """,
    LIMIT: "only until",
    DETERMINER: "a an the his its their our my your",
    THE: "the",
    BE: "is are was were be been being",
    BEFORE_VERB: """
        to will would can could may might must should is are was were be been has have had he she they we i
        it's he's she's they're we're you're i'm
    """,
    COMPLETE: """
        died dead killed injured wounded hurt shot arrested detained jailed convicted acquitted rescued
        evacuated hospitalized missing resigned retired crashed collapsed exploded erupted derailed sank
        destroyed damaged robbed stolen canceled cancelled postponed
    """,
    DEMANDING: """
        link linked links compare compared put puts turn turned turns described describes hailed branded
        accuse accuses urged urges ordered forced asked allow allowed allows prevent prevented between
        send sends threw thrown plunged propelled
    """,
    COMPLETING: "to with into as of from and on",
    REPORT: "reported reports announced confirmed",
    CRIME: """
        killed killed_by shot shot_by injured wounded robbed stolen stole murdered raped stabbed assaulted
        attacked abused beat kidnapped abducted tortured molested poisoned strangled smuggled defrauded
        embezzled bribed lied cheated hacked spied plotted bribe bribes fraud drunk deliberately illegally
        intentionally purposely destroyed damaged hurt opened_fire
    """,
    ACCIDENT: """
        accident avalanche avalanches crash cyclone earthquake flood floods landslide quake storm storms tornado
    """,
    INSTITUTION: """
        administration agency authority church company department family hospital media military office
        official publicist court television broadcaster newspaper
    """,
    EVENT: """
        rose fell grew opened reopened closed arrived landed issued released extended sentenced summoned charged
        indicted ruled approved signed elected won began resumed expected thought believed reportedly scheduled will
    """,
    ORIGIN: "from",
}


@cache
def connective_table() -> PhraseTable:
    return _table_of(ANY)


@cache
def pointer_table() -> PhraseTable:
    """Only what tells references. Every summary needs these, and they are much quicker to build than all."""
    return _table_of(POINTING | SOURCE | NO_POINTER)


def _table_of(wanted: int) -> PhraseTable:
    return phrase_table(
        (phrase, flag) for flag, listed in LISTS.items() if flag & wanted for phrase in listed.split()
    )
