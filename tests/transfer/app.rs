//! The same in the app, in a narrow pane.

use crate::common::command;
use crate::common::{Sandbox, eventually, keys};
use crate::sync::sharing;
use crate::{all_text, contents, put};

#[test]
fn an_import_is_previewed_done_and_undone() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["add", "mine"]);
    let (vault, before) =
        (put(&sandbox.home.join("my vault"), "笔记.md", "text"), contents(&sandbox.store));
    let mut app = sandbox.tui(&[], 50, 30);
    command(app.wait_for("mine"), "Import notes").wait_for("Import from");
    app.paste(&format!("'{vault}'")).send(keys::ENTER).wait_for("1 new, 0 same").wait_for("笔记");
    assert_eq!(contents(&sandbox.store), before);
    app.send(keys::DOWN).send(keys::ENTER).wait_for("Imported: 1 new").wait_for("笔记");
    app.send("u").wait_for("1 taken out").wait_gone("笔记").quit();
    assert_eq!(contents(&sandbox.store), before);
}

#[test]
fn the_other_plugins_are_offered_and_injection_can_be_turned_off() {
    let sandbox = crate::plugins::with_other_plugins();
    sandbox.ok(&["add", "mine"]);
    let mut app = sandbox.tui(&[], 50, 30);
    command(app.wait_for("mine"), "Import notes").wait_for("Other note plugins").send(keys::ENTER);
    app.wait_for("agents are told (1)").send(keys::UP).send(keys::ENTER).wait_for("injection kept");
    app.send(keys::DOWN).send(keys::ENTER).wait_for("Imported: 9 new").quit();
    assert_eq!(sandbox.json(&["list", "--injected"])["count"], 0);
}

#[test]
fn an_export_is_masked_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["add", "keys\n```secret\nFAKE-span\n```"]);
    let mut app = sandbox.tui(&[], 50, 30);
    app.wait_for("keys").send("E").wait_for("Selected: keys").send(keys::ENTER);
    app.wait_for("Markdown folder").send(keys::DOWN).send(keys::ENTER).wait_for("Mask secrets");
    app.send(keys::ctrl('u')).paste("out").send(keys::ENTER).wait_for("1 secret is masked").quit();
    let text = all_text(&sandbox.project);
    assert!(text.starts_with("out/keys.md") && !text.contains("FAKE"), "{text}");
}

#[test]
fn a_sync_leads_to_the_conflict_view_where_a_title_and_a_line_are_chosen() {
    let ([a, b], id) = sharing("use npm");
    for (machine, tool) in [(&a, "pnpm"), (&b, "yarn")] {
        machine.rewrite(&id, "npm", tool);
        machine.rewrite(&id, "Shared", &format!("About-{tool}"));
    }
    b.ok(&["sync"]);
    let mut app = a.tui(&[], 50, 30);
    command(app.wait_for("About-pnpm"), "Sync now").wait_for("both texts kept (1)");
    app.send(keys::DOWN).send(keys::ENTER).wait_for("holds both texts").send(keys::ENTER);
    app.wait_for("Keep both").send(keys::LEFT).send(keys::ENTER);
    assert!(eventually(|| a.field(&id, "title") == "About-yarn"));
    app.wait_gone("(header)").send(keys::RIGHT).send(keys::ENTER).wait_gone("Keep both").quit();
    assert_eq!([a.field(&id, "title"), a.field(&id, "body")], ["About-yarn", "use pnpm\n"]);
}

#[test]
fn a_conflict_copy_is_noticed_and_opens_in_the_same_view() {
    let sandbox = Sandbox::new();
    let id = sandbox.ok(&["add", "use npm", "--title", "Tools"]);
    let mut app = sandbox.tui(&[], 50, 30);
    app.wait_for("Tools");
    let copy = format!("{id}.sync-conflict-20270102-101500-ABCDEFG.md");
    sandbox.write(&copy, sandbox.note(&id).replace("npm", "yarn"));
    app.wait_for("1 conflict copy").send("\x1b[15~").wait_for("Syncthing").send(keys::ENTER);
    app.wait_for("Keep both").send(keys::ENTER).wait_gone("Keep both").quit();
    assert_eq!(sandbox.field(&id, "body"), "use npm\nuse yarn\n");
    assert!(!sandbox.store.join(copy).exists());
}
