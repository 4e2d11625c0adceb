help-mcp = 通过标准输入输出为其他 agent 提供 MCP 工具和资源

## 调用有误时告诉模型的话，每条都说明如何改正。

agent-request-too-large = 请求超过 8 MiB 的上限。请用 append 分几次发送。
agent-needs-object = 请传入一个由具名参数组成的 JSON 对象。
agent-needs-text = `{ $name }` 必须是字符串。
agent-needs-word = `{ $name }` 必须是以下之一：{ $choices }
agent-needs-texts = `{ $name }` 必须是字符串数组。
agent-needs-flag = `{ $name }` 必须是 true 或 false，不加引号。
agent-needs-count = `{ $name }` 必须是不小于 0 的整数，不加引号。
agent-needs-fields = `{ $name }` 必须是对象，而不是内含对象的字符串。
agent-missing = 缺少 `{ $name }`，请补上。
agent-blank = `{ $name }` 不能为空。
agent-stray = { $action } 不接受 `{ $name }`。可用参数：{ $choices }
agent-color-or-tag = `color` 和 `tag` 不能同时使用，请只传一个。
agent-when-needs-reference = `when` 只用于资料。请同时传入 inject: true 和 injectRole: "reference"。
agent-offset-past-end = `offset` 超出了正文末尾（共 { $length } 个字符）。请从 0 重新开始。
agent-one-page = 这篇正文不止一页，而你传入的可能只是其中一页。请用 append 或 replace；确实要丢弃其余部分，请传入 confirmClearBody: true。
agent-bad-cursor = 无法识别这个游标。请不带游标重新列出。

## 原本建议运行命令的错误，对模型改用这些说法。

agent-error-not-found = 没有笔记匹配“{ $note }”。请用 note_search 查到它的 id。
agent-error-trashed = { $note } 在回收站里。可用 note_manage 的 restore 恢复。
agent-error-clears-body = 这会清空 { $note }。确实要清空，请传入 confirmClearBody: true。
agent-error-no-session = 找不到会话“{ $session }”。`injectTo` 可以是会话 id、单独的 ["project"]，或表示所有会话的 []。不带目标调用 dispatch 可列出会话。

error-not-available = 这个版本的 dsh-notes 不提供 `{ $feature }`，没有做任何改动。请告知用户。
error-declined = 用户拒绝了。不要再次请求，请在没有机密内容的情况下继续。
error-bad-date = “{ $value }”不是日期。请写成 YYYY-MM-DD。
error-mcp = MCP 连接失败：{ $cause }。这个命令应由 MCP 客户端启动。

## 结果

agent-saved = 已保存。
agent-trashed = 已移到回收站，可用 restore 恢复。
agent-conflict = 有人同时改了同一处文字。两份内容都保留在笔记的冲突标记之间，请重新读取。
agent-links-dead = { $count } 条笔记里按旧标题写的链接已失效：{ $ids }。请用 `replace` 改正。
agent-log-not-injected = 日志不会被注入。
agent-waiting = 尚未保存：正在等待用户同意计划 { $plan }。不要重复调用。请告知用户，可在 dsh-notes 界面中同意，或运行：dsh-notes plan approve { $plan }
agent-reveal-waiting = 仍然打码：正在等待用户同意计划 { $plan }。在用户表示已同意之前不要重复调用。用户可在 dsh-notes 界面中同意，或运行：dsh-notes plan approve { $plan }
agent-reveal-hint = 如需已打码的机密内容，传入 reveal: true 即可向用户请求。
agent-more-body = 这只是正文的一部分，其余内容从 offset { $offset } 开始。

## DSH 中显示的提问

agent-ask-detail = 机密内容会发送给模型，并留在这次对话及其日志里。
agent-ask-yes = 允许查看
agent-ask-no = 保持打码
