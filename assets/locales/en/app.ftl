## Actions, as the palette and the help name them

action-capture = Quick capture
action-new-note = New note
action-search = Search notes
action-inject = Inject into the agent's prompt
action-preview-payload = What the agent gets
action-rename = Rename
action-set-kind = Kind
action-set-status = Status
action-set-tags = Tags
action-set-folder = Move to folder
action-pin = Pin or unpin
action-toggle-sensitive = Sensitive on or off
action-trash = Trash or restore
action-undo-change = Undo the last change to a note
action-save = Save and publish now
action-toggle-rich = Source or rich mode
action-full-width = Full width
action-find = Find in note
action-find-next = Find next
action-replace = Replace in note
action-outline = Outline
action-insert-link = Link to a note
action-follow-link = Follow link or open image
action-go-back = Go back
action-go-forward = Go forward
action-backlinks = Backlinks
action-history = History
action-mark-secret = Mark or unmark secret
action-reveal = Reveal or cover secret
action-checkbox = Checkbox
action-bold = Bold
action-italic = Italic
action-code = Inline code
action-heading = Heading level
action-link = Web link
action-undo = Undo typing
action-redo = Redo typing
action-select-all = Select all
action-cut = Cut
action-copy = Copy
action-paste = Paste
action-paste-rich = Paste as Markdown
action-attach-image = Attach an image
action-prune-images = Remove unused images
action-external-editor = Edit in $EDITOR
action-word-count = Count words and characters
action-accept-notice = Act on the notice
action-dismiss-notice = Dismiss the notice
action-problems = Problems
action-install-bridge = Connect to DSH
action-fold-all = Fold or unfold all
action-toggle-hidden = Show hidden and system notes
action-reload = Reload the store
action-toggle-language = Language: 中文
action-theme = Theme
action-toggle-vim = Vim keys on or off
action-help = Help
action-quit = Save and quit
action-palette = Commands
action-back = Close or go back
action-confirm = Open or save
action-confirm-all = Replace all
action-next = Indent, or next cell or field
action-previous = Outdent, or go to the fields
action-toggle-join = New note, or join the last
action-new-line = New line
action-up = Up
action-down = Down
action-left = Left, or fold
action-right = Right, or unfold
action-word-left = Word left
action-word-right = Word right
action-line-start = Start of line
action-line-end = End of line
action-top = To the top
action-bottom = To the end
action-page-up = Page up
action-page-down = Page down
action-erase-left = Erase left
action-erase-right = Erase right
action-erase-word-left = Erase word left
action-erase-word-right = Erase word right
action-erase-to-line-start = Erase to start of line

## The hint line

hint-all = all
hint-back = back
hint-capture = capture
hint-change = change
hint-choose = choose
hint-close = close
hint-fields = fields
hint-find = find
hint-help = help
hint-inject = inject
hint-kind = kind
hint-later = later
hint-more = more
hint-new = new
hint-new-line = new line
hint-next = next
hint-older = older
hint-open = open
hint-other = other
hint-page = page
hint-palette = commands
hint-pin = pin
hint-previous = previous
hint-quit = quit
hint-replace = replace
hint-replacement = replacement
hint-restore = restore
hint-rich = rich
hint-save = save
hint-ok = OK
hint-scroll = scroll
hint-search = search
hint-secret = secret
hint-skip = skip
hint-source = source
hint-text = text
hint-tick = tick
hint-title = title
hint-trash = trash

## Names

kind-note = note
kind-decision = decision
kind-todo = todo
kind-link = link
kind-quote = quote
kind-log = log
kind-sys = system
status-active = active
status-pinned = pinned
status-resolved = resolved
status-superseded = superseded
role-convention = Convention
role-reference = Reference
role-off = Off
about-convention = The whole note is in every prompt
about-reference = One line says when to fetch it
about-off = The agent can still search for it
theme-terminal = Terminal colours
theme-dark = Dark
theme-light = Light
vim-normal = NORMAL
vim-insert = INSERT
vim-visual = VISUAL

## The header and the tree

