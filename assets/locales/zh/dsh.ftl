## Errors

error-patch-not-list = { $path } 不是 YAML 列表，DSH 也无法使用它。未作任何改动。请把它改成列表（没有内容就写 `[]`）后重试。
error-patch-layout = 无法在不影响其他内容的前提下修改 { $path }。未作任何改动。请把每一行配置写成带 `id` 的独立 `- ` 条目，并让 dsh-notes-bridge 与其他插件分开，然后重试。
error-path-not-text = 路径 { $path } 不是有效的 UTF-8，无法交给 DSH。请重命名后重试。

## Problems. The app shows these in a narrow banner, so keep them short.

dsh-bridge-missing = 桥接文件已丢失，DSH 可能无法启动。请运行 `dsh-notes dsh install`。
dsh-bridge-outdated = DSH 中的桥接已过期。请运行 `dsh-notes dsh install`。
dsh-bridge-disabled = 桥接在 DSH 的 cordis.patch.yml 中被禁用。请删除禁用它的那一行。
dsh-binary-missing = DSH 找不到 dsh-notes，收不到笔记。请运行 `dsh-notes dsh install`。
dsh-other-store = DSH 读取的是另一个笔记库：{ $path }。运行 `dsh-notes dsh install` 可改用当前库。
dsh-failed-missing = { $time }：DSH 无法启动 dsh-notes。请运行 `dsh-notes dsh install`。
dsh-failed-slow = { $time }：DSH 等待 dsh-notes 超时。请运行 `dsh-notes list` 预热缓存。
dsh-failed-garbled = { $time }：DSH 没有收到 dsh-notes 的有效应答。请运行 `dsh-notes dsh install`。
dsh-failed-refused = { $time }：DSH 获取笔记失败。运行 `dsh-notes dsh status` 查看原因。
dsh-failed-clash = { $time }：另一个 DSH 插件占用了笔记工具的名称。请关闭该插件。

## The commands

dsh-installed = 桥接已安装到 { $path }
dsh-not-running = 现在没有加载了桥接的 DSH 在运行。要向已有会话派发任务，请启动 `dsh web`。
dsh-running = DSH 正在运行，已加载桥接。
dsh-not-installed = { $path } 中尚未安装桥接。运行 `dsh-notes dsh install`，让 DSH 用上你的笔记。
dsh-binary = 程序：{ $path }
dsh-store = 笔记库：{ $path }
dsh-failure-detail = 上次失败的原因：{ $detail }
dsh-next-step = 正在运行的 DSH 会在几秒内加载它。`dsh-notes payload` 可查看智能体收到的内容。
dsh-uninstalled = 已从 { $path } 移除桥接
dsh-nothing-to-uninstall = { $path } 中没有安装桥接
dsh-plugin-found = dsh-notes-plugin 正在 DSH 中启用。它看不到这里的修改，还可能覆盖它们。
dsh-plugin-ask = 要关闭它吗？`dsh-notes dsh uninstall` 会重新启用它。
dsh-plugin-active = dsh-notes-plugin 已启用，注入和工具由它负责。要关闭它，请运行 `dsh-notes dsh install --yes`。
dsh-plugin-off = dsh-notes-plugin 已关闭，运行 `dsh-notes dsh uninstall` 后恢复。
dsh-plugin-back = dsh-notes-plugin 已重新启用。如果正在运行的 DSH 中没有出现，请重启 DSH。
dsh-no-sessions = { $path } 中没有 DSH 会话
