version: 1
description: The English and Chinese phrases by which the memory knows a correction. It has no rules of its own.
extends: []

# Phrases are regular expressions, tried on the prompt in lower case with code blocks and quotations taken out.
# `^` and `$` are the ends of a clause, `\A` is the start of the prompt, and a space also matches the gap between clauses.
lists:
  # Removed before anything else: fillers, and set phrases that only look like a refusal.
  correction_harmless:
    - '^(?:(?:please|pls|plz|and|but|also|so|just|hey|ok|okay|oh|well|btw|ugh|argh|dude|come on|seriously|look|listen|um+|hm+)\b[ ,]*)+'
    - '\bno (?:problems?|worries|worry|rush|hurry|idea|clue|pressure|big deal|luck|dice|biggie|stress|preference|objections?|complaints|doubt|matter|need to (?:rush|hurry|apologi[sz]e|worry)|thanks|thank you)\b'
    - '\A(?:no|nope|nah)\b[,.! ]*(?=(?:that''?s|it''?s|this is) (?:all|it|fine|ok|good|great|perfect|everything|enough)|(?:all |looks )?(?:good|fine)|thanks|nothing|not yet|go ahead|i''?m good|i (?:haven''?t|have not|don''?t (?:have|think|mind|know))|we (?:haven''?t|don''?t have))'
    - '\b(?:don''?t|do not) (?:worry|mind|know|hesitate|stress|sweat|care|understand|remember|think|see|rush|get it)\b'
    - '\b(?:never ?mind|not (?:sure|bad|urgent|a big deal|your fault|only)|nothing wrong|(?:correct me )?if i''?m wrong|wrong (?:window|chat|tab|paste)|(?:like|as) you (?:said|suggested))\b'
    - '\b(?:what''?s|what is|what went|something(?:''s| is| went)?|anything|goes|go|going) wrong\b'
    - '\byou (?:were|are|''re) (?:absolutely )?right\b|\byou (?:don''?t|do not) (?:have|need) to (?:rush|hurry|wait|apologi[sz]e)'
    - '^(?:请你?|麻烦你?|拜托|还有|另外|而且|但是?|不过|哎呀?|唉|喂|嗯+|大哥)[，, ]*'
    - '不错|没错|不要紧|不用谢|不用客气|别客气|不客气|(?:不用|别|不要|不必)(?:太)?(?:担心|着急|急|紧张|在意|介意|道歉)|没关系|不好意思|对不起|不得不|不仅|差不多'
    - '要不要|是不是|对不对|能不能|用不用|行不行|好不好|可不可以|该不该|需不需要|会不会|有没有'
    - '[特区分类级识性告个差辨判鉴派]别|别[的人名处墅]|不[是算]很(?:懂|清楚|确定|急|明白)|不是你的(?:错|问题)|你说[得的]对'
    - '\A(?:不用了|不了|不需要了|不是|没有了?)[，,。 ]*(?=谢|就这样|这样就|可以了|先这样|够了|已经)'

  # Said only to someone who got it wrong. 4 points, even in a question.
  correction_rebukes:
    - '\b(?:i|we)(?:''ve| have| had)? (?:already |just |clearly |explicitly |specifically |literally |never |repeatedly )*(?:told you|said|asked (?:you|for|that)|warned you|agreed)\b'
    - '\bi (?:keep|kept) (?:telling|saying|asking|having to|repeating)\b|\bhow many (?:more )?times (?:do|have|must|did|will|should) (?:i|we) (?:have|need|tell|told|said|say|repeat|ask|remind)'
    - '\b(?:didn''?t|did not|haven''?t) (?:i|we) (?:just |already )?(?:tell|told|say|said|ask|agree)|\b(?:i|we) (?:didn''?t|did not|never) (?:ask|tell you|say|want you|approve|request)'
    - '\b(?:who|nobody|no one) (?:told|asked|said|gave) (?:you|for|to)\b|\b(?:did i|when did i) (?:ever )?(?:ask|say|tell)\b|\bwe(?:''ve| have)? (?:been over|talked about|discussed) this'
    - '\bnot (?:at all |quite |really )?(?:what|how|where|the (?:way|one|file|thing)) (?:i|we|was|you were)\b|\bisn''?t (?:what|how) (?:i|we)\b'
    - '\byou(?:''ve| have)? (?:just |also |completely |totally |already |again |still |clearly |accidentally )*(?:broke|broken|forgot|forgotten|missed|ignored|misunderstood|misread|misspelled|messed|screwed|skipped|overwrote|clobbered|wiped|ruined|hallucinated|invented|left out|overlooked|mixed up|confused|lied|failed to|hard-?coded|made (?:\w+ ){0,2}(?:up|mistake|worse)|got (?:it|that|this|the \w+) (?:wrong|backwards))\b'
    - '^you (?:keep|kept|always|never|still|did it again|didn''?t|did not|haven''?t|weren''?t|were (?:not |only )?(?:supposed|told|meant|asked))\b'
    - '\byou(?:''re| are) (?:\w+ )?(?:wrong|mistaken|not (?:listening|supposed|allowed|following|meant)|ignoring|over\w+ing|missing the|doing it again|guessing|making (?:\w+ )?up)\b|^you(?:''re| are) still \w+ing'
    - '\byou (?:should(?:n''?t| not)?(?: never)? have|should''ve|shouldn''?t|should (?:not|never)|must(?:n''?t| not| never)|can''?t just|had no)\b'
    - '^you(?:''ve|''re| are| have)? .{0,80}\b(?:again|wrong|without (?:asking|running|checking|testing|telling|reading|my)|even though|instead of|but i|by mistake)\b'
    - '\bwhy (?:the \w+ |on earth )?(?:(?:did|would|have|are|were) you (?!choose|chose|pick|decide|go with|recommend|suggest|prefer|say|think)|(?:do|did|are) you (?:keep|always|still|insist)|(?:didn''?t|haven''?t|aren''?t|won''?t) you)'
    - '^(?:no,? )?(?:that|this|it)(?:''s| is| was) (?:all |just |still |completely |totally |plain |simply |also )*(?:wrong|incorrect|backwards|not (?:right|correct|it|true|acceptable|ok|okay|allowed|our)|the (?:wrong|opposite)|a (?:mistake|hack)|unacceptable|overkill|over-?engineered)\b'
    - '\A(?:still )?(?:wrong|incorrect|not (?:that|this|like|there|quite|those|these)|bad (?:idea|approach))\b|^wrong (?:again|\w+[,.!;:]?$)'
    - '\bfor the (?:last|second|third|fourth|nth|\d+\w\w|\w+th) time\b|\b(?:second|third|fourth) time (?:i|you)\b|\bnever again\b'
    - '(?:我|都|已经|早就|不是|刚才?|之前|明明|跟你|和你)[^，。我]{0,4}(?:说过|说了|讲过|讲了|告诉过?你|强调过|强调了|提醒过|交代过|要求过|说好)|(?:说|讲|强调|提醒)(?:了|过)?你?(?:多少|好几|几|很多|[两三])[遍次回]|再(?:说|强调)(?:最后)?一[遍次][，：:,]'
    - '谁(?:让|叫|允许|要|同意)你|我(?:可|又|并|也)?没有?(?:让|叫|要求|要|允许|同意)你|我什么时候(?:让|说|叫)|我(?:让|叫)你|不是(?:让|叫)你|不是我(?:想?要|说|的意思)|我(?:想?要|说|问|指)的(?:不)?是|我不是(?:这个|那个)意思'
    - '你(?:怎么|为什么|为啥|咋|干嘛|凭什么)(?:又|还|总|老|把|没|不|要[删改动]|[删改动]|能|直接|擅自|私自)|(?:怎么|为什么|咋)又(?:用|把|改|删|加|写|忘|去|在|是|提交|直接)|你(?:又|总是|老是|每次都|还是|居然|竟然|根本|压根|擅自|不该|不应该|不能|漏|忘)|擅自|自作主张|瞎[改编写猜搞]|乱[改删动加写]'
    - '(?<!我)(?<!我刚才)(?<!我刚)(?:搞|弄|写|改|理解|用|放|删|看|找|记|做|选|想|算)(?:错|反|砸)了|你.{0,16}(?:错了|反了|[改弄搞]坏|[改弄搞]乱|有误|漏了|删了|删掉了|覆盖了|没了)'
    - '\A(?:不对|错了|错[，！,!]|不是的|不是这|不是那|又错|还是不对|完全不对|全错|不不)|(?:这样|这么|那样|这个|这种|方向|思路|做法|写法|理解)[^，。]{0,3}(?:不对|是错的|错了)|不是(?:这样|这么|那样)'

  # An order about how to work. 2 points, outside questions.
  correction_directives:
    - '^(?:(?:i said|and|but|really) )?(?:don''?t|do not|never|always|avoid|quit|refrain|no more|no need (?:to|for)|under no|hands off|stay (?:out|away)|enough with|ask (?:me )?(?:first|before)|prefer)\b'
    - '^stop(?: \w+ing\b| (?:it|that|with)\b|[,.!]|$)|\b(?:to|you) stop \w+ing\b'
    - '\A(?:no|nope|nah|no no|whoa|woah|hold on|wait,? no|actually,? no)(?:[,.!:;]| -| —|$| no\b| (?:i|we|you|use|don|not|that)\b)'
    - '^no (?!(?:\S+ ){0,4}(?:is|are|was|were|has|have|found|yet|so far|shows?|appears?|happens?|gets?|seems?|works?|exists?|\w+ed)\b)(?!such|one|errors?|output|response|results?|change|difference|issues|comments from|further|other|longer|way)[^ ,.]+'
    - '\b(?:use[sd]?|using|run|put|write|call|be|go|goes|belongs?|want|wanted|meant?|need|keep|return|import|target|push|branch|name|are|is|it''?s|we''?re|lives?|with|in)\b[^?]{1,70}(?:,| -| —| and| but) (?:not|never) (?!sure|yet|just|even|that|much|really|too|very|working|\w+ing)\S'
    - '\A\S+(?: \S+){0,3}(?:, (?:not|never)|(?<!\bis)(?<!\bare)(?<!\bdo)(?<!does)(?<!did)(?<!was)(?<!''s)(?<!''m)(?<!still) not) (?!sure|yet|found|\w+ing|\w+ed\b)\S+(?: \S+){0,2}\Z'
    - '^(?:use|put|keep|run|write|call|go with|stick)\b[^?]{1,80}\b(?:instead|rather than)\b|^stick (?:to|with)\b|^only (?:ever |use|touch|edit|change|modify|commit|run|push)|\Ause [^?]{1,50} (?:only|here|everywhere|in this (?:repo|project|codebase))\b'
    - '\b(?:from now on|going forward|in (?:the )?future,|next time|from here on|for future reference|as a rule|house rule|rule of thumb:)|^remember(?:[,:]| that| we| to always)|^(?:reminder|correction|again|once again|once more)[,:]'
    - '^(?:in this \w+ |here )?we (?:don''?t|do not|never|always|only|no longer) (?!have|know|need|get|see|seem|had|got|saw)\w+|^(?:in this \w+ |here )?we (?:use|prefer|avoid)\b[^?]{1,50}\b(?:here|not|in this|only|everywhere|for)\b'
    - '\b(?:must|should) (?:always|never)\b|\bmust(?:n''?t| not)\b|\b(?:is|are|''s) (?:off[- ]limits|forbidden|banned|prohibited|not allowed(?: here| in|[.!,]|$)|not to be|not yours)|\bleave [^?]{1,50} alone\b|\bshould(?:n''?t| not)? have been\b'
    - '^(?:undo|revert|roll back|scrap|scratch|take back) (?:that|this|it|those|these|what you|your|all (?:of )?that|everything)\b|^(?:put|change|move|switch|set) (?:it|that|them|those) back\b|^start (?:over|again)\b|^redo (?:it|that|this)\b'
    - '\bi (?:don''?t|do not|never) (?:want|like) (?:you|any|to see|that|this|it|the way|how you)\b|\bi(?:''d| would) (?:rather|prefer) (?:that )?you\b|\bi (?:meant|wanted|only asked|only wanted)\b|\A(?:that''?s |this is |it''?s )?(?:way |far |much )?too (?:verbose|long|complicated|complex|much|many|wordy|clever)'
    - '^(?:你|我们|咱们|以后|今后|下次|千万|绝对|永远|一律|先|也|就|都|可|一定|这里|这个项目里?)*(?:不要|别|不准|不许|禁止|严禁|不得|勿|不用再?|不必|不允许|不可以|不能再|不能直接|不能用|不应该|不该|停止(?:使用|用|这)|停[，,！!下]|住手|少[用写加说])'
    - '(?:不要|别|不准|不许|不能|不可以)(?:再|随便|直接|手动|乱|用|动|碰|改|删|提交|写死|硬编码)|(?:千万|绝对|永远|一律|绝|从来|从)(?:都)?(?:不要|别|不能|不许|不准|不用)|(?:禁止|严禁)(?:使用|直接|提交|修改|手动)'
    - '以后|今后|下次|下回|往后|从现在(?:开始|起)|从今|记住|牢记|务必|一律|必须(?:先|用|使用|要|走|加|写|跑|通过|带|经过)|一定要|统一(?:用|使用|走|放)|只(?:能|准|许|允许)(?:用|使用|改|在|通过|放)|之?前(?:一定)?要?先'
    - '用[^？?]{1,30}(?:而不是|而非|不是|不用)|不是[^？?]{1,24}[，,] (?:而|应该)?是|是[^？?]{1,24}[，,] 不是|而不是|应该(?:用|放|写|是用|先|使用|叫)|(?:我们|咱们|项目|团队|仓库|这里)里?(?:都|只|一直|从来)?不(?:用|使用|写|做)|(?:我们|咱们|项目|团队|仓库)里?(?:都|只|一直)用'
    - '改回[去来]|撤[销回]你?(?:刚|这|那)|恢复(?:原样|回去)|还原回去|重来|重做|推倒|太(?:啰嗦|罗嗦|冗长|复杂了)|\A(?:不|不是|不行|停)[，,。！!]'

  # Weak alone. 1 point each, outside questions.
  correction_hints:
    - '\A(?:actually|wait|hang on)\b'
    - '^you(?:''ve|''re| are| have)? (?:just )?(?:\w+ed|\w+ing|wrote|put|left|made|ran|took|did)\b|\byour (?:last |previous )?(?:change|edit|fix|commit|version|code|answer|patch)'
    - '\b(?:instead|rather than|supposed to|should be|belongs? in|has to|have to|needs? to (?:be|stay|go)|must)\b'
    - '\b(?:wrong|mistake|broke|unnecessary|unrelated|by hand|generated|doesn''?t exist|on purpose|intentional|deliberate)'
    - '\b(?:in this (?:repo|project|codebase|team)|our (?:convention|style|standard|policy|rule)|(?:we|this (?:repo|project|codebase)) uses?|every time|at all times)\b'
    - '^(?:revert|undo|restore|put (?:\w+ ){1,3}back|bring (?:\w+ ){0,3}back)\b|\bbefore (?:you|committing|pushing|saying|claiming)\b'
    - '你(?:刚才?|之前|上次)?(?:把|给|[改写加删用]的|[改写加删用]了)'
    - '不对|错了|不行|多余|没必要|不需要|改回|恢复|回滚|撤销'
    - '应该|必须|要用|得用|才对|才行'
    - '规范|约定|规矩|规定|每次|(?:我们|这个项目|本项目|项目里)(?:用|是)'

  # Signs of a new task, a bug report or the user's own slip. They take 2 points away.
  correction_doubts:
    - '\A(?:now |next,? |then |can you |could you |let''?s |i (?:need|want) (?:you )?to |help me )*(?:add|write (?:a|an|me|some|the docs)|create|implement|build|generate|draft|design|explain|describe|summari[sz]e|translate|document|list|show|find|search|grep|compare|refactor|rename|convert|migrate|set up|give me|investigate|debug|review|make (?:a|an|the|it)|change|update|fix|replace|display|print|plan)\b'
    - '\b(?:my (?:bad|mistake|fault)|i (?:was|got it) wrong|i (?:made a|messed up|forgot|mistyped|misspoke|accidentally)|sorry|oops)\b'
    - '\b(?:users?|customers?|clients?|qa|ci|logs?|error|linter|compiler|docs|page|banner|dialog|message|warning) (?:says?|said|reports?|reported|shows?|reads|complains?)\b|\b(?:traceback|flak[ey]|timed out)|^(?:\w*error|fatal|warning):'
    - '\bnext time (?:the|it|a|i|we)\b|\b(?:returns?|shows?|prints?|gives?|renders?|getting|i get) .{1,40}(?:, not|instead of)\b|\Ano, .{0,30}\b(?:same|still) (?:error|fail)'
    - '\A(?s:.){450}'
    - '\A(?:现在|接下来|然后|再)?(?:帮我|帮忙|给我|写一?[个份段篇]|新增|新建|添加|加一?个|增加|实现|创建|生成|设计|解释|介绍|总结|翻译|查一?下|看一?下|看看|列出|分析|重构|做一?个|给.{1,14}加|把.{1,24}(?:改成|换成|改为|翻译|重命名))'
    - '我(?:刚才?|之前|自己)?(?:搞|弄|写|看|记|说|发|打|理解)错|是我的?(?:错|问题)|我忘了|抱歉|(?:用户|客户|测试)(?:反馈|说|反映)|报错|日志(?:里|显示|说)|提示[：:“"]'
    - '(?:以后|下次)(?:再说|再[做弄看聊讨处改]|有空|可能|也许|见|开会|发版|迭代|启动|登录)|[^，。 ]{2}(?<!记住)以后(?![都要不别请一])|记住(?:密码|我|登录|用户)'

  correction_questions:
    - '[?？]\s*\Z'
    - '\A(?:what|which|where|who|how|why|is|are|does|should (?:i|we)|shall|do (?:i|we|you))\b'
    - '[吗呢][。！!]?\s*\Z|\A(?:怎么|如何|为什么|什么|哪)'

  # A rule that is worded like this is critical.
  correction_absolutes:
    - '\b(?:never|always|must|forbidden)\b'
    - '禁止|严禁|必须|永远|绝对|一律|务必'

  # Words that say nothing of a correction's subject. One entry may hold many, separated by spaces.
  memory_stop_words:
    - >-
      a about actually add added after again ago agreed all allowed alone already also always am an and another any
      anymore anything approach are aren as ask asked asking at avoid back bad be because been before being belong both
      broke but by call called can cannot change changed changing clearly code codebase come completely correct could did
      didn directly do does doesn doing don done dont down each edit edited editing either else enough even ever every
      everything everywhere exactly existing far file first fix for forbidden forget forgot forward from future get give go
      goes going gone good got had has have haven having he here hey his how idea if in incorrect inside instead into is
      isn it its just keep kept know last leave let like listen listening literally ll look made make making many may me
      mean meant might mistake misunderstood modify modifying more most much must my need never new next no nope not
      nothing now of off oh ok okay old on once one only onto or other our out over own per please prefer project put
      putting quit ran rather re really redo remember repo repository revert right rule run running said same say second
      see seriously shall should shouldn so some something start stick still stop such supposed sure take tell telling
      than thank that the their them then there these they thing think third this those through time to told too totally
      touch touched touching try twice ugh under understand undo unless until up us use used using ve very via wait want
      wanted was wasn way we were what when whenever where which while who why will with without won work would write
      writing wrong wrote yes yet you your yourself
    - >-
      为什么 多少遍 多少次 从现在 而不是 不允许 不可以 我们 咱们 你们 这个 那个 这样 那样 这么 那么 这里 那里 这种 这些 那些 不要 不是 不对 不能 不用
      不准 不许 不行 不得 不该 禁止 严禁 必须 务必 一定 一律 千万 绝对 永远 以后 今后 下次 之前 之后 刚才 已经 现在 开始 记住 记得 应该 需要 可以
      使用 直接 随便 怎么 什么 总是 老是 每次 还是 就是 但是 而且 因为 所以 如果 或者 告诉 说过 强调 提醒 理解 意思 项目 文件 代码 修改 东西 问题
      时候 统一 擅自 重新 重来 完全 根本 明明 全部 所有 任何 一下 一个 一遍 一次 没有 搞错 弄错 错了 想要 改回 里面 回去
      的 了 是 我 你 他 它 把 被 给 在 和 跟 与 或 就 都 也 还 又 再 才 别 不 没 要 用 改 写 加 删 让 叫 说 请 先 吧 啊 呀 吗 呢 嘛 这 那 去 来
      到 里 太 很 只 谁 碰 放 跑 得

  # Words that turn up in corrections of many kinds. Two corrections must share two of them to be alike.
  memory_common_words:
    - >-
      api app branch build check class command commit config create data default delete directory error folder function
      hand import install line main manually message method module name output package path push python remove return
      script server source src string style test type update user value variable version
    - 测试 提交 函数 配置 目录 分支 命令 删除 安装 接口 数据 变量 手动 用户 方法 错误
