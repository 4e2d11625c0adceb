# Errors
error-bad-folder-name = A folder needs a name, on one line.
error-folder-exists = There is a folder “{ $folder }” already. Rename one of the two first.
error-folder-cycle = “{ $folder }” cannot go into “{ $into }”: it would be inside itself.
error-folders-moved = Folders have moved since, and “{ $folder }” would end up inside itself. Undo the later move first.
error-folder-ambiguous = Several folders are called “{ $folder }”. Give the path or the id:{ $candidates }
error-no-tag = No note has the tag “{ $tag }”. See `dsh-notes tag list`.
error-not-trashed = { $note } is not in the trash, and only what is there can be purged. Run `dsh-notes rm { $note }` first.
error-not-confirmed = Nothing was changed. Add --yes to answer: { $question }
error-merge-too-few = A merge needs two notes or more.
error-merge-twice = { $note } is named twice, and a note can go into one merge only.
error-merge-system = { $note } is kept by the program and cannot be merged. Leave it out.
error-no-merge = There is no merge to take back. For an earlier one, see `dsh-notes plan list --all`.
error-board-file-exists = { $path } exists already. Choose another name.

# Actions and the menu
action-menu = Menu for this row
action-board = Board of cards
action-suggest = Suggestions for tidying up
action-trash-view = Show the trash
action-tick-note = Tick or untick
action-tick-range = Tick up to here
action-tick-all = Tick all in this list
action-untick = Clear the ticks
action-set-color = Colour
action-duplicate = Duplicate
action-hide = Hide or unhide
action-merge = Merge into one note
action-new-folder = New folder
action-folder-up = Move the folder up
action-folder-down = Move the folder down
action-folder-in = Nest the folder in the one above
action-folder-out = Move the folder out a level
action-manage-tags = Rename or merge a tag everywhere
action-purge = Purge: delete for good
action-empty-trash = Empty the trash
action-archive = Merge quick captures by session
action-undo-archive = Take the last merge back
action-board-columns = Board: columns
action-board-color = Board: show one colour
action-board-export = Board: save as Markdown
menu-search-board = Board: search
menu-sort-board = Board: next order
menu-trash = Move to the trash
menu-restore = Restore
menu-tick-group = Tick its notes
menu-rename-folder = Rename the folder
menu-move-folder = Move the folder to…
menu-delete-folder = Delete the folder
menu-rename-tag = Rename the tag in all notes
menu-merge-tag = Merge into another tag
menu-delete-tag = Take the tag off all notes
hint-menu = menu
hint-board = board
hint-rename = rename
hint-move = move
hint-tag = tag
hint-merge = merge
hint-color = colour
hint-status = status
hint-edit = edit
hint-columns = columns
hint-export-board = export
hint-subfolder = folder
hint-delete = delete
hint-purge = purge
hint-empty = empty
hint-tick-all = tick all
hint-where = where
hint-complete = complete
hint-untag = remove
hint-to-cards = to the cards

# Changes to several notes
notes-count =
    { $count ->
        [one] 1 note
       *[other] { $count } notes
    }
ticked-count = { $count } ticked
working = Working
working-prepare = Reading the notes…
batch-done = { $message } { $key } undoes that.
cli-batch-done = { $message } To undo: dsh-notes plan undo { $plan }
batch-undone = Undone: { $what }
batch-nothing = Nothing needed to change.
batch-changed = Changed { notes-count }.
batch-moved = Moved { notes-count } to “{ $folder }”.
batch-trashed = Moved { notes-count } to the trash.
batch-restored = Restored { notes-count }.
batch-hidden = Hid { notes-count }; search still finds hidden notes.
batch-unhidden = Brought { notes-count } out of hiding.
batch-set = Set { notes-count } to { $value }.
batch-kept = Dated { notes-count } today.
batch-duplicated = Duplicated { notes-count }.
copy-suffix = (copy)
drop-inside = Let go to move it into “{ $name }”
drop-before = Let go to put it above “{ $name }”
drop-after = Let go to put it below “{ $name }”
drop-top = Let go to move it to the top level
drop-pin = Let go to pin it
drop-tag = Let go to tag it #{ $name }

# Folders
folder-count =
    { $count ->
        [one] 1 folder
       *[other] { $count } folders
    }
