## Search

search-not-a-day = use a day such as 2026-03-15, 2026-03, today, 7d, 2w, 3m or 1y
badge-fuzzy = ≈ similar title
badge-pinyin = ≈ title by pinyin
badge-semantic = ≈ by meaning

## The text index

index-indexing = Indexing
index-status = Text index: { $indexed } of { $count } { $count ->
    [one] note
   *[other] notes
  }, { $size }, in { $path }
index-building = It is being built now. Search reads the other notes from their files.
index-partial = Search reads the other notes from their files. `dsh-notes index update` adds them.
index-unwritable = It cannot be written, so search reads the files: { $problem }

## The app, and passages

action-filter = Filter the search
action-sort = Change the order of hits
hint-filter = filter
hint-sort = sort
hint-clear = clear
index-percent = indexing { $percent }%
no-hits-filtered = No note fits these words and filters. Backspace in the empty field removes a filter.
filter-title = Filter and sort
filter-placeholder = Type to find a choice
filter-hits = Hits: { $hits }
filter-more = { $count } more
filter-unfiled = unfiled
facet-sort = Order
facet-kind = Kind
facet-status = Status
facet-is = Property
facet-after = Updated
facet-before = Updated before
facet-tag = Tag
facet-folder = Folder
facet-project = Project
sort-relevance = relevance
sort-updated = last updated
sort-created = last created
sort-title = title
sort-use = most used
is-injected = injected
is-ever-injected = ever injected
is-sensitive = sensitive
is-pinned = pinned
is-trashed = in the trash
is-system = system too
period-today = today
period-7d = past week
period-1m = past month
period-1y = past year
passage-source = ── { $place } ({ $id }, lines { $first }–{ $last }, revision { $revision })
passages-more = { $shown } of { $count } passages fit. A larger --budget shows more.
