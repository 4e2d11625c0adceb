## Search

search-not-a-day = use a day such as 2026-03-15, 2026-03, today, 7d, 2w, 3m or 1y
badge-fuzzy = ≈ similar title
badge-pinyin = ≈ title by pinyin
badge-semantic = ≈ by meaning
