//! Schedulers that race and die.

use std::collections::BTreeMap;
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::common::BIN;
use crate::host::{Dsh, Version};
use crate::support::HOUR_MS;
use crate::world::World;

/// strace kills one scheduler as it enters its n-th call of one kind, for every n that it reaches,
/// while two more run beside it, each to be killed at a step of its own. DSH 0.1 runs a repeated
/// request again, so it would show a second firing.
#[test]
#[ignore = "needs a real DSH and strace"]
fn three_schedulers_killed_at_each_step_fire_at_most_once_and_lose_nothing_in_silence() {
    let world = World::new();
    let dsh = Dsh::new(Version::Old, world.dsh.root());
    world.ok(&["dsh", "install"]);
    let (web, _) = (dsh.web(), dsh.bridge());
    let session = web.session(&world.project);
    let mut endings = BTreeMap::<(String, usize), usize>::new();
    let mut round = 0;
    for call in ["fsync", "renameat2", "flock", "connect", "sendto", "recvfrom"] {
        for nth in 1.. {
            round += 1;
            let mark = format!("round-{round}-of-many");
            let id = world.todo("raced", &mark);
            let target: &[&str] =
                if call == "renameat2" { &["--new"] } else { &["--session", &session] };
            world.ok(&[&["schedule", "set", &id, "--every", "1h"], target].concat());
            world.age(&id, 3 * HOUR_MS);
            let racers = [nth, nth, nth + 1].map(|nth| {
                let kill = format!("inject={call}:signal=KILL:when={nth}");
                let mut racer = world.program("strace");
                racer.args(["-o", "/dev/null", "-e", &kill, BIN, "schedule", "run", "--once"]);
                racer.stdout(Stdio::null()).spawn().unwrap()
            });
            let survived = racers.map(|mut racer: Child| racer.wait().unwrap().success());

            // The next start. A message that did get through turns an uncertain record into a receipt.
            world.fire();
            let closed = |records: &Vec<Value>| records.iter().all(|record| record["done"] == true);
            dsh.wait_for("a receipt", || {
                Some(world.records(&id)).filter(|records| !records.is_empty() && closed(records))
            });
            let after = world.records(&id)[0]["sessionId"]
                .as_str()
                .filter(|id| !id.is_empty())
                .unwrap_or(&session)
                .to_owned();
            let conversation = web.turn(&after).text();
            let records = dsh.wait_for("the receipt", || Some(world.records(&id)).filter(closed));
            let [record] = &records[..] else { panic!("{call} {nth}: {records:?}") };
            let (receipt, sent) =
                (record["receipt"].as_str().unwrap(), conversation.matches(&mark).count());
            assert!(
                matches!((receipt, sent), ("idle-fast", 1) | ("uncertain", 0 | 1)),
                "{call} {nth}: sent {sent}, {record}"
            );
            assert_eq!(world.schedule(&id)["state"], "waiting");
            assert!(world.ok(&["task", "log", &id]).contains("📥"));
            *endings.entry((receipt.to_owned(), sent)).or_default() += 1;
            world.ok(&["rm", &id]);
            if survived == [true; 3] {
                break;
            }
        }
    }
    println!("{endings:?}");
    assert!(round > 25 && endings.contains_key(&("uncertain".into(), 0)), "{endings:?}");
}
