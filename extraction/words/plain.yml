# Regular expressions for the lines of plain text. They see folded text: simplified, lower case, ASCII punctuation.

# A page number that says it is one, anywhere in a short line.
page_word: '(?:(?<![\w-])(?:page|pg\.?|p\.|sheet) ?(?:[\da-z]{1,2}-)?|第 ?(?=\d+ ?页)|页[码次]?:? ?)(\d{1,4})(?![a-z])'
# What opens an item of a list.
item: '[-–*+o>] |[•·●○■□▪◆◇►➢※★▲⚠①-⑳⑴-⒛❶-❿\uf000-\uf0ff]|[(\[<]?(?:\d{1,2}|[a-z]|[ivx]{1,4})[)\]>]|(?:\d{1,2}|[a-z]) ?(?:、|\.(?![\da-z]))|\d{1,2}\.[a-z]{2}|\d{1,2}-\d{1,2}\. [a-z]|\(?[一二三四五六七八九十]{1,2}[、)]|(?:step|case|example|fig\.|figure|table|步骤|案?例|[图表]) ?\d[\d.-]*(?:[.:、]| [-–—] |$)|【'
# What opens the caption of a figure or a table.
caption: '[图表] ?\d[\d.-]* '
# What opens an entry of a log.
logged: '\[?(?:\d{4}[-/.年]\d{1,2}[-/.月]\d|\d{1,2}月\d|\d{1,2}/\d{1,2}/\d\d|\d{1,2}:\d\d)'
# The number of a chapter, before its title.
chapter: '(?:chapter|section|part|appendix|annex) (?:\d{1,2}|[a-z]|[ivx]{1,4})\b(?![.-]\d)|第 ?[\d一二三四五六七八九十]+ ?(?:章|篇|部分)|附录 ?[\da-z一二三四五六七八九十]'
# Set like a heading, but part of the text under one.
notice: '\W*(?:warning|caution|danger|note|notice|important|attention|do not|never|警告|注意|危险|小心)'
# A word before a number that makes it no code.
counted: '(?:step|fig|figure|table|page|note|example|item|bit|pin|rev|步骤|[图表第例注])'
