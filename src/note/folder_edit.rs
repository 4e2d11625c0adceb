//! Changes to the entries of `folders.json`. Fields that we do not know stay as they are.

use foldhash::HashMap;
use serde_json::{Value, json};

use super::folders::{Folders, SYSTEM_NAMES};
use crate::error;
use crate::error::Result;

/// Where a folder goes. Folders are given by their places in [`Folders::all`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// Last inside this folder, or at the top level.
    Inside(Option<usize>),
    Before(usize),
    After(usize),
}

fn id_of(entry: &Value) -> &str {
    entry["id"].as_str().unwrap_or_default()
}

/// `None` removes the field.
fn set(entries: &mut [Value], id: &str, key: &str, value: Option<Value>) {
    let own = entries.iter_mut().filter(|entry| id_of(entry) == id);
    for fields in own.filter_map(Value::as_object_mut) {
        match &value {
            Some(value) => fields.insert(key.to_owned(), value.clone()),
            None => fields.shift_remove(key),
        };
    }
}

/// Adds the folders of these paths that are missing, and returns the id of each path's last one.
/// An empty path gives an empty id.
pub fn ensure<S: AsRef<str>>(
    entries: &mut Vec<Value>,
    paths: &[Vec<S>],
    mut new_id: impl FnMut() -> String,
) -> Vec<String> {
    let folders = Folders::new(entries);
    let all = folders.all();
    let mut known: HashMap<(String, String), String> = HashMap::default();
    for folder in all {
        let parent = folder.parent.map(|at| all[at].id.clone()).unwrap_or_default();
        known.entry((parent, folder.name.clone())).or_insert_with(|| folder.id.clone());
    }
    let mut ids: foldhash::HashSet<String> = all.iter().map(|folder| folder.id.clone()).collect();
    let orders = entries.iter().map(|entry| entry["order"].as_i64().unwrap_or(0).saturating_add(1));
    let mut order = orders.max().unwrap_or(0);
    let mut child = |parent: String, name: &S| {
        let name = name.as_ref().trim();
        let id = known.entry((parent.clone(), name.to_owned())).or_insert_with(|| {
            let unused = std::iter::repeat_with(&mut new_id).find(|id| ids.insert(id.clone()));
            let id = unused.unwrap_or_default();
            let mut entry = json!({"id": id, "name": name, "order": order});
            if !parent.is_empty() {
                entry["parent"] = parent.into();
            }
            entries.push(entry);
            order = order.saturating_add(1);
            id
        });
        id.clone()
    };
    paths.iter().map(|path| path.iter().fold(String::new(), &mut child)).collect()
}

fn refuse_twin(folders: &Folders, place: usize, parent: Option<usize>, name: &str) -> Result<()> {
    let mut siblings = folders.children(parent).filter(|&other| other != place);
    match siblings.find(|&other| folders.all()[other].name == name) {
        Some(twin) => Err(error!(FolderExists, folder = folders.path(twin))),
        None => Ok(()),
    }
}

pub fn rename(entries: &mut [Value], folders: &Folders, place: usize, name: &str) -> Result<()> {
    let (folder, name) = (&folders.all()[place], name.trim());
    if name.is_empty() || name.contains(char::is_control) {
        return Err(error!(BadFolderName));
    }
    if name == folder.name {
        return Ok(());
    }
    refuse_twin(folders, place, folder.parent, name)?;
    set(entries, &folder.id, "name", Some(name.into()));
    // A new name must neither hide a folder nor bring a machine-made one to light.
    if SYSTEM_NAMES.contains(&name) || folder.system {
        set(entries, &folder.id, "sys", Some(folder.system.into()));
    }
    Ok(())
}

pub fn hide(entries: &mut [Value], folders: &Folders, place: usize, hidden: bool) {
    let folder = &folders.all()[place];
    set(entries, &folder.id, "hidden", hidden.then_some(true.into()));
    if folder.system && !hidden {
        set(entries, &folder.id, "sys", Some(false.into()));
    }
}

