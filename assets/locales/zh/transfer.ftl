## 通用

transfer-reading = 正在读取
transfer-linking = 正在处理链接
transfer-comparing = 正在比较
transfer-files = 正在复制附件
transfer-writing = 正在写入
transfer-more = ……还有 { $count } 条
transfer-agents = 会改变智能体收到的内容（{ $count }）
transfer-warnings = 请留意（{ $count }）
transfer-skipped = 已跳过（{ $count }）
transfer-kept = 保持原样（{ $count }）
transfer-changed-since = 期间被改动过
transfer-effect-convention = 作为约定注入：{ $scope }
transfer-effect-reference = 作为资料注入：{ $scope }
transfer-effect-conflict = 在你解决冲突之前，智能体会同时收到两个版本
transfer-effect-ends = 不再注入
transfer-effect-index = 改变资料清单
transfer-effect-schedule = 带有定时任务，只在所属的那台机器上触发
transfer-effect-unmasks = 原先打码的内容不再打码
transfer-undone = 已撤销：移除 { $removed } 条，还原 { $restored } 条，{ $kept } 条因之后改动过而保留。

## 导入

source-plugin = 笔记导出目录
source-markdown = Markdown
source-jsonl = JSON Lines
source-other-plugins = 其他笔记插件
source-rules = 规则文件
import-source = { $format }：{ $path }
import-counts = 新增 { $new }，相同 { $same }，不同 { $different }，跳过 { $skipped }
import-brings = 新文件夹 { $folders } 个，附件 { $files } 个。
import-rules-off = 每条只作用于所在项目，在你开启之前不会注入。
import-new = 新增（{ $count }）
import-different = 不同（{ $count }）
import-is-kept = 保留你的版本
import-is-replaced = 将覆盖你的版本
import-keeps-secret = 覆盖会丢失机密，因此保留你的版本
import-paused = 其定时任务或未发出的派发已暂停
import-masked = 导出时已打码，机密处只有占位符
import-unclear-date = { $key } 里的日期有歧义或无法识别，原样保留但未采用；请写成 2026-03-15
import-sensitive = 已标为敏感，其中的密码等内容会打码
import-unknown-color = “{ $color }”不在七种颜色之内，笔记按无颜色导入
import-no-image = 找不到图片 { $name }，链接保持原样
import-skip-twice = { $file } 里已有同一 id 的笔记
import-skip-not-note = 不是笔记
import-skip-tombstone = 空文件，表示笔记已彻底删除
import-skip-link = 符号链接，请直接导入它指向的位置
import-skip-hidden = 隐藏文件或程序自用的文件
import-skip-name = 文件名不是 UTF-8，请改名
import-skip-store = 这就是笔记库本身
import-skip-unlinked = 不是 Markdown，也没有笔记链接到它
import-skip-bad-file = 附件 { $name } 的名字含路径，或内容不是 base64
import-skip-bad-line = 不是 JSON 格式的笔记（第 { $column } 列）；每行应是一个对象
import-skip-no-body = 缺少 "body"
import-skip-no-text = 没有内容
import-skip-no-id = 没有 id
import-skip-index = 注入索引；导入的资料会加进本库自己的索引
import-skip-other-file = 本库已有同名但内容不同的文件，予以保留
import-ask = 要导入吗？
import-previewed = 以上只是预览，没有任何改动。加 --yes 执行导入。
import-nothing = 没有需要导入的内容。
import-done = 已导入：新增 { $new } 条，覆盖 { $replaced } 条。
import-left-out = 未导入：{ $title }：{ $why }
import-hint-overwrite = 加 --overwrite 可覆盖内容不同的笔记。
import-hint-undo = 备份在 { $path }。撤销命令：dsh-notes import --undo

## 导出

export-done = 已导出 { $count } 条笔记，{ $files } 个附件。
export-no-secrets = 没有发现需要打码的机密。
export-masked = 其中 { $notes } 项共有 { $count } 处机密已打码。
export-revealed = 机密未打码：其中 { $count } 条含有机密，请妥善保管。
export-large = 超过 20 MiB，有些编辑器打不开
export-ask = 要覆盖 { $path } 吗？
export-single-title = dsh-notes 导出
export-single-about = 共 { $count } 条笔记，导出于 { $time }
export-single-contents = 目录

## 同步

