error-waiting = Nothing has happened yet: this waits for the user's yes as plan { $plan }. Do not ask again. The user can answer in the app, or with: dsh-notes plan approve { $plan }
error-user-only = Only the user can do this, and this is an agent's shell (DSH_SESSION_ID is set). Ask the user to run it in their own terminal.
error-inbox-full = { $count } plans wait for the user already. Ask the user to go through them first.
error-no-plan = No single plan matches “{ $plan }”. See: dsh-notes plan list --all
error-plan-altered = The file of plan { $plan } has been changed since it was made, so it cannot be used. Ask for the change again.
error-plan-stale = { $note } has changed since plan { $plan } was made, so nothing was done. Make the change again from the note as it is.
error-plan-closed = Plan { $plan } is { $state }, so that cannot be done.
error-revision = { $note } has changed: its revision is now { $revision }. Read it again, then repeat the change.
error-bad-revision = “{ $value }” is not a revision. Use the `revision` that reading the note gave.
error-secret-dropped = The new text leaves out a masked secret, and saving it would destroy the secret. Keep every placeholder as it is, or append or replace one passage instead.
error-passage = The passage occurs { $count } times in the masked text, and must occur exactly once. Copy it exactly, with more around it if need be.

plan-reveal = The agent of session { $session } asks to read the secrets in “{ $title }”, for ten minutes.
plan-create = The agent of session { $session } asks to create “{ $title }”. { $effects }
plan-change =
    The agent of session { $session } asks to change { $count ->
        [0] “{ $title }”
        [one] “{ $title }”
       *[other] { $count } notes
    }. { $effects }
plan-batch =
    A change to { $count ->
        [one] “{ $title }”
       *[other] { $count } notes
    }.
plan-undo =
    Undoes a change to { $count ->
        [one] “{ $title }”
       *[other] { $count } notes
    }.
effect-prompt = That changes what agents are told.
effect-dispatch = That changes what is sent to a session.
effect-masking = That shows text that is masked now.
effect-reference = It would be a reference for { $scope }.
effect-convention = It would be a convention for { $scope }.
gist-masking = Unmask: { $title }
gist-dispatch = Send work: { $title }
gist-prompt = Tell agents: { $title }
gist-change = Change: { $title }
gist-reveal = Read secrets: { $title }
plan-state-waiting = waiting
plan-state-stale = stale
plan-state-expired = expired
plan-state-applied = applied
plan-state-rejected = rejected
plan-state-undone = undone
plan-now-applied = Approved. The inbox can undo it.
plan-now-rejected = Rejected. Nothing has changed.
plan-now-undone = Undone.
plan-is-stale = A note has changed since, so this can only be rejected. Then run it again.
no-plans = No plans. When an agent wants to change what is injected, or to read a secret, it waits here for your yes. So does what a workflow proposes.
decide-approve = Approve
decide-reject = Reject
decide-undo = Undo
offer-review = review
notice-plan-ready = Waits for your review. { $plan }
inbox-badge = { $count } waiting
action-inbox = Inbox of plans
action-audit = Who has seen secrets
audit-about = Every reveal, newest first
no-reveals = No secret has been revealed.
revealed-to-you = you
revealed-to-agent = agent { $session }
plan-workflow =
    { $workflow }: “{ $title }”{ $count ->
        [0] {""}
       *[other] {" "}and { $count } more
    }. { $effects }
plan-asked-by = The agent of session { $session } asked for it.
plan-attaches = Adds { $path } ({ $size }).
