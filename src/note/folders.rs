//! The folder tree of `folders.json`.

use serde_json::Value;

/// Folders that the plugin makes for machine-written notes.
pub(super) const SYSTEM_NAMES: [&str; 3] = ["工作日志", "记忆档案", "执行记录"];

#[derive(Clone, Debug, PartialEq)]
pub struct Folder {
    pub id: String,
    pub name: String,
    /// The parent's place in [`Folders::all`], which is always earlier.
    pub parent: Option<usize>,
    /// 0 at the top level.
    pub depth: usize,
    pub hidden: bool,
    /// A program made it, and keeps its notes.
    pub system: bool,
    /// It, or a folder above it, is hidden or machine-made.
    pub concealed: bool,
    /// Its place in the file, which decides between folders of one name.
    position: usize,
}

/// Folders in tree order. One with a missing parent, or in a cycle, stands at the top level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Folders {
    all: Vec<Folder>,
    by_id: foldhash::HashMap<String, usize>,
}

impl Folders {
    pub fn new(entries: &[Value]) -> Self {
        let field = |at: usize, key: &str| entries[at][key].as_str().unwrap_or_default();
        let mut order: Vec<usize> =
            (0..entries.len()).filter(|&at| !field(at, "id").is_empty()).collect();
        order.sort_by_key(|&at| entries[at]["order"].as_f64().unwrap_or(0.0) as i64);
        let mut children = foldhash::HashMap::<&str, Vec<usize>>::default();
        for &at in &order {
            children.entry(field(at, "parent")).or_default().push(at);
        }
        let ids: foldhash::HashSet<&str> = order.iter().map(|&at| field(at, "id")).collect();
        let mut folders = Self::default();
        let tops = order.iter().filter(|&&at| !ids.contains(field(at, "parent")));
        for &top in tops.chain(&order) {
            let mut stack = vec![(top, None::<usize>)];
            while let Some((at, parent)) = stack.pop() {
                let (id, name) = (field(at, "id"), field(at, "name").trim());
                if folders.by_id.contains_key(id) {
                    continue;
                }
                let above = parent.map(|parent| &folders.all[parent]);
                let system = entries[at]["sys"].as_bool().unwrap_or(SYSTEM_NAMES.contains(&name));
                let hidden = entries[at]["hidden"] == true;
                let folder = Folder {
                    id: id.to_owned(),
                    name: if name.is_empty() { id } else { name }.to_owned(),
                    parent,
                    depth: above.map_or(0, |above| above.depth + 1),
                    hidden,
                    system,
                    concealed: system || hidden || above.is_some_and(|above| above.concealed),
                    position: at,
                };
                let place = folders.all.len();
                stack.extend(
                    children.get(id).into_iter().flatten().rev().map(|&child| (child, Some(place))),
                );
                folders.by_id.insert(id.to_owned(), place);
                folders.all.push(folder);
            }
        }
        folders
    }

    pub fn all(&self) -> &[Folder] {
        &self.all
    }

    /// `None` means unfiled: the id is empty or its folder is gone.
    pub fn place_of(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    /// The folders with this id, else this [path](Folders::path), else this name; in the file's order.
    pub fn named(&self, wanted: &str) -> Vec<usize> {
        let mut found = Vec::from_iter(self.place_of(wanted));
        if found.is_empty() {
            found.extend((0..self.all.len()).filter(|&at| self.path(at) == wanted));
        }
        if found.is_empty() {
            found.extend((0..self.all.len()).filter(|&at| self.all[at].name == wanted));
        }
        found.sort_by_key(|&at| self.all[at].position);
        found
    }

    /// The first of [`Folders::named`].
    pub fn find(&self, wanted: &str) -> Option<usize> {
        self.named(wanted).first().copied()
    }

    /// Whether the folder `id` is `outer` or under it. `None` holds the unfiled notes.
    pub fn holds(&self, outer: Option<usize>, id: &str) -> bool {
        match (self.place_of(id), outer) {
            (Some(place), Some(outer)) => self.ancestry(place).any(|up| up == outer),
            (place, outer) => place == outer,
        }
    }

    pub fn is_concealed(&self, id: &str) -> bool {
        self.place_of(id).is_some_and(|place| self.all[place].concealed)
    }

    /// A folder and the folders above it, innermost first.
    pub fn ancestry(&self, place: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(place), |&at| self.all[at].parent)
    }

    /// The places of a folder and of all under it.
    pub fn subtree(&self, place: usize) -> std::ops::Range<usize> {
        let below = self.all[place + 1..].iter();
        place..place + 1 + below.take_while(|folder| folder.depth > self.all[place].depth).count()
    }

    /// The folders directly inside one, or at the top level, in order.
    pub fn children(&self, parent: Option<usize>) -> impl Iterator<Item = usize> {
        (0..self.all.len()).filter(move |&at| self.all[at].parent == parent)
    }

    /// Such as `Lantern/运维`.
    pub fn path(&self, place: usize) -> String {
        let mut names: Vec<&str> = self.ancestry(place).map(|at| &*self.all[at].name).collect();
        names.reverse();
        names.join("/")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cycles_and_missing_parents_hide_no_folder() {
        let entries = serde_json::json!([
            {"id": "a", "name": "A", "parent": "b"},
            {"id": "b", "name": "B", "parent": "a"},
            {"id": "c", "name": "C", "parent": "gone"},
            {"name": "no id"},
        ]);
        let folders = Folders::new(entries.as_array().unwrap());
        assert_eq!(
            (0..folders.all().len()).map(|at| folders.path(at)).collect::<Vec<_>>(),
            ["C", "A", "A/B"]
        );
    }
}
