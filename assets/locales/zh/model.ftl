error-no-model = 还没有可用的模型。可以运行装好桥接的 dsh web（dsh-notes dsh install），或设置环境变量 DEEPSEEK_API_KEY，或指定一个兼容 OpenAI 的服务：dsh-notes config set model.endpoint 地址
error-model-auth = { $model } 不接受这个密钥，或者还没有设置密钥。没有任何改动。请检查密钥后重试。
error-model-quota = { $model } 的账户余额不足。没有任何改动。请充值后重试。
error-model-busy = { $model } 的请求过于频繁。没有任何改动。请稍后重试，或调低 model.concurrency。
error-model-server = { $model } 持续出错（{ $cause }）。没有任何改动。请稍后重试。
error-model-refused = { $model } 拒绝了请求（{ $cause }）。没有任何改动。请检查模型名称，或换一条短些的笔记。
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
error-no-job = “{ $job }”不对应唯一的作业。查看命令：dsh-notes job list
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
job-received = { $count } 字
job-nothing = 没有需要改动的地方。
job-decided = { $count } 个计划{ $state }。
job-stale-cli = 有 { $count } 个因笔记已变化而跳过。重新生成：dsh-notes job resume { $job }
job-one-plan-cli = 还没有任何改动。查看差异：dsh-notes plan show { $plan }
job-plans-cli = 还没有任何改动。可用 plan show 逐个查看差异，或一次执行全部 { $count } 个：dsh-notes job approve { $job }
no-jobs-cli = 没有作业。每运行一次工作流就是一个作业；dsh-notes plan new 会列出所有工作流。

help-plan-new = 运行工作流（如 organise、translate），并输出它生成的每个计划的 id
help-arg-workflow = 要做什么；不写则列出所有工作流
help-plan-new-notes = id、唯一的 id 前缀或完整标题
help-plan-new-folder = 这个文件夹及其子文件夹里的所有笔记；"" 表示未归档的笔记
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
