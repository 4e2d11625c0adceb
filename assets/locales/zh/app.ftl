## Actions, as the palette and the help name them

action-capture = 速记
action-new-note = 新建笔记
action-search = 搜索笔记
action-inject = 注入到智能体的提示词
action-preview-payload = 智能体收到的内容
action-rename = 重命名（修改标题）
action-set-kind = 类型
action-set-status = 状态
action-set-tags = 标签
action-set-folder = 移到文件夹
action-pin = 置顶或取消置顶
action-toggle-sensitive = 标记或取消敏感
action-trash = 删除（移到回收站）或恢复
action-undo-change = 撤销上一次笔记操作
action-save = 立即保存并发布
action-toggle-rich = 切换源码和富文本
action-full-width = 全宽编辑
action-find = 在笔记中查找
action-find-next = 查找下一个
action-replace = 在笔记中替换
action-outline = 大纲
action-insert-link = 链接到笔记
action-follow-link = 打开链接或图片
action-go-back = 后退
action-go-forward = 前进
action-backlinks = 反向链接
action-history = 历史版本
action-mark-secret = 标记或取消机密
action-reveal = 显示或遮住机密
action-checkbox = 复选框
action-bold = 加粗
action-italic = 斜体
action-code = 行内代码
action-heading = 标题级别
action-link = 网页链接
action-undo = 撤销输入
action-redo = 重做输入
action-select-all = 全选
action-cut = 剪切
action-copy = 复制
action-paste = 粘贴
action-paste-rich = 粘贴为 Markdown
action-attach-image = 插入图片
action-prune-images = 清理未使用的图片
action-external-editor = 用 $EDITOR 编辑
action-word-count = 统计字数
action-accept-notice = 处理提示
action-dismiss-notice = 忽略提示
action-problems = 问题列表
action-install-bridge = 接入 DSH
action-fold-all = 全部折叠或展开
action-toggle-hidden = 显示隐藏和系统笔记
action-reload = 重新加载笔记库
action-toggle-language = 语言：English
action-theme = 主题
action-toggle-vim = 开关 Vim 按键
action-help = 帮助
action-quit = 保存并退出
action-palette = 命令
action-back = 关闭或返回
action-confirm = 打开或保存
action-confirm-all = 全部替换
action-next = 缩进，或下一格、下一项
action-previous = 减少缩进，或转到属性
action-toggle-join = 另起一条或合并
action-new-line = 换行
action-up = 上移
action-down = 下移
action-left = 左移或折叠
action-right = 右移或展开
action-word-left = 左移一词
action-word-right = 右移一词
action-line-start = 行首
action-line-end = 行尾
action-top = 到开头
action-bottom = 到末尾
action-page-up = 上一页
action-page-down = 下一页
action-erase-left = 向左删除
action-erase-right = 向右删除
action-erase-word-left = 向左删除一词
action-erase-word-right = 向右删除一词
action-erase-to-line-start = 删除到行首

## The hint line

hint-all = 全部
hint-back = 返回
hint-capture = 速记
hint-change = 修改
hint-choose = 选择
hint-close = 关闭
hint-fields = 属性
hint-find = 查找
hint-help = 帮助
hint-inject = 注入
hint-kind = 类型
hint-later = 稍后
hint-more = 更多
hint-new = 新建
hint-new-line = 换行
hint-next = 下一个
hint-older = 更早
hint-open = 打开
hint-other = 切换
hint-page = 翻页
hint-palette = 命令
hint-pin = 置顶
hint-previous = 上一个
hint-quit = 退出
hint-replace = 替换
hint-replacement = 替换为
hint-restore = 恢复
hint-rich = 富文本
hint-save = 保存
hint-ok = 确定
hint-scroll = 滚动
hint-search = 搜索
hint-secret = 机密
hint-skip = 跳过
hint-source = 源码
hint-text = 正文
hint-tick = 勾选
hint-title = 标题
hint-trash = 删除

## Names

kind-note = 笔记
kind-decision = 决策
kind-todo = 待办
kind-link = 链接
kind-quote = 引用
kind-log = 日志
kind-sys = 系统
status-active = 进行中
status-pinned = 置顶
status-resolved = 已解决
status-superseded = 已取代
role-convention = 约定
role-reference = 资料
role-off = 不注入
about-convention = 全文进入每一次提示词
about-reference = 只给一行线索，需要时再读
about-off = 智能体仍然可以搜索到它
theme-terminal = 跟随终端
theme-dark = 深色
theme-light = 浅色
vim-normal = 普通
vim-insert = 插入
vim-visual = 可视

