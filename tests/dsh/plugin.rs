//! Finding the JavaScript plugin and switching it off.

use std::fs;

use crate::common::{BIN, Pty};
use crate::world::{World, write};

#[test]
fn the_plugin_is_active_only_in_the_profiles_that_list_it() {
    let world = World::new();
    assert!(!world.dsh.plugin_active());
    world.add_plugin("web", "notes");
    world.add_plugin("headless", "notes");
    write(
        &world.profile("headless").join("package.json"),
        r#"{"dsh": {"profile": {"bundles": []}}}"#,
    );

    assert_eq!(world.status()["pluginActive"], true);
    assert!(world.dsh.plugin_active_in(Some("web")));
    assert!(!world.dsh.plugin_active_in(Some("headless")));
    assert!(!world.dsh.plugin_active_in(Some("unknown")));
}

#[test]
fn the_last_row_aimed_at_the_plugin_decides() {
    let cases = [
        ("[{id: notes, disabled: true}]", "[]", false),
        ("[]", "[{id: notes, name: dsh-notes-plugin, disabled: true}]", false),
        ("[{id: notes, disabled: true}]", "[{id: notes, config: {}}]", false),
        ("[{id: notes, disabled: true}]", "[{id: notes, disabled: false}]", true),
        ("[]", "[{id: notes, name: another, disabled: true}]", true),
        ("[]", "[{id: other, disabled: true}]", true),
        ("[]", "- id: notes\n  disabled: !!js process.env.OFF", true),
        ("[", "# - {id: notes, disabled: true}", true),
    ];
    for (profile, home, active) in cases {
        let world = World::new();
        world.add_plugin("web", "notes");
        write(&world.profile("web").join("cordis.patch.yml"), profile);
        write(&world.dsh.patch_file(), home);
        assert_eq!(world.dsh.plugin_active(), active, "{profile} then {home}");
    }
}

#[test]
fn a_plugin_added_by_a_row_is_found_too() {
    let world = World::new();
    write(&world.profile("web").join("package.json"), "{}");
    write(&world.dsh.patch_file(), "- insert: [{id: mine, name: dsh-notes-plugin}]\n");
    assert!(world.dsh.plugin_active());
    assert_eq!(world.json(&["dsh", "install", "--yes"])["pluginActive"], false);
}

#[test]
fn without_a_yes_install_warns_and_leaves_the_plugin_on() {
    let world = World::new();
    world.add_plugin("web", "notes");
    let said = world.ok(&["dsh", "install"]);
    assert!(said.contains("dsh-notes-plugin is active") && said.contains("--yes"), "{said}");
    assert!(world.dsh.plugin_active());
}

#[test]
fn on_a_terminal_install_asks_before_switching_it_off() {
    let world = World::new();
    world.add_plugin("web", "notes");
    for (answer, active) in [("\r", true), ("y\r", false)] {
        let mut terminal = Pty::spawn(&world, BIN, &["dsh", "install"], 120, 30);
        terminal.wait_for("can overwrite them").wait_for("Switch it off?");
        assert_eq!(terminal.send(answer).exit_code(), 0);
        assert_eq!(world.dsh.plugin_active(), active);
    }
}

#[test]
fn a_yes_switches_it_off_in_every_profile_until_uninstall() {
    let world = World::new();
    world.add_plugin("web", "notes");
    world.add_plugin("headless", "notes");
    world.add_plugin("work", "renamed");
    let before = "# mine\n- { id: notes, disabled: false }\n";
    write(&world.dsh.patch_file(), before);

    let status = world.json(&["dsh", "install", "--yes"]);
    assert!(status["pluginActive"] == false && status["pluginSwitchedOff"] == true, "{status}");
    let installed = world.patch();
    assert_eq!(installed.matches("disabled: true").count(), 2);
    world.ok(&["dsh", "install", "--yes"]);
    assert_eq!(world.patch(), installed);

    assert!(world.ok(&["dsh", "uninstall"]).contains("active again"));
    assert_eq!(world.patch(), before);
}

#[test]
fn uninstall_keeps_the_users_own_switch() {
    let world = World::new();
    world.add_plugin("web", "notes");
    let before = "- { id: notes, disabled: true }\n";
    write(&world.dsh.patch_file(), before);
    world.ok(&["dsh", "install", "--yes"]);
    world.ok(&["dsh", "uninstall"]);
    assert_eq!(world.patch(), before);
}

#[test]
fn a_listed_plugin_whose_files_cannot_be_read_is_taken_to_have_its_usual_id() {
    let world = World::new();
    world.add_plugin("web", "notes");
    fs::remove_dir_all(world.profile("web").join("node_modules")).unwrap();
    assert!(world.dsh.plugin_active());
    assert_eq!(world.json(&["dsh", "install", "--yes"])["pluginActive"], false);
    assert!(world.patch().contains(r#"id: "notes", disabled: true"#));
}
