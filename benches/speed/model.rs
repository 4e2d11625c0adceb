//! Finding duplicates.

#[path = "../../tests/model/planted.rs"]
mod planted;

use std::fs;

use crate::commands::{list, ripgrep};
use crate::generate::{NAME_MARK, Store};
use crate::lab::{Lab, time};
use crate::table::Unit;

/// One note in this many gets a near duplicate, with an edit in every `EDIT_EVERY` characters.
const PLANT_EVERY: usize = 100;
const EDIT_EVERY: usize = 150;

/// Each pair of an original and its copy. An edit to a secret makes a different note on purpose, so
/// notes that hold one are passed over.
fn plant(store: &Store, seed: u64) -> Vec<(String, String)> {
    let files = fs::read_dir(&store.dir).unwrap().map(|file| file.unwrap().file_name());
    let mut ids: Vec<String> =
        files.filter_map(|file| Some(file.to_str()?.strip_suffix(".md")?.to_owned())).collect();
    ids.retain(|id| id.starts_with(NAME_MARK));
    ids.sort();
    let mut random = fastrand::Rng::with_seed(seed);
    let copy = |id: String| {
        let text = fs::read_to_string(store.dir.join(format!("{id}.md"))).unwrap();
        let (_, body) = text
            .split_once("\n---\n")
            .filter(|(_, body)| body.len() >= 250 && !body.contains("secret"))?;
        let (name, body) = (format!("copy-{id}"), planted::edited(body, EDIT_EVERY, &mut random));
        fs::write(store.dir.join(format!("{name}.md")), format!("---\ntitle: Copy\n---\n{body}"))
            .unwrap();
        Some((id, name))
    };
    ids.into_iter().step_by(PLANT_EVERY).filter_map(copy).collect()
}

pub fn measure(lab: &Lab, stores: &[Store], seed: u64) {
    for store in stores {
        let (pairs, size) = (plant(store, seed), store.size.to_string());
        list(lab, store);
        let command = || lab.ours(&store.dir, &["duplicates", "--json"]);
        let [ours, theirs] =
            lab.medians([&mut || time(&mut command(), "copy-"), &mut || ripgrep(lab, store)]);
        Unit::Millis.row("`duplicates`", &size, ours, ("ripgrep", theirs), None);
        let output = serde_json::from_slice(&command().output().unwrap().stdout).unwrap();
        let ((found, others), all) = (planted::score(&output, &pairs), pairs.len());
        println!(
            "| Planted near-duplicates found | {size} | {found} of {all} | other notes in groups | {others} | | | |"
        );
        for (_, copy) in pairs {
            fs::remove_file(store.dir.join(format!("{copy}.md"))).unwrap();
        }
        list(lab, store);
    }
}
