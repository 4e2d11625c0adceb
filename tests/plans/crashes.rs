use super::*;

/// strace kills the process as it enters its n-th call of one kind, for every n that it reaches.
#[test]
#[ignore = "needs strace"]
fn killing_the_process_at_each_step_leaves_all_of_a_plan_or_none() {
    let mut outcomes = Vec::new();
    for call in ["write", "fsync", "renameat2", "?rename,?renameat", "?unlink,?unlinkat"] {
        for nth in 1.. {
            let sandbox = Sandbox::with_sample();
            let plan =
                proposed(&sandbox, &["inject", TODO, "reference", "--when", "fixing caches"]);
            let before = notes(&sandbox);
            let kill = format!("inject={call}:signal=KILL:when={nth}");
            let traced = sandbox
                .program("strace")
                .args(["-o", "/dev/null", "-e", &kill, common::BIN, "plan", "approve", &plan])
                .output()
                .unwrap();
            // Asking for the state is the next start.
            let applied = state(&sandbox, &plan) == "applied";
            let changed: Vec<_> = notes(&sandbox)
                .into_iter()
                .filter(|(path, bytes)| before[path] != *bytes)
                .collect();
            assert_eq!(changed.len(), if applied { 2 } else { 0 }, "{kill}");
            if !applied {
                sandbox.ok(&["plan", "approve", &plan]);
            }
            assert_eq!(
                sandbox.note("n-muuhgqo0indx").matches("fixing caches").count(),
                1,
                "{kill}"
            );
            assert!(sandbox.ok(&["payload"]).contains("fixing caches"), "{kill}");
            if traced.status.success() {
                break;
            }
            assert_eq!(traced.status.code(), None, "{traced:?}");
            outcomes.push(applied);
        }
    }
    assert!(
        outcomes.len() > 15 && outcomes.contains(&true) && outcomes.contains(&false),
        "{outcomes:?}"
    );
}
