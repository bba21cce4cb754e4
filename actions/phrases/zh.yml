separator: "；"
labelled: "{label}：{text}"
bracketed: "{text}（{aside}）"
source: "来源：{place}"
place: "{file} 第 {line} 行"
place_page: "{file} 第 {page} 页"
place_heading: "{file}“{part}”"
place_row: "{file}“{part}”第 {row} 行"
demo: 示例资料，仅供演示，不可用于实际维修。

Fault: 故障
Symptom: 现象
Cause: 原因
Check: 确认
Remedy: 处理
Effect: 影响
Warning: 警告
Part: 部件
Equipment: 设备
Code: 报警代码
Document: 文档

causes_and_remedies: 可能原因与处理：
causes: 可能原因：
remedies: 处理方法：
other_remedies: 其他处理方法：
confirmed: "已确认 {count} 次"
no_cause: 资料里没有写明原因。
no_remedy: 资料里有这个故障，但没有记录处理方法。
no_symptom: 资料里没有另外记录它的现象。
no_effect: 资料里没有记录它的影响。
original: 原文：
read_from_start: 从头看
read_on: 继续阅读
repeats: "共有 {count} 行记录内容相同。"
scope: "当前只查：{equipment}"
unscope: 查全部文档
unscoped: 好的，之后查全部文档。
is_it_here: 我不太确定。是这一段吗？
corrected: 这条记录经管理员更正，与原文不完全相同。
corrected_words: "管理员更正的内容，不是原文：{words}"
merged_source: "合并自：{place}"
also_possible: 也可能是：
leads_to: 资料里，这个原因会导致：

which_fault: 有几条记录都有可能，是哪一个？
which_equipment: 是哪种设备？
which_position: 是哪个轴或关节？
is_it_this: 没有十分把握，是下面这个故障吗？
which_other: 那会不会是下面这些？
position: "{position} 轴"
none_of_these: 都不是
not_covered: 现有资料里没有找到这个问题，我不猜。可以补充设备型号、报警代码或更具体的现象再问。
unknown_code: "现有资料里没有{equipment}报警代码 {code}。请核对代码和设备型号。"
of_that_equipment: 这种设备的
not_understood: 没看懂是什么故障。请说说设备、现象或报警代码，例如“主轴不转”。
need_symptom: 这台设备出了什么现象，或者报了什么代码？
nearest: 最接近的记录（未必相关）：
empty: 还没有导入任何资料。请先运行 paigu ingest 文件或文件夹。
no_subject: 请先告诉我是哪个故障。
no_such_choice: 没有这个选项，请重新选择，或者再描述一下故障。
expired: 这个选项已经失效，请重新提问。
that_is_all: 这条记录只有这些内容。
nothing_more: 资料里没有其他可能了。
none_noted: 好的，已记下这个问题没有找到答案。可以补充设备型号或更具体的现象再问。

show_guide: 逐步排查
show_similar: 相似故障
show_more: 更多
fixed: 解决了
not_this: 不是这个
skip: 跳过
step: "第 {number} 步（共 {total} 步）：{cause}"
step_without_cause: 按资料处理
cases: "{count} 条记录"
of_fault: "对应故障：{title}"
did_it_fix: "确认一下：处理“{cause}”以后，故障解决了吗？"
guide_fixed: "好的，已记下这次的原因：{cause}。以后会把它排得更靠前。"
guide_failed: 资料里的原因都查过了，没有找到。建议联系厂家或资深技师。
guide_skipped: 资料里的原因已经列完，下面这些跳过了，还没有排除：
guide_impossible: 资料里没有记录这个故障的原因或处理方法，无法逐步排查。
guide_stopped: 好的，排查到此为止。
guide_waits: 不急。这一步查完，告诉我结果。
no_guide: 现在没有正在进行的逐步排查。
glad: 修好就好。
acknowledged: 好的。
wait: 不急。

note_read: 从这段记录里读出：
note_cleared: 已排除
note_not_kept: 以上只是摘录，没有存入知识库。要让我以后据此回答，请把记录存成文件导入。
note_wanted: 请把记录接在后面一起发来，例如“提取：主轴不转，检查发现皮带断裂，更换后正常”。
note_empty: 没有从这段文字里读出故障现象、原因或处理方法。