sync-fetching = 正在拉取…
sync-pushing = 正在推送…
sync-done = 已与 { $remote } 同步：收到 { $received } 项，发出 { $sent } 项。
sync-would = 与 { $remote } 同步将收到 { $received } 项，发出 { $sent } 项。
sync-in-step = 与 { $remote } 之间没有需要同步的内容。
sync-not-sent = 收到 { $received } 项，但没能发出。
sync-received = 收到（{ $count }）
sync-sent = 发出（{ $count }）
sync-removed = 已在别处彻底删除，本机移入备份（{ $count }）
sync-conflicts = 冲突，两个版本都已保留（{ $count }）
sync-held-back = 留在本机，未发出（{ $count }）
sync-held-secret = 含有机密
sync-undo-ask = 要撤销上一次同步带来的改动吗？下一次同步时，其他机器上的这些改动也会被撤销。
error-sync-undo-unconfirmed = 没有撤销任何内容。撤销会随下一次同步传到其他机器；确定要这样做请加 --yes。
sync-held-sensitive = 已标为敏感
sync-held-credential = 似乎含有凭据
sync-held-but-pushed = { $why }；较早的版本已经推送并留在远端，如果其中已有该机密，请尽快更换
sync-is-file = 附件
sync-is-folders = 文件夹
sync-is-purged = 已在本机彻底删除
sync-is-copy = Syncthing 或 Dropbox 的冲突副本，尚未合并
sync-has-markers = 含有两个版本
sync-file-conflict = 两边都改过；你的版本另存为 { $name }
sync-skip-remote-file = 远端的这个文件是链接，或超过 64 MiB
sync-edited-meanwhile = 同步期间被编辑过，请再同步一次
sync-remote =
    { $remote }，分支 { $branch }。含机密的笔记留在本机{ $count ->
        [0] 。
       *[other] ，你允许的 { $count } 条除外。
    }
sync-remote-with-secrets = { $remote }，分支 { $branch }。含机密的笔记也会以明文发出。
sync-is-off = 已关闭同步。本机和远端的笔记都没有删除。
sync-resolved = 冲突已解决。两个版本仍可查看：dsh-notes history { $id }
sync-no-conflicts = 没有冲突。
sync-stays-in-history = 其中 { $count } 条同步过：旧版本仍留在 { $remote } 的 git 历史里；本库里的那份副本可用 `dsh-notes sync off` 清除。
sync-hint-run = 还没有发出任何内容。同步命令：dsh-notes sync
sync-hint-conflicts = 可在应用里选择（命令面板中的“冲突”），或运行：dsh-notes sync resolve NOTE --keep mine|theirs|both
sync-hint-held = 要把某条以明文发出：dsh-notes sync allow NOTE

## 错误

error-unknown-source = 无法导入 { $path }。请给出文件夹、Markdown、.jsonl 或 .json 文件，或用 --from 指明类型。
error-unknown-plugin = { $path } 不是 Session Notes、Sticky Notes 或 Project Notes 的文件。如果每行一条笔记，请加 --from jsonl。
error-unclear-date = 日期 { $value } 有歧义或无法识别。请写成 2026-03-15T09:00:00Z。
error-file-too-large = { $path } 超过附件 50 MiB 的上限。请放在别处并链接过去。
error-nothing-to-import = DSH 主目录里没有其他笔记插件的文件。请指明要导入什么：dsh-notes import PATH；导入本项目的 AGENTS.md、CLAUDE.md 和 Cursor 规则：dsh-notes import --from rules
error-holds-nul = 内容里有 NUL 字符，笔记不能包含它。请去掉后重新导入。
error-no-notes-there = 没能从 { $path } 读到任何笔记。请检查路径，或用 --from 指明类型。
error-no-transfer = 没有可撤销的操作。备份保留 30 天。
error-nothing-to-export = 没有符合条件的笔记，未写入任何文件。请检查文件夹、标签或搜索词。
error-export-exists = { $path } 已存在。请换个名字，或加 --yes 覆盖。
error-export-not-empty = { $path } 不是空文件夹。请指定一个新文件夹，以免覆盖里面的内容。
error-no-git = 同步需要 git，但 PATH 里没有。请先安装。
error-git = git { $command } 失败：{ $cause }。笔记完好无损；请检查远端地址和访问权限后再同步。
error-no-remote = 还没有设置同步。请先建一个空的私有 git 仓库，再运行：dsh-notes sync remote URL
error-bad-remote = “{ $remote }”（分支“{ $branch }”）不能用作远端。请给出 URL 或路径，以及 git 认可的分支名。
error-sync-running = 这个笔记库正在进行另一次同步，请等它结束后再试。
error-sync-removes-many = 同步过的笔记大多已不在本库（{ $count } 条），继续同步会在所有机器上删除它们。确有此意请确认（--yes）；如果想把它们取回来，请关闭同步后重新设置远端。
error-not-pushed = { $cause }
error-no-conflict = { $note } 没有冲突。查看冲突：dsh-notes sync conflicts

## --help

