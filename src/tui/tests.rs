use std::io::Read;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::action::{Action, Input};
use super::keymap::Keymap;
use super::*;
use crate::i18n::Language;
use crate::ops::Places;

#[test]
fn every_action_has_a_label_in_both_languages_and_the_default_keys_are_valid() {
    for (action, language) in Action::ALL
        .iter()
        .flat_map(|action| [(action, Language::English), (action, Language::Chinese)])
    {
        assert!(language.lookup(&format!("action-{}", action.name()), &[]).is_some(), "{action:?}");
    }
    let (keymap, errors) = Keymap::load(&Default::default());
    assert_eq!(errors, []);
    for place in keymap.places() {
        let rows = keymap.bound_in(place);
        let mut keys: Vec<_> = rows.iter().flat_map(|row| row.1).map(|key| key.label()).collect();
        keys.sort();
        assert_eq!(keys.windows(2).find(|pair| pair[0] == pair[1]), None, "{place}");
    }
}

/// No key makes the app panic, so this test starts itself again in a pseudo-terminal, where it runs
/// a session whose event loop does.
#[test]
fn a_panic_restores_the_terminal_and_keeps_the_unsaved_text() {
    const HOME: &str = "HOME_OF_THE_CRASHING_APP";
    let open = |home: &Path| Notebook::open(Places::under(home), Some(home.join("notes"))).unwrap();
    if let Some(home) = std::env::var_os(HOME) {
        let crash = |app: &mut App, _: &mut Terminal, _: &Receiver<Event>| {
            app.input(Input::Paste("unsaved ".into()));
            panic!("this could quote a secret");
        };
        return session(open(home.as_ref()), Some("note"), crash).unwrap();
    }
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir(home.path().join("notes")).unwrap();
    std::fs::write(home.path().join("notes/note.md"), "old").unwrap();
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["a_panic_restores_the_terminal", "--nocapture"]);
    command.env(HOME, home.path());
    command.env("LC_ALL", "C");
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut output = Vec::new();
    // On Linux the end of a pseudo-terminal is an error.
    let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
    assert!(!child.wait().unwrap().success());

    let output = String::from_utf8(output).unwrap();
    let (_, after) = output.split_once("\x1b[?1049l").expect("the main screen is back");
    assert!(
        after.contains("crashed at src/tui/tests.rs")
            && after.contains("has unsaved text")
            && after.contains("\r\n"),
        "{after}"
    );
    assert!(!output.contains("quote a secret"));
    let notes =
        crate::store::drafts::Drafts::new(vec![home.path().join("notes/.dsh-notes/drafts")]);
    assert_eq!(notes.adopt()[0].text, "unsaved old".into());
}
