//! The metadata cache, which may make an answer quicker but never different.

use std::fs::{self, File};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::time::Duration;

use dsh_notes::index::{Cache, Check};
use dsh_notes::store::Store;

use crate::common::{Sandbox, assert_has, assert_lacks, snapshot};

/// Fills the cache, late enough for it to trust the files' times, and returns its path.
fn warm(user: &Sandbox) -> PathBuf {
    std::thread::sleep(Duration::from_millis(50));
    user.ok(&["list"]);
    user.cache_dir().join(snapshot(&user.cache_dir()).into_keys().next().unwrap())
}

#[test]
fn an_edit_that_keeps_size_and_time_is_seen() {
    let user = Sandbox::new();
    user.put("n", "title: one\ninject: false", "");
    let path = user.store.join("n.md");
    let modified = path.metadata().unwrap().modified().unwrap();
    warm(&user);
    user.put("n", "title: two\ninject: true ", "");
    File::open(&path).unwrap().set_modified(modified).unwrap();
    assert_has(&user.ok(&["payload"]), "two");
    assert_eq!(user.ok(&["list"]), "n\ttwo");
}

#[test]
fn files_that_come_go_or_move_are_seen() {
    let user = Sandbox::new();
    for name in ["removed", "emptied", "moved"] {
        user.write(&format!("{name}.md"), name);
    }
    warm(&user);
    fs::remove_file(user.store.join("removed.md")).unwrap();
    fs::rename(user.store.join("moved.md"), user.store.join("here.md")).unwrap();
    user.write("emptied.md", "");
    user.write("new.md", "new");
    let mut ids = user.ids(&["list"]);
    ids.sort();
    assert_eq!(ids, ["here", "new"]);
}

#[test]
fn a_damaged_or_truncated_cache_changes_no_answer_and_is_mended() {
    let user = Sandbox::with_sample();
    let (path, expected) = (warm(&user), user.ok(&["list"]));
    let good = fs::read(&path).unwrap();
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    for bad in [&flipped, &good[..good.len() / 2], &good[..7], &[], &[0xff; 64]] {
        fs::write(&path, bad).unwrap();
        assert_eq!(user.ok(&["list"]), expected);
        assert_eq!(Check::load(Cache(path.clone())).1.notes().count(), 11);
    }
}

#[test]
fn a_cache_that_cannot_be_written_changes_no_answer() {
    let mut user = Sandbox::with_sample();
    let expected = user.ok(&["payload"]);
    let full = user.shell(r#"rm -r ~/.cache; trap '' XFSZ; ulimit -f 0; "$0" payload"#);
    assert_eq!(crate::common::stdout(full), expected);
    user.set_env("XDG_CACHE_HOME", user.write_home("a file", ""));
    assert_eq!(user.ok(&["payload"]), expected);
    assert_eq!(user.says(&["list"]), "");
}

#[test]
fn a_first_scan_that_is_cut_short_keeps_its_progress() {
    let user = Sandbox::new();
    (0..3000).for_each(|number| user.write(&format!("{number}.md"), "text"));
    std::thread::sleep(Duration::from_millis(50));
    let (store, cache) =
        (Store::new(user.store.clone()), || Cache(user.home.join("cache/catalog")));
    let (mut check, mut catalog) = Check::load(cache());
    // Nothing is written while unwinding, so this leaves what a kill at that moment would.
    let stopped = catch_unwind(AssertUnwindSafe(|| {
        check.run(&store, &mut catalog, |_, progress| {
            if progress.done == progress.total {
                resume_unwind(Box::new(()));
            }
        })
    }));
    assert!(stopped.is_err());

    let (mut check, mut catalog) = Check::load(cache());
    let mut read_again = 0;
    check.run(&store, &mut catalog, |_, progress| read_again = progress.total).unwrap();
    assert!((1..1500).contains(&read_again), "{read_again}");
    assert_eq!(catalog.notes().count(), 3000);
}

#[test]
fn a_title_that_became_sensitive_or_was_removed_leaves_the_cache() {
    let user = Sandbox::new();
    user.put("a", "title: \"password: FIRST\"", "");
    user.put("b", "title: SECOND", "");
    warm(&user);
    assert_has(&user.cached_text(), "FIRST");
    user.ok(&["set", "a", "--sensitive"]);
    user.ok(&["list"]);
    assert_lacks(&user.cached_text(), "FIRST");
    fs::remove_file(user.store.join("b.md")).unwrap();
    user.ok(&["list"]);
    assert_lacks(&user.cached_text(), "SECOND");
}
