error-no-model = No model is set up. Run dsh web with the bridge (dsh-notes dsh install), or export DEEPSEEK_API_KEY, or name an OpenAI-style server: dsh-notes config set model.endpoint URL
error-model-auth = { $model } did not accept the key, or none is set. Nothing has changed. Check the key and try again.
error-model-quota = The account behind { $model } has no credit left. Nothing has changed. Top it up and try again.
error-model-busy = { $model } has had too many requests. Nothing has changed. Try again later, or lower model.concurrency.
error-model-server = { $model } keeps failing ({ $cause }). Nothing has changed. Try again later.
error-model-refused = { $model } refused the request ({ $cause }). Nothing has changed. Check the model's name, or try a shorter note.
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
job-received = { $count } characters
job-nothing = Nothing to change.
job-decided =
    { $count ->
        [one] 1 plan
       *[other] { $count } plans
    } { $state }.
job-stale-cli = { $count } left out, because their notes have changed. To plan those again: dsh-notes job resume { $job }
job-one-plan-cli = Nothing has changed yet. See the diff with: dsh-notes plan show { $plan }
job-plans-cli = Nothing has changed yet. See each diff with plan show, or apply all { $count } with: dsh-notes job approve { $job }
no-jobs-cli = No jobs. Each run of a workflow is one; dsh-notes plan new lists the workflows.
