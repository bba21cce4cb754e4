unlabelled-first-line.txt:
  text: |
    “蓄电池充电电流表指示为0A或只有零点几安

    可能原因：① 充电接触器线圈断路。使用万用表测量线圈电阻为无穷大；② 充电器输出保险熔断。

    排除方法：① 断开蓄电池，拆下配电盒，更换充电接触器；② 断开蓄电池，更换保险。”
  faults:
    - name: 蓄电池充电电流表指示为0A或只有零点几安
      line: 1
      symptoms: [蓄电池充电电流表指示为0A或只有零点几安]
      causes:
        - 充电接触器线圈断路 ? 使用万用表测量线圈电阻为无穷大 > 断开蓄电池，拆下配电盒，更换充电接触器
        - 充电器输出保险熔断 > 断开蓄电池，更换保险。”

labels-as-headings.md:
  text: |
    # Chiller service guide

    ## Compressor short-cycles

    ### Symptoms
    - It stops within a minute.

    ### Possible causes
    1. Low charge.
    2. Blocked strainer.

    ### Corrective action
    1. Find the leak and recharge.
    2. Clean the strainer.

    **Warning:** Isolate the supply first.

    ## Pump is noisy

    **Cause:** Air in the circuit.

    **Remedy:** Bleed it.
  faults:
    - name: Compressor short-cycles
      line: 3
      symptoms: [It stops within a minute]
      causes: [Low charge > Find the leak and recharge, Blocked strainer > Clean the strainer]
      warnings: [Isolate the supply first]
    - {name: Pump is noisy, line: 18, causes: [Air in the circuit > Bleed it]}

one-line-each.txt:
  text: |
    故障现象：油温过高。故障原因：(1) 冷却器堵塞；(2) 油位过低。处理方法：停机降温后再检修。
    故障現象：壓力不足。故障原因：溢流閥卡滯。處理方法：清洗閥芯。
  faults:
    - {name: 油温过高, line: 1, causes: [冷却器堵塞, 油位过低], remedies: [停机降温后再检修]}
    - {name: 壓力不足, line: 2, causes: [溢流閥卡滯 > 清洗閥芯]}

cases.txt:
  text: |
    3.2 刀库故障
    例7 ~ 例8.刀库不转的故障维修
    例7.故障现象：某加工中心换刀时刀库不转。
    分析及处理过程：检查发现刀库电机的热继电器已经损坏。更换热继电器后，故障排除。
    例8.故障现象：某加工中心开机后刀库不能回零。
    分析及处理过程：检查发现回零开关的插头松动。重新插好后，机床恢复正常。
    类似故障：某加工中心刀库转位不到位。
    分析及处理过程：检查发现计数开关松动。紧固后，故障排除。
  faults:
    - {name: 刀库不转的故障, line: 3, section: 刀库故障}
    - {name: 刀库不转的故障, line: 5}
    - {name: 某加工中心刀库转位不到位, line: 7}

brackets.txt:
  text: |
    1、输送带跑偏
    【故障原因】
    （1）滚筒不平行
    （2）落料点偏斜
    【排除方法】
    （1）调整滚筒轴承座
    （2）调整导料槽
    2、减速机漏油
    【故障原因】油封老化
    【排除方法】更换油封
  faults:
    - {name: 输送带跑偏, line: 1, causes: [滚筒不平行 > 调整滚筒轴承座, 落料点偏斜 > 调整导料槽]}
    - {name: 减速机漏油, line: 8, causes: [油封老化 > 更换油封]}

codes-as-titles.txt:
  text: |
    伺服驱动器报警一览

    AL.10 欠电压
    主回路电压低于允许值。
    原因：电源容量不足
    处理：加大变压器容量

    AL.16 编码器异常
    驱动器收不到编码器的数据。
    原因：插头脱落
    处理：插好插头
  faults:
    - {name: 欠电压, line: 3, codes: [AL.10], symptoms: [主回路电压低于允许值], causes: [电源容量不足 > 加大变压器容量]}
    - {name: 编码器异常, line: 8, codes: [AL.16], causes: [插头脱落 > 插好插头]}

diagnostics-manual.txt:
  text: |
    Alarm reference

    21612 Axis enable was removed while moving
    Parameters: %1 = axis name
    Explanation: The enable signal went to zero during a move.
    Reaction: The channel stops.
    Remedy: Check the interface signal.
    Program continuation: Press the reset key.

    25050 Contour monitoring
    Parameters: %1 = axis name
    Explanation: The following error left its band.
    Reaction: The axis brakes.
    Remedy: Check the gain.
    Program continuation: Press the reset key.
  faults:
    - name: Axis enable was removed while moving
      line: 3
      codes: [21612]
      causes: [The enable signal went to zero during a move > Check the interface signal]
      effects: [The channel stops]
    - {name: Contour monitoring, line: 10, codes: [25050], causes: [The following error left its band > Check the gain]}

codes-as-headings.md:
  text: |
    # 壁挂炉说明书
    ## 故障代码
    ### E1：点火失败
    原因：燃气阀未打开

    解决方法：打开燃气阀后按复位键
    ### E4 水压过低
    系统缺水，请补水至 1.2 bar。
    ## 注意事项
    每年保养一次。
  faults:
    - {name: 点火失败, line: 3, codes: [E1], causes: [燃气阀未打开 > 打开燃气阀后按复位键]}
    - {name: 水压过低, line: 7, codes: [E4], causes: [系统缺水 > 请补水至 1.2 bar], warnings: []}

