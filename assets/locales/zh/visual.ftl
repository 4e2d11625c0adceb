## 笔记里的图

action-view-diagram = 全屏查看图表
action-repair-diagrams = 修复出错的图表
action-make-diagram = 根据笔记生成图表
action-map-links = 生成链接关系图
action-render-diagrams = 用原生程序渲染图表
action-present = 放映幻灯片
action-export-slides = 导出幻灯片
action-diagram-status = 图表与幻灯片：本机可用的功能
hint-pan = 平移
guide-diagram = 全屏查看图表时

no-diagrams = 这里没有图表。可以写一个 ```mermaid 代码块，或用命令面板的“根据笔记生成图表”、`diagram new` 生成。
diagram-cut = 图比窗格宽 · 按 { $key } 全屏查看
diagram-fault = ✗ 语法有误（{ $reason }）· 按 { $key } 修复
diagram-fault-only = ✗ 语法有误（{ $reason }）
hint-previous-slide = 上一页
hint-next-slide = 下一页
diagram-fault-at = 第 { $line } 行：{ $reason }
diagram-undrawable = 无法在终端里绘制（{ $reason }）
diagram-unchecked = 未检查（{ $reason }）
diagram-covered = 语法中含有机密
diagram-drawing = 正在绘制…
diagram-number = 第 { $number } 张图，共 { $total } 张
diagrams-sound =
    { $count ->
        [0] 没有可检查的 Mermaid 图。
       *[other] { $count } 张图的语法都正确。
    }
repair-nothing = 没有发现出错的 Mermaid 图。
repaired-by-rule = 第 { $line } 行：已按规则修复。
repaired-by-model = 第 { $line } 行：由模型修复，请核对意思是否没变。
repair-left = 第 { $line } 行仍有错误（{ $reason }）。{ $why }
repair-no-model = 没有适用的规则，也没有配置模型。
repair-secret = 其中含有机密，因此没有询问模型。
repair-no-luck = 模型的回答同样无法解析。
error-not-repaired =
    { $note } 里的图未能修复，请手动修改。
    { $faults }
error-broken-diagrams =
    有 { $count } 张图无法解析，可以试试 `dsh-notes diagram repair`。
    { $faults }

## 生成图表

workflow-diagram = 生成图表
workflow-diagram-about = 由模型或你来描述，生成关系图、统计图或电路图
workflow-link-map = 链接关系图
workflow-link-map-about = 画出笔记的链接和反向链接，无需模型
workflow-repair-diagrams = 修复图表
workflow-repair-diagrams-about = 修复无法解析的 Mermaid：先按规则，再问模型
workflow-render-diagrams = 渲染图表
workflow-render-diagrams-about = 用 Vega-Lite、draw.io 或 LaTeX 绘制笔记链接的源文件
workflow-slides = 幻灯片
workflow-slides-about = 把笔记转成 Slidev Markdown 或用 Slidev 导出，无需模型

format-about-mermaid = 文本形式的关系图或统计图
format-about-vega-lite = 统计图
format-about-canvas = 关系图，可用 Obsidian 等打开
format-about-html = 单个网页里的关系图或统计图
format-about-svg = 可编辑的关系图或统计图
format-about-drawio = 关系图，可用 draw.io 编辑
format-about-drawnix = 关系图，可用 Drawnix 白板编辑
format-about-circuitikz = 电路图，用于 LaTeX
diagram-ask = 画什么
diagram-ask-model = 回车画全文；也可写要求或 .json 路径
diagram-ask-file = 图的描述：JSON 或 .json 文件路径
diagram-present = 笔记里已经有这张图了。
preview-label = { $format } 源文件的预览，由 dsh-notes 绘制
link-preview = { $title }（预览）
link-source = { $format } 源文件
link-native = { $format }，由 { $program } 绘制
map-title =
    “{ $title }”的链接{ $count ->
        [0] { "" }
       *[other] （另有 { $count } 条未画出）
    }
map-dead = { $link }（笔记不存在）
map-empty = 这条笔记没有链接，也没有反向链接。在正文里输入 [[ 即可添加。
render-nothing = 这条笔记没有链接 Vega-Lite、draw.io 或 Circuitikz 文件。可以用 `diagram new` 生成。
render-current = { $file } 在上次渲染后没有改动。

error-bad-description = 图的描述无效：{ $cause }。`dsh-notes diagram example` 可以给出示例。
description-size = 超过了 256 KiB
description-count = `{ $field }` 应有 { $least } 到 { $most } 项
description-label = 标签“{ $label }”超过了 { $most } 个字符
description-unique = `{ $field }` 中的“{ $value }”为空或重复
description-no-node = 连线用到的“{ $id }”不是任何节点的 id
description-values = 有 { $labels } 个标签，某个系列却有 { $values } 个数值
description-range = 有数值的绝对值大于 1e18 或小于 1e-18
description-pie = 饼图只能有一个系列，数值不能为负，也不能全为零
description-part = 第 { $number } 个元件的 `from` 和 `to` 应至少相距 1（接地只有 `from`），且在 ±{ $most } 以内
error-no-description = 还没有配置用来描述图表的模型。请先配置，或自己提供描述（`dsh-notes diagram example` 可以给出示例）。链接关系图两者都不需要。
error-wrong-format = { $format } 无法表示 `{ $subject }` 类型的描述。可选的格式：{ $others }。
error-no-artifact = 笔记库里没有 { $address } 这个文件。请重新生成，或删除链接。
error-artifact-too-large = { $address } 超过了图表文件 { $most } 的上限。
error-unsafe-source = 因为 `{ $piece }`，没有渲染 { $file }：源文件只能绘图，不能加载或运行任何东西。请修改，或自行渲染。

## 幻灯片

slides-to-md = Slidev Markdown
slides-to-html = 单个 HTML 文件
slides-to-pdf = PDF
slides-to-png = 每页一张 PNG
slides-to-pptx = PowerPoint（文字可编辑）
slides-to-mp4 = MP4 视频
slide-more = 下面还有 ↓
slides-exporting = 正在导出幻灯片，按 Ctrl+C 停止
slides-current = 笔记里已经有这份幻灯片了。
slides-made = 共 { $count } 页。
link-slides = 幻灯片（{ $format }）
link-slide = 第 { $number } 页
error-deck-too-large = 笔记超过了幻灯片的上限（1 MiB、{ $most } 页），请先拆分。
error-deck-exists = { $path } 已存在。请换个文件名，或加 --yes 覆盖。
error-deck-ending = { $path } 不是 { $format } 文件的名字。请修改文件名或格式。
error-deck-in-store = { $path } 在笔记库里面。想把幻灯片存在笔记旁边，去掉 --out 即可。

## 外部程序

capabilities-about = 非内置的功能由 PATH 上的程序完成；不安装也不影响其他功能。
capability-available = 可用
capability-unavailable = 不可用
capability-built-in = 内置
capability-terminal = 在终端里绘制 Mermaid，按规则修复
capability-writers = 生成八种格式的图表及预览
capability-slides-md = 在终端里放映，生成 Slidev Markdown
capability-model = 由模型描述和修复图表
capability-render = { $format } 原生渲染
capability-render-unicode = 含中文的 Circuitikz 原生渲染
capability-slides = 幻灯片导出为 { $format }

install-vega = 请安装 Vega-Lite 的转换器：`npm install -g vega vega-lite vega-cli`。
install-drawio = 请从 drawio.com 安装 draw.io 桌面版，并把 `drawio` 加入 PATH。
install-tex = 请安装 LaTeX（Debian：`apt install texlive-latex-base texlive-pictures`）或 Tectonic。
install-xetex = 请安装 XeLaTeX 和中文字体（Debian：`apt install texlive-xetex texlive-pictures fonts-noto-cjk`）或 Tectonic。
install-poppler = 请安装 `pdftocairo`（Debian：`apt install poppler-utils`）。
install-slidev = 请安装 Node 22.22 或更新版本，再运行 `npm install -g @slidev/cli @slidev/theme-default playwright-chromium vite-plugin-singlefile`。
install-chromium = 请把 Chromium 或 Chrome 加入 PATH（Debian：`apt install chromium fonts-noto-cjk`）。
install-ffmpeg = 请安装 FFmpeg（Debian：`apt install ffmpeg`）。
install-nothing = 这种格式没有专门的渲染程序，请使用预览。

error-unavailable = “{ $what }”不可用。{ $advice }
error-program-failed = `{ $program }` 运行失败，没有保存任何内容：{ $cause }
error-program-timeout = `{ $program }` 运行 { $seconds } 秒后被终止，没有保存任何内容。可以在 config.toml 里调大 `program-seconds`。
error-program-cancelled = 已停止 `{ $program }`，没有保存任何内容。
error-program-output = `{ $program }` 的输出未通过检查，没有保存任何内容：{ $cause }
output-absent = 没有生成 { $file }
output-large = { $file } 超过了 50 MiB
output-wrong = { $file } 不是该格式的完整文件

## 命令行帮助

help-diagram = 绘制、检查、修复和生成图表
help-diagram-show = 以文本形式输出笔记里的图
help-diagram-show-width = 尽量不超过的列数
help-diagram-check = 列出无法解析的 Mermaid 图；有则以失败退出
help-diagram-repair = 生成修复 Mermaid 图的计划：先按规则，再问模型
help-diagram-new = 生成为笔记添加图表的计划，由模型或你来描述
help-diagram-new-format = 输出格式；默认 mermaid，电路图默认 circuitikz
help-diagram-new-description = JSON 文件、`-`（标准输入）或 JSON 本身；参见 `diagram example`
help-diagram-new-instruction = 希望模型画什么
help-diagram-map = 生成为笔记添加链接关系图的计划
help-diagram-map-format = 输出格式
help-diagram-render = 用原生程序绘制笔记的 Vega-Lite、draw.io 和 Circuitikz 文件，并生成计划
help-diagram-example = 输出一份示例描述
help-diagram-example-subject = 描述的类型
help-diagram-status = 列出本机能绘制和导出什么，以及缺少的程序怎么安装
help-slides = 把笔记当作幻灯片放映或导出
help-slides-present = 在终端里全屏放映笔记
help-slides-show = 把笔记输出为 Slidev Markdown
help-slides-export = 生成把幻灯片存在笔记旁边的计划，或写到 --out
help-slides-export-format = 输出格式；默认看 --out 的扩展名，否则为 md
help-slides-export-out = 笔记库之外的文件，png 则为文件夹；加 --yes 可覆盖
