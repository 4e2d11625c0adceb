error-no-model = No model is set up. Run dsh web with the bridge (dsh-notes dsh install), or export DEEPSEEK_API_KEY, or name an OpenAI-style server: dsh-notes config set model.endpoint URL
error-model-auth = { $model } did not accept the key, or none is set. Nothing has changed. Check the key and try again.
error-model-quota = The account behind { $model } has no credit left. Nothing has changed. Top it up and try again.
error-model-busy = { $model } has had too many requests. Nothing has changed. Try again later, or lower model.concurrency.
error-model-server = { $model } keeps failing ({ $cause }). Nothing has changed. Try again later.
error-model-refused = { $model } refused the request ({ $cause }). Nothing has changed. Check the model's name (`model.name`, or through DSH `llm` in the store's settings.json), or try a shorter note.
error-model-unreachable = Cannot reach { $model } ({ $cause }). Nothing has changed. Check that the server is running, and the network.
error-model-timeout = { $model } stayed silent for too long. Nothing has changed. Try again, or raise model.timeout.
error-model-not-chat = { $model } did not answer with a chat stream. Check model.endpoint: it usually ends in /v1.
error-model-cut = The model's reply broke off, so it was not used. Nothing has changed. Try again.
error-model-too-long = The model's reply reached its length limit, so it was not used. Nothing has changed. Split the note first, or use a model with more room.
error-model-empty = The model's reply was empty. Nothing has changed. Try again.
error-model-reply = The model's reply is not in the form that was asked for, so it was not used. Nothing has changed. Try again, or use a stronger model.
error-marker-lost = The model dropped or repeated a marker that stands for a secret, code, a link or a formula, so its reply was not used. Nothing has changed. Try again.
error-not-verbatim = None of the passages that the model quoted is in the text word for word. Nothing has changed. Try again.
error-bad-citation = The model's text cites nothing, or something that is not among the evidence, so it was not used. Nothing has changed. Try again.
error-note-too-long = { $note } has { $length } characters, and at most { $most } go to a model at once, so nothing was sent. Split it first (the split workflow), or raise organizeMaxChars in settings.json.
error-attachment-too-large = { $name } is larger than { $most }, the most that a plan can carry.
error-bad-option = { $cause }
error-none-chosen = { $workflow } needs notes: name some, or a folder with --folder.
error-no-discovery = Finding sources is unavailable: { $cause } Give the pages to read yourself, with --url.
error-no-evidence = No source gave a passage on the question, so there is nothing to write from. { $cause }
error-private-address = { $url } leads to this machine or a private network, which only an address that you typed may do.
error-fetch = Cannot read { $url } ({ $cause }).
error-no-job = No single job matches “{ $job }”. See: dsh-notes job list
error-job-running = Job { $job } is running already. See: dsh-notes job show { $job }
error-job-cancelled = Cancelled. What was finished is kept.
error-job-too-large = That makes { $count } steps, and a job takes at most { $most }. Choose fewer notes, or one folder at a time.
error-job-failed =
    { $count ->
        [one] One step is
       *[other] { $count } steps are
    } not done. The finished ones are kept. To do the rest: dsh-notes job resume { $job }
option-unwanted = { $workflow } has no use for --{ $option }. Leave it out.
option-too-long = An instruction, question or address may have { $characters } characters, and there may be { $items } of each.
option-needs-question = { $workflow } needs a question: give one with --question.
option-needs-language = translate needs a language, such as: --to English
option-bad-url = “{ $url }” is not an http or https address without a password.

model-is = Model: { $model }
model-through-dsh = { $model } (through DSH)
model-answers = It answers: { $reply }
usage-reminder = { $used } tokens used this month, which reaches your reminder at { $budget }.
usage-cost =
    { $count ->
        [one] 1 call
       *[other] { $count } calls
    }, { $input } tokens in, { $output } out
no-usage = No model has been asked yet.

workflow-organise = Organise
workflow-organise-about = Rewrite a note by its kind's template
template-operations =
    ## Environment

    ## Machines

    ## Accounts

    ## Portals
remark-no-text = It has no text.
remark-much-shorter = The new text is less than half as long. Check that nothing you need is gone.
remark-links-lost =
    { $count ->
        [one] A link or image is
       *[other] { $count } links or images are
    } gone from the new text.

job-subject =
    { $workflow }: “{ $title }”{ $count ->
        [0] {""}
       *[other] {" "}and { $count } more
    }
job-state-running = running
job-state-done = done
job-state-failed = failed
job-state-cancelled = cancelled
job-state-interrupted = interrupted
step-no-change = no change
job-received = { $count } characters received
job-nothing = Nothing to change.
job-news = { $subject }: { $text }
job-decided =
    { $count ->
        [one] 1 plan
       *[other] { $count } plans
    } { $state }.
job-stale-cli = { $count } left out, because their notes have changed. To plan those again: dsh-notes job resume { $job }
job-one-plan-cli = Nothing has changed yet. See the diff with: dsh-notes plan show { $plan }
job-plans-cli = Nothing has changed yet. See each diff with plan show, or apply all { $count } with: dsh-notes job approve { $job }
no-jobs-cli = No jobs. Each run of a workflow is one; dsh-notes plan new lists the workflows.

