# The patterns see folded text: simplified, lower case, ASCII punctuation.

# How a warning begins.
warning: '\W{0,4}(?:(?:warning|caution|danger|attention|notice|important)s?(?= ?[:!*\]|–—-]|$| [a-z])|(?:警告|警示|危险|注意|小心|当心)(?=[\W_]|$)|严禁|切勿)|⚠'

# Words of a title or a file name that say what kind of document it is, or who issued it, and so name no equipment.
document_words: >-
  a about addendum all alarm alarms amm an and appendix book by care casebook cases catalog catalogue chapter chart checklist
  co code codes combined commissioning company confidential contents copy copyright corp corporation csv data dataset date demo diagnosis diagnostic
  diagnostics doc docs document documentation docx draft edition en eng english error errors export faq fault faults field final fim fmea for from
  gmbh guide handbook history in inc index information install installation instruction instructions introduction isolation issue list llc
  log logs ltd maintenance manual manuals md model models new no notes of old on operating operation operations operator operators
  order orders original owner owners page pages part parts pdf product programming quick record records reference release repair repairs
  report reserved rev revision rights safety scan section series service setup sheet shooting software spare specification start system table task
  technical test the to trouble troubleshooting tsm txt type use user users ver version vol volume with work xlsx zh cn
  january february march april may june july august september october november december jan feb mar apr jun jul aug sep oct nov dec
  anonymous untitled specifications www com highlights proprietary applicable precautions specs
  使用 用户 操作 维护 维修 保养 安装 调试 技术 产品 说明书 说明 手册 指南 指导 规程 故障 排查 排除 排故 诊断 处理 报警 告警 参考 代码 案例 实例 记录 台账 日志
  笔记 汇总 列表 一览 清单 资料 文档 目录 前言 版本 修订 系列 型号 常见 问题 有限 公司 股份 科技 集团 版权 所有 副本 最终 工单 软件 系统 设备 与 及 和 的 型 版 表 号 第 章 页

# A line that names a company, and what stands before the company's own name.
company: 公司
place: '^[\W\d]*(?:版权所有[\W\d]*)?(?:\w{2,3}省)?(?:\w{2,3}市|北京|上海|天津|重庆|深圳|广州|杭州|苏州|南京|武汉|成都|西安|东莞|无锡|常州|宁波|浙江|江苏|广东|山东)?'
