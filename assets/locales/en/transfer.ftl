## Shared

transfer-reading = Reading
transfer-linking = Following links
transfer-comparing = Comparing
transfer-files = Copying attachments
transfer-writing = Writing
transfer-more = … and { $count } more
transfer-agents = Changes what agents are told ({ $count })
transfer-warnings = Worth a look ({ $count })
transfer-skipped = Skipped ({ $count })
transfer-kept = Left as they are ({ $count })
transfer-changed-since = changed in the meantime
transfer-effect-convention = injected as a convention: { $scope }
transfer-effect-reference = injected as a reference: { $scope }
transfer-effect-conflict = agents get both texts of its conflict until you choose
transfer-effect-ends = no longer injected
transfer-effect-index = changes the list of references
transfer-effect-schedule = has a schedule, which fires only on the machine that owns it
transfer-effect-unmasks = shows text that was masked
transfer-undone = Undone: { $removed } taken out, { $restored } restored, { $kept } left because they have changed since.

## Import

source-plugin = Notes export
source-markdown = Markdown
source-jsonl = JSON Lines
source-other-plugins = Other note plugins
source-rules = Rule files
import-source = { $format }: { $path }
import-counts = { $new } new, { $same } same, { $different } different, { $skipped } skipped
import-brings = New folders: { $folders }. Attachments: { $files }.
import-rules-off = Each is scoped to its project, and is not injected until you turn it on.
import-new = New ({ $count })
import-different = Different ({ $count })
import-is-kept = yours is kept
import-is-replaced = replaces yours
import-keeps-secret = yours is kept, since replacing it would lose a secret
import-paused = its schedule or unsent dispatch is paused
import-masked = was exported masked, so it has placeholders instead of its secrets
import-unclear-date = the date in { $key } is ambiguous or unreadable, so it is kept but not used; write it as 2026-03-15
import-sensitive = marked sensitive, so values such as passwords in it are masked
import-unknown-color = "{ $color }" is not one of the seven colours, so the note is plain
import-no-image = the image { $name } was not found; the link stays as it is
import-skip-twice = a second note with this id in { $file }
import-skip-not-note = not a note
import-skip-tombstone = empty: the mark of a purged note
import-skip-link = a symbolic link; import its target instead
import-skip-hidden = hidden, or a program's own
import-skip-name = its name is not UTF-8; rename it
import-skip-store = the store itself
import-skip-unlinked = not Markdown, and no note links to it
import-skip-bad-file = the attachment { $name } has a path for a name, or is not base64
import-skip-bad-line = not a note in JSON (column { $column }); each line must be one object
import-skip-no-body = has no "body"
import-skip-no-text = has no text
import-skip-no-id = has no id
import-skip-index = an injection index; imported references are added to this store's own
import-skip-other-file = a different file has this name here, and is kept
import-ask = Import?
import-previewed = This was a preview; nothing was changed. Add --yes to import.
import-nothing = Nothing to import.
import-done = Imported: { $new } new, { $replaced } replaced.
import-left-out = Left out: { $title }: { $why }
import-hint-overwrite = --overwrite replaces the notes that differ.
import-hint-undo = Backup: { $path }. To take it back: dsh-notes import --undo

## Export

export-done =
    { $count ->
        [one] Exported 1 note
       *[other] Exported { $count } notes
    }. Attachments: { $files }.
export-no-secrets = No secrets were found to mask.
export-masked =
    { $count ->
        [one] 1 secret is
       *[other] { $count } secrets are
    } masked, in { $notes ->
        [one] 1 note
       *[other] { $notes } notes
    }.
export-revealed = Secrets are NOT masked: { $count } of them hold some. Keep this export private.
export-large = over 20 MiB, which some editors cannot open
export-ask = Replace { $path }?
export-single-title = dsh-notes export
export-single-about =
    { $count ->
        [one] 1 note
       *[other] { $count } notes
    }, exported { $time }
export-single-contents = Contents

## Sync

sync-fetching = Fetching…
sync-pushing = Pushing…
sync-done = Synced with { $remote }: { $received } received, { $sent } sent.
sync-would = A sync with { $remote } would receive { $received } and send { $sent }.
sync-in-step = Nothing to exchange with { $remote }.
sync-not-sent = { $received } received, but nothing was sent.
sync-received = Received ({ $count })
sync-sent = Sent ({ $count })
sync-removed = Purged elsewhere, so moved to a backup here ({ $count })
sync-conflicts = Conflicts, with both texts kept ({ $count })
sync-held-back = Held back on this machine ({ $count })
sync-held-secret = holds a secret
sync-undo-ask = Take back what the latest sync brought? The next sync then takes it back on your other machines too.
error-sync-undo-unconfirmed = Nothing was undone. An undo also reaches your other machines with the next sync; add --yes if you mean that.
sync-held-sensitive = marked sensitive
sync-held-credential = seems to hold a credential
sync-held-but-pushed = { $why }; an earlier version was already pushed and stays in the remote, so if the secret was in it, change the secret
sync-is-file = attachment
sync-is-folders = folders
sync-is-purged = purged here
sync-is-copy = a conflict copy of Syncthing or Dropbox, not merged yet
sync-has-markers = holds both texts
sync-file-conflict = changed on both sides; yours is now { $name }
sync-skip-remote-file = in the remote it is a link, or larger than 64 MiB
sync-edited-meanwhile = edited while the sync ran; sync again
sync-remote =
    { $remote }, branch { $branch }. Notes with secrets are held back{ $count ->
        [0] .
       *[other] , except { $count } that you allowed.
    }