## The header and the tree

note-count = { $count } 条笔记
loading = 正在加载 { $percent }%
dsh-mark-connected = DSH 已接入
dsh-mark-absent = DSH 未接入
dsh-mark-plugin = DSH 在用原插件
dsh-mark-failing = DSH 桥接待处理
tree-problems = 无法读取
tree-pinned = 置顶
tree-unfiled = 无文件夹
tree-tags = 标签
tree-trash = 回收站
reason-not-text = 不是 UTF-8 文本
reason-too-large = 超过 64 MiB
reason-header-too-large = 头部超过 1 MiB
reason-read-only = 没有权限
reason-io = 无法打开
mark-copy = 副本
mark-sensitive = 敏感
group-about =
    { $name }：{ $count }

    Enter 折叠或展开，{ $key } 新建笔记。
hidden-shown = 已显示隐藏和系统笔记
hidden-hidden = 已收起隐藏和系统笔记
placeholder-search = 搜索标题和正文
no-hits = 没有笔记同时包含这些词。试试少输入一些。按标签找请输入 tag:名称。
no-hits-yet = 还没有可搜索的笔记。按 { $key } 记下第一条。

## First run

welcome = 还没有笔记。对话里做的决定会随对话消失，把它记在这里。
welcome-capture = 速记一条。以 ! 开头，它就成为智能体在本项目中遵守的约定。
welcome-new = 写一篇长一点的笔记。
welcome-help = 三十秒了解用法，查看全部按键。
welcome-install =
    要让 DSH 读到笔记，运行一次：
    dsh-notes dsh install
store-is = 笔记保存在 { $path }

## The note

