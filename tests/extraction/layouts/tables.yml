alarm-table.md:
  text: |
    ---
    title: 汇川 MD290 故障表
    ---
    |序号|故障名称|故障代码|故障原因排查|故障处理对策|
    |-|-|-|-|-|
    |1|风扇故障|E21|1、风扇卡死</br>2、插头脱落|1、清理异物</br>2、插好插头|
    |2|存储器异常|E22|保留|按<RESET>键|
  faults:
    - {name: 风扇故障, line: 6, codes: [E21], equipment: [汇川 MD290], causes: [风扇卡死 > 清理异物, 插头脱落 > 插好插头]}
    - {name: 存储器异常, line: 7, causes: [], remedies: [按<RESET>键]}

blank-means-as-above.csv:
  text: |
    System,Component,Sub-component,Failure mode,Effect,Severity,Cause,Action
    Brakes,Caliper,Piston,Seized,Drag,3,Rust,Rebuild it
    ,,,,,3,Swollen seal,
    ,,,Leaking,Soft pedal,4,Cut seal,Fit a seal kit
    ,Disc,,Warped,Judder,2,Overheating,Skim it
  faults:
    - {name: Seized, line: 2, parts: [Brakes, Caliper, Piston], causes: [Rust > Rebuild it, Swollen seal]}
    - {name: Leaking, line: 4, parts: [Brakes, Caliper, Piston], effects: [Soft pedal]}
    - {name: Warped, line: 5, parts: [Brakes, Disc]}

cells-over-lines.csv:
  text: |
    三月维修台账;;
    ;;
    故障现象;原因;措施
    "不能启动";"急停未复位
    门锁未到位";复位后重启
    异响;轴承缺油;同上
  faults:
    - {name: 不能启动, line: 4, causes: [急停未复位, 门锁未到位], remedies: [复位后重启]}
    - {name: 异响, line: 6, causes: [轴承缺油 > 复位后重启]}

work-order-export.csv:
  text: |
    工单编号,报修日期,设备名称,故障部位,故障类型,故障描述,原因分析,处理措施,更换备件,处理部门,停机时长,处理结果
    20240301,2024/3/1,1号冲床,离合器,机械,滑块不下行,摩擦片磨损,更换摩擦片,摩擦片,机修,3,已修复
    20240302,2024/3/2,,,电气,照明灯不亮,灯管老化,更换灯管,灯管,电修,1,已修复
    20240303,2024/3/9,,,电气,照明灯不亮,镇流器损坏,更换镇流器,,电修,1,已修复
    合计,,,,,,,,,,5,
  faults:
    - {name: 滑块不下行, equipment: [1号冲床], parts: [离合器], codes: [], causes: [摩擦片磨损 > 更换摩擦片]}
    - {name: 照明灯不亮, equipment: [], parts: [], causes: [灯管老化 > 更换灯管]}
    - {name: 照明灯不亮, line: 4}

maintenance-system-export.csv:
  text: |
    WO Number,Date Reported,Asset Description,Problem Description,Cause Code,Action Taken,Completed By,Repair Time
    88120,3/4/2024,Palletiser 2,Gripper drops cartons,Vacuum leak,<p>Replaced <b>suction</b>&nbsp;cups</p>,night shift,1.5
  faults:
    - name: Gripper drops cartons
      equipment: [Palletiser 2]
      codes: []
      causes: [Vacuum leak > Replaced suction cups]

two-row-header.csv:
  text: |
    序号,报警,,分析与措施,
    ,代码,名称,原因,处理方法
    1,401.0,伺服未就绪,急停未释放,释放急停
  faults:
    - {name: 伺服未就绪, line: 3, codes: [401], causes: [急停未释放 > 释放急停]}

header-in-two-languages.csv:
  text: |
    故障现象,原因,对策
    Symptom,Cause,Remedy
    漏气,密封圈老化,更换密封圈
  faults:
    - {name: 漏气, line: 3}

repeated-symptom.csv:
  text: |
    No.,Problem,Probable cause,Corrective action
    1,Low pressure,Air leak,Seal the joints
    2,Low pressure,Dirty filter,Change the filter
    3,Oil in the air,Worn rings,Overhaul the pump
  faults:
    - {name: Low pressure, codes: [], causes: [Air leak > Seal the joints, Dirty filter > Change the filter]}
    - {name: Oil in the air, line: 4}

groups-and-a-second-table.csv:
  text: |
    故障现象,原因,处理
    一、起升机构,,
    溜钩,制动器间隙大,调整间隙
    注：检修前须断电,,
    台达 VFD-M 报警,,
    代码,含义,对策
    OC,过电流,延长加速时间
    代码,含义,对策
    Lv,电压不足,检查电源
  faults:
    - {name: 溜钩, section: 起升机构}
    - {name: 过电流, codes: [OC], causes: [], remedies: [延长加速时间]}
    - {name: 电压不足, codes: [Lv], line: 9}

number-message-description.md:
  text: |
    ## G codes
    |Code|Description|
    |-|-|
    |G00|Rapid move|

    ## Alarm list
    |Number|Message|Description|
    |-|-|-|
    |0001|PARITY|A character was misread.|
    |0002|TOO LONG|The block is too long. Modify the program.|

    |Alarm number|Corrective action|Contents|
    |-|-|-|
    |WN07 LADDER STOPPED|1 Start the ladder.<br>2 Save it.|The ladder is not running.|
    |FILE IS LOCKED|Unlock it.|Another user has it.|
  faults:
    - {name: PARITY, codes: ["0001"], causes: [A character was misread]}
    - {name: TOO LONG, causes: [The block is too long > Modify the program]}
    - {name: LADDER STOPPED, codes: [WN07], causes: [The ladder is not running > Start the ladder > Save it]}
    - {name: FILE IS LOCKED, codes: []}

