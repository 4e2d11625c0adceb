//! Eight processes of every kind write the same notes at once.

use serde_json::json;

use super::*;
use crate::common::eventually;

const NOTES: [&str; 2] = ["n-one", "n-two"];
const ROUNDS: usize = 25;

#[test]
fn two_apps_three_commands_and_three_agents_lose_none_of_each_others_words() {
    let user = Sandbox::new();
    NOTES.iter().for_each(|id| put(&user, id, id, "# Typed\n\n# Appended\n"));
    let typed: String = (0..ROUNDS).map(|round| format!("字{round} ")).collect();
    let appended: Vec<(&str, String)> = std::thread::scope(|scope| {
        let (user, typed) = (&user, &typed);
        for id in NOTES {
            scope.spawn(move || {
                let mut app = user.tui(&[id], 60, 30);
                app.wait_for("Appended").send(crate::common::keys::DOWN);
                for (nth, word) in typed.split_inclusive(' ').enumerate() {
                    app.send(word);
                    if nth % 3 == 0 {
                        app.send(crate::common::keys::ctrl('s'));
                    }
                }
                assert!(eventually(|| body(user, id).contains(typed.as_str())), "{}", app.text());
                app.quit();
            });
        }
        let writer = move |writer: u64| {
            let mut random = fastrand::Rng::with_seed(seed() * 8 + writer);
            let write = |round| {
                let (id, line) =
                    (NOTES[random.usize(..2)], format!("writer {writer} line {round}."));
                if writer < 3 {
                    user.ok(&["edit", id, "--append", &line]);
                    user.ok(&["set", id, "--tag", &format!("w{writer}")]);
                } else {
                    let args = json!({"action": "append", "id": id, "body": line});
                    let reply = user.bridge("tool", json!({"name": "note_manage", "args": args}));
                    assert!(reply["ok"].is_string(), "{reply}");
                }
                (id, line)
            };
            (0..ROUNDS).map(write).collect::<Vec<_>>()
        };
        let writers: Vec<_> = (0..6).map(|nth| scope.spawn(move || writer(nth))).collect();
        writers.into_iter().flat_map(|writer| writer.join().unwrap()).collect()
    });
    for id in NOTES {
        let body = body(&user, id);
        assert!(body.starts_with(&format!("# Typed\n{typed}\n# Appended\n")), "{body}");
        let mut lines: Vec<_> = body.lines().skip(3).filter(|line| !line.is_empty()).collect();
        let mut expected: Vec<_> =
            appended.iter().filter(|it| it.0 == id).map(|it| &it.1).collect();
        lines.sort();
        expected.sort();
        assert_eq!(lines, expected);
        assert_eq!(user.json(&["show", id])["note"]["tags"].as_array().unwrap().len(), 3);
    }
}
