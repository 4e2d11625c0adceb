error-waiting = 还没有执行：这项操作已成为计划 { $plan }，正在等待用户同意。不要重复请求。用户可以在界面里答复，或运行：dsh-notes plan approve { $plan }
error-user-only = 只有用户能做这件事，而这里是智能体的 shell（设置了 DSH_SESSION_ID）。请让用户在自己的终端里运行。
error-inbox-full = 已有 { $count } 个计划在等待用户。请先让用户处理。
error-no-plan = 找不到计划“{ $plan }”，或不止一个。查看命令：dsh-notes plan list --all
error-plan-altered = 计划 { $plan } 的文件在生成后被改动过，不能使用。请重新提出这项修改。
error-plan-stale = 计划 { $plan } 生成后 { $note } 又有变化，因此没有执行。请基于笔记的现状重新修改。
error-plan-closed = 计划 { $plan } { $state }，不能这样操作。
error-revision = { $note } 已有变化，当前修订号是 { $revision }。请重新读取后再修改。
error-bad-revision = “{ $value }”不是修订号。请使用读取笔记时得到的 `revision`。
error-secret-dropped = 新文字漏掉了一处打码的机密，保存会毁掉它。请原样保留所有占位符，或改用追加、替换一段。
error-passage = 这段文字在打码后的正文里出现了 { $count } 次，必须恰好一次。请原样复制，必要时多带些上下文。

plan-reveal = 会话 { $session } 的智能体请求查看“{ $title }”里的机密，有效期十分钟。
plan-create = 会话 { $session } 的智能体请求新建“{ $title }”。{ $effects }
plan-change =
    会话 { $session } 的智能体请求修改{ $count ->
        [0] “{ $title }”
        [1] “{ $title }”
       *[other] { " " }{ $count } 条笔记
    }。{ $effects }
plan-batch =
    对{ $count ->
        [1] “{ $title }”
       *[other] { " " }{ $count } 条笔记
    }的修改。
plan-undo =
    撤销对{ $count ->
        [1] “{ $title }”
       *[other] { " " }{ $count } 条笔记
    }的修改。
effect-prompt = 这会改变智能体收到的内容。
effect-dispatch = 这会改变发送给会话的内容。
effect-masking = 这会露出现在被打码的文字。
effect-reference = 将作为资料注入：{ $scope }。
effect-convention = 将作为约定注入：{ $scope }。
gist-masking = 取消打码：{ $title }
gist-dispatch = 派发任务：{ $title }
gist-prompt = 改提示词：{ $title }
gist-change = 修改：{ $title }
gist-reveal = 查看机密：{ $title }
plan-state-waiting = 待审批
plan-state-stale = 已过时
plan-state-expired = 已过期
plan-state-applied = 已执行
plan-state-rejected = 已拒绝
plan-state-undone = 已撤销
plan-now-applied = 已同意。可在收件箱里撤销。
plan-now-rejected = 已拒绝，没有任何改动。
plan-now-undone = 已撤销。
plan-is-stale = 笔记后来又有变化，这个计划只能拒绝。拒绝后可重新运行。
no-plans = 没有计划。智能体想改变注入内容或查看机密时，会在这里等你同意；工作流提出的修改也在这里。
decide-approve = 同意
decide-reject = 拒绝
decide-undo = 撤销
offer-review = 审阅
notice-plan-ready = 等你审阅。{ $plan }
inbox-badge = { $count } 项待审批
action-inbox = 计划收件箱
action-audit = 谁看过机密
audit-about = 每一次查看机密的记录，最新的在前
no-reveals = 还没有人查看过机密。
revealed-to-you = 你
revealed-to-agent = 智能体 { $session }

help-plan = 审阅等待你同意的修改
help-arg-plan = 计划的 id，或唯一的 id 前缀
help-plan-list = 列出等待你审批的计划
help-plan-list-all = 包括已处理和已过期的
help-plan-show = 输出计划将要做的修改
help-plan-approve = 执行计划，只执行一次，要么全部完成要么不动
help-plan-reject = 拒绝计划
help-plan-undo = 撤销已执行的计划
help-audit = 列出每一次查看机密的记录
plan-workflow =
    { $workflow }：“{ $title }”{ $count ->
        [0] {""}
       *[other] 及另外 { $count } 条
    }。{ $effects }
plan-asked-by = 由会话 { $session } 的智能体发起。
plan-attaches = 新增 { $path }（{ $size }）。