cause-and-remedy-in-one-cell.csv:
  text: |
    故障,原因及处理方法
    封口不牢,"1.温度偏低，调高温度
    2.胶带破损，更换胶带"
    膜跑偏,原因：导辊不平行。处理：校正导辊
  faults:
    - {name: 封口不牢, causes: [温度偏低 > 调高温度, 胶带破损 > 更换胶带]}
    - {name: 膜跑偏, causes: [导辊不平行 > 校正导辊]}

a-table-for-each-fault.md:
  text: |
    # Generator set
    ## Engine will not crank
    |Possible cause|Remedy|
    |-|-|
    |Flat battery|Charge it|
    |Stop button pressed|Release it|

    ## Black smoke
    |No.|Cause|Solution|
    |-|-|-|
    |1|Blocked air filter|Change it|
  faults:
    - {name: Engine will not crank, line: 2, causes: [Flat battery > Charge it, Stop button pressed > Release it]}
    - {name: Black smoke, line: 8, causes: [Blocked air filter > Change it]}

report-forms.md:
  text: |
    |设备名称|3号磨床|报修日期|3月5日|
    |-|-|-|-|
    |故障现象|砂轮架不进给|||
    |原因分析|电磁阀卡死|||
    |处理措施|清洗电磁阀|||
    |维修人|甲班|验收人|乙班|

    |故障代码|F12|
    |-|-|
    |故障名称|输入缺相|
    |可能原因|处理措施|
    |进线松动|紧固进线|
    |熔断器熔断|更换熔断器|
  faults:
    - {name: 砂轮架不进给, line: 1, equipment: [3号磨床], causes: [电磁阀卡死 > 清洗电磁阀]}
    - {name: 输入缺相, line: 8, codes: [F12], causes: [进线松动 > 紧固进线, 熔断器熔断 > 更换熔断器]}

a-fault-a-column.csv:
  text: |
    故障现象,温度不升,温度波动
    原因,加热管断路,热电偶松动
    处理,更换加热管,固定热电偶
  faults:
    - {name: 温度不升, causes: [加热管断路 > 更换加热管]}
    - {name: 温度波动, causes: [热电偶松动 > 固定热电偶]}

converted-from-pdf.md:
  text: |
    # 故障表

    <table>
    <tr><td>故障现象</td><td>原因</td><td>排除方法</td></tr>
    <tr><td rowspan="2">轴承发热</td><td>缺油</td><td>加油</td></tr>
    <tr><td>不对中</td><td rowspan="2">重新找正</td></tr>
    <tr><td>振动大</td><td>联轴器偏斜</td></tr>
    </table>

    续表

    <table><tr><td>流量小</td><td>叶轮堵塞</td><td>清理叶轮</td></tr></table>
  faults:
    - {name: 轴承发热, line: 5, causes: [缺油 > 加油, 不对中 > 重新找正]}
    - {name: 振动大, line: 7, causes: [联轴器偏斜 > 重新找正]}
    - {name: 流量小, line: 12}

pasted-table.txt:
  text: "报警一览\n代码\t系统报警\t处理方法\nA01\t电池电压低\t更换电池\n\n故障现象：\t黑屏\n原因：\t背光损坏\n"
  faults:
    - {name: 电池电压低, line: 3, codes: [A01], parts: []}
    - {name: 黑屏, line: 5, causes: [背光损坏]}

alarms.jsonl:
  text: |
    {"id": 112, "level": 5, "zh": {"description": "碰撞检测", "cause": NaN, "solution": "移开障碍物"}}

    {"id": 113, "description": "超速", "causes": [{"text": "负载过重", "remedies": ["减载"]}, {"text": "增益过高"}]}
  faults:
    - {name: 碰撞检测, line: 1, codes: [112], remedies: [移开障碍物]}
    - {name: 超速, line: 3, causes: [负载过重 > 减载, 增益过高]}

help-page.html:
  text: |
    <html><head><title>Help</title><style>p {color: red}</style></head><body>
    <nav>Cause: a link</nav>
    <h2>Fan is   noisy</h2>
    <p><b>Cause</b>:</p><ol><li><p>Loose guard</p></li><li>Dry
      bearing</li></ol>
    <p>Remedy:<br>1. Tighten it<br>2. Grease it &amp; run it</p>
    <details><summary>Why is the display blank?</summary><p>Check the fuse.</p></details>
    </body></html>
  faults:
    - {name: Fan is noisy, causes: [Loose guard > Tighten it, Dry bearing > Grease it & run it]}
    - {name: "Why is the display blank?", remedies: [Check the fuse]}

lined-up-with-spaces.txt:
  text: |
    Fault code     Description    Action
    -------------  -------------  ---------------
    F01            Overcurrent    Check the cable
    SPN 100 FMI 1  Oil pressure   Top up
  faults:
    - {name: Overcurrent, line: 3, codes: [F01], remedies: [Check the cable]}
    - {name: Oil pressure, codes: [SPN 100 FMI 1]}

a-check-for-each-cause.md:
  text: |
    |故障显示|故障名称|故障原因|确认方法|解决办法|
    |-|-|-|-|-|
    |E.OC1|加速过流|加速太快|查看参数|延长加速时间|
    |||输出短路|摇表测量|排除短路|
  faults:
    - name: 加速过流
      codes: [E.OC1]
      checks: []
      causes: ["加速太快 ? 查看参数 > 延长加速时间", "输出短路 ? 摇表测量 > 排除短路"]
