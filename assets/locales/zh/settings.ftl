## Errors

error-setting = { $path } 第 { $line } 行：{ $cause }
error-no-setting = 没有“{ $key }”这项设置。`dsh-notes config` 会列出全部设置。
error-setting-misspelt = 没有“{ $key }”这项设置。是想写“{ $meant }”吗？
error-no-theme = 没有“{ $theme }”这个主题。可选：{ $choices }
error-bad-setting = “{ $key }”的取值应为：{ $wanted }。
error-no-setting-changed = 还没有改过设置，无可撤销。
setting-syntax = 这不是合法的 TOML（{ $cause }）。请改正或删掉。
setting-elsewhere = “{ $key }”与插件共用，即 settings.json 里的 { $name }。请用 `dsh-notes config set` 设置。
shape-flag = 不带引号的 true 或 false
shape-count = 不小于 0 的整数
shape-number = { $least } 到 { $most } 的整数
shape-columns = 0（自动）或 { $least } 到 { $most } 的整数
shape-fraction = 不大于 1 的数，如 0.5
shape-choice = { $choices } 之一
shape-text = 文本（写在文件里要加引号，并用 UTF-8 保存）
shape-address = 不含用户名、密码和查询参数的 http 或 https 地址
shape-variable = 环境变量的名字，而不是密钥本身
shape-keys = 按键的列表，如 ["f10", "ctrl+n"]

## What each setting does

setting-language = 界面语言；auto 跟随系统
setting-theme = 配色主题
setting-rich = 以富文本而不是源码显示笔记
setting-vim = 编辑器使用 Vim 按键
setting-tree-width = 目录树的宽度（列）
setting-board-columns = 看板的列数；0 为按宽度自动
setting-search-filters = 应用内搜索默认带的筛选条件
setting-search-sort = 应用内搜索的排序
setting-store = 笔记所在的文件夹（下次启动生效）
setting-max-folder-depth = 文件夹最多嵌套几层；0 为不限
setting-stale-days = 多少天没人读算陈旧；0 为从不
setting-log-week-after-days = 日志多少天后建议按周汇总；0 为从不
setting-log-retention-days = 日志多少天后建议按月汇总；0 为从不
setting-secret-hints = 保存时提示疑似凭据
setting-inject-budget = 注入提示词的字符上限；0 为不限
setting-trust-agents = 智能体可不经询问修改注入内容
setting-dsh-command = 没有 DSH 在运行时用来启动它的命令
setting-model-endpoint = 兼容 OpenAI 的接口地址，代替 DSH 的模型
setting-model-name = 该地址上的模型名称
setting-model-key-env = 存放模型密钥的环境变量
setting-model-timeout = 模型沉默多少秒后放弃
setting-model-concurrency = 批量任务同时处理的笔记数
setting-model-title-captures = 由模型给速记起标题、加标签
setting-model-read-remarks = 由模型把摘录的备注变成标签和类型
setting-model-suggest-when = 由模型建议资料的“何时该读”
setting-organise-limit = 模型可改写的笔记最长多少字符
setting-monthly-tokens = 每月用到多少 token 时提醒；0 为从不
setting-meaning-on = 同时按语义搜索
setting-meaning-model = 向量模型
setting-meaning-mirror = 下载它所用的镜像
setting-meaning-folder = 本地向量模型所在的文件夹
setting-meaning-endpoint = 向量服务的地址
setting-meaning-key-env = 存放该服务密钥的环境变量
setting-meaning-least-similarity = 算作命中的最低相似度
setting-keys = 你给某个操作自定义的按键
theme-ember = 余烬（暖色深底）
theme-ocean = 海洋（蓝底）
theme-paper = 纸张（暖色浅底）
setting-program-seconds = Slidev、TeX、FFmpeg 等外部程序最多运行多少秒

## The settings screen

action-settings = 设置
action-change-keys = 修改按键…
action-reset-setting = 恢复默认值
action-doctor = 检查环境（doctor）
guide-settings = 在设置里
guide-dialog = 在搜索和对话框里
guide-reader = 在帮助等阅读界面里
hint-default = 默认
setting-on = 开
setting-off = 关
setting-is = { $key } = { $value }
setting-default = { $key } · 默认：{ $value }
keys-placeholder = 例如：f10 ctrl+n
language-auto = 跟随系统
language-en = English
language-zh = 中文
label-language = 语言
label-theme = 主题
label-rich = 富文本
label-vim = Vim 按键
label-tree-width = 目录树宽度
label-board-columns = 看板列数
label-search-filters = 搜索筛选
label-search-sort = 搜索排序
label-store = 笔记文件夹
label-max-folder-depth = 文件夹层数
label-stale-days = 陈旧天数
label-log-week-after-days = 周志汇总天数
label-log-retention-days = 月志汇总天数
label-secret-hints = 凭据提示
label-inject-budget = 注入预算
label-trust-agents = 信任智能体
label-dsh-command = DSH 命令
label-program-seconds = 外部程序时限（秒）
label-model-endpoint = 模型：地址
label-model-name = 模型：名称
label-model-key-env = 模型：密钥变量
label-model-timeout = 模型：时限（秒）
label-model-concurrency = 模型：并发数
label-model-title-captures = 模型：给速记起标题
label-model-read-remarks = 模型：解读备注
label-model-suggest-when = 模型：建议“何时该读”
label-organise-limit = 模型：最长笔记
label-monthly-tokens = 模型：每月提醒
label-meaning-on = 语义搜索
label-meaning-model = 语义：模型
label-meaning-mirror = 语义：镜像
label-meaning-folder = 语义：文件夹
label-meaning-endpoint = 语义：地址
label-meaning-key-env = 语义：密钥变量
label-meaning-least-similarity = 语义：最低相似度

