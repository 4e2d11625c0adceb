//! What the rows of a patch file mean, and how ours are spelled.

use yaml_serde::Value;

/// The plugin entries that a row adds, those inside groups included.
pub fn inserted(row: &Value) -> Vec<&Value> {
    entries(&row["insert"])
}

fn entries(list: &Value) -> Vec<&Value> {
    let mut found = Vec::new();
    for entry in list.as_sequence().into_iter().flatten() {
        found.push(entry);
        if entry["group"] == true {
            found.extend(entries(&entry["config"]));
        }
    }
    found
}

/// Whether `entry` runs once the `later` rows are applied. We cannot evaluate a `!!js`
/// condition, so it counts as leaving the entry on.
pub fn enabled<'a>(entry: &'a Value, later: impl IntoIterator<Item = &'a Value>) -> bool {
    let aims_at_entry = |row: &&Value| {
        row["insert"].is_null()
            && !row["id"].is_null()
            && row["id"] == entry["id"]
            && (row["name"].is_null() || row["name"] == entry["name"])
    };
    let rows = [entry].into_iter().chain(later.into_iter().filter(aims_at_entry));
    rows.filter_map(|row| row.get("disabled")).last().is_none_or(|disabled| *disabled != true)
}

/// A YAML string that fits on one line, whatever it holds.
pub fn quote(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        // YAML takes these for line breaks, or does not allow them bare.
        '\0'..='\x1f'
        | '\x7f'..='\u{9f}'
        | '\u{2028}'
        | '\u{2029}'
        | '\u{feff}'
        | '\u{fffe}'
        | '\u{ffff}' => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