folder-made = Made the folder “{ $folder }”.
folder-renamed = Renamed “{ $folder }” to “{ $path }”.
folder-moved = Moved “{ $folder }” to “{ $path }”.
folder-reordered = Changed the place of “{ $folder }”.
folder-hidden = Hid the folder “{ $folder }”; search still finds its notes.
folder-unhidden = Brought the folder “{ $folder }” out of hiding.
folder-delete-question = Delete “{ $folder }”? That removes { $folders } and moves { $notes } to the trash.
folder-deleted = Deleted “{ $folder }”: { $folders } removed, { $notes } in the trash.
folder-deleted-empty = Deleted the empty folder “{ $folder }”.
folder-inside = In { $folder }
folder-top-level = Top level
folder-is-first = This folder is the first of its level.
folder-is-last = This folder is the last of its level.
folder-is-top = This folder is at the top level.
folder-none-above = There is no folder above this one to go into.
folder-is-hidden = hidden
folders-none = There are no folders yet. Make one with `dsh-notes folder create NAME`.
select-a-folder = Select a folder in the tree first.
placeholder-new-folder = A name, or a path such as Work/Ops

# Tags
tag-renamed = Renamed #{ $tag } to #{ $to } in { notes-count }.
tag-merged = Merged #{ $tag } into #{ $to } in { notes-count }.
tag-deleted = Took #{ $tag } off { notes-count }.
tag-delete-question = Take #{ $tag }, and the tags under it, off { notes-count }? The notes stay.
tag-merge-into = Merge #{ $tag } into
tag-on-some = (some)
tags-of-many = Tags of { notes-count }
tags-none = No note has a tag yet. Add one in a note's fields, or with `dsh-notes tag add TAG NOTE`.

# The trash
trash-is-empty = The trash is empty.
trash-view-empty = The trash is empty. Trashed notes wait here until you restore or purge them. Esc goes back.
cli-trash-next = `dsh-notes restore NOTE` brings one back; `dsh-notes purge --all` empties the trash.
purge-question =
    { $count ->
        [one] Delete “{ $title }” for good, with its history and backup? This cannot be undone.
       *[other] Delete { $count } notes for good, with their history and backups? This cannot be undone.
    }
purge-yes = Delete for good
purge-only-trash = Only notes in the trash can be purged. Move them there first.
purge-done = Deleted { notes-count } for good.
purge-elsewhere = The plugin's backup { $path } still has a copy. Delete that folder if you do not need it.

# Merging
merge-how = Tick two notes or more with { $key }, then merge them.
merge-title = Merge { $notes } notes into { $count }
merge-about = The originals go to the trash.
merge-more = … and more, which is merged too.
merge-from = From: { $ids }
merge-ends-injection =
    { $count ->
        [one] 1 of them is injected, and the result will not be.
       *[other] { $count } of them are injected, and the result will not be.
    }
merge-ends-schedule =
    { $count ->
        [one] 1 of them has a schedule, which ends.
       *[other] { $count } of them have schedules, which end.
    }
merge-done = Merged { $notes } into { $count }.
merge-undone = Took the last merge back: its notes are out of the trash.
merge-no-captures = No session has two quick captures or more. To merge other notes, tick them or name them.

# Suggestions
suggest-badge = ✧ { $count }
suggest-title = Suggestions ({ $count })
suggest-none = Nothing to tidy up.
suggest-captures = Captures
suggest-logs = Old logs
suggest-dead-links = Dead link
suggest-hot = Much used
suggest-unused = Unused
suggest-orphans = Unlinked
suggest-stale = Stale
suggest-tick-stale = All { $count } stale notes
suggest-tick-about = Tick them, to move, tag or trash at once
finding-captures-of = Quick captures of session { $session }
finding-captures-alone = Quick captures outside sessions
why-captures = { $count } captures could be one note
why-logs = { $count } old logs could be one note
why-dead-links = [[{ $link }]] leads nowhere
why-hot = { $count } uses in 14 days: make it a reference?
why-unused = A reference that no agent got in 14 days
why-orphans = No link in or out, and no agent has read it
why-stale = Unchanged for { $count } days, unread by agents
why-stale-injected = Injected, { $count } days old. Still true?
remedy-open = Open it
remedy-keep = Still right: date it today
remedy-trash = Move it to the trash
remedy-resolve = Mark it resolved
remedy-stop = Stop injecting it
remedy-reword = Reword when to read it
dead-link-how = Correct the link, or press { $key } to make the note that it names.
cli-suggest-more = { "  " }… and { $count } more: dsh-notes suggest --class { $class } --limit 0

# The board
color-plain = plain
color-amber = amber
color-rose = rose
color-mint = mint
color-sky = sky
color-violet = violet
color-slate = slate
board-title = Board
board-of-all = All notes
board-of-hits = Search
board-of-ticked = Ticked notes
board-any-color = every colour
board-columns =
    { $count ->
        [0] auto columns
       *[other] { $count } columns
    }
board-empty = No cards here yet. { $new } makes one; { $back } goes back.
board-no-match = No card matches. { $back } clears the search and the colour.
board-exported = Wrote { notes-count } to { $path }.
board-masked = Secrets are masked in { $count } of them.
