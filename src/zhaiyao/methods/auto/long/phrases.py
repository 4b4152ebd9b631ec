"""The set phrases of reports, papers and meetings, in Chinese and English. They were written for this project.

Phrases are separated by spaces, and an underscore joins the words of a phrase.
"""

# In headings

KEY_SECTIONS = """
    摘要 提要 概要 概述 综述 结论 结语 结束语 总结 小结 结果 主要发现 要点 亮点 建议 决议 讨论与分析 讨论及分析
    经营情况 业务回顾 财务回顾 业绩 主营业务 主要业务 董事会报告 致股东 致辞 展望
    abstract summary overview highlights conclusion conclusions concluding findings results recommendations
    decisions discussion_and_analysis letter_to business_review financial_review operating_review outlook
"""
MINOR_SECTIONS = """
    相关工作 相关研究 文献综述 附录 附件 公司治理 企业管治 重要事项 股份变动 股东情况 股东信息 优先股 债券相关
    董事 监事 高级管理人员 社会责任 环境和社会 环境与社会
    报告期内公司所处 所处行业 行业情况 的行业情况 相关情况 风险因素 团队简介 团队介绍 序言 前言
    related_work preliminaries appendix annex risk_factors governance legal_proceedings properties
    executive_compensation remuneration directors officers security_ownership controls_and_procedures preface
    foreword
"""
FORMAL_SECTIONS = """
    重要提示 重要内容提示 释义 目录 备查文件 声明 免责声明 法律声明 版权 许可证 致谢 鸣谢 参考文献 参考文档 参考资料
    作者简介 基金项目 联系方式 联系我们 联系人 公司信息 修订记录 修订历史 更新历史 版本历史 术语表 审计报告 财务报告
    财务报表 附注 项目注释 会计政策 会计估计 编制基础
    acknowledgments acknowledgements acknowledgment acknowledgement references bibliography glossary index
    contents illustrations copyright license licence disclaimer disclaimers trademarks legal_notice notices
    forward-looking_statements cautionary safe_harbor about_the_author about_the_authors author_contributions
    funding competing_interests conflict_of_interest conflicts_of_interest ethics_statement
    ethical_considerations data_availability contact_us contacts revision_history changelog signatures
    exhibits notes_to financial_statements supplementary_data accounting_policies auditor's_report
    independent_registered_public_accounting_firm copying gnu_free_documentation gnu_general_public
    apache_license creative_commons
"""

# In sentences

FORMALITIES = """
    误导性陈述 重大遗漏 真实、准确 连带的法律责任 连带责任。 保证年度报告 保证季度报告 保证半年度报告 出席董事会
    出席了审议 出席本次董事会 前瞻性陈述 实质承诺 注意投资风险 敬请投资者 敬请广大投资者 特此公告 特此通知 不适用
    公司不存在 报告期不存在 报告期内不存在 报告期未发生 公司报告期无 未经审计。 请予审议 请各位代表 基金项目 收稿日期
    作者简介 通讯作者 通信作者 谢谢大家 感谢大家 感谢各位 感谢收看 感谢观看 大家好 各位好
    forward-looking safe_harbor differ_materially undertake_no_obligation undertakes_no_obligation
    check_mark incorporated_by_reference incorporated_herein pursuant_to_the_requirements listen-only
    being_recorded turn_the_call turn_it_over hand_the_call next_question you_may_now_disconnect
    reconciliation_of reconciliations_of replay_of thank_you_for thanks_for we_thank would_like_to_thank
    are_grateful was_supported_by_grant corresponding_author is_organized_as is_organised_as is_structured_as
    without_any_warranty registered_trademark registered_trademarks good_morning good_afternoon
    you_may_redistribute you_can_redistribute under_the_terms_of_the_gnu 许可证的条款
    with_me_today joining_me joining_us on_the_call_today first_question for_questions your_questions
"""
POINTERS = """
    如表 见表 如图 见图 下表 上表 下图 上图 详见 参见 请参阅 所示 如下 式中 公式 附注 本节 本章
    see_section see_chapter see_note see_page see_appendix in_this_section as_follows the_following shown_in
    shown_below described_above refer_to let_me let_us here_are
"""
NUMBERED = "表 图 式 文献 table figure fig section eq equation slide"  # pointers, if a number comes next
FINDINGS = """
    本文提出 本文所提出 该文提出 本研究 结果表明 结果显示 实验表明 实验证明 研究表明 研究发现 综上 总的来说 优于
    效果最好 显著提高 我们决定 会议决定 一致同意 主要目标 旨在 目的是
    in_this_paper in_this_study in_this_work this_study we_propose we_present we_show we_find we_found
    we_conclude we_demonstrate we_report our_results results_show results_suggest results_indicate
    our_findings in_conclusion in_summary to_summarize the_aim_of the_purpose_of we_decided we_agreed
    outperforms 本文档描述 本报告介绍 this_document_describes this_report_describes
"""
TARGETS = """
    预期目标 经营目标 经营计划 力争实现 计划实现 预计实现 预计全年
    guidance outlook forecast we_expect we_now_expect we_continue_to_expect we_anticipate we_are_raising
    is_expected_to are_expected_to
"""
AMOUNTS = """
    亿 万元 万美元 万人 万吨 百分点 million billion trillion percent per_cent basis_points per_share cents
"""
# A figure in a sentence with one of these is not the author's own.
OTHERS = "行业 规模以上 全国 我国 据统计 数据显示 industry competitors"
MEASURES = {
    "revenue": "营业收入 营业总收入 营收 销售收入 总收入 营业额 revenue revenues sales turnover",
    "profit": """净利润 净亏损 净利 纯利 应占溢利 年内溢利 net_income net_profit net_loss net_earnings
        profit_before_tax profit_after_tax profit_for_the_year""",
    "earnings_per_share": """每股收益 每股盈利 eps earnings_per_share earnings_per_diluted_share
        adjusted_earnings earnings_were ffo""",
    "cash_flow": "现金流量净额 经营现金流 operating_cash_flow free_cash_flow operating_activities",
    "margin": "毛利率 gross_margin operating_margin ebitda",
    "assets": "总资产 资产总额 total_assets",
    "dividend": "派发现金 现金红利 现金股利 末期股息 dividend",
    "research": "研发投入 研发费用 研究及开发费用 research_and_development",
    "output": "生产总值 gdp gross_domestic_product",
    "public_revenue": "财政收入 公共预算收入",
    "jobs": "新增就业 失业率 unemployment_rate",
    "prices": "居民消费价格 inflation",
    "income": "可支配收入 disposable_income",
}
