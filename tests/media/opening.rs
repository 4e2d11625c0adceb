//! Links and images that open outside, against a stand-in for the desktop's opener.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use image::ImageFormat;

use crate::common::{Sandbox, eventually, keys};
use crate::images::{encoded, flag};

/// The opener writes its arguments to `~/opened`, one a line, makes a noise, and then runs `last`.
fn with_opener(last: &str) -> Sandbox {
    let mut sandbox = Sandbox::new();
    let script = format!(
        "#!/bin/sh\necho NOISE; echo NOISE >&2; (echo NOISE >/dev/tty)\n\
         printf '%s\\n' \"$@\" >>\"$HOME/opened\"\n{last}\n"
    );
    for name in ["xdg-open", "open"] {
        let path = sandbox.file(name, &script);
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    sandbox.set_env("PATH", format!("{}:/usr/bin:/bin", sandbox.project.display()));
    sandbox
}

fn opened(sandbox: &Sandbox) -> String {
    let read = || fs::read_to_string(sandbox.home.join("opened")).unwrap_or_default();
    assert!(eventually(|| read().ends_with('\n')));
    read().trim_end().to_owned()
}

#[test]
fn a_web_address_reaches_the_opener_whole_and_its_output_never_reaches_the_screen() {
    let sandbox = with_opener("sleep 2");
    let address = "HTTPS://example.invalid/路径?a=1&b=$HOME;c";
    let mut pty = sandbox.editing(&format!("[site]({address})\n"));
    pty.send(keys::ctrl('g'));
    assert_eq!(opened(&sandbox), address);
    pty.quit();
    assert!(!pty.output().contains("NOISE"));
}

#[test]
fn no_other_kind_of_address_is_opened() {
    let sandbox = with_opener("");
    for address in ["file:///tmp/a.html", "javascript:go", "--help", "httpx://a", "./http://a"] {
        let mut pty = sandbox.editing(&format!("[link]({address})\n"));
        pty.send(keys::ctrl('g')).wait_for("Only http").quit();
    }
    assert!(!sandbox.home.join("opened").exists());
}

#[test]
fn the_viewer_gets_a_private_decoded_copy_named_for_what_it_is() {
    let (sandbox, image) = (with_opener(""), encoded(&flag(4, 4), ImageFormat::Gif));
    sandbox.put_asset("a.png", &image);
    let mut pty = sandbox.editing("![a](assets/a.png)\n");
    pty.send(keys::ctrl('g'));
    let copy = opened(&sandbox);
    pty.quit();
    assert!(copy.ends_with("/a.gif") && !Path::new(&copy).starts_with(&sandbox.store), "{copy}");
    assert_eq!(fs::read(&copy).unwrap(), image);
    assert_eq!(fs::metadata(&copy).unwrap().permissions().mode() & 0o077, 0);
}

#[test]
fn an_asset_that_is_no_image_is_not_handed_over() {
    let sandbox = with_opener("");
    sandbox.put_asset("a.png", b"<html>");
    sandbox.editing("![a](assets/a.png)\n").send(keys::ctrl('g')).wait_for("WebP");
    assert!(!sandbox.home.join("opened").exists());
}

#[test]
fn an_opener_that_fails_is_reported() {
    let sandbox = with_opener("exit 3");
    let mut pty = sandbox.editing("<https://example.invalid>\n");
    pty.send(keys::ctrl('g')).wait_for("could not open");
}
