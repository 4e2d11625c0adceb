# 错误
error-bad-folder-name = 文件夹需要一个名字，且不能换行。
error-folder-exists = 已经有文件夹“{ $folder }”了，请先给其中一个改名。
error-folder-cycle = 不能把“{ $folder }”移入“{ $into }”：文件夹不能放进它自己里面。
error-folders-moved = 文件夹后来又移动过，撤销会让“{ $folder }”进入它自己里面。请先撤销后来的移动。
error-folder-ambiguous = 有多个文件夹叫“{ $folder }”，请改用路径或 id：{ $candidates }
error-no-tag = 没有笔记带“{ $tag }”标签。可用 `dsh-notes tag list` 查看。
error-not-trashed = { $note } 不在回收站里，只有回收站里的笔记才能彻底删除。请先运行 `dsh-notes rm { $note }`。
error-not-confirmed = 未做任何更改。加上 --yes 即表示同意：{ $question }
error-merge-too-few = 合并至少需要两条笔记。
error-merge-twice = { $note } 出现了两次，一条笔记只能参与一次合并。
error-merge-system = { $note } 由程序维护，不能合并，请把它去掉。
error-no-merge = 没有可撤销的合并。更早的合并可在 `dsh-notes plan list --all` 中找到。
error-board-file-exists = { $path } 已存在，请换一个文件名。

# 操作与菜单
action-menu = 这一行的菜单
action-board = 看板
action-suggest = 整理建议
action-trash-view = 回收站
action-tick-note = 勾选或取消勾选
action-tick-range = 勾选到这里
action-tick-all = 勾选列表中的全部
action-untick = 清除勾选
action-set-color = 颜色
action-duplicate = 创建副本
action-hide = 隐藏或取消隐藏
action-merge = 合并为一条笔记
action-new-folder = 新建文件夹
action-folder-up = 上移文件夹
action-folder-down = 下移文件夹
action-folder-in = 移入上面的文件夹
action-folder-out = 移到上一层
action-manage-tags = 重命名或合并标签
action-purge = 彻底删除
action-empty-trash = 清空回收站
action-archive = 按会话合并速记
action-undo-archive = 撤销上一次合并
action-board-columns = 看板：列数
action-board-color = 看板：按颜色筛选
action-board-export = 看板：导出为 Markdown
menu-search-board = 看板：搜索
menu-sort-board = 看板：切换排序
menu-trash = 移到回收站
menu-restore = 恢复
menu-tick-group = 勾选其中的笔记
menu-rename-folder = 重命名文件夹
menu-move-folder = 把文件夹移到…
menu-delete-folder = 删除文件夹
menu-rename-tag = 在所有笔记中重命名标签
menu-merge-tag = 并入另一个标签
menu-delete-tag = 从所有笔记中去掉标签
hint-menu = 菜单
hint-board = 看板
hint-rename = 改名
hint-move = 移动
hint-tag = 标签
hint-merge = 合并
hint-color = 颜色
hint-status = 状态
hint-edit = 编辑
hint-columns = 列数
hint-export-board = 导出
hint-subfolder = 子文件夹
hint-delete = 删除
hint-purge = 彻底删除
hint-empty = 清空
hint-tick-all = 全选
hint-where = 位置
hint-complete = 补全
hint-untag = 去掉
hint-to-cards = 回到卡片

# 批量更改
notes-count = { $count } 条笔记
ticked-count = 已选 { $count } 条
working = 处理中
working-prepare = 正在读取笔记…
batch-done = { $message }按 { $key } 撤销。
cli-batch-done = { $message }撤销：dsh-notes plan undo { $plan }
batch-undone = 已撤销：{ $what }
batch-nothing = 无需更改。
batch-changed = 已更改 { notes-count }。
batch-moved = 已把 { notes-count }移到“{ $folder }”。
batch-trashed = 已把 { notes-count }移到回收站。
batch-restored = 已恢复 { notes-count }。
batch-hidden = 已隐藏 { notes-count }，搜索仍能找到。
batch-unhidden = 已取消隐藏 { notes-count }。
batch-set = 已把 { notes-count }设为“{ $value }”。
batch-kept = 已把 { notes-count }的更新日期改为今天。
batch-duplicated = 已为 { notes-count }创建副本。
copy-suffix = （副本）
drop-inside = 松开即移入“{ $name }”
drop-before = 松开即放到“{ $name }”上方
drop-after = 松开即放到“{ $name }”下方
drop-top = 松开即移到顶层
drop-pin = 松开即置顶
drop-tag = 松开即加上 #{ $name }

