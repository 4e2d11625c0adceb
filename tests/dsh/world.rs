//! A sandbox with a DSH home, a store and a project, at paths that need quoting everywhere.
#![allow(dead_code, reason = "each test binary uses a part of this")]

use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use dsh_notes::dsh::{Home, Pins};
use serde_json::{Value, json};

use crate::common::Sandbox;

/// Stands in for `dsh-notes-plugin`: it takes our tool names and adds a context of its own.
const STAND_IN: &str = "
export const inject = ['systemPrompt', 'tools']
export function apply(ctx) {
  ctx.systemPrompt.context({ name: 'notes', order: 130, text: 'from the stand-in' })
  for (const name of ['note_search', 'note_get', 'note_manage']) {
    const output = { schema: { type: 'string' }, render: () => [] }
    const parameters = { type: 'object', properties: {} }
    ctx.tools.register({ name, description: 'stand-in', parameters, output, execute: async () => '' })
  }
}";

pub struct World {
    pub dsh: Home,
    pub sandbox: Sandbox,
}

impl Deref for World {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

impl World {
    pub fn new() -> Self {
        let mut sandbox = Sandbox::new();
        let dsh = Home::new(sandbox.home.join("dsh's \"家\" #1"));
        sandbox.store = sandbox.home.join("my \"笔记\" #2");
        sandbox.project = sandbox.home.join("项目 one");
        fs::create_dir(&sandbox.project).unwrap();
        sandbox.set_env("DSH_HOME", dsh.root());
        sandbox.set_env("DSH_NOTES_DIR", sandbox.store.clone());
        Self { dsh, sandbox }
    }

    /// What `dsh status` prints while it exits with 1.
    #[track_caller]
    pub fn complaint(&self) -> String {
        let output = self.command(&["dsh", "status"]).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn status(&self) -> Value {
        self.status_in("C")
    }

    pub fn status_in(&self, locale: &str) -> Value {
        let mut command = self.command(&["dsh", "status", "--json"]);
        serde_json::from_slice(&command.env("LC_ALL", locale).output().unwrap().stdout).unwrap()
    }

    #[track_caller]
    pub fn assert_healthy(&self) {
        assert_eq!(self.status()["problems"], json!([]));
    }

    pub fn patch(&self) -> String {
        fs::read_to_string(self.dsh.patch_file()).unwrap()
    }

    pub fn bridge_file(&self) -> PathBuf {
        self.dsh.bridge_dir().join("bridge.mjs")
    }

    pub fn record_failure(&self, reason: &str) {
        let detail = "cannot read sk-abcdef0123456789abcdef0123456789";
        let record = json!({"at": 1_781_524_800_000_i64, "reason": reason, "detail": detail});
        write(&self.dsh.bridge_dir().join("failure.json"), record.to_string());
    }

    /// Installs the bridge as another copy of the program would.
    pub fn install_running(&self, binary: &Path) {
        self.dsh
            .install(&Pins { binary: binary.to_owned(), store: self.store.clone() }, false)
            .unwrap();
    }

    pub fn profile(&self, name: &str) -> PathBuf {
        self.dsh.root().join("profiles").join(name)
    }

    /// Lays the stand-in out as `dsh plugin add` does, with `id` for its entry.
    pub fn add_plugin(&self, profile: &str, id: &str) {
        let app =
            if profile == "web" { "@deepseek-ai/dsh-web-app" } else { "@deepseek-ai/dsh-headless" };
        let bundles = ["@deepseek-ai/dsh-base", app, "dsh-notes-plugin"];
        let manifest = json!({"private": true, "dsh": {"profile": {"bundles": bundles}}});
        write(&self.profile(profile).join("package.json"), manifest.to_string());

        let package = self.profile(profile).join("node_modules/dsh-notes-plugin");
        let manifest = json!({
            "name": "dsh-notes-plugin", "version": "0.0.0", "type": "module", "main": "index.js",
            "dsh": {"bundle": {"patch": "./bundle.yml"}},
        });
        write(&package.join("package.json"), manifest.to_string());
        write(
            &package.join("bundle.yml"),
            format!("- insert: [{{id: {id}, name: dsh-notes-plugin}}]"),
        );
        write(&package.join("index.js"), STAND_IN);
    }
}
