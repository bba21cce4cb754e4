# Regular expressions about wording. They see folded text: simplified, lower case, ASCII punctuation.

# Spelled out before English words are stemmed.
negative_contraction: "\\b(?:(?:do|does|did|is|are|was|were|has|have|could|would|wo|ca)n['’]?t|can ?not|(?:do|does|did|is|are|will) not)\\b"

# English words whose stem is another word.
unstemmed: [winding, positive, currently, plugged, pitting, coupling, bearing, housing, generally, tired]
# ...and words that the stemmer cuts too short.
stems: {overheating: overheat, overheated: overheat}

# Just before a term: the thing did not happen, or is missing.
negation: '(?:没有|不能|无法|不会|不再|不|没|无|未|_no_|_not_|_without_|_(?:unabl|fail|refus)__to_)$'
negative_particles: 不没无未
aspect_particle: 了
# Just before a term: the speaker rules it out.
denial: '(?:不是|并非|不在)[^|是]{0,2}$'

# In normalised text, what makes no difference between two wordings of a fact.
idle: '[的了|]|_(?:the|is|are|was)_'
# What must be written the same in both, even where the vocabulary has one group for either.
contrast: |-
  \d+(?:\.\d+)? | [+<>≤≥] | (?<![a-z0-9])- | -(?![a-z0-9])
  | [加减升降正反左右前后高低大小内外进出长短快慢冷热软硬主从副] | [上下](?=[限刀料升降]) | [交直](?=流) | [动静](?=[触片盘])
  | \b(?:left|right|upper|lower|front|rear|inner|outer|high|low|over|under|accel|decel|in(?=let|put)|out(?=let|put)|positive|negative)

# Which axis, joint or cylinder. Each pattern's first group is its letter or number.
positions:
  - '(?<![a-z0-9])([xyzabcuvw]) ?(?:[、,/和] ?[xyz] ?)*(?:轴|向|方向|-? ?axis)'
  - '(?<![a-z0-9])([xyz])(?![a-z0-9. ])'
  - '(?:关节|气缸|轴|joint|axis|cylinder|(?<![a-z])j) ?([1-9一二三四五六七八])(?![0-9a-z.直动开停下样个点])'
  - '(?<![0-9])第?([1-9一二三四五六七八])(?:个|号)? ?(?:关节|轴(?!承)|缸)'
axis_words: [轴, 关节, 第, _axi_, _j_, 一, 二, 三, 四, 五, 六, 七, 八]  # normalised

# The message asks how to do something or for a value, and so perhaps about no fault. It is evidence for the rankers.
not_a_fault:
  - '(?:怎么|怎样|如何|咋)(?:编|改|设|装|安装|接线|用|选|算|买|保养|备份|操作|加装|升级)|选型|哪[里儿]?[能有]?[买卖]|多少钱|价格|报价|哪家|哪个牌子'
  - '什么(?:型号|牌号|规格)|多久|多长时间|说明书|教程|想[给加买改]|[是为]多[少大]|电话|联系方式'
  - '\bwhat(?: is|''s| are) the (?:rated|nominal|max\w*|min\w*|normal|recommended)\b'
  - '\bhow (?:do|can|to|should)(?: i| you| we)? (?:set|install|program|wire|use|change|choose|select|adjust|calibrate|fit|order)\b'
  - '\bhow (?:often|much|many|long)\b|\b(?:price|cost|buy|supplier|supplies|sells|warranty|spec|specs|part number)\b|\b(?:what|which) (?:size|grade|type|torque|oil|grease)\b'

# What a request for a count or a list must name, for it to be about the knowledge base.
records: '故障|毛病|问题|报警|代码|原因|处理|记录|案例|文档|资料|手册|知识|图谱|实体|关系|节点|数据|统计|收录|[几少多]条|规模|\b(?:fault|failure|problem|issue|alarm|error|code|cause|remed|record|case|entr|document|manual|knowledge|graph|entit|relation|node|data|stat|total|count)'

# What a request for a part's faults must have, for it not to be one fault's title: 逆变器故障, "pump fault".
asks_for_list: '哪|什么|啥|常见|所有|全部|列|清单|汇总|都|容易|经常|一般|多少|有没有|看|查|\b(?:what|which|list|all|any|common|typical|usual|show|known|every|faults|failures|problems|issues|alarms|modes|wrong|ways)\b'

# Just before a bare number that is a model's: "and the 620?"
before_bare_model: '(?:^|\bthe |那|不是,? ?是)$'

# Part of a machine's program, though spelled like an alarm code.
program_word: '[gm]\d{1,2}|t\d{1,4}|s\d{2,5}'

# The message leans on an earlier one.
refers_back: '^(?:那|它|这|还|而且|另外|对了|并且|同时)|它|这个|这种|呢[?。]?$|\b(?:it|its|that|this|they|them|also|what about|how about)\b'
# The message puts its part, symptom or circumstance in place of the earlier one.
substitutes: '呢[?。]?$|^那?(?:如果|要是|换成)|说错|搞错|不对|我是说|\b(?:what about|how about|and if|what if|i meant?)\b'
# Groups of the vocabulary that are too general to name another trouble: 到底是啥坏了 asks about the one in hand.
general: [损坏, 异常, 失效, 参数, 硬件, 软件, 报警]

# A stretch in which any make, model, code or axis is one that the speaker rules out.
denied_name: '(?<!是)不是[^,;。是]{1,12}|(?:^|, ?)not (?:the |an? )?[^ ,;.]+'

# A place in a list; the last is 0.
ordinal_words: {最后: 0, 后面: 0, 后一: 0, 后者: 0, 前面: 1, 前者: 1, 头一: 1, 最上面: 1, last: 0, latter: 0, former: 1, top: 1, first: 1, second: 2,
                third: 3, fourth: 4, fifth: 5, sixth: 6, seventh: 7, eighth: 8, two: 2, three: 3, four: 4, five: 5, number one: 1, option one: 1}
ordinal: '(?<![0-9])[1-9](?![0-9])|(?<=第)[一二三四五六七八九]|[二三四五六七八九]|^一$'
