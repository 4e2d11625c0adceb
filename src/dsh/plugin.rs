//! Finds the JavaScript `dsh-notes-plugin` in DSH's profiles, and switches it off.

use std::path::{Path, PathBuf};

use serde_json::Value as Json;
use yaml_serde::Value;

use super::patch::Patch;
use super::{Home, PATCH_FILE, children, read_json, row};
use crate::error::Result;

const PACKAGE: &str = "dsh-notes-plugin";

/// The id that the plugin's entry is known to have, for when its own files cannot be read.
const USUAL_ID: &str = "notes";

/// Marks a switch-off row as ours. DSH ignores the key, and unlike a comment it survives a
/// program that rewrites the file.
const MARK: &str = "disabledBy";
const US: &str = "dsh-notes";

impl Home {
    /// Whether the plugin is on in any profile.
    pub fn plugin_active(&self) -> bool {
        self.plugin_active_in(None)
    }

    /// Whether the plugin is on in the named profile, or with `None` in any.
    pub fn plugin_active_in(&self, profile: Option<&str>) -> bool {
        !self.running_entries(profile, &rows(&self.patch_file())).is_empty()
    }

    /// Adds to the home patch a row for each of the plugin's entries that is still on.
    pub(super) fn switch_plugin_off(&self, patch: &mut Patch) -> Result<()> {
        for entry in self.running_entries(None, patch.rows()) {
            // Profiles share ids, so the previous row may have covered this entry.
            if !row::enabled(&entry, patch.rows()) {
                continue;
            }
            let id = row::quote(entry["id"].as_str().ok_or_else(|| patch.refusal())?);
            // With the name, the row cannot hit another plugin that has the same id.
            let name = entry["name"].as_str().map(|name| format!(" name: {},", row::quote(name)));
            let name = name.unwrap_or_default();
            patch.push(&format!("{{ id: {id},{name} disabled: true, {MARK}: {US} }}"))?;
        }
        Ok(())
    }

    fn running_entries(&self, profile: Option<&str>, home_rows: &[Value]) -> Vec<Value> {
        let profiles = self.root.join("profiles");
        let dirs: Vec<PathBuf> = match profile {
            Some(name) => vec![profiles.join(name)],
            None => children(&profiles).collect(),
        };
        dirs.iter().flat_map(|dir| running_in(dir, home_rows)).collect()
    }
}

pub fn is_our_switch(row: &Value) -> bool {
    row[MARK] == US
}

/// Follows DSH's order: the bundle's rows, then the profile's, then the home's.
fn running_in(profile: &Path, home_rows: &[Value]) -> Vec<Value> {
    let Some(manifest) = read_json::<Json>(&profile.join("package.json")) else {
        return Vec::new();
    };
    let bundles = manifest["dsh"]["profile"]["bundles"].as_array();
    let listed = bundles.is_some_and(|names| names.iter().any(|name| name == PACKAGE));
    let profile_rows = rows(&profile.join(PATCH_FILE));
    let user_rows = || profile_rows.iter().chain(home_rows);

    let mut entries = if listed { bundle_entries(profile) } else { Vec::new() };
    let by_hand = user_rows().flat_map(row::inserted).filter(|entry| entry["name"] == PACKAGE);
    entries.extend(by_hand.cloned());
    entries.retain(|entry| row::enabled(entry, user_rows()));
    entries
}

fn bundle_entries(profile: &Path) -> Vec<Value> {
    let package = profile.join("node_modules").join(PACKAGE);
    let manifest: Json = read_json(&package.join("package.json")).unwrap_or_default();
    let patch = manifest["dsh"]["bundle"]["patch"].as_str().unwrap_or(PATCH_FILE);
    let rows = rows(&package.join(patch));
    if rows.is_empty() {
        return vec![Value::Mapping([("id".into(), USUAL_ID.into())].into_iter().collect())];
    }
    rows.iter().flat_map(row::inserted).cloned().collect()
}

/// A patch file that cannot be read switches nothing on or off.
fn rows(path: &Path) -> Vec<Value> {
    Patch::read(path).map(|patch| patch.rows().to_vec()).unwrap_or_default()
}
