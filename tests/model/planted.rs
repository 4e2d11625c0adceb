//! Near duplicates to plant among other notes, and how many of them were found.

use std::collections::HashMap;

use serde_json::Value;

/// A copy in which one place in every `every` characters is changed: dropped, or given a new word.
pub fn edited(text: &str, every: usize, random: &mut fastrand::Rng) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for _ in 0..(characters.len() / every).max(1) {
        let at = random.usize(..characters.len() - 3);
        let word = if characters[at].is_ascii() { " fresh " } else { "新词" };
        characters.splice(at..at + 3, word.chars().filter(|_| at.is_multiple_of(2)));
    }
    String::from_iter(characters)
}

/// Of the planted `pairs`, how many share a group in the output of `duplicates --json`; and how many
/// notes in its groups belong to no pair.
pub fn score(found: &Value, pairs: &[(String, String)]) -> (usize, usize) {
    let mut group_of = HashMap::new();
    for (number, group) in found["groups"].as_array().unwrap().iter().enumerate() {
        let ids =
            group["notes"].as_array().unwrap().iter().map(|note| note["id"].as_str().unwrap());
        group_of.extend(ids.map(|id| (id, number)));
    }
    let together = pairs.iter().filter(|(a, b)| {
        let (a, b) = (group_of.remove(&**a), group_of.remove(&**b));
        a.is_some() && a == b
    });
    (together.count(), group_of.len())
}
