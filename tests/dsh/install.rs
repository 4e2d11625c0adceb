//! `dsh install`, `dsh uninstall` and `dsh status`, through the binary.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::Path;

use dsh_notes::text::width;
use serde_json::json;

use crate::common::BIN;
use crate::world::{World, write};

#[test]
fn installing_into_a_missing_home_pins_this_binary_and_this_store() {
    let world = World::new();
    assert_eq!(world.status()["installed"], false);
    assert!(!world.dsh.root().exists());

    world.ok(&["dsh", "install"]);
    let status = world.status();
    assert_eq!(status["installed"], true);
    assert_eq!(status["binary"], json!(fs::canonicalize(BIN).unwrap()));
    assert_eq!(status["store"], json!(world.store));
    assert_eq!(status["problems"], json!([]));
    assert!(!world.store.exists());
}

#[test]
fn a_relative_store_is_pinned_as_an_absolute_path() {
    let world = World::new();
    let status = world.json(&["--dir", "my notes/", "dsh", "install"]);
    assert_eq!(status["store"], json!(world.project.join("my notes")));
}

#[test]
fn installing_twice_touches_nothing() {
    let world = World::new();
    let paths =
        [world.dsh.root(), &world.dsh.patch_file(), &world.dsh.bridge_dir(), &world.bridge_file()]
            .map(Path::to_owned);
    let stamps = || {
        paths
            .each_ref()
            .map(|path| fs::metadata(path).unwrap())
            .map(|m| (m.ino(), m.modified().unwrap()))
    };
    world.ok(&["dsh", "install"]);
    let before = stamps();
    world.ok(&["dsh", "install"]);
    assert_eq!(stamps(), before);
}

#[test]
fn uninstalling_leaves_an_empty_list_and_none_of_our_files() {
    let world = World::new();
    world.ok(&["dsh", "uninstall"]);
    assert!(!world.dsh.root().exists());

    world.ok(&["dsh", "install"]);
    world.record_failure("slow");
    world.ok(&["dsh", "uninstall"]);
    assert_eq!(world.patch(), "[]\n");
    assert!(!world.dsh.bridge_dir().exists());
}

#[test]
fn a_patch_file_kept_among_dotfiles_keeps_its_symlink_and_permissions() {
    let world = World::new();
    let real = world.project.join("dotfiles/patch.yml");
    write(&real, "- id: mine\n");
    fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
    fs::create_dir_all(world.dsh.root()).unwrap();
    symlink(&real, world.dsh.patch_file()).unwrap();

    world.ok(&["dsh", "install"]);
    assert!(world.dsh.patch_file().is_symlink());
    assert!(fs::read_to_string(&real).unwrap().contains("dsh-notes-bridge"));
    assert_eq!(fs::metadata(&real).unwrap().mode() & 0o777, 0o640);
}

#[test]
fn a_link_that_leads_nowhere_is_not_replaced() {
    let world = World::new();
    fs::create_dir_all(world.dsh.root()).unwrap();
    symlink("/unmounted/patch.yml", world.dsh.patch_file()).unwrap();
    assert!(world.fails(&["dsh", "install"]).contains("cordis.patch.yml"));
    assert!(world.dsh.patch_file().is_symlink());
}

#[test]
fn a_read_only_patch_file_fails_the_install_and_leaves_nothing_behind() {
    let world = World::new();
    write(&world.dsh.patch_file(), "[]\n");
    fs::set_permissions(world.dsh.patch_file(), Permissions::from_mode(0o444)).unwrap();
    assert!(world.fails(&["dsh", "install"]).contains("cordis.patch.yml"));
    assert!(!world.dsh.bridge_dir().exists());
}

#[test]
fn a_refusal_names_the_file_and_says_that_nothing_changed() {
    let world = World::new();
    write(&world.dsh.patch_file(), "id: not a list\n");
    let message = world.fails(&["dsh", "install"]);
    assert!(
        message.contains("cordis.patch.yml") && message.contains("Nothing was changed"),
        "{message}"
    );
}

#[test]
fn status_names_each_fault_and_installing_again_mends_it() {
    type Fault = fn(&World);
    let faults: [(Fault, &str); 5] = [
        (|world| world.record_failure("missing"), "could not start"),
        (|world| fs::remove_file(world.bridge_file()).unwrap(), "bridge file is gone"),
        (|world| write(&world.bridge_file(), "// older"), "out of date"),
        (|world| world.install_running(Path::new("/moved/dsh-notes")), "cannot find dsh-notes"),
        (|world| drop(world.ok(&["--dir", "elsewhere", "dsh", "install"])), "elsewhere"),
    ];
    for (fault, advice) in faults {
        let world = World::new();
        world.ok(&["dsh", "install"]);
        fault(&world);
        assert_eq!(world.status()["problems"].as_array().unwrap().len(), 1);
        assert!(world.complaint().contains(advice), "{advice}");
        world.ok(&["dsh", "install"]);
        world.ok(&["dsh", "status"]);
    }
}

#[test]
fn status_notices_a_row_that_disables_the_bridge() {
    let world = World::new();
    world.ok(&["dsh", "install"]);
    write(&world.dsh.patch_file(), world.patch() + "- { id: dsh-notes-bridge, disabled: true }\n");
    assert!(world.complaint().contains("is disabled"));
}

#[test]
fn a_recorded_failure_is_shown_with_its_time_and_a_masked_cause() {
    let world = World::new();
    world.ok(&["dsh", "install"]);
    world.record_failure("refused");
    let shown = world.complaint();
    assert!(shown.contains("2026-06-1") && shown.contains("cannot read"), "{shown}");
    assert!(!shown.contains("sk-abcdef"), "{shown}");
}

#[test]
fn every_problem_fits_a_narrow_banner_in_both_languages() {
    let world = World::new();
    world.ok(&["--dir", &"很长的路径/".repeat(20), "dsh", "install"]);
    fs::remove_file(world.bridge_file()).unwrap();
    for reason in ["missing", "slow", "garbled", "refused", "clash", "from a later version"] {
        world.record_failure(reason);
        for (locale, chinese) in [("en_US.UTF-8", false), ("zh_CN.UTF-8", true)] {
            let problems = world.status_in(locale)["problems"].take();
            let problems: Vec<String> = serde_json::from_value(problems).unwrap();
            assert_eq!(problems.len(), 3);
            for problem in problems {
                assert_eq!(problem.ends_with('。'), chinese, "{problem}");
                assert!((30..=125).contains(&width(&problem)), "{problem}");
            }
        }
    }
}
