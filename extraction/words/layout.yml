# Regular expressions for text that has no labels. They see folded text: simplified, lower case, ASCII punctuation.

# A title or header under which faults are listed.
about_faults: '故障|报警|告警|错误|异常|排故|常见问题|疑难|问答|fault|alarm|error|trouble|problem|failure|faq|\bdtc|\btrips?\b|diagnos'
# A title under which alarm codes are listed.
about_codes: '代码|故障码|错误码|报警码|\bcodes?\b'
question: '(?:\?|怎么办|怎么回事|如何[处解][理决])$'

# A report of one repair, as against advice.
story: '发现|经查|经检查|查出|恢复正常|故障排除|故障消失|后正常|\b(?:found|was|were|replaced|turned out)\b'
# What a log's entry may begin with: a date, a time or a shift.
logged_at: '(?:\d{4}[-/.年])?\d{1,2}[-/.月]\d{1,2}日?|\d{1,2}:\d\d|[白夜早中晚]班|[-*•:, ]'
# The end of a log's entry.
put_right: '后(?:恢复正常|正常|故障排除)。'
# A work order for upkeep, which is no fault.
routine: '(?:例行|定期|日常|[周月季年]度?|[一二三]级)(?:保养|点检|巡检|维护|检查)|保养|点检|巡检|(?:(?:daily|weekly|monthly|quarterly|annual|routine|scheduled|planned|preventive) )+(?:pm|inspection|service|maintenance|check)|pm'
# The result of a work order whose repair did not help.
failed_repair: '未(?:解决|修复|修好|排除)|没修好|(?:处理|维修)无效|故障(?:依旧|仍在)|not (?:fixed|resolved|repaired)|unresolved|unsuccessful|no change'
# A sentence of a story or a remedy that warns.
caution: '(?:^|(?<=[。;\n])|(?<=\. ))(?:注意(?![到力观])|切勿|切记|严禁|never )[^。\n]{4,100}?(?=。|\.(?: |$)|$|\n)'
# A label inside a story that only lists the suspects.
suspects: '可能|常见|有$|如下|以下|possible|probable|likely|common'
# A clause that tells the reader what to do.
instruction: '(?:可以?|应该?|应当|需要?|必须|须|先|首先|再|然后|最后|及时|定期|立即|适当|重新|逐一|则|若.{1,20}则)*(?:请|建议|尝试|检查|查看|确认|确保|测量|核对|更换|换|调整|调节|调[高低大小紧松]|清[洗理除洁扫]|紧固|拧紧|张紧|修[理复改磨]|送修|联系|寻求|重[启新装设]|复位|断电|断开|关闭|打开|接通|接好|插|拔|按|补[充加]|添加|加[注装油大长]|增[大加]|减[小少轻]|降低|提高|延长|缩短|排[除气空放]|疏通|校[准正]|设[置定](?![不错过])|升级|等待|停机|改[用善为]|使用(?![不时过])|将|把|用)|(?:应|需要?|须)[^,]|(?:(?:first|then|next|finally|also|please|you (?:should|can|must|need to)),? )*(?:check|inspect|verify|ensure|make sure|confirm|measure|test|replace|renew|change|adjust|clean|clear|tighten|loosen|repair|contact|call|reset|restart|reboot|reconnect|connect|disconnect|turn|switch|press|plug|unplug|add|top up|refill|fill|increase|reduce|decrease|lower|raise|remove|install|reinstall|fit|set|update|wait|let|allow|drain|bleed|flush|lubricate|align|realign|calibrate|try|use|move|close|correct|run|modify|perform|execute|specify)\b'
# A clause that gives a reason.
reason: '由于|因为|原因|导致|造成|引起|所致|(?:可能|一般|通常|多半|往往|多)[是为]|说明|表[示明]|because|caused?\b|due to|usually|probably|likely|\bmeans\b|indicates'
# Opens a sentence that is advice, though it does not begin with the instruction.
condition: '如果?|若|必要时|if\b|when\b'

# A row that sums up or remarks on the table.
footer: '(?:合计|总计|小计|total)\b|(?:注|备注|说明|制表人?|审核人?|notes?) ?\d?:'
# Spelled like a model, but the name that a program gave to a file or a sheet, or its version.
no_model: '(?:sheet|table|book|doc|file|data|page|part|scan|img|image|copy|draft|tmp|test|ver|rev|v|ch|no|q|utf|log|list|wo)[- ]*\d+'
# The number or bullet before an item.
item_number: '^ *(?:\(?\w{1,2}[.)、] ?(?=\D)|[-•*·] ?(?=\D)|[①-⑳])'
# A word whose number is no item of a list: "go to step 2."
numbered_thing: '(?:steps?|items?|para(?:graph)?|fig(?:ure|\.)?|table|section|chapter|pin|terminal|to|步骤|第|图|表) ?$'
# A label that OCR runs into the end of a case's title.
fused_label: '故障(?:现象|描述):'
# How a table says that a row goes on from the page before.
continued: ' ?\((?:续|continued|cont[''.]d?)\)\.?$'