workflow-title = Title
workflow-title-about = Name a note from its text
workflow-body = Write
workflow-body-about = Draft an empty note from its title
workflow-links = Link
workflow-links-about = Add wiki links to notes that exist
workflow-translate = Translate
workflow-translate-about = A translated copy; code and links stay
workflow-concepts = Concepts
workflow-concepts-about = Give key terms linked notes of their own
workflow-answers = Answers
workflow-answers-about = Quote the passages that answer questions
workflow-split = Split
workflow-split-about = One note a chapter, and a table of contents
workflow-formulas = Formulas
workflow-formulas-about = Use dollar delimiters and mend broken ones
workflow-duplicates = Duplicates
workflow-duplicates-about = Merge notes that say the same
workflow-logs = Log summary
workflow-logs-about = Summarise the logs of past weeks or months
workflow-conventions = Convention check
workflow-conventions-about = Find rules that clash or replace others
workflow-research = Research
workflow-research-about = Read web pages and write a cited note
workflow-remark = From your remark
logs-to-week = By week
logs-to-month = By month

remark-has-text = It has text already. Only an empty note is written from its title.
remark-no-title = It needs a title first.
remark-from-memory = The model wrote this from memory. Check the facts.
remark-no-answer = It does not answer the questions.
remark-made-up =
    { $count ->
        [one] One passage was not in the text word for word, and is
       *[other] { $count } passages were not in the text word for word, and are
    } left out.
remark-no-chapters = It has no two headings of the same level to split at.
remark-merged = “{ $title }” ({ $id }) is { $likeness }% alike. It goes to the trash; its own lines and the links to it go to the note that stays.
remark-in-use = “{ $title }” ({ $id }) is a duplicate too, but stays: it is scheduled, or reaches other agents.
remark-unlike = “{ $title }” ({ $id }) stays: it differs too much from the note that is kept.
remark-conflict = “{ $first }” conflicts with “{ $second }”. { $why }
remark-superseded = “{ $first }” seems replaced by “{ $second }”. { $why }
remark-no-conflict = No conflict found among { $count } conventions.
remark-page-long = { $url } is long, and only its start was read.
remark-page-silent = { $url } has no passage on it.
translated-from = Translated from [[{ $link }]]
taken-from = From [[{ $link }]]
chapter-of = Part of [[{ $link }]]
concepts-line = Concepts: { $links }
answers-title = Answers from { $title }
answers-none = No passage answers this.
summary-title = Work summary
research-title = Research: { $topic }
research-default-question = What are the main points?
heading-contents = Contents
heading-logs = Logs
heading-passages = Passages
heading-sources = Sources
tag-concept = concept
tag-summary = summary
tag-evidence = evidence
tag-research = research
evidence-page =
    - Retrieved: { $time }
    - SHA-256 of the page: { $digest }
evidence-snippet =
    - Retrieved: { $time }, as a search result only; the page itself could not be read
    - SHA-256 of the result's text: { $digest }
discovery-no-dsh = it uses DSH's web search, and no dsh web with the bridge is running.
discovery-refused = DSH's web search failed ({ $cause }).
fetch-not-text = it is { $kind }, not a web page or text
fetch-too-deep = its elements nest too deeply
fetch-too-large = it is over the limit of 5 MiB for a page
duplicates-found =
    { $count ->
        [0] No duplicates.
        [one] 1 group. To plan the merge: dsh-notes plan new duplicates
       *[other] { $count } groups. To plan the merges: dsh-notes plan new duplicates
    }
helper-failed = A background helper failed: { $cause }
error-when-too-slow = The model took more than eight seconds, so the title stands in.

agent-job-running = Still running, and it goes on without you. To look again, call with job: "{ $job }".
agent-job-plans = Nothing has changed yet: each plan waits for the user's review. Tell the user, and do not ask again.
agent-job-done = Finished. No plan waits.
agent-job-stopped = It stopped before the end; see each step's error. action: "resume" does the rest.
agent-error-none-chosen = { $workflow } needs `notes` or `folder`.
agent-error-no-job = No single job matches “{ $job }”. Call note_workflow with no arguments to list them.

action-workflows = Workflows: organise, translate, merge…
action-jobs = Jobs
action-model-usage = Model and tokens used
action-run-organise = Organise by template
action-run-title = Generate a title
action-run-body = Write from the title
action-run-links = Add wiki links
action-run-translate = Translate
action-run-concepts = Extract concepts
action-run-answers = Extract passages that answer questions
action-run-split = Split by chapter
action-run-formulas = Mend formulas
action-run-duplicates = Find and merge duplicates
action-run-logs = Summarise old work logs
action-run-conventions = Check conventions for conflicts
action-run-research = Research on the web
workflows-for = Workflows · { $notes }
workflow-capture = Title for a capture
workflow-when = When to read
workflow-test = Test
jobs-about = Follow, stop or resume what was started
no-jobs = No jobs yet. Start one from “{ $action }” in the palette.
no-model-about = Split, Formulas and Duplicates work without a model.
placeholder-instruction = Optional instruction
placeholder-language = Into which language?
placeholder-questions = One or more questions, each ending in ?
placeholder-topic = A question; empty for the note's title
placeholder-urls = Web addresses; empty to search
placeholder-when-asking = Asking the model… or type your own
type-it-first = Type something first, or close this with Esc.
job-working = working…
job-plans =
    { $count ->
        [one] 1 plan waits
       *[other] { $count } plans wait
    } for you
job-standing = { $state } ({ $done } of { $total } done)
remark-split-injected = It is injected and its chapters are not: agents will get the table of contents.
job-stale = { $count } left out, because their notes have changed. Resume plans those again.
job-was-interrupted = It stopped unfinished. Resume does the rest, and pays nothing for what is done.
job-close = Close
job-review = Review
job-stop = Stop
job-resume = Resume
job-choose-plan = Review which plan?
job-approve-all = Approve all { $count }
job-reject-all = Reject all { $count }
when-suggested = When to read it, in the model's words: { $when }
hint-continue = continue