# 文件夹
folder-count = { $count } 个文件夹
folder-made = 已新建文件夹“{ $folder }”。
folder-renamed = 已把“{ $folder }”改名为“{ $path }”。
folder-moved = 已把“{ $folder }”移为“{ $path }”。
folder-reordered = 已调整“{ $folder }”的位置。
folder-hidden = 已隐藏文件夹“{ $folder }”，搜索仍能找到其中的笔记。
folder-unhidden = 已取消隐藏文件夹“{ $folder }”。
folder-delete-question = 删除“{ $folder }”吗？将删除 { $folders }，并把 { $notes }移到回收站。
folder-deleted = 已删除“{ $folder }”：共 { $folders }，{ $notes }移到了回收站。
folder-deleted-empty = 已删除空文件夹“{ $folder }”。
folder-inside = 在“{ $folder }”里
folder-top-level = 顶层
folder-is-first = 这个文件夹已经排在最前。
folder-is-last = 这个文件夹已经排在最后。
folder-is-top = 这个文件夹已经在顶层。
folder-none-above = 上面没有可以移入的文件夹。
folder-is-hidden = 已隐藏
folders-none = 还没有文件夹。可用 `dsh-notes folder create 名称` 新建。
select-a-folder = 请先在列表里选中一个文件夹。
placeholder-new-folder = 名称，或“工作/运维”这样的路径

# 标签
tag-renamed = 已在 { notes-count }中把 #{ $tag } 改名为 #{ $to }。
tag-merged = 已在 { notes-count }中把 #{ $tag } 并入 #{ $to }。
tag-deleted = 已从 { notes-count }中去掉 #{ $tag }。
tag-delete-question = 从 { notes-count }中去掉 #{ $tag } 及其下级标签吗？笔记本身会保留。
tag-merge-into = 把 #{ $tag } 并入
tag-on-some = （部分）
tags-of-many = { notes-count }的标签
tags-none = 还没有任何标签。可在笔记的属性里添加，或运行 `dsh-notes tag add 标签 笔记`。

# 回收站
trash-is-empty = 回收站是空的。
trash-view-empty = 回收站是空的。删除的笔记会留在这里，直到你恢复或彻底删除它们。按 Esc 返回。
cli-trash-next = `dsh-notes restore 笔记` 可恢复，`dsh-notes purge --all` 可清空回收站。
purge-question =
    { $count ->
        [1] 彻底删除“{ $title }”及其历史版本和备份吗？此操作无法撤销。
       *[other] 彻底删除 { $count } 条笔记及其历史版本和备份吗？此操作无法撤销。
    }
purge-yes = 彻底删除
purge-only-trash = 只有回收站里的笔记才能彻底删除，请先移到回收站。
purge-done = 已彻底删除 { notes-count }。
purge-elsewhere = 插件的备份 { $path } 里仍有副本，不需要的话请删除该文件夹。

# 合并
merge-how = 先按 { $key } 勾选至少两条笔记，再合并。
merge-title = 把 { $notes } 条笔记合并为 { $count } 条
merge-about = 原笔记会移到回收站。
merge-more = ……其余内容同样会合并。
merge-from = 来源：{ $ids }
merge-ends-injection = 其中 { $count } 条正在注入，合并后的笔记不会注入。
merge-ends-schedule = 其中 { $count } 条有定时任务，合并后将停止。
merge-done = 已把 { $notes }合并为 { $count } 条。
merge-undone = 已撤销上一次合并，原笔记已从回收站恢复。
merge-no-captures = 没有哪个会话有两条以上的速记。要合并其他笔记，请勾选或指定它们。

# 整理建议
suggest-badge = ✧ { $count }
suggest-title = 整理建议（{ $count }）
suggest-none = 没有需要整理的内容。
suggest-captures = 速记
suggest-logs = 旧日志
suggest-dead-links = 失效链接
suggest-hot = 常用
suggest-unused = 闲置
suggest-orphans = 孤立
suggest-stale = 陈旧
suggest-tick-stale = 全部 { $count } 条陈旧笔记
suggest-tick-about = 全部勾选，再一起移动、加标签或删除
finding-captures-of = 会话 { $session } 的速记
finding-captures-alone = 会话之外的速记
why-captures = { $count } 条速记可以合并为一条
why-logs = { $count } 条旧日志可以合并为一条
why-dead-links = [[{ $link }]] 指向的笔记不存在
why-hot = 14 天内被用了 { $count } 次，可设为资料
why-unused = 这条资料 14 天内没有被智能体用到
why-orphans = 没有任何链接往来，智能体也没读过
why-stale = { $count } 天未改动，智能体也没读过
why-stale-injected = 仍在注入，{ $count } 天未改。还对吗？
remedy-open = 打开
remedy-keep = 仍然有效：把日期改为今天
remedy-trash = 移到回收站
remedy-resolve = 标为已解决
remedy-stop = 停止注入
remedy-reword = 改写“何时该读”
dead-link-how = 请修改这个链接，或按 { $key } 新建它指向的笔记。
cli-suggest-more = { "  " }……还有 { $count } 条：dsh-notes suggest --class { $class } --limit 0

