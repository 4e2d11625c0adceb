error-no-model = 还没有可用的模型。可以运行装好桥接的 dsh web（dsh-notes dsh install），或设置环境变量 DEEPSEEK_API_KEY，或指定一个兼容 OpenAI 的服务：dsh-notes config set model.endpoint 地址
error-model-auth = { $model } 不接受这个密钥，或者还没有设置密钥。没有任何改动。请检查密钥后重试。
error-model-quota = { $model } 的账户余额不足。没有任何改动。请充值后重试。
error-model-busy = { $model } 的请求过于频繁。没有任何改动。请稍后重试，或调低 model.concurrency。
error-model-server = { $model } 持续出错（{ $cause }）。没有任何改动。请稍后重试。
error-model-refused = { $model } 拒绝了请求（{ $cause }）。没有任何改动。请检查模型名称（`model.name`；经由 DSH 时是笔记库 settings.json 里的 `llm`），或换一条短些的笔记。
error-model-unreachable = 连不上 { $model }（{ $cause }）。没有任何改动。请检查服务是否在运行，以及网络。
error-model-timeout = { $model } 太久没有响应。没有任何改动。请重试，或调高 model.timeout。
error-model-not-chat = { $model } 返回的不是对话流。请检查 model.endpoint，它通常以 /v1 结尾。
error-model-cut = 模型的回复中途断开，没有采用，也没有任何改动。请重试。
error-model-too-long = 模型的回复达到了长度上限，没有采用，也没有任何改动。请先拆分笔记，或换用容量更大的模型。
error-model-empty = 模型的回复是空的。没有任何改动。请重试。
error-model-reply = 模型的回复不符合要求的格式，没有采用，也没有任何改动。请重试，或换用更强的模型。
error-marker-lost = 模型漏掉或重复了代表机密、代码、链接或公式的标记，回复没有采用，也没有任何改动。请重试。
error-not-verbatim = 模型摘出的段落没有一段与原文逐字相符。没有任何改动。请重试。
error-bad-citation = 模型写的文字没有引用，或引用了证据之外的内容，没有采用，也没有任何改动。请重试。
error-note-too-long = { $note } 有 { $length } 个字符，而一次最多向模型发送 { $most } 个，因此没有发送。请先拆分（split 工作流），或调高 settings.json 里的 organizeMaxChars。
error-attachment-too-large = { $name } 超过了计划能携带的上限 { $most }。
error-bad-option = { $cause }
error-none-chosen = { $workflow } 需要笔记：请指定笔记，或用 --folder 指定文件夹。
error-no-discovery = 无法查找资料来源：{ $cause }请用 --url 直接给出要读的网页。
error-no-evidence = 没有哪个来源给出与问题相关的段落，无法撰写。{ $cause }
error-private-address = { $url } 指向本机或内网，只有你亲自输入的地址才可以这样。
error-fetch = 无法读取 { $url }（{ $cause }）。
error-no-job = 找不到作业“{ $job }”，或不止一个。查看命令：dsh-notes job list
error-job-running = 作业 { $job } 正在运行。查看命令：dsh-notes job show { $job }
error-job-cancelled = 已取消，已完成的部分会保留。
error-job-too-large = 这样共有 { $count } 步，而一个作业最多 { $most } 步。请少选些笔记，或每次只处理一个文件夹。
error-job-failed = 还有 { $count } 步没有完成，已完成的会保留。继续处理：dsh-notes job resume { $job }
option-unwanted = { $workflow } 用不到 --{ $option }，请去掉它。
option-too-long = 要求、问题或地址每条最多 { $characters } 个字符，每种最多 { $items } 条。
option-needs-question = { $workflow } 需要一个问题：请用 --question 给出。
option-needs-language = translate 需要目标语言，例如：--to 中文
option-bad-url = “{ $url }”不是不带密码的 http 或 https 地址。

model-is = 模型：{ $model }
model-through-dsh = { $model }（经由 DSH）
model-answers = 它的回答：{ $reply }
usage-reminder = 本月已用 { $used } 个 token，达到了你设的提醒值 { $budget }。
usage-cost = { $count } 次调用，输入 { $input } token，输出 { $output }
no-usage = 还没有调用过模型。

workflow-organise = 整理
workflow-organise-about = 按笔记类型的模板改写
template-operations =
    ## 环境

    ## 机器

    ## 账号

    ## 入口
remark-no-text = 它没有正文。
remark-much-shorter = 新正文不到原来的一半长，请确认没有丢掉需要的内容。
remark-links-lost = 新正文少了 { $count } 个链接或图片。

job-subject =
    { $workflow }：“{ $title }”{ $count ->
        [0] {""}
       *[other] 及另外 { $count } 项
    }
