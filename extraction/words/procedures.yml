# Regular expressions that read a procedure. They see folded text: simplified, lower case, ASCII punctuation.

# How a step that applies only sometimes begins.
condition: '(?:if|when|unless|should)\b.*?(?=[,:](?!\d)| then\b|$)|(?:如果?|若|假如|倘若).*?(?=[,:则]|$)|(?:yes|no|otherwise|否则|是|否|正常|不正常|异常)(?= ?[-–—,:=→])|否则'
# Words that send the reader to a step.
go_to: '(?:(?:go|proceed|skip|continue|return|jump|go back|go on|repeat|resume)(?:es|s)? (?:to|with|at|from) (?:step|para(?:graph|\.)?|item) ?|(?:go|skip) to (?=\d{1,2}\b(?![-.]\d))|(?:转|跳转?|返回|回|执行|进行|进入|继续)[到至入]?(?:第(?=\w{1,2}步)|步骤 ?)|(?<=[是否]) ?(?:=>|→|->) ?(?:步骤)?)(?P<step>(?:\d{1,2}|[a-z](?![a-z])|\(\w{1,2}\))(?:\.?\(\w{1,2}\)|\.(?:\d{1,2}|[a-z](?![a-z])))*)'
# Words that send the reader to another fault or task, and its code.
reference: '(?:\btask|任务|(?:\bsee|refer to|as (?:for|in)|same as|参[见考阅照]|详见|[见同]|按照?)[ :]*(?:the )?(?:(?:alarm|error|fault|code|故障|报警|告警|错误)\w{0,2}? ?)+|(?:\bsee|refer to|as for|same as|参[见考阅照]|详见|见) ?(?=[a-z]{1,4}[-.]?\d\d|0x)) ?(?P<code>(?:[a-z]{1,4}[-.]?)?\d[\da-fx]*(?:[-.]\d+|\[\d+\])*)'
