labels-in-no-list.txt:
  text: |
    Boiler alarms
    2101 Flame lost
    Background: The photocell is dirty.
    Way forward: Clean the photocell.
    2102 Water level low
    Background: The feed pump is blocked.
    Way forward: Clean the pump strainer.
    2103 Fan overload
    Background: The fan bearing is worn.
    Way forward: Replace the bearing.
  faults:
    - {name: Flame lost, codes: [2101], causes: [The photocell is dirty > Clean the photocell]}
    - {name: Water level low, line: 5}
    - {name: Fan overload, causes: [The fan bearing is worn > Replace the bearing]}

headers-in-no-list.csv:
  text: |
    毛病,缘故,法子
    电机不转,熔断器熔断,更换熔断器
    油温过高,冷却器堵塞,清洗冷却器
    皮带打滑,张紧轮磨损,更换张紧轮
  faults:
    - {name: 电机不转, causes: [熔断器熔断 > 更换熔断器]}
    - {name: 油温过高, causes: [冷却器堵塞 > 清洗冷却器]}
    - {name: 皮带打滑}

particulars-under-each-heading.md:
  text: |
    # Mixer
    ## Bowl does not lift
    All sizes

    Cause: Lift chain broken

    Remedy: Replace the chain
    ## Beater stalls
    All sizes

    Cause: Belt worn

    Remedy: Replace the belt
  faults:
    - {name: Bowl does not lift, line: 2}
    - {name: Beater stalls, line: 8}

numbered-examples-inside-an-alarm.txt:
  text: |
    Packer alarms
    410 Film run out
    Cause: The reel is empty.
    Remedy: Fit a new reel.
    420 Bag length invalid
    Cause: The length is outside the range.
    Example 1:
    A length of 0
    Remedy: Enter a length between 80 and 400 mm.
    430 Jaw blocked
    Cause: Product is caught in the jaw.
    Remedy: Remove the product.
  faults:
    - {name: Film run out}
    - {name: Bag length invalid, codes: [420]}
    - {name: Jaw blocked, line: 10, causes: [Product is caught in the jaw > Remove the product]}

tables-that-list-no-faults.md:
  text: |
    # Drive manual
    ## Terminals
    |Pin|Name|Description|
    |-|-|-|
    |1|COM|Common of the inputs|
    |2|RUN|Starts the motor|
    ## Settings
    |Code|Name|Range|Default|
    |-|-|-|-|
    |P01|Ramp time|0-60 s|5|
    |P02|Overload level|50-150%|100|
    ## Dealers
    |Name|Address|Phone|
    |-|-|-|
    |Northern Drives|4 Mill Lane|555 0100|
    ## Faults
    |Code|Name|Remedy|
    |-|-|-|
    |F01|Overcurrent|Lengthen the ramp|
  faults:
    - {name: Overcurrent, codes: [F01]}

a-name-and-its-remedy-in-one-cell.md:
  text: |
    # 故障代码
    |代码|处理方法|
    |-|-|
    |H1|水箱缺水<br>请补水后重新启动。|
    |H2|排水超时，请清理排水泵滤网。|
  faults:
    - {name: 水箱缺水, codes: [H1], remedies: [请补水后重新启动]}
    - {name: 排水超时, codes: [H2], remedies: [请清理排水泵滤网]}

paragraphs-that-open-with-their-titles.md:
  text: |
    # Chiller
    ## Troubleshooting
    The pump is noisy. Air is trapped in the casing. Bleed the pump.

    The compressor does not start. The flow switch is stuck. Clean the flow switch.

    Oil pressure too low. The oil filter is blocked. Replace the filter.
  faults:
    - {name: The pump is noisy, line: 3, causes: [Air is trapped in the casing > Bleed the pump]}
    - {name: The compressor does not start}
    - {name: Oil pressure too low}

results-in-any-words.csv:
  text: |
    Date,Fault,Action,Worked?
    2026-05-04,Hoist brake slips,Adjusted the spring,no
    2026-05-05,Hoist brake slips,Cleaned the disc,failed
    2026-05-06,Hoist brake slips,Replaced the linings,yes
  faults:
    - {name: Hoist brake slips, line: 4, remedies: [Replaced the linings]}

a-blank-cell-about-another-machine.csv:
  text: |
    设备,故障现象,原因
    1号空压机,排气温度高,冷却器堵塞
    ,油耗大,油分芯破损
    ,注塑机射胶无力,止逆环磨损
  faults:
    - {name: 排气温度高, equipment: [1号空压机]}
    - {name: 油耗大, equipment: [1号空压机]}
    - {name: 注塑机射胶无力, equipment: [注塑机]}

every-warning.md:
  text: |
    # Press faults
    Warning: Block the ram.

    Warning: Lock out the supply.

    Caution: The oil is hot.

    Danger: The accumulator stays charged.

    |Symptom|Cause|
    |-|-|
    |Ram drifts|Seal worn|
  faults:
    - {name: Ram drifts, warnings: [Block the ram, Lock out the supply, The oil is hot, The accumulator stays charged]}

a-row-that-goes-on-overleaf.md:
  text: |
    |Trouble|Cause|Remedy|
    |-|-|-|
    |Engine will not start|Flat battery|Charge it|

    Page 12

    |Trouble|Cause|Remedy|
    |-|-|-|
    |Engine will not start (continued)|No fuel|Fill the tank|
  faults:
    - {name: Engine will not start, causes: [Flat battery > Charge it, No fuel > Fill the tank]}
