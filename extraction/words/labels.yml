# The words by which documents label a column or a section, in simplified characters and lower case.
#
# They are a prior. A label that is listed here is expected to have that role, and one listed under several roles any of
# them; the wording of any other is judged by a classifier that learnt from this list. What is filed under the label has
# the last word. An entry takes effect at once; `python -m benchmarks.train_roles` teaches it to the classifier.
roles:
  ignored: [序号, 项次, 时长, 工时, 次数, 人员, 处理人, 维修人, 负责人, 责任人, 报修人, 检查人, 记录人, 确认人, 验收人, 部门, 处理部门, 班组,
            班次, 车间, 单位, 等级, 级别, 故障等级, 告警级别, 严重度, 频度, 探测度, 费用, 类别, 类型, 分类, 故障类型, 报警类型, 页码, 参考页, 备件,
            更换部件, 更换零件, 更换备件, 复位方式, 复位, 可否复位, 属性, 告警属性, 告警参数, 参考, 参考信息, 相关参数, 总结, 小结, 维修总结, 地点, 位置,
            区域, 故障地点, 停机时长, 停机时间, 维修时间, 时间, 工具, 所需工具, 示例, 版本, 适用范围, 地址, 电话, 备注, 说明, 项目, 编号, 状态, 系统,
            指示灯, 颜色, 优先级, 来源, 图示, 章节, 步骤, 预防措施,
            time, hours, duration, downtime, repair time, severity, occurrence, detection, rpn, level, priority,
            technician, owner, completed by, reported by, cost, rating, category, class, type, fault type, alarm type, group,
            count, page, see page, reference, references, related information, related parameters, parts used,
            spare parts, reset, reset method, acknowledge, acknowledgement, parameters, program continuation, location, area, site,
            shift, tools, tools required, example, version, applies to, address, phone, remarks, notes, comments, item,
            "no", number, id, status, state, source, led, colour, color, figure, section, chapter, step, revision, message value,
            attributes, prerequisites]
  # A table with such a column is a log: each row is an event of its own.
  event: [日期, 报修日期, 维修日期, 报修时间, 故障时间, 发生时间, 开始时间, 单号, 工单, 工单号, 工单编号, 记录编号, date, date reported, start date,
          timestamp, reported, created, opened, work order, order, wo, wo number, ticket, job number, notification, record number]
  # A table with such a column lists settings, stock or upkeep, unless it gives causes.
  catalogue: [范围, 取值范围, 设定范围, 出厂值, 默认值, 缺省值, 设定值, 参数, 参数名称, 功能码, 功能, 数量, 单价, 规格, 周期, 保养周期, 引脚, 端子, 寄存器地址,
              数据类型, 读写, 件号, 数值, range, setting range, adjustment range, default, factory setting, parameter, function, quantity,
              qty, price, interval, frequency, pin, terminal, register, data type, access, part number, value, setting, specification]
  outcome: [结果, 处理结果, 维修结果, 验收结果, 是否解决, 是否修复, 是否有效, 效果, 状态, 完成情况, 结论, result, outcome, status, fixed,
            resolved, solved, successful, effective, repair result, test result]
  note: [注, 备注, 提示, 附注, 例如, note, notes, tip, hint, remark, nb, example]
  narrative: [分析及处理过程, 分析与处理过程, 分析和处理过程, 分析处理过程, 分析及处理, 分析与处理, 分析及排除, 分析与排除, 分析与维修,
              分析及维修, 分析与检修, 分析及检修, 诊断及处理, 诊断与处理, 诊断与排除, 诊断及排除, 分析及诊断, 分析与诊断, 检查与处理, 检查及处理,
              检查与分析, 检查及分析, 检查分析, 处理过程, 处理经过, 维修过程, 维修经过, 维修记录, 检修过程, 排故过程, 排查过程, 诊断过程,
              分析过程, 检查过程, 解决过程, 排除过程, 检查结果, 故障检修, investigation, findings, repair notes, technician notes, closing notes,
              completion notes]
  # Causes and remedies together, as advice or as a story.
  explanation: [原因及处理, 原因与处理, 原因和处理, 原因及对策, 原因与对策, 原因及排除, 原因及解决, 原因与解决, 原因及措施, 原因分析及处理, 原因分析与处理,
                原因分析及排除, 分析, 故障分析, 诊断, 解答, 回答, 答案, 答, analysis, diagnosis, answer, a, cause and remedy,
                causes and solutions, cause and action, comments]
  cause: [原因分析, 原因排查, 故障原因排查, 原因, 起因, 成因, 根因, 诱因, 机理, 触发条件, 产生条件, 发生条件, 报警条件, 检测条件, 故障源, 可疑部件, 缘由,
          cause, causes, reason, reasons, why, mechanism, trigger, trigger condition, set condition, origin, source of trouble,
          cause code, suspect parts, why it happens, what is wrong, triggered when]
  remedy: [排除方法, 处理方法, 解决方法, 维修方法, 修理方法, 检修方法, 处置方法, 消除方法, 解除方法, 纠正方法, 修复方法, 恢复方法, 解决方案, 处理方案, 维修方案,
           处理方式, 处理意见, 处理建议, 维修建议, 修复建议, 维修内容, 修理内容, 检修内容, 处理内容, 维修情况, 处理情况, 处理结果, 维修结果, 完成情况, 处理步骤,
           排除步骤, 解决步骤, 维修步骤, 办法, 措施, 整改措施, 对策, 处理, 排除, 解决, 处置, 建议, 指导, 应对, 怎么办, 故障排除, 用户操作,
           remedy, remedies, solution, solutions, action, actions, fix, resolution, countermeasure, countermeasures, measure, measures,
           correction, corrections, repair, recovery, recommendation, recommendations, what to do, result, outcome, how to fix, try this,
           troubleshooting, work performed, work done, work carried out, workaround, cure, elimination, treatment,
           handling, suggestion, advice, how to clear, operator response, response, next steps, help, check and remedy]
  # Numbered steps that lead to the cause.
  procedure: [排故程序, 排故步骤, 隔离程序, 故障隔离, 诊断流程, 排查流程, 处理流程, 操作步骤, procedure, fault isolation,
              isolation procedure, troubleshooting procedure, diagnostic procedure, diagnostic steps, test procedure,
              steps, instructions]
  effect: [对系统的影响, 影响, 后果, 危害, 反应, 响应, 停机方式, 保护动作, 系统动作, effect, effects, consequence, consequences, impact, reaction,
           response, system action, result, stop mode, machine behaviour, impact on the system]
  symptom: [现象, 表现, 症状, 征兆, 故障描述, 问题描述, 异常描述, 缺陷描述, 缺陷内容, 故障简述, 故障情况, 异常情况, 故障状况, 故障状态, 故障特征, 报修内容, 报修原因,
            symptom, symptoms, indication, indications, complaint, condition, observation, problem description, fault description,
            failure description, issue description, phenomenon, discrepancy, what you see, situation, behaviour, sign]
  code: [代码, 故障码, 错误码, 报警码, 告警码, 异常码, 状态码, 返回码, 报警号, 故障号, 错误号, 告警号, 报警号码, 报警编号, 故障编号, 错误编号, 告警编号, 故障编码,
         报警编码, 错误编码, 告警id, 代号, 显示, 故障显示, 面板显示, 编号, 号码, 编码, 故障位, 闪烁次数, code, codes, dtc, alarm no, alarm number,
         error no, error number, fault no, fault number, alarm id, error id, fault id, event id, message number, display, number,
         "no", nr, id, hex, bit, flash code, blinks, beeps]
  check: [检查方法, 检查步骤, 检查项目, 检查内容, 检查要点, 确认方法, 判断方法, 排查方法, 排查步骤, 检测方法, 诊断方法, 诊断步骤, 检查, 排查, check,
          checks, inspection, verification, confirmation, test, what to check, check point, things to check, how to confirm]
  warning: [警告, 危险, 注意事项, 注意, 小心, 当心, 警示, 安全提示, 安全事项, 安全须知, 安全措施, warning, warnings, caution, danger, safety,
            precautions, notice, important, attention]
  part: [部件, 部位, 零件, 组件, 元件, 总成, 子系统, 系统, 部件名称, component, sub component, subcomponent, part, subsystem, system, assembly,
         item]
  equipment: [设备, 资产, 机型, 车型, 型号, 品牌, 厂家, 厂商, 机床, 机台, 机器, 设备名称, 设备型号, 设备编号, equipment, machine, model, make,
              manufacturer, brand, asset, device, asset description, equipment name, machine no, vehicle]
  name: [故障名称, 故障模式, 失效模式, 失效形式, 名称, 标题, 信息, 故障, 问题, 报警, 告警, 错误, 异常, 缺陷, 提问, 问, 项目, 故障类型, 报警类型, 系统报警, 提示信息,
         显示内容, 保护功能, failure mode, name, message, text, title, summary, subject, fault, faults, failure, problem,
         problems, trouble, malfunction, issue, alarm, error, event, question, q, fault type, display]
  # The name of a fault that has no other.
  description: [描述, 内容, 说明, 定义, 含义, 释义, 解释, 详情, 告警解释, description, meaning, definition, explanation, content,
                contents, details]
  similar: [类似故障, 相似故障, 同类故障, similar fault, similar case]