# 看板
color-plain = 无色
color-amber = 琥珀
color-rose = 玫红
color-mint = 薄荷
color-sky = 天蓝
color-violet = 紫色
color-slate = 岩灰
board-title = 看板
board-of-all = 全部笔记
board-of-hits = 搜索结果
board-of-ticked = 勾选的笔记
board-any-color = 全部颜色
board-columns =
    { $count ->
        [0] 自动分列
       *[other] { $count } 列
    }
board-empty = 这里还没有卡片。按 { $new } 新建，按 { $back } 返回。
board-no-match = 没有符合条件的卡片。按 { $back } 清除搜索和颜色筛选。
board-exported = 已把 { notes-count }写入 { $path }。
board-masked = 其中 { $count } 条的机密内容已打码。

# 命令行帮助
help-mv = 把笔记移到文件夹
help-mv-to = 文件夹的名称、路径或 id；"" 表示不放入文件夹
help-mark = 设置笔记的状态
help-color = 设置笔记的颜色
help-color-color = 颜色；plain 表示无色
help-hide = 不在列表和看板中显示笔记；搜索仍能找到
help-unhide = 重新显示隐藏的笔记
help-duplicate = 创建副本并输出新 id；副本不会注入，也没有定时任务
help-trash = 列出回收站，附每条笔记的开头
help-trash-restore = 全部恢复
help-purge = 彻底删除回收站里的笔记及其备份和历史版本
help-purge-all = 清空回收站
help-archive = 把多条笔记合并为一条；不指定时按会话合并速记
help-archive-title = 合并后的标题（默认为最后一条的主题或标题）
help-archive-preview = 只输出合并结果，不做更改
help-archive-undo = 撤销上一次合并
help-suggest = 给出整理建议，每条附带可执行的命令
help-suggest-class = 只看这一类；可重复
help-suggest-limit = 每类输出多少条；0 表示全部
help-suggest-keep = 把这些笔记的日期改为今天，不再算作陈旧
help-board = 以卡片或一份 Markdown 显示笔记
help-board-query = 要找的词，以及 tag:ops、kind:todo 这样的筛选条件
help-board-tag = 标签，含其下级标签
help-board-color = 只看这种颜色的卡片；可重复
help-board-sort = 排序方式，置顶的卡片总在最前
help-board-columns = 列数（默认与界面中一致）
help-board-limit = 卡片数量；0 表示全部（默认 50，Markdown 为全部）
help-board-markdown = 以 Markdown 输出卡片全文，机密已打码
help-board-out = 把这份 Markdown 写入新文件
help-folder-rename = 重命名文件夹
help-folder-rename-name = 新名称
help-folder-move = 把文件夹移入另一个、移到顶层，或放到另一个旁边
help-folder-move-into = 放到这个文件夹里的最后
help-folder-move-top = 放到顶层的最后
help-folder-move-before = 放到这个文件夹上方
help-folder-move-after = 放到这个文件夹下方
help-folder-hide = 不在列表和看板中显示文件夹及其笔记
help-folder-unhide = 显示隐藏的或程序生成的文件夹
help-folder-delete = 删除文件夹及其子文件夹，其中的笔记移到回收站
help-arg-which = 文件夹的名称、路径或 id
help-tag = 列出标签、给笔记加标签，或在所有笔记中重命名、合并、删除标签
help-tag-list = 列出标签及其笔记数
help-tag-add = 给笔记加上标签
help-tag-add-tag = 标签
help-tag-remove = 去掉笔记的标签
help-tag-remove-tag = 标签
help-tag-rename = 在所有笔记中重命名标签；旧名/x 会变成 新名/x
help-tag-rename-old = 标签
help-tag-rename-new = 新名称；如果已在使用，两个标签会合并
help-tag-merge = 在所有笔记中把多个标签合并为一个
help-tag-merge-tags = 要并掉的标签
help-tag-merge-into = 合并后的标签
help-tag-delete = 从所有笔记中去掉标签及其下级标签
help-tag-delete-tag = 标签