## The doctor

doctor-running = 正在检查…
doctor-line = { $area }：{ $message }
doctor-area-store = 笔记库
doctor-area-settings = 设置
doctor-area-bridge = 桥接
doctor-area-terminal = 终端
doctor-area-keys = 按键
doctor-area-model = 模型
doctor-area-programs = 外部程序
doctor-no-store = 写下第一条笔记时会创建 { $path }。
doctor-shared = 本机其他用户也能读取。请运行 `chmod 700 { $path }`。
doctor-no-index = 没有索引，搜索会变慢。{ $cause }
doctor-terminal = { $term }。`dsh-notes doctor --keys` 可测试常被终端吞掉的按键。
doctor-no-terminal = TERM 指定的终端无法显示本应用。请设置它，例如 xterm-256color。
doctor-locale = 区域设置不是 UTF-8，中文可能显示错乱。请把 LANG 设为 zh_CN.UTF-8 或 C.UTF-8。
doctor-tmux-extended-keys = tmux 会丢掉 Shift+Enter 和 Ctrl+Shift+S。可改用 Ctrl+J 和 Alt+S，或在 ~/.tmux.conf 加上 `set -s extended-keys on`。
doctor-tmux-focus-events = 切换窗格时不会发布已注入的笔记。请在 ~/.tmux.conf 加上 `set -s focus-events on`。
doctor-tmux-set-clipboard = 复制的内容可能到不了剪贴板。请在 ~/.tmux.conf 加上 `set -s set-clipboard on`。
doctor-tmux-escape-time = Esc 会有延迟。请在 ~/.tmux.conf 加上 `set -s escape-time 10`。
doctor-capability = { $title }：{ $state }（{ $detail }）
doctor-git = 同步：{ $version }
doctor-no-git = 同步需要 git。请用系统的包管理器安装。
doctor-no-editor = 没有设置 VISUAL 或 EDITOR。设置其一即可用自己的编辑器编辑笔记。
doctor-press-skip = 如果某个键没有反应，请按空格。
doctor-press = 请按 { $key }
doctor-key-arrives = { $key } 正常。
doctor-key-lost = 收不到 { $key }，可改用 { $other }。{ $fix }
doctor-fix-alt = 在 macOS 上，请让终端把 Option 当作 Meta。
doctor-fix-taken = 请检查终端或输入法的快捷键是否占用了它。
doctor-fix-extended = 它需要终端支持 kitty 键盘协议；在 tmux 里还要 `set -s extended-keys on`。
doctor-notes = { $path } 里有 { $count } 个笔记文件
doctor-settings = { $count ->
        [0] 全是默认值；自定义的设置会写入 { $path }
       *[other] { $path } 里有 { $count } 项
    }
doctor-verdict = { $count ->
        [0] 没有问题。
       *[other] 有 { $count } 个问题，以 ✗ 标出。
    }

## Help for the commands; the English is in the code

help-config = 列出、修改或重置设置
help-config-list = 列出全部设置及其值（默认）；* 表示你设置过
help-config-get = 打印一项设置的值
help-config-set = 校验并保存一个值
help-config-set-value = 值；多个按键用空格分隔
help-config-reset = 恢复一项设置的默认值
help-config-revert = 撤销上一次对设置的修改
help-config-path = 打印 config.toml 的路径
help-arg-setting = 列表里的名字，或 keys.位置.操作
help-doctor = 检查笔记库、设置、桥接、终端和可选程序；有问题时退出码为 1
help-doctor-keys = 改为逐个测试常被终端吞掉的按键
help-completions = 打印补全脚本，让 shell 补全命令、标题和标签
help-completions-shell = shell 的名字
help-man = 打印 man 手册
help-man-into = 为每个命令在此文件夹写一页，如 ~/.local/share/man/man1
help-keys = 列出应用里当前绑定的按键
help-tui-capture = 只显示速记，记完即退出；适合 tmux 弹窗
