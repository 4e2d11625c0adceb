//! File names made from titles: readable, valid on every system, and never a path.

use foldhash::HashMap;

/// Leaves room for a number and an extension within the 255 bytes of a name.
const MOST_BYTES: usize = 180;

/// Besides what file systems refuse, `#`, `^` and brackets would break Obsidian's links.
fn file_name(title: &str) -> String {
    let refused = |c: char| "/\\:*?\"<>|#^[]".contains(c) || crate::text::stand_in(c).is_some();
    let name = crate::text::one_line(&title.replace(refused, " "));
    let name = name.trim_start_matches(['.', ' ']);
    let name = name[..name.floor_char_boundary(MOST_BYTES)].trim_end_matches(['.', ' ']);
    let stem = name.split('.').next().unwrap_or_default().to_ascii_uppercase();
    let device = ["CON", "PRN", "AUX", "NUL"].contains(&&*stem)
        || matches!(
            stem.as_bytes(),
            [b'C', b'O', b'M', b'0'..=b'9'] | [b'L', b'P', b'T', b'0'..=b'9']
        );
    match name {
        "" => "Untitled".to_owned(),
        _ if device => format!("_{name}"),
        _ => name.to_owned(),
    }
}

/// The directories for a folder and those above it. A name such as `c/d` stands for two.
pub fn dirs_for(folders: &[String]) -> Vec<String> {
    let parts = folders.iter().flat_map(|name| name.split('/')).map(file_name);
    // Such a directory would be skipped by an import, or take the name of a note's file.
    let awkward = |name: &str| name == "node_modules" || name.to_lowercase().ends_with(".md");
    parts.map(|name| if awkward(&name) { name + "_" } else { name }).collect()
}

/// Hands out names that differ in more than letter case.
#[derive(Default)]
pub struct Unique(HashMap<String, usize>);

impl Unique {
    pub fn name(&mut self, title: &str) -> String {
        let stem = file_name(title);
        let mut name = stem.clone();
        while self.0.contains_key(&name.to_lowercase()) {
            let count = self.0.entry(stem.to_lowercase()).or_default();
            *count += 1;
            name = format!("{stem} {count}");
        }
        self.0.insert(name.to_lowercase(), 1);
        name
    }
}
