## What a model is told when its call is wrong. Each says how to put it right.

agent-request-too-large = the request is over the limit of 8 MiB. Send the text in parts, with append.
agent-needs-object = pass one JSON object of named parameters.
agent-needs-text = `{ $name }` must be a string.
agent-needs-word = `{ $name }` must be one of: { $choices }
agent-needs-texts = `{ $name }` must be an array of strings.
agent-needs-flag = `{ $name }` must be true or false, without quotes.
agent-needs-count = `{ $name }` must be a whole number from 0 up, without quotes.
agent-needs-fields = `{ $name }` must be an object, not a string that holds one.
agent-missing = `{ $name }` is required. Add it.
agent-blank = `{ $name }` must hold some text.
agent-stray = { $action } does not take `{ $name }`. It takes: { $choices }
agent-color-or-tag = `color` and `tag` cannot be combined. Pass one of them.
agent-when-needs-reference = `when` is for references. Pass inject: true and injectRole: "reference" with it.
agent-offset-past-end = `offset` is past the end of the body, which has { $length } characters. Start again from 0.
agent-one-page = this body is longer than one page, and yours could be a single page of it. Use append or replace, or pass confirmClearBody: true to drop the rest.
agent-bad-cursor = the cursor is not one of ours. List again without it.

## These stand in for errors whose advice names a command.

agent-error-not-found = No note matches “{ $note }”. Get its id from note_search.
agent-error-trashed = { $note } is in the trash. The action restore of note_manage brings it back.
agent-error-clears-body = This would empty { $note }. Pass confirmClearBody: true if you mean that.
agent-error-no-session = “{ $session }” is not a session. `injectTo` takes session ids, or ["project"] by itself, or [] for all sessions. The action dispatch without a target lists sessions.

error-not-available = `{ $feature }` is not available in this version of dsh-notes, and nothing was changed. Tell the user.
error-declined = The user said no. Do not ask again; go on without the secret.
error-bad-date = “{ $value }” is not a date. Write it as YYYY-MM-DD.
error-mcp = The MCP connection failed: { $cause }. This command is for an MCP client to start.

## Results

agent-saved = Saved.
agent-trashed = Moved to the trash. The action restore brings it back.
agent-conflict = Someone changed the same words at the same moment. Both texts are in the note, between markers; read it.
agent-links-dead = Links by the old title now lead nowhere, in { $count } notes: { $ids }. Mend them with `replace`.
agent-log-not-injected = A log is never injected.
agent-waiting = Not saved yet: this is waiting for the user's approval as plan { $plan }. Do not repeat the call. Tell the user, who can approve it in the dsh-notes app or with: dsh-notes plan approve { $plan }
agent-reveal-waiting = Still masked: this is waiting for the user's approval as plan { $plan }. Do not repeat the call until the user says that they have approved it, in the dsh-notes app or with: dsh-notes plan approve { $plan }
agent-reveal-hint = If you need a masked secret, reveal: true asks the user for it.
agent-more-body = This is part of the body. The rest starts at offset { $offset }.

## The question that DSH shows

agent-ask-detail = The secrets go to the model, and stay in this conversation and its log.
agent-ask-yes = Reveal
agent-ask-no = Keep masked