labelled-alarms.txt:
  text: |
    报警号：1002
    报警内容：润滑油位低
    报警号：1003
    报警内容：气压不足
    解除方法：检查气源
  faults:
    - {name: 润滑油位低, line: 1, codes: [1002]}
    - {name: 气压不足, line: 3, codes: [1003], remedies: [检查气源]}

remedy-after-each-cause.txt:
  text: |
    一、液压系统
    1. 油缸爬行
    产生该故障的主要原因有：
    （1）油缸内有空气。处理方法：往复运动排气。
    （2）导轨润滑不良。处理方法：补充导轨油。
    二、冷却系统
    1. 冷却液不出
    故障原因如下：
    （1）泵反转
    处理方法：对调两根相线
    （2）滤网堵塞
    处理方法：清洗滤网
  faults:
    - {name: 油缸爬行, line: 2, section: 液压系统, causes: [油缸内有空气 > 往复运动排气, 导轨润滑不良 > 补充导轨油]}
    - {name: 冷却液不出, line: 7, section: 冷却系统, causes: [泵反转 > 对调两根相线, 滤网堵塞 > 清洗滤网]}

analysis-lists-causes.txt:
  text: |
    1、水泵不上水
    故障分析：底阀漏水；吸水管进气。
    排除方法：修理底阀并重新灌泵。

    2、水泵振动大
    故障分析：地脚螺栓松动。
    排除方法：紧固螺栓。
  faults:
    - {name: 水泵不上水, causes: [底阀漏水, 吸水管进气], remedies: [修理底阀并重新灌泵]}
    - {name: 水泵振动大, line: 5, causes: [地脚螺栓松动 > 紧固螺栓]}

labels-without-colons.txt:
  text: |
    故障现象 刀架不转
    故障原因 电机缺相
    排除方法 检查接触器
  faults:
    - {name: 刀架不转, causes: [电机缺相 > 检查接触器]}

work-orders.txt:
  text: |
    工单号：W-0311
    设备名称：2号空压机
    设备型号：LG-22
    故障描述：排气温度高停机
    故障原因：油冷却器积灰
    处理措施：吹扫冷却器

    工单号：W-0312
    设备名称：冷干机
    故障描述：露点偏高
    处理措施：补充制冷剂
  faults:
    - {name: 排气温度高停机, line: 1, equipment: [2号空压机, LG-22], causes: [油冷却器积灰 > 吹扫冷却器]}
    - {name: 露点偏高, line: 8, equipment: [冷干机], remedies: [补充制冷剂]}

subheadings-are-items.md:
  text: |
    # 维修手册
    ## 故障排除
    本章列出常见故障。
    ### 电机不转
    #### 可能原因
    ##### 1. 熔断器熔断
    ##### 2. 热继电器动作
    #### 故障排除
    查明过载原因后再送电。
  faults:
    - {name: 电机不转, line: 4, causes: [熔断器熔断, 热继电器动作], remedies: [查明过载原因后再送电]}

problem-and-solution.txt:
  text: |
    Troubleshooting

    Problem: The labels print blank.
    Solution: Load the ribbon with its coated side down.

    Problem: The cutter jams.
    Possible causes include:
    - Glue on the blade
    - Card that is too thick
    What to do: Clean the blade with alcohol.
  faults:
    - {name: The labels print blank, line: 3, remedies: [Load the ribbon with its coated side down]}
    - {name: The cutter jams, line: 6, causes: [Glue on the blade, Card that is too thick]}

a-model-is-no-code.txt:
  text: |
    CK6140 车床主轴不转
    原因：离合器打滑
    处理：调整摩擦片

    X1 端子发热
    原因：螺钉松动
    处理：紧固
  faults:
    - {name: CK6140 车床主轴不转, codes: []}
    - {name: X1 端子发热, codes: []}

causes-that-look-like-codes.txt:
  text: |
    故障现象：系统不上电
    可能原因：
    F1 熔断
    F2 熔断
    排除方法：更换熔断器
  faults:
    - {name: 系统不上电, causes: [F1 熔断, F2 熔断], remedies: [更换熔断器]}

alarm-pages.md:
  text: |
    # 电源柜手册
    ## ALM-12001 电池电压低
    ### 告警解释
    电池电压低于阈值。
    ### 告警属性
    可自动清除。
    ### 对系统的影响
    断电后数据丢失。
    ### 可能原因
    电池老化
    ### 处理步骤
    1. 断开电池开关。

    注：先备份数据。

    2. 更换电池。
    ### 参考信息
    见附录。
  faults:
    - name: 电池电压低
      codes: [ALM-12001]
      symptoms: [电池电压低于阈值]
      effects: [断电后数据丢失]
      causes: [电池老化 > 断开电池开关 > 更换电池]

cases-with-numbered-labels.txt:
  text: |
    案例一 升降台过载
    1. 故障现象
    上行时报警。
    2. 故障原因
    抱闸未松开。
    3. 故障处理
    更换整流块。
    4. 维修总结
    抱闸要定期保养。
  faults:
    - {name: 升降台过载, symptoms: [上行时报警], causes: [抱闸未松开 > 更换整流块]}