/// Moves a folder with all that is in it, and numbers every folder from 0 in the new order.
pub fn place(
    entries: &mut [Value],
    folders: &Folders,
    place: usize,
    spot: Spot,
    deepest: Option<usize>,
) -> Result<()> {
    let (all, moved) = (folders.all(), folders.subtree(place));
    let (parent, before) = match spot {
        Spot::Before(other) | Spot::After(other) if other == place => return Ok(()),
        Spot::Inside(parent) => (parent, parent.map_or(all.len(), |at| folders.subtree(at).end)),
        Spot::Before(other) => (all[other].parent, other),
        Spot::After(other) => (all[other].parent, folders.subtree(other).end),
    };
    if let Some(parent) = parent.filter(|parent| moved.contains(parent)) {
        return Err(error!(FolderCycle, folder = folders.path(place), into = folders.path(parent)));
    }
    if parent != all[place].parent {
        refuse_twin(folders, place, parent, &all[place].name)?;
        let (was, depth) = (all[place].depth, parent.map_or(0, |at| all[at].depth + 1));
        let below = moved.clone().map(|at| all[at].depth - was).max().unwrap_or(0);
        // What is too deep already may always move up.
        if let Some(most) = deepest.filter(|&most| depth > was && depth + below >= most) {
            return Err(error!(FolderTooDeep, count = most));
        }
    } else if (moved.start..=moved.end).contains(&before) {
        return Ok(());
    }
    set(entries, &all[place].id, "parent", parent.map(|at| all[at].id.as_str().into()));
    let others = |range: std::ops::Range<usize>| range.filter(|at| !moved.contains(at));
    let order = others(0..before).chain(moved.clone()).chain(others(before..all.len()));
    let numbers: HashMap<&str, usize> = order.map(|at| &*all[at].id).zip(0..).collect();
    for entry in entries {
        if let Some(&number) = numbers.get(id_of(entry)) {
            entry["order"] = number.into();
        }
    }
    Ok(())
}

/// Removes a folder and those under it.
pub fn remove(entries: &mut Vec<Value>, folders: &Folders, place: usize) {
    let gone = folders.subtree(place);
    entries.retain(|entry| folders.place_of(id_of(entry)).is_none_or(|at| !gone.contains(&at)));
}

/// Makes in `current` the changes that led from `from` to `to`, field by field. Doing it twice
/// changes no more than doing it once.
pub fn replay(current: &[Value], from: &[Value], to: &[Value]) -> Vec<Value> {
    fn by_id(entries: &[Value]) -> HashMap<&str, &Value> {
        entries.iter().map(|entry| (id_of(entry), entry)).collect()
    }
    if current == from {
        return to.to_vec();
    }
    let (present, old, new) = (by_id(current), by_id(from), by_id(to));
    let replayed = |entry: &Value| {
        let mut entry = entry.clone();
        let (was, is) = match (old.get(id_of(&entry)), new.get(id_of(&entry))) {
            (Some(_), None) => return None,
            (Some(Value::Object(was)), Some(Value::Object(is))) => (was, is),
            _ => return Some(entry),
        };
        if let Some(fields) = entry.as_object_mut() {
            fields.retain(|key, _| is.contains_key(key) || !was.contains_key(key));
            let changed = is.iter().filter(|(key, value)| was.get(*key) != Some(value));
            fields.extend(changed.map(|(key, value)| (key.clone(), value.clone())));
        }
        Some(entry)
    };
    let is_new =
        |entry: &&Value| !old.contains_key(id_of(entry)) && !present.contains_key(id_of(entry));
    current.iter().filter_map(replayed).chain(to.iter().filter(is_new).cloned()).collect()
}

/// The name of a folder that stands inside itself.
pub fn in_a_cycle(entries: &[Value]) -> Option<String> {
    let folders = Folders::new(entries);
    entries.iter().find_map(|entry| {
        let folder = &folders.all()[folders.place_of(id_of(entry))?];
        let parent = folders.place_of(entry["parent"].as_str()?);
        (parent.is_some() && folder.parent.is_none()).then(|| folder.name.clone())
    })
}
