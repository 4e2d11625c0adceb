## Sessions

action-sessions = Sessions
action-narrow = Narrow the tree: session, project, all
action-show-session = Show this session's notes
action-show-project = Show this project's notes
action-show-all = Show all notes
session-running = running
session-idle = idle
session-new = new
session-ago-now = now
session-ago-minutes = { $count }m
session-ago-hours = { $count }h
session-ago-days = { $count }d
sessions-latest = Follow the latest in this project
sessions-none = DSH has no sessions yet. Start one, and it shows here.
session-none-here = no session here
session-following = Following “{ $name }”. { $key } reads it.
session-following-latest = Following the latest session in this project.
follow-picked = (picked)
follow-latest = (the latest here)
follow-tally = Notes: { $session } in this session, { $project } in this project, { $all } in all
narrow-session = session
narrow-project = project
narrow-everywhere = all
narrow-empty-session = No notes in this session yet. Capture one or quote its transcript, or choose “all” above.
narrow-empty-project = No notes in this project yet. Capture one, or choose “all” above.
hint-follow-session = follow
hint-read-session = read
hint-transcript = transcript
hint-quote-source = source
error-ambiguous-session = “{ $session }” matches { $count } sessions. Use one of these ids:{ $candidates }
error-none-followed = No DSH session has worked in this project yet. Start one here, or pick one from the list of sessions.

## The transcript

action-transcript = Read the session's transcript
action-select-passage = Start or end a selection
action-next-message = Next message
action-previous-message = Previous message
action-toggle-output = Show or hide tool output
guide-transcript = Transcript
speaker-user = You
speaker-agent = Agent
speaker-call = Tool call
speaker-output = Tool output
transcript-image = (image)
transcript-empty = Nothing has been said in this session yet. Messages show here as they come.
transcript-reading = Reading the transcript…
transcript-earlier = reading…
transcript-live = live
transcript-quoted-in = ❝ quoted in { $note }
transcript-output-on = Tool output is shown.
transcript-output-off = Tool output is hidden.
transcript-one-message = A quote is from one message. Select less.
transcript-nothing-here = Move to some text, or select a passage, to quote it.
transcript-no-quotes = Nothing here is quoted yet. Select a passage and press { $key }.
transcript-find = Find in the transcript
hint-select-passage = select
hint-quote = quote
hint-open-quote = open note
hint-next-quote = quotes
hint-tool-output = output
hint-copy-passage = copy
hint-quote-reach = where
error-no-log = Session { $session } has no log: it has been deleted, or nothing has been said in it yet.
error-log-damaged = { $path } does not start as a DSH session log does, so it cannot be read. See whether DSH can still open the session.
error-others-transcript = An agent can read only its own session's transcript. Ask the user for what you need.

## Quotes

action-quote-source = Go to the quote's source
action-send-to-composer = Send to composer
quote-title = Quote
quote-placeholder = Your remark, if any. #words are tags.
quote-reach-session = This session
quote-reach-project = Project
quote-reach-everywhere = All sessions
quote-source = Source: { $name }
quote-heading-question = The question
quote-heading-message = The whole message
quote-left-out = (… { $count } characters left out)
quote-saved = Quoted as “{ $title }”.
quote-found = Found in the session “{ $name }”, and kept with its context.
quote-not-found = The text is not in the transcript of “{ $name }”, so it is kept without context.
log-too-large = one entry is over the limit of 128 MiB, so the log is probably damaged
send-clipboard = Clipboard
send-pane = tmux { $place } · { $program }
sent-to-clipboard = Copied, with secrets masked. Paste it into the composer.
sent-to-pane = Pasted into { $pane }. Enter was not pressed.
sent-as-one-line = Pasted into { $pane } as one line, so that no line break acts as Enter.
error-not-a-quote = { $note } does not link to a place in a session. Quotes that are made from a transcript do.
error-passage-gone = The quoted passage is no longer in the session's log. The note still holds it, with its context.
error-tmux = tmux failed: { $cause }. `tmux list-panes -a` shows its panes, and `tmux list-buffers` what was copied.
error-not-copied = There is no system clipboard here (over ssh there usually is none). Use --pane or --print.

## The status note

action-set-current = Set the project's “Current” status
current = Current:
current-by-agent = Current (agent):
current-prompt = Current status of { $project }
current-placeholder = Where things stand. Empty clears it.
current-title = Current · { $project }
current-title-agent = Current · { $project } (written by an agent)
current-agent-label = [Written by an agent, not by the user]
error-no-status = This project has no status yet. Set one with: dsh-notes status TEXT