note-count =
    { $count ->
        [one] 1 note
       *[other] { $count } notes
    }
loading = loading { $percent }%
dsh-mark-connected = DSH set up
dsh-mark-absent = DSH not set up
dsh-mark-plugin = DSH uses the plugin
dsh-mark-failing = DSH bridge: see why
tree-problems = Unreadable
tree-pinned = Pinned
tree-unfiled = Unfiled
tree-tags = Tags
tree-trash = Trash
reason-not-text = not UTF-8 text
reason-too-large = over 64 MiB
reason-header-too-large = header over 1 MiB
reason-read-only = no permission
reason-io = cannot be opened
mark-copy = copy
mark-sensitive = sensitive
group-about =
    { $name }: { $count }

    Enter folds or unfolds it. { $key } makes a new note.
hidden-shown = Hidden and system notes are shown
hidden-hidden = Hidden and system notes are out of sight
placeholder-search = Search titles and text
no-hits = No note holds all of these words. Try fewer, or tag:name for a tag.
no-hits-yet = There are no notes to search yet. { $key } captures the first.

## First run

welcome = No notes yet. What you decide in a chat dies with the chat; keep it here.
welcome-capture = Capture a thought. Start it with ! to make it a rule that the agent follows in this project.
welcome-new = Write a longer note.
welcome-help = The ideas in thirty seconds, and all keys.
welcome-install =
    To let DSH read your notes, run once:
    dsh-notes dsh install
store-is = Notes are kept in { $path }

## The note