# Too vague to open a section unless the document repeats them, though clear enough at the head of a column.
vague: [名称, 标题, 内容, 信息, 系统, 检查, 排查, 显示, 异常, 单位, 状态, 结果, 复位, 时间, 类型, 分类, 位置, 步骤, 项目, 功能, 端子, 参数, 编码, display,
        test, item, system, name, title, text, subject, summary, content, contents, part, condition, state, result, reset, type, group,
        count, why, time, measure, page, step, "no", number, id, bit, hex, led, pin, terminal, value, setting, function, order, sign,
        fixed, resolved, solved, help, access, range, frequency, source, figure, section, chapter, event, check]
# These may stand before a listed word, or after it, and leave it its role.
qualifiers: [故障, 可能, 主要, 常见, 根本, 直接, 产生, 发生, 的, 报警, 告警, 错误, 异常, 问题, 处理, 解决, 排除, 维修, 纠正, 应对, 建议, 适用, 采取, 该, 此,
             系统, possible, probable, likely, potential, common, root, recommended, corrective, remedial, suggested, required, fault,
             failure, alarm, error, problem, the, system]
endings: [方法, 办法, 措施, 内容, 信息, 描述, 说明, 如下, 有, 以下几点, 以下几种, s, taken, required, text, steps, are, include, of failure, of fault,
          of the fault]