job-state-running = 进行中
job-state-done = 已完成
job-state-failed = 失败
job-state-cancelled = 已取消
job-state-interrupted = 已中断
step-no-change = 无改动
job-received = 已收到 { $count } 字
job-nothing = 没有需要改动的地方。
job-news = { $subject }：{ $text }
job-decided = { $count } 个计划{ $state }。
job-stale-cli = 有 { $count } 个因笔记已变化而跳过。重新生成：dsh-notes job resume { $job }
job-one-plan-cli = 还没有任何改动。查看差异：dsh-notes plan show { $plan }
job-plans-cli = 还没有任何改动。可用 plan show 逐个查看差异，或一次执行全部 { $count } 个：dsh-notes job approve { $job }
no-jobs-cli = 没有作业。每运行一次工作流就是一个作业；dsh-notes plan new 会列出所有工作流。

help-plan-new = 运行工作流（如 organise、translate），并输出它生成的每个计划的 id
help-arg-workflow = 要做什么；不写则列出所有工作流
help-plan-new-notes = id、唯一的 id 前缀或完整标题
help-plan-new-folder = 这个文件夹及其子文件夹里的所有笔记；"" 表示不在文件夹里的笔记
help-plan-new-instruction = 给模型的要求
help-plan-new-to = 工作流提供的语言、周期或格式
help-plan-new-question = 要回答的问题，可重复
help-plan-new-url = 要研读的网页，可重复
help-plan-new-description = 用 JSON 描述要画的内容，不再询问模型
help-job = 查看、停止、继续和审批批量的工作流作业
help-arg-job = 作业的 id，或唯一的 id 前缀
help-job-start = 同 plan new，但在后台运行，并输出作业的 id
help-job-start-notes = { help-plan-new-notes }
help-job-start-folder = { help-plan-new-folder }
help-job-start-instruction = { help-plan-new-instruction }
help-job-start-to = { help-plan-new-to }
help-job-start-question = { help-plan-new-question }
help-job-start-url = { help-plan-new-url }
help-job-start-description = { help-plan-new-description }
help-job-list = 列出最近 30 天的作业
help-job-show = 输出作业的计划、说明和错误
help-job-cancel = 停止作业，已完成的部分会保留
help-job-resume = 继续处理未完成、失败或计划已过时的步骤
help-job-approve = 执行作业里所有待审批的计划
help-job-reject = 拒绝作业里所有待审批的计划
help-model = 查看使用的语言模型及其用量
help-model-status = 说明会使用哪个模型，不发起调用
help-model-test = 让模型回一个词，看它能否应答
help-model-usage = 按月份和工作流列出 token 用量
help-duplicates = 列出内容相同或几乎相同的笔记
help-duplicates-notes = 只列出含有这些笔记的组
help-duplicates-folder = 只列出有笔记在这个文件夹里的组

workflow-title = 起标题
workflow-title-about = 根据正文给笔记起标题
workflow-body = 写正文
workflow-body-about = 根据标题给空笔记写初稿
workflow-links = 加链接
workflow-links-about = 添加指向已有笔记的双链
workflow-translate = 翻译
workflow-translate-about = 生成译文副本，代码和链接不变
workflow-concepts = 提取概念
workflow-concepts-about = 为关键术语建立互相链接的笔记
workflow-answers = 摘录答案
workflow-answers-about = 逐字摘出能回答问题的段落
workflow-split = 拆分
workflow-split-about = 每章一条笔记，并生成目录
workflow-formulas = 修复公式
workflow-formulas-about = 改用美元符号定界，修好残缺的
workflow-duplicates = 合并重复
workflow-duplicates-about = 合并内容相同的笔记
workflow-logs = 日志汇总
workflow-logs-about = 按周或按月汇总以往的工作日志
workflow-conventions = 检查约定
workflow-conventions-about = 找出互相冲突或已被取代的约定
workflow-research = 调研
workflow-research-about = 阅读网页，写成带引用的笔记
workflow-remark = 根据你的备注
logs-to-week = 按周
logs-to-month = 按月

