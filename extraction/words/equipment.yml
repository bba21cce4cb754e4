# What marks a run of letters and digits as a model name. The patterns see folded text.
before_model: '配套|配置|配有|采用|型号[为是:]?|一台|model'
after_model: '的?(?:系统|系列|型|数控|立式|卧式|龙门|(?:交流|直流)?(?:伺服|主轴)?驱动)|series|control'
# Spelled like a model, but a quantity.
quantity: '(?:ac|dc)?\d+(?:v|kv|kva|vac|vdc|hz|kw|mm|min|ms|mpa|rpm|h|r)'

# Which of a plant's like machines: 1#注塑机, #2炉, 三号线. The number stands before a kind of machine, or one of these.
unit_number: '(?<![a-z0-9.报])(?:#(\d{1,2})|(\d{1,2}) ?[#号]|([一二三四五六七八九])号) ?'
unit_nouns: '[机线泵炉车站]'
# A message that is no more than the number.
bare_unit: '(?:那|是)?(?:(?:#\d{1,2}|\d{1,2}#)的?呢?|\w{1,2}号的?呢)[?。]?'
numerals: 一二三四五六七八九

# Two neighbouring words that happen to spell a make between them: 刀库卡住 is no KUKA.
not_makes: ['[刀仓冷料具据]库卡', '库卡[住死刀滞在了顿壳]', '[作转滑平刀]台达', '台达[到标不]', '[太过偏较变大减很]小松', '小松[动开脱了旷]',
            '[主板网插号]卡特', '卡特[别定性]', '[规栅价合严]格力', '油研[伤死磨坏]', '[无方办没]法道', '[谐纹声滤]波音', '[几数一二两三五]百超',
            '[接导开流疏]通快', '[触启激开突偶]发格']
