//! Three-way merge of the JSON in headers and in `folders.json`.

use serde_json::{Map, Value};

/// What tells the items of a list apart.
fn identity(item: &Value) -> String {
    let key = ["id", "msgId", "at"].into_iter().find_map(|key| item.get(key));
    key.unwrap_or(item).to_string()
}

/// Objects merge by key and lists by item. A change beats a removal; where both sides changed one
/// value, `first` wins.
pub fn merge(base: Option<&Value>, first: Option<&Value>, second: Option<&Value>) -> Option<Value> {
    let members = |value: Option<&Value>| match value {
        Some(Value::Array(items)) => items.iter().map(|it| (identity(it), it.clone())).collect(),
        Some(Value::Object(fields)) => fields.clone(),
        _ => Map::new(),
    };
    let merged = || {
        let [base, first, second] = [base, first, second].map(members);
        let keys = first.keys().chain(second.keys().filter(|key| !first.contains_key(*key)));
        let member = |key: &String| {
            Some((key.clone(), merge(base.get(key), first.get(key), second.get(key))?))
        };
        keys.filter_map(member).collect::<Map<_, _>>()
    };
    match (first, second) {
        _ if first == base => second.cloned(),
        _ if second == base || second == first => first.cloned(),
        (Some(Value::Object(_)), Some(Value::Object(_))) => Some(merged().into()),
        (Some(Value::Array(_)), Some(Value::Array(_))) => Some(merged().into_values().collect()),
        _ => first.or(second).cloned(),
    }
}

/// Brings back from `known` the folders that are `used` or above one, and missing from `entries`.
pub fn keep_used_folders(entries: &mut Vec<Value>, known: &[Value], mut used: Vec<String>) {
    let id = |entry: &Value| entry["id"].as_str().unwrap_or_default().to_owned();
    let mut missing: foldhash::HashMap<_, _> = known.iter().map(|it| (id(it), it)).collect();
    entries.iter().for_each(|entry| _ = missing.remove(&id(entry)));
    used.extend(entries.iter().filter_map(|entry| entry["parent"].as_str().map(String::from)));
    while let Some(wanted) = used.pop() {
        if let Some(entry) = missing.remove(&wanted) {
            used.extend(entry["parent"].as_str().map(String::from));
            entries.push(entry.clone());
        }
    }
}