listing: "共有 {count} 条相关故障记录："
count_of: "与“{subject}”有关的故障记录有 {count} 条。"
similar: "与“{title}”有相同原因或处理方法的故障："
shares: "相同之处：{shared}"
no_similar: "没有其他故障与“{title}”有相同的原因或处理方法。"
counts: "知识库有 {documents} 份文档、{faults} 个故障。"
aliases: 也写作
entities: 实体
relations: 关系
entity: "{kind}“{text}”，出现在 {count} 个故障中："

atc_instruction: 管制指令
atc_readback: 复诵
atc_correct: 复诵正确：识别出的各项都与指令一致。
atc_wrong: 复诵有误：
atc_differs: "{label}：指令是 {given}，复诵是 {heard}"
atc_missing: "{label}：指令是 {given}，没有复诵"
atc_added: "{label}：指令里没有 {heard}"
atc_negated: "不得{verb}"
atc_separator: "、"
atc_nothing: 没有识别出管制指令的内容。请发一条中文指令，例如“南方3752，跑道36R外等待”。
atc_no_instruction: 请先发管制指令，再发复诵。
atc_invitation: 接着发“复诵：……”可以核对复诵。
atc_caution: 仅供训练和复盘，不可用于实际管制。
atc_callsign: 呼号
atc_action: 动作
atc_facing: 朝向
atc_heading: 航向
atc_stand: 停机位
atc_taxiway: 滑行道
atc_holding_point: 等待点
atc_runway: 跑道
atc_altitude: 高度
atc_frequency: 频率
atc_squawk: 应答机
atc_qnh: 修正海压
atc_speed: 速度
atc_waypoint: 航路点

papers_about: "关于“{topic}”的文献："
papers_like: "与“{title}”类似的文献："
papers_like_text: 与这段文字相近的文献：
papers_further: 更多文献：
paper_shares: "共同用词：{terms}"
paper_illustrative: 示例
paper_keywords: "关键词：{keywords}"
et_al: "{authors} 等"
show_like_paper: 类似文献
related_reading: 相关文献：
no_library: 文献库还是空的。请先运行 paigu library add 文件。
no_papers: 文献库里没有找到相关的文献。可以换个说法，或者少用几个词再试。
no_more_papers: 文献库里没有更多相关的文献了。
which_topic: 想找哪方面的文献？例如“推荐几篇关于脉冲压缩的文献”，也可以直接贴一段摘要。
which_paper: 是哪一篇？例如“和第二篇类似的”。
demo_papers: 标有“示例”的条目仅供演示，不是真实文献。

greet: 你好，我是排故助手。请描述故障现象，或者告诉我报警代码。
thanks: 不客气。
goodbye: 再见，注意安全。
out_of_scope: 这个我帮不上。我只根据已导入的资料回答设备故障问题。
help: |-
  我根据已导入的手册和维修记录回答，每条都注明出处。可以这样问：
  现象或代码：刀架转个不停怎么办、报警 401 是什么意思
  问做法或数值：滤网怎么换；额定电流是多少
  接着问：什么原因、第二个、不是，是西门子的、带我逐步排查
  查资料：主轴有哪些故障、风扇坏了会导致什么、有没有类似的、一共有多少故障
  管制指令：南方3752，跑道36R外等待；再发复诵可以核对
  找文献：推荐几篇关于脉冲压缩的文献、和第二篇类似的，或者贴一段摘要

shortened: 回答较长，一条消息放不下。
show_rest: 查看其余内容
not_yours: 这些按钮只有提问的人能用。请 @我 提出你的问题。
members_only: 我只回答本工作区成员的提问。
text_only: 我在这里看不了图片和文件。请输入报警代码，或用文字描述故障。
slow_down: 一分钟内的消息超过了 {count} 条。请等一分钟再问。

too_long: "消息超过了 {count} 个字，请缩短后再发。"
starting: 助手正在启动，请稍等几秒再试。
restarting: 助手意外停止，正在重启，请稍后重试。
failed: 处理这条消息时出错了，请重试。
store_failed: "知识库暂时无法使用，请稍后重试。（{reason}）"
busy: 现在提问的人太多，请稍后重试。
