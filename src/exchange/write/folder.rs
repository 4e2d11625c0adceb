//! A folder of Markdown that Obsidian opens: readable names, YAML headers, real image files.

use std::path::PathBuf;

use foldhash::HashMap;

use super::names::{Unique, dirs_for};
use super::{Bundle, Tree};
use crate::error::Result;
use crate::exchange::links::{Pointer, alias, rewrite, wiki};
use crate::exchange::vault::convert::{FOLDER_PATH, own_id};
use crate::note::folders::Folders;
use crate::note::merge::keys::{Header, LISTS, quoted, values};
use crate::note::{Document, Key};
use crate::store::assets::file_in;

pub(super) fn write(bundle: &Bundle<'_>, tree: &mut Tree<'_>) -> Result<()> {
    let (folders, mut unique) = (Folders::new(&bundle.folders), Unique::default());
    // Names are unique across folders, so that a link needs no path; the oldest note keeps its title.
    let mut by_age: Vec<&Document> = bundle.notes.iter().collect();
    by_age.sort_by_cached_key(|note| (note.time(Key::CreatedAt), note.name()));
    let names: HashMap<&str, String> =
        by_age.iter().map(|note| (note.name(), unique.name(note.title().expose()))).collect();
    tree.add_each(bundle, |note| {
        let above = folders.place_of(&note.get(Key::Folder)).into_iter();
        let above = above.flat_map(|place| folders.ancestry(place));
        let mut path: Vec<String> = above.map(|place| folders.all()[place].name.clone()).collect();
        path.reverse();
        let dirs = dirs_for(&path);
        let body = rewrite(note.body().expose(), |pointer, pipe| match pointer {
            Pointer::Wiki { inner, embeds: false } => {
                let target = bundle.links.get(inner)?;
                let name = names.get(&*target.id).filter(|name| **name != target.name)?;
                let by_title = Some(&*target.name).filter(|name| *name != target.id);
                let shown = alias(inner, &target.name).or(by_title);
                Some(wiki(name, target.heading.as_deref(), shown, pipe))
            }
            Pointer::Address(address) => {
                file_in(address).map(|_| "../".repeat(dirs.len()) + address)
            }
            _ => None,
        });
        // That key also tells an import that an id of another form is one of ours.
        let stated =
            (dirs != path || own_id(note).is_none_or(|id| id != note.name())).then_some(&*path);
        let file = PathBuf::from_iter(&dirs).join(format!("{}.md", names[note.name()]));
        (file, format!("---\n{}---\n{body}", header(note, stated)))
    })
}

fn list(items: &[String]) -> String {
    format!("[{}]", items.iter().map(|item| quoted(item)).collect::<Vec<_>>().join(", "))
}

/// Valid YAML, without the keys that only state a default.
fn header(note: &Document, path: Option<&[String]>) -> String {
    let (blank, mut lines) = (Document::new("", 0), String::new());
    for key in Key::ALL.into_iter().filter(|&key| key != Key::Folder) {
        let own = values(note, key);
        // Without it, the old tag `convention` would switch injection on.
        let needed =
            key == Key::Title || key == Key::Inject && note.tags().contains(&"convention".into());
        if own.is_empty() || !needed && own == values(&blank, key) {
            continue;
        }
        let is_date = matches!(key, Key::CreatedAt | Key::UpdatedAt) && note.time(key).is_some();
        let spelled = match &own[..] {
            _ if LISTS.contains(&key) => list(&own),
            [text] if is_date || text == "true" && key != Key::Title => text.clone(),
            _ => quoted(&own.concat()),
        };
        lines += &format!("{}: {spelled}\n", key.name());
    }
    lines.extend(path.map(|path| format!("{FOLDER_PATH}: {}\n", list(path))));
    let unknown = Header::of(note).entries.into_iter().filter(|entry| entry.key.is_none());
    lines.extend(unknown.map(|entry| entry.lines));
    lines
}