no-note = 请先选中一条笔记。
not-injected = 未注入
no-tags = 无标签
placeholder-title = 标题
placeholder-body = 在这里写。输入 [[ 可链接其他笔记。
placeholder-tags = 标签，用逗号分隔
placeholder-folder = 查找文件夹，或输入新名称
placeholder-filter = 输入以筛选
create-folder = + 新建文件夹“{ $name }”
answer-no = 暂不
state-saved = 已保存
state-editing = 编辑中
state-draft = 草稿 · { $key } 发布
state-failed = 未保存
state-missing = 文件已删除 · 输入即可恢复
state-trashed = 在回收站
word-count = { $count } 字
character-count = { $count } 字符
counts = { $words } 字，{ $characters } 个字符（不计空格）
saved = 已保存
recovered = 已找回上次没有保存的文字。
trashed = “{ $title }”已移到回收站，按 { $key } 撤销。
restored = “{ $title }”已恢复，按 { $key } 撤销。
undone = 已撤销对“{ $title }”的上一次操作
undone-to-trash = 已撤销：“{ $title }”现在在回收站里
save-first = 文字还没有写入笔记。请先按 { $key } 保存。
notice-draft = “{ $title }”有尚未保存的文字。
nothing-to-undo = 没有可撤销的操作。
quit-refused = 你的文字还没有保存到任何地方。请先复制或腾出空间；再次退出会把它打印出来。
draft-kept = “{ $title }”有未保存的文字，下次启动时会找回。它保存在 { $path }
crashed = dsh-notes 在 { $place } 崩溃了。请反馈这个问题。
vim-on = 已开启 Vim 按键。
vim-off = 已关闭 Vim 按键。

## Quick capture

placeholder-capture =
    想记下什么？
    #标签 添加标签；以 ! 开头即成为本项目的约定。
capture-new = 新笔记
capture-new-not-joined = 新笔记 · { $key } 并入上一条
capture-joins = 并入“{ $title }” · { $key } 另起一条
capture-convention = ◆ 约定，用于 { $dir }
capture-sensitive = ⊘ 含有凭据，将标记为敏感
capture-kept = 草稿已保留，下次速记时继续。
captured = 已记下“{ $title }”

## Injection

scope-title = 给哪些智能体？
scope-this-project = 本项目
scope-everywhere = 所有会话
scope-chosen = 指定会话
scope-directory = 其他目录
scope-unchanged = 保持不变
reading-sessions = 正在读取 DSH 会话…
no-sessions = DSH 还没有会话。请先开始一个会话，或改选项目。
when-title = 智能体何时该读它？
placeholder-when = 留空则使用标题
payload-empty = 这里没有注入任何内容。选中一条笔记注入，或以 ! 开头速记。
bridge-installed = 已接入。DSH 从下一步起就能读到笔记。
switch-plugin-off = dsh-notes-plugin 正在运行。它看不到这里的修改，还可能覆盖它们。要关闭它，改由 dsh-notes 服务智能体吗？
switch-plugin-off-yes = 关闭原插件

## Notices

no-notice = 当前没有提示。
no-problems = 没有发现问题。
notice-unsaved = 未能保存，文字仍在编辑器里。{ $cause }
notice-conflict = 别人也改了同一处文字，两个版本都在笔记里。
notice-reverted = dsh-notes-plugin 把“{ $title }”改回了旧内容。
notice-credential = 这条笔记里有 { $count } 处像是凭据。
notice-copy = 这个文件是 { $id } 的副本。它单独保存，不会注入。
notice-renamed = 这个文件头部的 id 是 { $id }，与文件名不同。
notice-plugin = dsh-notes-plugin 正在运行，注入和工具由它负责。重启 DSH 后它才能看到修改。
notice-not-installed = DSH 还未接入，智能体暂时收不到这条笔记。
offer-retry = 重试
offer-choose = 选择保留哪个
offer-reapply = 找回我的修改
offer-mark = 标为机密
offer-own-id = 变成独立笔记
offer-relink = 更新链接
offer-details = 详情
offer-switch = 关闭原插件
offer-install = 接入
offer-dismiss = 忽略
reapplied = 已找回你的修改。
conflict-title = 保留哪个版本？
side-mine = 我的
side-theirs = 对方的
keep-mine = 保留我的
keep-theirs = 保留对方的
keep-both = 都保留

## The editor

cover = ▒▒ 机密，{ $count } 行 · { $key } 显示
covered = 这段机密已遮住，按 { $key } 显示后再编辑。
marked-secret = 已标为机密：智能体、搜索和命令只能看到占位符。
unmarked-secret = 已取消机密。
no-secret-here = 光标处没有机密。
copied = 已复制
clipboard-empty = 剪贴板是空的。
nothing-selected = 没有选中文字。Shift 加方向键可选择；{ $key } 退出。
find-label = 查找
replace-label = 替换为
no-match = 没有匹配项
replaced = 已替换 { $count } 处
no-headings = 还没有标题。以 # 开头的行就是标题。
placeholder-image = PNG、JPEG、GIF 或 WebP 的路径
attaching = 正在插入图片…
no-unused-images = 所有图片都在使用中。
prune-images =
    未使用的图片：{ $count } 张（{ $size }）。删除后无法恢复。
    { $names }
prune-images-yes = 删除
pruned-images = 已删除 { $count } 张图片

## Links and history

placeholder-link = 标题或拼音
create-link = + 按原样链接“{ $name }”
no-link-here = 光标处没有链接。
opened-outside = 已在外部打开
dead-link = 还没有笔记“{ $title }”。
dead-link-yes = 新建它
no-such-heading = 笔记里没有标题“{ $heading }”。
trail-ends = 没有更多记录了。打开链接后才能前进和后退。
no-backlinks = 还没有笔记链接到这里。在其他笔记里输入 [[ 即可链接。
backlinks-title = 反向链接（{ $count }）
more-backlinks = … 还有 { $count } 条
links-updated = 链接已更新。
version-then = - 当时
version-now = + 现在
version-same = 正文与现在相同，只有属性不同。
version-restored = 已恢复，按 { $key } 撤销。

## The help

guide-title = 三十秒上手
guide-ideas =
    随时按 { $capture } 速记，Enter 保存。
    “约定”的全文会进入智能体的每一次提示词。速记以 ! 开头，或在笔记上按 { $inject }。
    “资料”只给智能体一行线索，需要时它再读全文。其他笔记它也能搜索。
    按 { $payload } 查看智能体实际收到的内容。首次使用请运行：dsh-notes dsh install
    { $secret } 把几行标为机密，只有你能看到。
    一切自动保存为 Markdown 文件。{ $palette } 可以找到所有命令。
guide-marks = 标记
guide-legend =
    ◆ 约定  ◇ 资料  ⊘ 敏感
    ✦ 决策  ☐ 待办  → 链接  ❝ 引用  ≡ 日志
    ➤ 已派发  ◷ 定时  ● 颜色  ✓ 已勾选
    ✧ 整理建议
guide-global = 任何位置
guide-tree = 目录树
guide-capture = 速记
guide-editor = 编辑器
guide-text = 所有输入框（按住 Shift 选择）
