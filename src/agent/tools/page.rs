//! Keeps every result under 50 kB, where DSH would cut it in the middle of the JSON.
//!
//! Sizes are bytes of JSON, escapes included.

use serde_json::Value;

use crate::secret::{Masked, MaskedJson, Outbound, WrittenJson};

/// A list that is the whole result.
pub const LIST_BYTES: usize = 48_000;
/// These three share the result of `note_get`. The last also bounds each row of a list.
pub const BODY_BYTES: usize = 36_000;
pub const BACKLINK_BYTES: usize = 6_000;
const ROW_BYTES: usize = 6_000;

/// A header may hold a megabyte. One that does not fit has its texts and lists cut, and says so.
pub fn row(row: &impl Outbound) -> MaskedJson {
    MaskedJson::of(row).map(|mut row| {
        for most in [2048, 512, 128, 16] {
            if row.to_string().len() <= ROW_BYTES {
                break;
            }
            let fields = row.as_object_mut().into_iter().flatten();
            fields.filter(|(key, _)| *key != "id").for_each(|(_, value)| shorten(value, most));
            row["shortened"] = true.into();
        }
        row
    })
}

fn shorten(value: &mut Value, most: usize) {
    let items = most / 32;
    match value {
        Value::String(text) => {
            if let Some((end, _)) = text.char_indices().nth(most) {
                text.replace_range(end.., "…");
            }
        }
        Value::Array(list) => {
            list.truncate(items);
            list.iter_mut().for_each(|item| shorten(item, most));
        }
        Value::Object(fields) => {
            *fields = std::mem::take(fields).into_iter().take(items).collect();
            fields.values_mut().for_each(|field| shorten(field, most));
        }
        _ => {}
    }
}

/// As many as fit in `bytes`, and at least one.
pub fn rows(all: &[impl Outbound], bytes: usize) -> Vec<WrittenJson> {
    let write = |whole| match WrittenJson::of(whole) {
        written if written.bytes() <= ROW_BYTES => written,
        _ => WrittenJson::of(&row(whole)),
    };
    let mut used = 0;
    let fits = |(place, row): &(usize, WrittenJson)| {
        used += row.bytes() + 1;
        *place == 0 || used <= bytes
    };
    all.iter().map(write).enumerate().take_while(fits).map(|(_, row)| row).collect()
}

/// Where the next page starts, if there is one.
pub fn next(offset: usize, shown: usize, count: usize) -> Option<usize> {
    Some(offset.saturating_add(shown)).filter(|&next| shown > 0 && next < count)
}

/// The part of `body` from the character at `offset` that fits, in whole lines where it can be.
pub fn body(body: &Masked, offset: usize) -> Masked {
    body.map(|body| {
        let rest = body.char_indices().nth(offset).map_or("", |(at, _)| &body[at..]);
        let mut used = 0;
        let over = rest.char_indices().find(|&(_, c)| {
            used += escaped_len(c);
            used > BODY_BYTES
        });
        let Some((end, _)) = over else { return rest.to_owned() };
        let line_end = rest[..end].rfind('\n').filter(|&at| at >= end / 2);
        rest[..line_end.map_or(end, |at| at + 1)].to_owned()
    })
}

fn escaped_len(c: char) -> usize {
    match c {
        '"' | '\\' | '\n' | '\r' | '\t' => 2,
        ..' ' => 6,
        _ => c.len_utf8(),
    }
}
