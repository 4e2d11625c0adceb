## 错误：说明原因和下一步。

error-io = { $path }：{ $cause }
error-disk-full = 磁盘已满，{ $path } 未写入。请腾出空间后重试。
error-read-only = { $path } 只读或无权访问（{ $cause }）。请检查权限后重试。
error-busy = 另一个 dsh-notes 已占用 { $path } 十秒。请等它结束后重试。
error-damaged = { $path } 已损坏：{ $cause }。文件保持原样，请修复或移走。
error-not-text = { $path } 不是 UTF-8 文本。请另存为 UTF-8；dsh-notes 不会改动它。
error-too-large = { $path } 超过单条笔记 64 MiB 的上限。请拆分。
error-header-too-large = { $path } 的头部超过 1 MiB 的上限。请缩短。
error-query-too-long = 搜索词超过 { $count } 个字符的上限。请缩短。
error-not-found = 找不到笔记“{ $note }”。请给出 id 或完整标题，可先搜索。{ $candidates }
error-ambiguous = “{ $note }”对应 { $count } 条笔记。请改用其中一个 id：{ $candidates }
error-trashed = { $note } 在回收站里。恢复命令：dsh-notes restore { $note }
error-empty = 没有可保存的文字。请写在命令后面，或通过管道传入。
error-clears-body = 这会清空 { $note }。如确有此意，请加 --yes。
error-placeholder = 文字里有无法对应到本笔记某一处机密的占位符，保存会丢失原值。请原样保留打码的行，或改用追加、替换一段。
error-bad-value = 这个 { $key } 无法写成 dsh-notes-plugin 能读回的形式。请去掉其中的引号、方括号或反斜杠加 n。
error-bad-tag = “{ $tag }”不能用作标签。请去掉逗号、引号、换行和开头的方括号。
error-bad-choice = “{ $value }”不是有效的 { $key }。可选：{ $choices }
error-bad-argument = 参数有误：{ $cause }
error-no-folder = 没有文件夹“{ $folder }”。可用 `dsh-notes folder list` 查看，或用 `dsh-notes folder create` 新建。
error-folder-too-deep = 文件夹最多 { $count } 层。请缩短路径，或调大 settings.json 里的 maxFolderDepth。
error-no-session = 找不到会话“{ $session }”。可用 `dsh-notes sessions` 查看。
error-no-directory = { $path } 不是目录。
error-no-home = 找不到主目录。请设置 HOME。
error-log-injected = 日志不能注入。请先改类型。
error-copy-injected = { $note } 是另一条笔记的副本，不能注入。请先把它变成独立笔记（`set --own-id`）。
error-index-full = 已注入 { $count } 条资料，达到上限。请先关闭一条。
error-nothing-to-reapply = { $note } 没有丢失我们的修改。
error-out-in-store = { $path } 在笔记库里，可能覆盖笔记。请换一个目录。
error-no-terminal = 界面需要终端。命令用法见 `dsh-notes --help`。
error-editor = 编辑器 `{ $editor }` 运行失败：{ $cause }。请检查 $VISUAL 和 $EDITOR。
error-rescued = { $cause } 你的文字保存在 { $path }
error-watch = 无法监视外部修改（{ $cause }）。重新加载后才会显示。
error-no-version = { $note } 没有第 { $version } 个版本。查看命令：dsh-notes history { $note }
error-bad-key = config.toml 的 [keys] 里，“{ $name }”不是已知的位置、操作或按键，已忽略。
error-bad-theme = 主题“{ $theme }”的“{ $name }”有问题。请检查名称和主题文件。
error-unsaved = 有些文字无处保存。内容如下（已打码）：

## 链接和版本

no-links = 还没有链接。在笔记里输入 [[ 或【【即可添加。
no-versions = 还没有历史版本。每次回来修改笔记都会留下一个。
links-use-old-title = 有 { $count } 条笔记用旧标题链接到这里。要更新吗？

## 笔记库

other-store = 笔记库 { $ours } 是空的，而 dsh-notes-plugin 的笔记在 { $theirs }。可用 --dir { $theirs } 打开
problem-copy = { $name }.md 是 { $id } 的副本（id 相同），不会注入。可移到回收站，或用 `set --own-id` 保留。
problem-renamed = { $name }.md 头部的 id 是 { $id }。请改回文件名，或使用 `set --own-id`。
reverted = dsh-notes-plugin 把“{ $title }”改回了旧内容。找回你的修改：dsh-notes edit { $id } --reapply
reveal-hint = 打码内容只有用户能查看，命令：dsh-notes show { $id } --reveal
index-intro = 下面每一行都会作为笔记线索提供给智能体。链接后面的文字可以随意改写。
capture-untitled = 速记
captured-joined = 已追加到“{ $title }”
marked-sensitive = 内容含有凭据，已标记为敏感。

## 注入

scope-all = 所有会话
scope-sessions = 会话 { $ids }
injected-convention = 已作为约定注入：{ $scope }
injected-reference = 已作为资料注入：{ $scope }
injected-off = 已停止注入
injected-withheld = 它已被取代或在回收站里，恢复之前不会发给智能体。
injected-no-session = 本机没有会话 { $session }。可用 `dsh-notes sessions` 查看。
injected-credential = 内容似乎含有凭据。标记为敏感即可打码。
payload-dropped = 因预算（injectBudgetChars）未列出：{ $ids }
payload-long = 注入内容共 { $length } 字符。dsh-notes 会完整发送；dsh-notes-plugin 会在 { $limit } 处截断。

## 模板

heading-background = 背景
heading-conclusion = 结论
heading-rationale = 理由
heading-done = 做了什么
heading-changes = 改动
heading-next = 遗留与后续
heading-related = 相关笔记
heading-address = 地址
heading-description = 说明
heading-source = 出处
