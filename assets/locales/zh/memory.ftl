## The payload

payload-more = 以及另外 { $count } 条
payload-over = 仅约定就有 { $length } 字符，超出预算 { $budget }。约定仍会全部注入。
payload-for = { $scope }：{ $warning }
payload-summary = { $count } 条 · { $length } 字符 · 约 { $tokens } token
payload-columns = {"  "}字符  token  笔记
payload-left-out = 因预算未列出
payload-exact = 实际文字
payload-in = 给 { $dir } 中的智能体
payload-of = 给 { $dir } 中的“{ $name }”
payload-whose = 看哪个智能体的？
payload-here = 此处的智能体
payload-reach = ◆ 此处 { $count }
error-block-markers = { $path } 中应当恰有一行 dsh-notes:begin，其后恰有一行 dsh-notes:end。请修好或删掉这些标记；文件未改动。
error-block-too-large = { $path } 未改动：写入后各指令文件合计会比 DSH 读取的上限 { $limit } 字节多出 { $over } 字节，你自己的文字会被挤掉。请少注入一些，或改用桥接。

## The manager

action-manage-injection = 注入管理
action-copy-for-chat = 复制到对话（已打码）
action-work-log = 智能体的工作日志
action-refresh-ledgers = 刷新日志引用档案
action-tick = 勾选，以便批量修改
action-make-convention = 设为约定
action-make-reference = 设为资料
action-stop-injecting = 停止注入
action-set-scope = 选择给哪些智能体
action-set-when = 说明何时该读
action-open-note = 打开笔记
guide-manager = 注入管理中
hint-convention = 约定
hint-reference = 资料
hint-off = 不注入
hint-other-agent = 换智能体
hint-preview = 预览
hint-scope = 范围
hint-take-back = 撤销
hint-to-list = 到列表
hint-view = 视图
view-all = 全部
view-conventions = 约定
view-references = 资料
view-off = 未注入
view-ever = 注入过
view-most-used = 本周常用
view-never-used = 从未用过
column-note = 笔记
column-scope = 范围
column-when = 何时该读
column-week = 7天
badge-ever = 曾注入
badge-log = 日志
badge-over-budget = 超出预算
badge-withheld = 已暂停
standing-here = { $role }，范围：{ $scope }
standing-elsewhere = { $role }，范围：{ $scope }，此处不生效
standing-over-budget = { $role }，范围：{ $scope }，但此处因预算未列出
standing-withheld = { $role }，但已暂停：它已被取代，或是副本
standing-log = 日志，从不注入
standing-off = 未注入
standing-ever = 未注入，以前注入过
roster-when = 何时该读：{ $when }
roster-usage = 7 天：读 { $reads }，搜到 { $hits }，注入 { $payloads } · 累计读 { $total }
manager-search = 搜索标题和正文
manager-empty = 这个视图里没有笔记。请换一个视图，或减少关键词。
manager-too-many = 一次最多勾选 { $count } 条。请先用搜索缩小范围。
manager-ticked = 已勾选 { $count } 条
injected-scope-only = 它尚未注入。注入后的范围是：{ $scope }。
copied-for-chat = 已复制 { $count } 条，机密已打码。可以粘贴到对话里。

## The work log

memory-on = 工作日志已开启：{ $scope } · { $count } 篇
memory-off = 工作日志未开启 · { $count } 篇
memory-turn-on = 开启，下一步选择范围
memory-about-on = 每个会话记下自己做了什么
memory-turn-off = 关闭
memory-about-off = 已有日志保留，仍可搜索
ledger-refreshed = 本周日志 { $logs } 篇，引用了 { $cited } 条笔记；写入档案 { $written } 份。
ledger-unlinked = 没有任何笔记链接的资料：{ $ids }
memory-guide =
    请写工作日志，让之后的会话能接着做。

    - 开始任务前，先查有没有相关的旧日志：note_search，kind 为 "log"。
    - 做完一段工作后，用 note_manage 记下来。本会话每天只用一篇：创建时 kind 为 "log"，它会自动归入“工作日志”。
    - 小标题依次为“## { heading-done }”“## { heading-changes }”“## { heading-next }”“## { heading-related }”。在最后一节用 [[id]] 链接你参考过的每条笔记。
    - 同一天的后续工作追加到那一篇，小标题为“## HH:mm 续”。
    - 简要写结果和理由。不要写入凭据；没有任何改动就不必写。

## Help for the command line

help-inject-also = 对这些笔记做同样的修改，要么全改，要么都不改
help-injections = 列出每条笔记的注入状态，以及智能体的使用情况
help-injections-query = 只列出此搜索找到的笔记
help-injections-view = 列出哪些笔记
help-injections-limit = 最多列出几条；0 为全部
help-mention = 输出打码后的笔记，可直接粘贴到对话里
help-mention-notes = id、唯一的 id 前缀或完整标题
help-payload-agents-md = 在此文件（如 AGENTS.md）中维护一个带标记的区块，其余内容不动
help-payload-sizes = 不输出文字，改为列出每条笔记的字符数和估计的 token 数
help-memory = 开关智能体的工作日志
help-memory-on = 注入一份可编辑的指南，请智能体写工作日志
help-memory-on-project = 只给此目录及其子目录中的智能体（默认当前 git 根目录）
help-memory-on-session = 只给此会话，可重复
help-memory-on-all = 给所有会话；不指定范围则保持原范围
help-memory-off = 不再要求写日志；已有日志保留
help-memory-status = 显示是否开启，以及日志数量（默认）
help-memory-refresh = 在档案笔记中记录本周哪些日志引用了哪条笔记
