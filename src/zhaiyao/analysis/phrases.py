"""The phrases behind `cues`, written for this project.

Matching ignores case, width and script. An underscore joins English words, and a final mark must follow.
"""

# At the start of a sentence, these point back to the one before.
LEANING = """
    但 可是 不过 然而 而 却 因此 因而 所以 于是 故而 从而 为此 对此 据此 由此 至此 因为这 正因 如此 此 另外
    另一 另有 另据 另, 同时 与此同时 同样 并且 并 且 况且 何况 再者 再加上 加之 加上 还有 还 也 又 更 甚至
    尤其 特别是 除此 除了这 不仅如此 相反 反之 反而 反观 相比之下 相较之下 否则 不然 总之 总而言之 换言之
    换句话说 也就是说 就是说 即 其 那 这 该 上述 前述 以上 前者 后者 他 她 它 两人 二人 双方 两者 二者 对方
    随后 随即 之后 然后 接着 紧接着 接下来 后来 事后 最后 最终 结果, 当时 届时 期间 首先 第二, 第三, 二是
    三是 四是 五是 一方面 例如 比如 譬如 当然 事实上 实际上 只是 只不过 尽管如此 即便如此 即使如此 虽然如此
    与此 与之 在此 在这 对于这 至于 无独有偶 同日 同年 同期 次日 可见 可, 原来, 或者 以及 就这样
    but however yet and or nor so also thus hence therefore moreover furthermore meanwhile instead
    nevertheless nonetheless still, then besides additionally otherwise consequently similarly likewise
    finally afterwards in_addition in_contrast by_contrast as_a_result for_example for_instance
    on_the_other_hand that_is that's in_other_words even_so despite_this because_of_this after_that
    since_then at_the_same_time the_latter the_former he she they it his her their its he's she's they're
    he'd she'd they've he'll she'll it's him them this that these those such both_of another others the_pair
    the_two
"""
# Longer openers that look like those, and stand alone.
STANDING = """
    他人 他国 其他人 那不勒斯 那曲 并购 并非 更新 更多 即将 即日 即使 即便 即时 还款 还原 也门 也许 最高
    但丁 这几天 这些年 这两天
    this_paper this_article this_study this_work this_report this_year this_week this_month this_morning
    this_summer these_days it_is it_was it_has_been it_may it_can it_seems so_far
"""
BOILERPLATE = """
    责任编辑 责编 编辑: 编辑| 编辑/ 编辑丨 校对: 校对| 审核: 审核| 审校 监制: 主编: 编译: 译者: 核稿 作者:
    作者| 作者系 作者单位 撰文: 记者: 通讯员: 来源: 来源| 来源/ 来源丨 图源 供图 图为 图/ 图| 图: 文/ 文|
    图片来源 图片来自 资料图 示意图 视频截图 截图) 视觉中国图 视觉中国) ic_photo 摄) 摄/ 摄影: 摄影/ 摄影)
    记者摄 新华社发 本文图片 制图 如图 见下图 原标题 免责声明 特别声明 版权所有 版权声明 版权归 未经授权
    不得转载 禁止转载 转载请 如有侵权 仅供参考 不构成投资 不代表本 仅代表作者 仅代表该 风险自担 投资需谨慎
    风险提示: 本文来自 本文来源 本文由 本文转 本文为 本文系 本文源自 返回搜狐 查看更多 分享让更多人 点击查看
    点击进入 点击下方 点击这里 点击上方 点击阅读 点击链接 请点击 阅读原文 阅读全文 扫描下方 扫码关注
    扫码下载 长按识别 欢迎关注 欢迎订阅 欢迎投稿 欢迎留言 敬请关注 请关注 关注我们 下载app 打开app
    下载客户端 相关阅读 延伸阅读 推荐阅读 相关新闻: 更多精彩 海量资讯 举报电话 举报邮箱 投稿邮箱 联系电话
    咨询电话: 联系方式: 炒股就看 进入直播间 虚假记载
    click_here scroll_down sign_up_for_our subscribe_to_our subscribe_now follow_us read_more: read: watch:
    related: all_rights_reserved contributed_to_this_report contributed_to_this_story file_photo
    file_picture stock_image getty_images photo: photograph: image: credit: editor's_note opinions_expressed
    views_expressed our_newsletter this_is_a_sample
"""
BOILERPLATE_OPENERS = """
    作者为 供稿 策划: 编辑 来源 图片 摄 注: 声明: 点击 扫码 扫描 订阅 上图 下图
    pictured advertisement copyright subscribe
"""
DATES = """
    日, 日上午 日下午 日晚 日凌晨 日在 日电 日讯 日消息 日报道 日表示 日宣布 日发布 日起 今天 今日 昨天 昨日
    昨晚 今晨 今早 近日 日前 当地时间 本周 上周 周一 周二 周三 周四 周五 周六 周日 星期 月
    monday tuesday wednesday thursday friday saturday sunday yesterday today tonight last_night this_week
    last_week
"""
DATELINES = (
    "日电 日讯 日消息 日专电 网讯 报讯 快讯 中央社记者 获悉 路透 新华社 中新网 中新社 cnn) reuters) ap)"
)
SPEECH = "说, 说: 说。 表示 指出 认为 强调 告诉 介绍, 称, said says told added"
CLAIMS = """
    宣布 决定 判处 判决 发现 显示 表明 导致 造成 首次 正式 核心 关键 必须
    this_paper we_present we_propose we_describe we_show we_introduce we_have_presented we_have_shown
    our_results announced has_been have_been revealed found
"""
