# How bibliographic exports name the fields of a paper. Where a record has several, the one listed first is taken.

# Columns of a table, keys of JSON, and fields of BibTeX, NoteExpress and E-Study. Case, spaces and punctuation do not
# matter, and either half of a CNKI name such as Title-题名 is enough.
names:
  title: [title, article title, document title, paper title, primary title, 题名, 标题, 篇名, 题目, 论文题目, 论文标题,
    论文名称, 文献标题, 文献名称, 中文标题, 专利名称, TI]
  abstract: [abstract, abstract note, summary, 摘要, 中文摘要, 内容摘要, 论文摘要, 文摘, AB]
  category: [category, discipline, class, label, 类别, 分类, 学科, 学科分类, 所属类别, 领域, 研究方向]
  keywords: [keywords, keyword, author keywords, manual tags, index keywords, 关键词, 关键字, 中文关键词, DE]
  authors: [authors, author, 作者, 第一作者, 发明人, AU]
  venue: [journal, journaltitle, venue, publication title, source title, booktitle, secondary title, journal/book,
    文献来源, 刊名, 期刊,
    期刊名称, source, 来源, school, publisher, SO]
  year: [year, publication year, 年, 年份, 发表年份, date, pubtime, 发表时间, 出版时间, 日期, PY]
  doi: [doi, DI]
  url: [url, link, 网址, 链接]

# Formats that have one field a line. `line` finds the tag and the value, and a line that it does not match continues
# the field before. A record begins at a tag that `opens` matches; that, or `telling`, shows which format a file is in.
# Where a format `indents` the lines that continue a field, they are wrapped text, except under the tags in `listing`.
tagged:
  NoteExpress:
    line: '\{([^{}]{1,40})\}\s*[:：](.*)'
    opens: Reference Type
  E-Study:  # and CNKI's custom export, whose fields the user chooses
    line: '(DataType|[A-Za-z]+-(?:[\u4e00-\u9fff]{1,10}|DOI|ISSN|ISBN|CN|URL)[^\s:：]{0,6})\s*[:：](.*)'
    opens: DataType|SrcDatabase-.+
    telling: .+
  Web of Science:
    line: '(?!FN|VR|EF)([A-Z][A-Z0-9])(?: |$)(.*)'
    opens: PT
    indents: true
    listing: [AF, AU, CA]
    tags: {title: [TI], abstract: [AB], keywords: [DE, ID], authors: [AF, AU, CA], venue: [SO], year: [PY, EA], doi: [DI]}
  PubMed:
    line: '(?=.{4}- )([A-Z]{2,4}) *- (.*)'
    opens: PMID
    indents: true
    tags:
      {title: [TI, BTI], abstract: [AB, OAB], keywords: [OT, MH], authors: [FAU, AU, CN], venue: [JT, TA, BTI],
       year: [DP], doi: [AID, LID]}
  RIS:
    line: '([A-Z][A-Z0-9])\s{1,2}-(?:\s|$)(.*)'
    opens: TY
    tags:
      {title: [TI, T1, CT, BT], abstract: [AB, N2], keywords: [KW], authors: [AU, A1], venue: [JF, JO, T2, JA, BT, PB],
       year: [PY, Y1, DA], doi: [DO], url: [UR]}
  EndNote:
    line: '(%\S|PageCount-\S+)(?:\s|$)(.*)'
    opens: '%0'
    tags:
      {title: ['%T'], abstract: ['%X'], keywords: ['%K'], authors: ['%A'], venue: ['%J', '%B', '%I'],
       year: ['%D', '%8'], doi: ['%R'], url: ['%U']}
  RefWorks:  # CNKI leaves out the space after A1
    line: '(A[1-6]|(?:RT|SR|ID|T[1-3]|JF|JO|YR|FD|VO|vo|IS|SP|OP|K1|AB|NO|ED|PB|PP|SN|AV|AD|AN|LA|CL|SF|OT|LK|DO|CN|DB|DS|IP|RD|ST|U[1-9]|UL|URL|SL|LL|CR|WT|WV|WP|OL|C1)(?=\s|$))(.*)'
    opens: RT
    tags:
      {title: [T1], abstract: [AB], keywords: [K1], authors: [A1], venue: [JF, JO, T2, PB], year: [YR, FD], doi: [DO],
       url: [LK, URL, UL]}

# What stands in a field that has no value, or labels the total under a table.
placeholders: ["null", none, nan, n/a, "[no abstract available]", no abstract available, 无, 暂无, 暂无摘要, 无摘要, "-",
  total, 合计, 总计]

# Stands for the authors that a list leaves out.
others: [others, etal, 等]

# Marks that exports leave in a title or an abstract.
markup: '^abstract\s*(?:\(#br\)|[:：])|^【?摘\s*要\s*[】:：]|<正>|\(#br\)|</?(?:sub|sup|inf|i|b|em|p|br|font|span)(?:\s+\w+=[^<>]{0,80})?\s*/?>'
