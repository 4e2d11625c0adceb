//! Reads a header value as the plugin or a person wrote it, and writes one that both can read.
//!
//! Every function that reads takes the text after the key's colon, continuation lines included.

use std::borrow::Cow;

use yaml_serde::Value;

/// The plugin quotes a value that holds one of these.
const SPECIAL: [char; 19] = [
    '\n', '"', ':', '#', '[', ']', '{', '}', '&', ',', '*', '?', '|', '<', '>', '=', '!', '%', '@',
];

/// Whether this is the `|` or `>` that starts a YAML block of text.
pub fn opens_block(value: &str) -> bool {
    let indicator = value.trim().strip_prefix(['|', '>']);
    indicator.is_some_and(|rest| rest.chars().all(|c| "+-123456789".contains(c)))
}

/// Free text such as a title. An unquoted `#` is part of it: `fix: crash #12`.
///
/// The plugin writes the title `'a'` as it is, so in its headers (`by_plugin`) single quotes stay.
pub fn text(source: &str, by_plugin: bool) -> Cow<'_, str> {
    let value = source.trim();
    if value.contains('\n')
        || source.trim_start_matches([' ', '\t']).starts_with(['\r', '\n']) && !value.is_empty()
    {
        let first = || line(source.lines().next().unwrap_or_default().trim(), by_plugin);
        return yaml::<String>(source).map_or_else(first, |text| text.trim_end().to_owned().into());
    }
    line(value, by_plugin)
}

fn line(value: &str, by_plugin: bool) -> Cow<'_, str> {
    let literal = by_plugin && value.starts_with('\'') && !value.contains(SPECIAL);
    match quoted(value) {
        Some((inner, rest)) if !literal && (rest.is_empty() || rest.starts_with('#')) => inner,
        _ => value.into(),
    }
}

/// A value that never holds ` #`, such as a kind, a flag or a date, without its comment.
pub fn word(source: &str) -> Cow<'_, str> {
    let value = source.trim();
    let value = value[..value.len() - comment(value).map_or(0, str::len)].trim_end();
    if matches!(value, "null" | "~") { "".into() } else { text(value, false) }
}

/// The comment that ends a one-line value.
pub fn comment(source: &str) -> Option<&str> {
    let value = source.trim();
    if let Some((_, rest)) = quoted(value) {
        return rest.starts_with('#').then_some(rest);
    }
    let mut marks = value.match_indices('#').map(|(at, _)| at);
    marks.find(|&at| at == 0 || value[..at].ends_with([' ', '\t'])).map(|at| &value[at..])
}

/// A list in the plugin's form, `a, "b,c"`, or in either of YAML's.
pub fn list(source: &str) -> Vec<String> {
    let value = source.trim();
    let block = source.trim_end().contains('\n');
    let mut items = (block || value.starts_with('['))
        .then(|| yaml::<Vec<String>>(source))
        .flatten()
        .unwrap_or_else(|| {
            if block {
                value.lines().flat_map(|line| split(line.trim().trim_start_matches("- "))).collect()
            } else {
                split(value.strip_prefix('[').and_then(|v| v.strip_suffix(']')).unwrap_or(value))
            }
        });
    items.retain(|item| !item.is_empty());
    items
}

fn split(mut rest: &str) -> Vec<String> {
    let mut items = Vec::new();
    while !rest.is_empty() && !rest.starts_with("# ") && !matches!(rest, "null" | "~") {
        let whole =
            quoted(rest).filter(|(_, after)| after.is_empty() || after.starts_with([',', '#']));
        let (item, after) = whole.unwrap_or_else(|| {
            let comma = rest.find([',', '，']).unwrap_or(rest.len());
            let (item, after) = rest.split_at(rest[..comma].find(" # ").unwrap_or(comma));
            (item.trim().into(), after)
        });
        items.push(item.into_owned());
        rest = after.strip_prefix([',', '，']).unwrap_or_default().trim_start();
    }
    items
}

/// JSON in a string, as the plugin writes it, or the same thing as YAML.
pub fn json(source: &str) -> Option<serde_json::Value> {
    serde_json::from_str(&text(source, false))
        .ok()
        .or_else(|| serde_json::to_value(yaml::<Value>(source)?).ok())
}

fn yaml<T: serde::de::DeserializeOwned>(source: &str) -> Option<T> {
    #[derive(serde::Deserialize)]
    struct Entry<T> {
        key: T,
    }
    // The parser takes time by the square of the nesting, and copies a value for each alias.
    let step = |depth: &mut usize, byte| {
        *depth = match byte {
            b'[' | b'{' => *depth + 1,
            b']' | b'}' => depth.saturating_sub(1),
            _ => *depth,
        };
        Some(*depth)
    };
    let aliases = if source.contains('&') { source.matches('*').count() } else { 0 };
    if aliases * source.len() > 4 << 20 || source.bytes().scan(0, step).any(|depth| depth > 128) {
        return None;
    }
    yaml_serde::from_str::<Entry<T>>(&format!("key: {source}")).ok().map(|entry| entry.key)
}

/// The quoted string that opens `value`, decoded in one pass, and what follows it.
fn quoted(value: &str) -> Option<(Cow<'_, str>, &str)> {
    let quote = value.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let (mut out, mut numeric) = (String::new(), false);
    let mut chars = value.char_indices().skip(1).peekable();
    while let Some((at, c)) = chars.next() {
        if c == quote && !(quote == '\'' && chars.next_if(|&(_, next)| next == '\'').is_some()) {
            // The plugin never writes `\u7b14`; YAML libraries do.
            let out = numeric.then(|| yaml(&value[..=at])).flatten().unwrap_or(out);
            return Some((out.into(), value[at + 1..].trim_start()));
        }
        let escapes = c == '\\' && quote == '"';
        match chars.next_if(|&(_, next)| escapes && matches!(next, '"' | '\\' | 'n')) {
            Some((_, 'n')) => out.push('\n'),
            Some((_, escaped)) => out.push(escaped),
            None => {
                numeric |= escapes && matches!(chars.peek(), Some((_, 'u' | 'U' | 'x')));
                out.push(c);
            }
        }
    }
    None
}

/// Spells text so that we and the plugin both read it back, or `None` if no spelling does.
pub fn write_text(value: &str) -> Option<String> {
    let padded = value.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}') != value;
    // The plugin turns a quoted backslash-n into a line break however it is escaped.
    let spelled = if value.contains("\\n") {
        let bare =
            !(padded || value.contains('\n') || value.starts_with('"') || opens_block(value));
        bare.then(|| value.to_owned())?
    } else if padded
        || value.contains(SPECIAL)
        || value.starts_with(['\'', '`'])
        || value.starts_with("- ")
        || matches!(value, "null" | "~")
    {
        quote(value)
    } else {
        value.to_owned()
    };
    (!value.contains('\r') && text(&spelled, false) == value).then_some(spelled)
}

fn quote(value: &str) -> String {
    format!("\"{}\"", value.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// Whether an item reads back the same when written bare, the only way the plugin reads right.
pub fn is_bare_item(item: &str) -> bool {
    let odd = item.contains(['"', '\u{feff}']) || item.contains(char::is_control);
    !odd && !item.starts_with(['[', '\''])
        && !item.ends_with(" #")
        && item != "#"
        && list(item) == [item]
}

pub fn write_list(items: &[String]) -> String {
    let spell = |item: &String| if is_bare_item(item) { item.clone() } else { quote(item) };
    items.iter().map(spell).collect::<Vec<_>>().join(", ")
}
