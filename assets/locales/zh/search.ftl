## 搜索

search-not-a-day = 请写成 2026-03-15、2026-03、today、7d、2w、3m 或 1y 这样的日期
badge-fuzzy = ≈ 标题相近
badge-pinyin = ≈ 标题拼音
badge-semantic = ≈ 语义相近

help-arg-sort = 排序方式
help-arg-project = 在此目录或其子目录中创建，或限定于该目录
help-arg-is = 处于此状态
help-arg-after = 在这一天或之后更新：2026-03-15、2026-03、today、7d、2w、3m、1y
help-arg-before = 在这一天之前更新

## 全文索引

index-indexing = 正在建索引
index-status = 全文索引：{ $count } 条笔记中已收录 { $indexed } 条，{ $size }，位于 { $path }
index-building = 正在建立。其余笔记在搜索时直接读文件。
index-partial = 其余笔记在搜索时直接读文件。运行 `dsh-notes index update` 可收录它们。
index-unwritable = 无法写入，搜索将直接读文件：{ $problem }

help-index = 查看或重建用来加快搜索的索引
help-index-status = 显示已收录多少笔记
help-index-update = 收录新增或改动过的笔记
help-index-update-background = 以低优先级运行，每行两个数字表示进度
help-index-rebuild = 丢弃索引并重新建立

## 应用内搜索与段落

action-filter = 筛选搜索结果
action-sort = 切换搜索结果的排序
hint-filter = 筛选
hint-sort = 排序
hint-clear = 清除
index-percent = 建索引 { $percent }%
no-hits-filtered = 没有符合这些词和筛选条件的笔记。清空输入后按退格键可去掉一个条件。
filter-title = 筛选与排序
filter-placeholder = 输入以查找选项
filter-hits = 命中 { $hits }
filter-more = 另有 { $count } 个
filter-unfiled = 无文件夹
facet-sort = 排序
facet-kind = 类型
facet-status = 状态
facet-is = 属性
facet-after = 更新时间
facet-before = 更新早于
facet-tag = 标签
facet-folder = 文件夹
facet-project = 项目
sort-relevance = 相关度
sort-updated = 最近更新
sort-created = 最近创建
sort-title = 标题
sort-use = 最常使用
is-injected = 已注入
is-ever-injected = 曾注入
is-sensitive = 敏感
is-pinned = 置顶
is-trashed = 回收站中
is-system = 含系统笔记
period-today = 今天
period-7d = 一周内
period-1m = 一月内
period-1y = 一年内
passage-source = ── { $place }（{ $id }，第 { $first }–{ $last } 行，版本 { $revision }）
passages-more = 共 { $count } 个段落，显示了 { $shown } 个。加大 --budget 可显示更多。
help-search-passages = 输出最相关的段落，并注明笔记、标题、行号和版本
help-search-budget = 所有段落合计最多多少个字符
