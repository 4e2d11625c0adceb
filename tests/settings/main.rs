//! Settings, the doctor and the shell's set-up, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod config;
mod doctor;
mod manual;
mod screen;
mod shell;

use common::Sandbox;
use common::assert_has;

fn config_file(user: &Sandbox) -> std::path::PathBuf {
    user.home.join(".config/dsh-notes/config.toml")
}

fn configured(text: impl AsRef<[u8]>) -> Sandbox {
    let user = Sandbox::with_sample();
    std::fs::create_dir_all(config_file(&user).parent().unwrap()).unwrap();
    std::fs::write(config_file(&user), text).unwrap();
    user
}

fn config_text(user: &Sandbox) -> String {
    std::fs::read_to_string(config_file(user)).unwrap_or_default()
}