# A heading such as these opens a chapter, unless it stands under a fault.
chapters: [故障排除, 故障处理, 故障诊断, 故障分析, 故障检修, 故障代码, 报警代码, 错误代码, 常见故障, 常见问题, 故障说明, 报警说明, 注意事项, 安全须知, 安全事项,
           说明, troubleshooting, fault codes, error codes, alarm codes, diagnosis, repair, safety, precautions, description,
           parameters, reference]

# What opens a numbered case: 例12. / 案例3： / Case 4:
case_markers: [案例, 实例, 例, 故障, 问题, case, example, problem, question, q]
# What may announce the code in a title: Alarm 3100, Task 31-402
code_markers: [故障代码, 错误代码, 报警代码, 故障码, 错误码, 报警号, 报警, 告警, 故障, 错误, 任务, 代码, fault code, error code, alarm code, alarm, error, fault,
               warning, code, task, event, message, trip]
# Dropped from the end of a case's title.
title_endings: [的维修, 维修, 的排除, 一例]
# A cell that repeats the one above it.
ditto: [同上, 同前, 〃, ″, '"', ditto, as above, same as above]
# A cell or list item that says nothing.
placeholders: [保留, 无, 暂无, 待定, 待查, 待处理, 待备件, 待确认, 略, reserved, none, n/a, na, tbd, "null", nan]
# A sentence after a cause that says how to confirm it.
check_verbs: [检查, 测量, 测得, 观察, 查看, 确认, 检测, 测试, 核对, 万用表, 兆欧表, 示波器, check, measure, inspect, verify, confirm, test]
