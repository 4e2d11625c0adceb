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
