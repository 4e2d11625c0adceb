## Errors. Each says what went wrong and what to do next.

error-io = { $path }: { $cause }
error-disk-full = The disk is full, so { $path } was not written. Free some space and try again.
error-read-only = { $path } is read-only or not yours ({ $cause }). Check its permissions and try again.
error-busy = Another dsh-notes has held { $path } for ten seconds. Try again when it has finished.
error-damaged = { $path } is damaged: { $cause }. It was left as it is; fix it or move it away.
error-not-text = { $path } is not UTF-8 text. Save it as UTF-8; dsh-notes will not change it.
error-too-large = { $path } is over the limit of 64 MiB for a note. Split it.
error-header-too-large = The header of { $path } is over the limit of 1 MiB. Shorten it.
error-query-too-long = The query is over the limit of { $count } characters. Shorten it.
error-not-found = No note matches “{ $note }”. Give its id or its whole title; searching finds both.{ $candidates }
error-ambiguous = “{ $note }” matches { $count } notes. Use one of these ids:{ $candidates }
error-trashed = { $note } is in the trash. Bring it back with: dsh-notes restore { $note }
error-empty = There is no text to save. Give it as an argument, or pipe it in.
error-clears-body = This would empty { $note }. Add --yes if you mean that.
error-placeholder = The text holds a mask that cannot be matched to one secret of this note, and saving it would lose the secret. Keep each masked line as it was, or append or replace one passage instead.
error-bad-value = This { $key } cannot be written so that dsh-notes-plugin reads it back. Remove its quotes, brackets or backslash-n.
error-bad-tag = “{ $tag }” cannot be a tag. Leave out commas, quotes, line breaks and a leading bracket.
error-bad-choice = “{ $value }” is not a known { $key }. Use one of: { $choices }
error-bad-argument = Wrong arguments: { $cause }
error-no-folder = There is no folder “{ $folder }”. See `dsh-notes folder list`, or make it with `dsh-notes folder create`.
error-folder-too-deep = Folders nest { $count } deep at most. Use a shorter path, or raise maxFolderDepth in settings.json.
error-no-session = “{ $session }” is not a session. See `dsh-notes sessions`.
error-no-directory = { $path } is not a directory.
error-no-home = There is no home directory. Set HOME.
error-log-injected = A log is never injected. Change its kind first.
error-copy-injected = { $note } is a copy of another note and is never injected. Make it a note of its own first (`set --own-id`).
error-index-full = { $count } references are injected already, which is the limit. Turn one off first.
error-nothing-to-reapply = { $note } has lost none of our changes.
error-out-in-store = { $path } is inside the store, where it could replace a note. Choose another folder.
error-no-terminal = The app needs a terminal. For commands, see `dsh-notes --help`.
error-editor = The editor `{ $editor }` failed: { $cause }. Check $VISUAL and $EDITOR.
error-rescued = { $cause } Your text is kept in { $path }
error-watch = Outside changes cannot be watched ({ $cause }). They show after a reload.
error-no-version = { $note } has no version { $version }. See: dsh-notes history { $note }
error-bad-key = “{ $name }” under [keys] in config.toml is not a known place, action or key, so it is ignored.
error-bad-theme = The theme “{ $theme }” has a problem with “{ $name }”. Check its name and its file.
error-unsaved = Some text could not be saved anywhere. Here it is, masked:

## Links and versions

no-links = No links yet. Type [[ in a note to make one.
no-versions = No earlier versions yet. One is kept each time you come back and change the note.
links-use-old-title =
    { $count ->
        [one] 1 note links here by the old title. Update it?
       *[other] { $count } notes link here by the old title. Update them?
    }

## The store

other-store = The store { $ours } is empty, but dsh-notes-plugin has notes in { $theirs }. Use them with --dir { $theirs }
problem-copy = { $name }.md is a copy of { $id } (same id), so it is never injected. Trash it, or keep it with `set --own-id`.
problem-renamed = { $name }.md has the id { $id } in its header. Rename the file back, or use `set --own-id`.
reverted = dsh-notes-plugin put an older text back in “{ $title }”. To get yours again: dsh-notes edit { $id } --reapply
reveal-hint = Only the user can see masked text, with: dsh-notes show { $id } --reveal
index-intro = Agents see each line below as a pointer to a note. You may reword the text after a link.
capture-untitled = Quick note
captured-joined = Added to “{ $title }”
marked-sensitive = It holds a credential, so it is marked sensitive.

## Injection

scope-all = all sessions
scope-sessions =
    { $count ->
        [one] session { $ids }
       *[other] sessions { $ids }
    }
injected-convention = Convention for { $scope }
injected-reference = Reference for { $scope }
injected-off = No longer injected
injected-withheld = It is superseded or in the trash, so no agent gets it until that changes.
injected-no-session = This machine has no session { $session }. `dsh-notes sessions` lists them.
injected-credential = It seems to hold a credential. Mark it sensitive to mask the value.
payload-dropped = The budget (injectBudgetChars) left out: { $ids }
payload-long = The payload is { $length } characters. dsh-notes sends all of it; dsh-notes-plugin would cut it at { $limit }.

## Templates

heading-background = Background
heading-conclusion = Conclusion
heading-rationale = Rationale
heading-done = What was done
heading-changes = Changes
heading-next = Open and next
heading-related = Related notes
heading-address = Address
heading-description = Description
heading-source = Source