remark-has-text = 它已经有正文。只有空笔记才会根据标题来写。
remark-no-title = 请先给它一个标题。
remark-from-memory = 这是模型凭记忆写的，请核对事实。
remark-no-answer = 它没有回答这些问题。
remark-made-up = 有 { $count } 段与原文不能逐字对上，已略去。
remark-no-chapters = 它没有两个同级的标题，无法拆分。
remark-merged = “{ $title }”（{ $id }）相似度 { $likeness }%，将移入回收站；它独有的行和指向它的链接会转到保留的笔记。
remark-in-use = “{ $title }”（{ $id }）也是重复的，但会保留：它有定时任务，或注入给了别的智能体。
remark-unlike = “{ $title }”（{ $id }）与保留的笔记差别太大，不合并。
remark-conflict = “{ $first }”与“{ $second }”冲突。{ $why }
remark-superseded = “{ $first }”似乎已被“{ $second }”取代。{ $why }
remark-no-conflict = { $count } 条约定之间没有发现冲突。
remark-page-long = { $url } 很长，只读了开头部分。
remark-page-silent = { $url } 里没有相关的段落。
translated-from = 译自 [[{ $link }]]
taken-from = 出自 [[{ $link }]]
chapter-of = 属于 [[{ $link }]]
concepts-line = 概念：{ $links }
answers-title = { $title } 中的答案
answers-none = 没有段落回答这个问题。
summary-title = 工作总结
research-title = 调研：{ $topic }
research-default-question = 要点是什么？
heading-contents = 目录
heading-logs = 日志
heading-passages = 摘录
heading-sources = 来源
tag-concept = 概念
tag-summary = 总结
tag-evidence = 证据
tag-research = 调研
evidence-page =
    - 获取时间：{ $time }
    - 网页的 SHA-256：{ $digest }
evidence-snippet =
    - 获取时间：{ $time }，仅为搜索结果的摘要，网页本身未能读取
    - 摘要的 SHA-256：{ $digest }
discovery-no-dsh = 这要用 DSH 的网页搜索，而现在没有装好桥接的 dsh web 在运行。
discovery-refused = DSH 的网页搜索失败（{ $cause }）。
fetch-not-text = 它是 { $kind }，不是网页或文本
fetch-too-deep = 网页元素嵌套过深
fetch-too-large = 超过了网页 5 MiB 的上限
duplicates-found =
    { $count ->
        [0] 没有重复的笔记。
       *[other] 共 { $count } 组。生成合并计划：dsh-notes plan new duplicates
    }
helper-failed = 后台助手出错：{ $cause }
error-when-too-slow = 模型超过八秒没有答完，先用标题代替。

agent-job-running = 仍在运行，不需要你守着。想再查看，请带上 job: "{ $job }" 调用。
agent-job-plans = 还没有任何改动：每个计划都在等用户审阅。请告知用户，不要重复请求。
agent-job-done = 已完成，没有待审批的计划。
agent-job-stopped = 没有做完就停了，原因见各步骤的 error。用 action: "resume" 继续。
agent-error-none-chosen = { $workflow } 需要 `notes` 或 `folder`。
agent-error-no-job = 找不到作业“{ $job }”，或不止一个。不带参数调用 note_workflow 可以列出作业。

action-workflows = 工作流：整理、翻译、合并…
action-jobs = 作业
action-model-usage = 模型与 token 用量
action-run-organise = 按模板整理（改写）
action-run-title = 生成标题
action-run-body = 根据标题写正文
action-run-links = 添加双链
action-run-translate = 翻译
action-run-concepts = 提取概念
action-run-answers = 摘录能回答问题的段落
action-run-split = 按章节拆分
action-run-formulas = 修复公式
action-run-duplicates = 查找并合并重复笔记
action-run-logs = 汇总以往的工作日志
action-run-conventions = 检查约定有无冲突
action-run-research = 上网调研
workflows-for = 工作流 · { $notes }
workflow-capture = 速记标题
workflow-when = 何时该读
workflow-test = 测试
jobs-about = 查看、停止或继续已开始的作业
no-jobs = 还没有作业。可在命令面板的“{ $action }”里开始一个。
no-model-about = 拆分、修复公式和合并重复不需要模型。
placeholder-instruction = 要求（可不填）
placeholder-language = 译成哪种语言？
placeholder-questions = 一个或多个问题，各以问号结尾
placeholder-topic = 要调研的问题；留空则用笔记标题
placeholder-urls = 网页地址；留空则自动搜索
placeholder-when-asking = 正在问模型…也可以自己写
type-it-first = 请先输入内容，或按 Esc 关闭。
job-working = 处理中…
job-plans = { $count } 个计划待审批
job-standing = { $state }（完成 { $done }/{ $total }）
remark-split-injected = 这条笔记已注入，而各章不会注入：智能体将只收到目录。
job-stale = 有 { $count } 个因笔记已变化而跳过，选“继续”可重新生成。
job-was-interrupted = 它没做完就中断了。选“继续”做完剩下的，已完成的不会重复计费。
job-close = 关闭
job-review = 审阅
job-stop = 停止
job-resume = 继续
job-choose-plan = 审阅哪个计划？
job-approve-all = 全部同意（{ $count } 个）
job-reject-all = 全部拒绝（{ $count } 个）
when-suggested = 模型写的“何时该读”：{ $when }
hint-continue = 继续