no-note = Select a note first.
not-injected = not injected
no-tags = no tags
placeholder-title = Title
placeholder-body = Write here. [[ links to a note.
placeholder-tags = Tags, separated by commas
placeholder-folder = Find a folder, or name a new one
placeholder-filter = Type to narrow the list
create-folder = + New folder “{ $name }”
answer-no = Not now
state-saved = saved
state-editing = editing
state-draft = draft · { $key } publishes
state-failed = not saved
state-missing = file removed · typing restores it
state-trashed = in the trash
word-count =
    { $count ->
        [one] 1 word
       *[other] { $count } words
    }
character-count =
    { $count ->
        [one] 1 character
       *[other] { $count } characters
    }
counts = { $words } words, { $characters } characters without spaces
saved = Saved
recovered = Text that was never saved has been brought back.
trashed = “{ $title }” is in the trash. { $key } undoes that.
restored = “{ $title }” is restored. { $key } undoes that.
undone = Undid the last change to “{ $title }”
undone-to-trash = Undone: “{ $title }” is in the trash now
save-first = The text is not in its note yet. Save it first with { $key }.
notice-draft = “{ $title }” has text that is not saved yet.
nothing-to-undo = Nothing to undo.
quit-refused = Your text is not saved anywhere yet. Copy it or free some space; quitting again prints it and leaves.
draft-kept = “{ $title }” has unsaved text. It comes back when you next start the app, and is kept in { $path }
crashed = dsh-notes crashed at { $place }. Please report this.
vim-on = Vim keys are on.
vim-off = Vim keys are off.

## Quick capture

placeholder-capture =
    What is worth keeping?
    #tag adds a tag. A leading ! makes it a convention for this project.
capture-new = New note
capture-new-not-joined = New note · { $key } joins the last one
capture-joins = Joins “{ $title }” · { $key } starts a new note
capture-convention = ◆ Convention for { $dir }
capture-sensitive = ⊘ Holds a credential: marked sensitive
capture-kept = Kept for the next capture.
captured = Captured “{ $title }”

## Injection

scope-title = For which agents?
scope-this-project = This project
scope-everywhere = All sessions
scope-chosen = Chosen sessions
scope-directory = Another directory
scope-unchanged = As it is
reading-sessions = Reading DSH's sessions…
no-sessions = DSH has no sessions yet. Start one, or choose a project.
when-title = When should the agent read it?
placeholder-when = If left empty, the title is used
payload-empty = Nothing is injected here. Select a note and inject it, or start a capture with !.
bridge-installed = Connected. DSH picks your notes up from its next step.
switch-plugin-off = dsh-notes-plugin is on. It does not see edits made here and can write over them. Switch it off and let dsh-notes serve the agent?
switch-plugin-off-yes = Switch it off

## Notices

no-notice = There is no notice.
no-problems = Nothing is wrong.
notice-unsaved = Not saved; your text is still here. { $cause }
notice-conflict = Someone else changed the same words. Both texts are in the note.
notice-reverted = dsh-notes-plugin put an older text back in “{ $title }”.
notice-credential =
    { $count ->
        [one] This note seems to hold a credential.
       *[other] This note seems to hold { $count } credentials.
    }
notice-copy = This file is a copy of { $id }. It is saved by itself and never injected.
notice-renamed = This file's header has another id, { $id }.
notice-plugin = dsh-notes-plugin is on, so injection and tools are left to it. It sees edits only after DSH restarts.
notice-not-installed = DSH is not connected, so no agent gets this note yet.
offer-retry = try again
offer-choose = choose
offer-reapply = bring mine back
offer-mark = mark as secret
offer-own-id = make it a note of its own
offer-relink = update links
offer-details = details
offer-switch = switch it off
offer-install = connect
offer-dismiss = ignore
reapplied = Your change is back.
conflict-title = Which text stays?
side-mine = Mine
side-theirs = Theirs
keep-mine = Keep mine
keep-theirs = Keep theirs
keep-both = Keep both

## The editor

cover =
    { $count ->
        [one] ▒▒ secret, 1 line · { $key } reveals
       *[other] ▒▒ secret, { $count } lines · { $key } reveals
    }
covered = This secret is covered. { $key } reveals it for editing.
marked-secret = Marked secret: agents, search and commands see only a mask.
unmarked-secret = No longer secret.
no-secret-here = There is no secret at the cursor.
copied = Copied
clipboard-empty = The clipboard is empty.
nothing-selected = Nothing is selected. Shift and the arrows select; { $key } quits.
find-label = Find
replace-label = Replace
no-match = No match
replaced = Replaced { $count }
no-headings = No headings yet. Start a line with # to make one.
placeholder-image = The path of a PNG, JPEG, GIF or WebP
attaching = Attaching…
no-unused-images = Every image is in use.
prune-images =
    Unused images: { $count } ({ $size }). Removing them cannot be undone.
    { $names }
prune-images-yes = Remove them
pruned-images = Images removed: { $count }

## Links and history

placeholder-link = A title, or its pinyin
create-link = + Link to “{ $name }” as typed
no-link-here = There is no link at the cursor.
opened-outside = Opened outside
dead-link = There is no note “{ $title }” yet.
dead-link-yes = Create it
no-such-heading = The note has no heading “{ $heading }”.
trail-ends = There is nowhere further to go. Following a link leaves a trail.
no-backlinks = No note links here yet. Type [[ in another note to make a link.
backlinks-title = Backlinks ({ $count })
more-backlinks = … { $count } more
links-updated = The links are updated.
version-then = - then
version-now = + now
version-same = The text is the same as now; only fields differ.
version-restored = Restored. { $key } undoes that.

## The help

guide-title = In thirty seconds
guide-ideas =
    { $capture } captures a thought from anywhere. Enter saves it.
    A convention is a note that the agent gets whole in every prompt. Start a capture with ! or press { $inject } on a note.
    A reference gives the agent one line, and it reads the note when it needs to. It can search all other notes.
    { $payload } shows exactly what the agent gets. Connect once with: dsh-notes dsh install
    { $secret } marks lines as secret; only you see them.
    Everything saves by itself, as Markdown files. { $palette } finds any command.
guide-marks = Marks
guide-legend =
    ◆ convention  ◇ reference  ⊘ sensitive
    ✦ decision  ☐ todo  → link  ❝ quote  ≡ log
    ➤ dispatched  ◷ scheduled  ● colour  ✓ ticked
    ✧ suggestions for tidying up
guide-global = Anywhere
guide-tree = In the tree
guide-capture = In quick capture
guide-editor = In the editor
guide-text = In any text (Shift selects)
