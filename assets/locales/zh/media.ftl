## 图片与剪贴板

error-no-file = 没有文件 { $path }，请检查路径。
error-not-image = { $path } 不是 PNG、JPEG、GIF 或 WebP 图片，请先转换格式。
error-image-broken = 无法读取图片 { $path }（{ $cause }），请重新导出或下载。
error-image-too-large = { $path } 超过了图片 50 MiB 的上限，请先缩小。
error-image-pixels = { $path } 的尺寸是 { $width }×{ $height }，超过了 1 亿像素的上限，请先缩小。
error-image-not-shrunk = { $path } 超过了保存图片 5 MiB 的上限，而只有静态的 PNG 和 JPEG 能自动压缩。请先把它缩小。
error-no-asset = { $address } 不是这个笔记库里的图片，请重新添加。
error-no-clipboard = 这里没有系统剪贴板（通过 ssh 连接时通常如此）。请用终端自己的粘贴键，或按路径添加图片。
error-not-web = 只有 http 和 https 链接能在外部打开。如果信任 { $address }，请自行复制。
error-opener = `{ $program }` 没能打开它（{ $cause }）。请确认已安装并设置了默认程序；通过 ssh 连接时，请在本机打开。

image-attached = 已添加图片（{ $size }）
image-shrunk = 已添加图片，从 { $before } 压缩到 { $size }，减小了 { $percent }%
image-on-clipboard = 剪贴板里的图片

assets-used = 使用中
assets-unused = 未使用
assets-recent = 刚添加
assets-none = 还没有图片。添加命令：dsh-notes assets add 笔记 路径
assets-all-used = 没有可删除的图片：每张都在使用中，或是十分钟内刚添加的。
assets-ask = 永久删除这 { $count } 张未使用的图片（{ $size }）？
assets-previewed = 有 { $count } 张图片（{ $size }）未使用。尚未删除；加上 --yes 即可删除。
assets-removed = 已删除 { $count } 张未使用的图片

## --help。英文原文是 src/cli/assets.rs 里的文档注释。

help-assets = 添加、列出或清理图片
help-assets-add = 把图片添加到笔记末尾，过大时自动压缩
help-assets-add-path = PNG、JPEG、GIF 或 WebP 文件
help-assets-list = 列出图片及其大小和使用情况
help-assets-prune = 列出没有被任何笔记、历史版本或草稿引用的图片，确认后删除
