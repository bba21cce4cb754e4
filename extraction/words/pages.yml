# Regular expressions for printed pages. They see folded text: simplified, lower case, ASCII punctuation.

# A page's number, alone in its margin.
page_number: '[-–—·( ]*(?:page|第)? ?\d+(?:[-–]\d+)? ?页?[,/ ]*(?:(?:of|共)? ?\d+ ?页?)?[-–—·) ]*'
# What a caption begins or ends with.
caption: '^(?:fig(?:ure)?\.?|table|tab\.|sheet|附?[图表]) ?[a-z]?-?\d| figure \d+$'
# The word over a warning or a note: it is printed like a heading, and opens no section.
signal: '\W*(?:danger|warning|caution|notice|notes?|important|attention|tips?|危 ?险|警 ?告|注 ?意|小 ?心|当心|提 ?示|说 ?明|注|须知|重要)\W*'
# What the title of a chapter begins with.
chapter: '第 ?[\d一二三四五六七八九十]+ ?(?:[章篇]|部分)|附录|(?:chapter|section|part|appendix|annex) (?:\d+|[ivx]+|[a-z])\b'
# What a title ends with when it is printed again on the next page.
continued: ' ?[-–,(]? ?(?:continued|cont[''’]?d?\.?|续表?)\)?$'