sync-remote-with-secrets = { $remote }, branch { $branch }. Notes with secrets are sent too, unencrypted.
sync-is-off = Sync is off. No note was removed, here or in the remote.
sync-resolved = Settled. Both texts are still in: dsh-notes history { $id }
sync-no-conflicts = No conflicts.
sync-stays-in-history = { $count } of these were synced: earlier versions stay in the git history of { $remote }, and in this store's copy of it until `dsh-notes sync off`.
sync-hint-run = Nothing has been sent yet. To sync: dsh-notes sync
sync-hint-conflicts = Choose in the app (Conflicts, in the palette), or: dsh-notes sync resolve NOTE --keep mine|theirs|both
sync-hint-held = To send one as it is, unencrypted: dsh-notes sync allow NOTE

## Errors

error-unknown-source = { $path } is nothing that can be imported. Give a folder, a Markdown, .jsonl or .json file, or name its kind with --from.
error-unknown-plugin = { $path } is not a file of Session Notes, Sticky Notes or Project Notes. For one note on each line, use --from jsonl.
error-unclear-date = The date { $value } is ambiguous or unreadable. Write it as 2026-03-15T09:00:00Z.
error-file-too-large = { $path } is over the limit of 50 MiB for an attachment. Keep it elsewhere and link to it.
error-nothing-to-import = No other note plugin has files in the DSH home. Name what to import: dsh-notes import PATH, or for this project's AGENTS.md, CLAUDE.md and Cursor rules: dsh-notes import --from rules
error-holds-nul = Its text holds a NUL character, which no note can. Remove that and import again.
error-no-notes-there = No note could be read from { $path }. Check the path, or name its kind with --from.
error-no-transfer = There is nothing to take back. Backups are kept for 30 days.
error-nothing-to-export = No note matches, so nothing was written. Check the folder, tag or search.
error-export-exists = { $path } exists. Choose another name, or replace it with --yes.
error-export-not-empty = { $path } is not an empty folder. Name a new one, so that nothing in it is replaced.
error-no-git = Sync needs git, which is not on the PATH. Install it.
error-git = git { $command } failed: { $cause }. Your notes are intact; check the remote and your access to it, then sync again.
error-no-remote = Sync is not set up. Create an empty private git repository, then run: dsh-notes sync remote URL
error-bad-remote = "{ $remote }" with the branch "{ $branch }" cannot be a remote. Give a URL or a path, and a name that git accepts.
error-sync-running = Another sync of this store is running. Try again when it has ended.
error-sync-removes-many = { $count } notes, most of those synced, are gone from this store, and a sync would remove them everywhere. If that is meant, confirm it (--yes). To fetch them again instead, turn sync off and set the remote again.
error-not-pushed = { $cause }
error-no-conflict = { $note } has no conflict. List them with: dsh-notes sync conflicts

## The app

action-import = Import notes
action-undo-import = Undo the latest import
action-export = Export notes
action-sync = Sync now
action-sync-settings = Sync settings
action-sync-report = Show the latest sync
action-undo-sync = Undo the latest sync
action-conflicts = Conflicts
hint-export = export
hint-secrets = secrets
hint-sync = sync
transfer-close = Close
transfer-undone-title = Undone
import-other = A folder or a file…
import-where = Import from
import-placeholder = A vault, an export, .md or .jsonl
import-preview = Import preview
import-choose-go = Import
import-choose-overwrite = Preview with different notes replaced
import-choose-keep = Preview with mine kept
import-choose-no-inject = Preview with injection off
import-choose-inject = Preview with injection kept
import-done-undo = { $done } { $key } undoes it.
export-no-notes = There are no notes to export yet. Write or import some first.
export-which = Export which notes?
export-scope-search = What this search finds
export-scope-selected = Selected: { $what }
export-scope-all = All notes
export-how = In which format?
format-plugin = dsh-notes folder
format-about-plugin = Exact; the plugin imports it too
format-folder = Markdown folder
format-about-folder = Readable names; Obsidian opens it
format-single = One Markdown file
format-about-single = With contents and inline images
format-jsonl = JSON Lines
format-about-jsonl = Exact; one note on each line
export-where = Export to
export-choose-masked = Mask secrets
export-choose-secrets = Include secrets
export-choose-replace = Replace it
sync-where = Sync with your private git repository
sync-placeholder = Its URL or path
sync-progress = Sync: { $step } { $percent }%
sync-brief = Synced: { $received } received, { $sent } sent.
sync-no-report = No sync has run since the app started. Choose Sync now in the palette.
sync-notice-copies =
    { $count ->
        [one] 1 conflict copy
       *[other] { $count } conflict copies
    } from a sync program
sync-copy-merged = The copy is merged; nothing is left to choose.
sync-choose-remote = Change the remote
sync-choose-allow = Send with its secrets: { $title }
sync-choose-allow-all = Send all notes with their secrets
sync-choose-hold = Hold notes with secrets back
sync-choose-off = Turn sync off
sync-choose-remove = Remove them everywhere
sync-choose-yes = Send them at the next sync
sync-ask-secrets = Secrets would go to the remote unencrypted, and stay in its history for good.