help-import = 导入导出目录、Markdown 文件夹或文件、其他插件的笔记或规则文件
help-import-path = 文件夹或文件；省略则查找 DSH 主目录里其他笔记插件的文件
help-import-from = 无法自动识别时指明类型；rules 会在项目（默认当前项目）里查找
help-import-into = 全部放到这个文件夹下
help-import-overwrite = 覆盖内容不同的笔记；绝不会用打码内容覆盖机密
help-import-no-inject = 导入的笔记一律不注入
help-import-dry-run = 只显示预览
help-import-undo = 撤销最近一次导入
help-export = 导出笔记，机密默认打码
help-export-path = 写到哪里
help-export-format = 插件目录、供 Obsidian 使用的 Markdown 文件夹、单个 Markdown 文件或 JSON Lines（默认：.md 为 single，.jsonl 为 jsonl，其余为 plugin）
help-export-folder = 只导出这个文件夹及其子文件夹
help-export-tag = 只导出带这个标签的笔记
help-export-search = 只导出搜索到的笔记
help-export-note = 只导出这条笔记：id、唯一的 id 前缀或完整标题，可重复
help-export-secrets = 机密不打码
help-export-history = 连同历史版本（仅插件目录格式）
help-sync = 通过你自己的 git 远端让多台机器保持一致
help-sync-dry-run = 只拉取并显示将发生什么，两边都不改动
help-sync-remote = 查看或设置用于同步的 git 仓库
help-sync-remote-address = git 认可的 URL 或路径
help-sync-remote-branch = 分支（默认 main）
help-sync-off = 忘掉远端；两边的笔记都不会删除
help-sync-allow = 允许含机密的笔记参与同步
help-sync-allow-all = 所有笔记，包括以后的
help-sync-hold = 重新把含机密的笔记留在本机
help-sync-hold-all = 所有笔记，包括以后的
help-sync-conflicts = 列出有冲突的笔记，以及 Syncthing 或 Dropbox 的冲突副本
help-sync-conflicts-merge = 把每个副本的内容并入原笔记，放在冲突标记之间
help-sync-resolve = 用同一种方式解决一条笔记或一个冲突副本的全部冲突
help-sync-resolve-keep = 保留哪个版本
help-sync-undo = 撤销最近一次同步对本机的改动

## 应用

action-import = 导入笔记
action-undo-import = 撤销最近一次导入
action-export = 导出笔记
action-sync = 同步
action-sync-settings = 同步设置
action-sync-report = 查看最近一次同步
action-undo-sync = 撤销最近一次同步
action-conflicts = 冲突
hint-export = 导出
hint-secrets = 机密
hint-sync = 同步
transfer-close = 关闭
transfer-undone-title = 已撤销
import-other = 文件夹或文件…
import-where = 从哪里导入
import-placeholder = Obsidian 库、导出目录、.md 或 .jsonl
import-preview = 导入预览
import-choose-go = 导入
import-choose-overwrite = 改为覆盖不同的笔记，重新预览
import-choose-keep = 改为保留我的版本，重新预览
import-choose-no-inject = 改为一律不注入，重新预览
import-choose-inject = 改为保留注入，重新预览
import-done-undo = { $done }按 { $key } 撤销。
export-no-notes = 还没有可导出的笔记，先写一条或导入一些吧。
export-which = 导出哪些笔记？
export-scope-search = 当前的搜索结果
export-scope-selected = 所选：{ $what }
export-scope-all = 全部笔记
export-how = 用哪种格式？
format-plugin = dsh-notes 目录
format-about-plugin = 原样导出，插件也能导入
format-folder = Markdown 文件夹
format-about-folder = 文件名易读，可用 Obsidian 打开
format-single = 单个 Markdown 文件
format-about-single = 带目录，图片内嵌
format-jsonl = JSON Lines
format-about-jsonl = 原样导出，每行一条笔记
export-where = 导出到
export-choose-masked = 机密打码
export-choose-secrets = 包含机密
export-choose-replace = 覆盖
sync-where = 与你的私有 git 仓库同步
sync-placeholder = 仓库的 URL 或路径
sync-progress = 同步：{ $step } { $percent }%
sync-brief = 已同步：收到 { $received } 项，发出 { $sent } 项。
sync-no-report = 应用启动后还没有同步过。可在命令面板里选“立即同步”。
sync-notice-copies = 同步软件留下了 { $count } 个冲突副本
sync-copy-merged = 副本已合并，没有需要选择的地方。
sync-choose-remote = 更换远端
sync-choose-allow = 连同机密发出：{ $title }
sync-choose-allow-all = 所有笔记都连同机密发出
sync-choose-hold = 把含机密的笔记留在本机
sync-choose-off = 关闭同步
sync-choose-remove = 在所有机器上删除
sync-choose-yes = 下次同步时发出
sync-ask-secrets = 机密会以明文发到远端，并永久留在它的历史里。
