## The payload

payload-more = and { $count } more
payload-over = Conventions alone take { $length } characters, over the budget of { $budget }. All of them still go in.
payload-for = For { $scope }: { $warning }
payload-summary =
    { $count ->
        [one] 1 note
       *[other] { $count } notes
    } · { $length } chars · ≈{ $tokens } tokens
payload-columns = {" "}chars tokens  note
payload-left-out = Left out by the budget
payload-exact = The exact text
payload-in = For an agent in { $dir }
payload-of = For “{ $name }” in { $dir }
payload-whose = For which agent?
payload-here = An agent here
payload-reach = ◆ { $count } here
error-block-markers = { $path } does not have exactly one dsh-notes:begin line followed by one dsh-notes:end line. Repair or remove them; the file was not changed.
error-block-too-large = { $path } was not changed: with this payload the instruction files would be { $over } bytes over the { $limit } that DSH reads, and it would drop your own text. Inject less, or use the bridge.

## The manager

action-manage-injection = Injection manager
action-copy-for-chat = Copy for the chat, masked
action-work-log = The agent's work log
action-refresh-ledgers = Refresh which logs cite which notes
action-tick = Tick for a batch change
action-make-convention = Make it a convention
action-make-reference = Make it a reference
action-stop-injecting = Stop injecting
action-set-scope = Choose the agents it reaches
action-set-when = Say when to read it
action-open-note = Open the note
guide-manager = In the injection manager
hint-convention = convention
hint-reference = reference
hint-off = off
hint-other-agent = other agent
hint-preview = preview
hint-scope = scope
hint-take-back = undo
hint-to-list = to the list
hint-view = view
view-all = All
view-conventions = Conventions
view-references = References
view-off = Off
view-ever = Ever injected
view-most-used = Most used
view-never-used = Never used
column-note = Note
column-scope = Scope
column-when = When to read it
column-week = 7d
badge-ever = was injected
badge-log = log
badge-over-budget = over budget
badge-withheld = withheld
standing-here = { $role } for { $scope }
standing-elsewhere = { $role } for { $scope }, so not here
standing-over-budget = { $role } for { $scope }, but the budget leaves it out here
standing-withheld = { $role }, but withheld: it is superseded or a copy
standing-log = A log, which is never injected
standing-off = Not injected
standing-ever = Not injected, though it once was
roster-when = Read when: { $when }
roster-usage = Week: { $reads } read, { $hits } found, { $payloads } sent · ever read { $total }
manager-search = Search titles and text
manager-empty = No notes in this view. Look in another, or search for less.
manager-too-many = At most { $count } notes can be ticked at once. Narrow the list with a search.
manager-ticked = { $count } ticked
injected-scope-only = It is not injected. When it is, it will be for { $scope }.
copied-for-chat =
    { $count ->
        [one] Copied, with secrets masked. Paste it into the chat.
       *[other] Copied { $count } notes, with secrets masked. Paste them into the chat.
    }

## The work log

memory-on =
    Work log on for { $scope } · { $count ->
        [one] 1 log
       *[other] { $count } logs
    }
memory-off =
    Work log off · { $count ->
        [one] 1 log
       *[other] { $count } logs
    }
memory-turn-on = On, for agents that you choose next
memory-about-on = Each session writes down what it did
memory-turn-off = Off
memory-about-off = The logs stay, and can be searched
ledger-refreshed = Logs this week: { $logs }. Notes they cite: { $cited }. Ledger notes written: { $written }.
ledger-unlinked = References that no note links to: { $ids }
memory-guide =
    Keep a work log, so that later sessions can pick up where this one stops.

    - Before starting a task, look for earlier logs about it: note_search with kind "log".
    - After finishing a piece of work, write it down with note_manage. One log serves this session for the whole day: create it with kind "log", and it is filed in 工作日志 for you.
    - Use the headings "## { heading-done }", "## { heading-changes }", "## { heading-next }" and "## { heading-related }". Under the last, link each note you relied on as [[id]].
    - Add later work on the same day to that log, under "## HH:mm continued".
    - Record results and reasons, briefly. Leave out credentials, and skip the log if nothing changed.
