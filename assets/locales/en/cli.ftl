cli-error = dsh-notes: { $message }
cli-reading = Type the text, then press Ctrl+D.
cli-not-a-flag = there is no such flag; to save this as text, pipe it in
cli-when-needs-reference = --when is only for a reference
cli-conflict = Someone else changed the same words. Both texts are in { $id }, between <<<<<<< and >>>>>>>.
cli-credential = That looks like a credential. To mask it: dsh-notes set { $id } --sensitive
cli-more = { $shown } of { $count } shown; --limit 0 shows all.
cli-nothing = No notes found. Make one with: dsh-notes capture "some words"
