//! Word copies a list as paragraphs that carry their level in a style and their marker as text.

use dom_query::{Document, NodeRef};

use super::tidy::{all, style};

pub fn rebuild_lists(page: &Document) {
    // The lists that the next item may join, outermost first, each with its level.
    let mut open: Vec<(u32, NodeRef)> = Vec::new();
    for item in all(page, "p[style]") {
        let Some(level) = level_of(&item) else { continue };
        let name = if is_number(&take_marker(&item)) { "ol" } else { "ul" };
        if open.first().map(|(_, list)| list.id) != item.prev_element_sibling().map(|it| it.id) {
            open.clear();
        }
        open.retain(|(at, list)| *at < level || *at == level && list.has_name(name));
        if open.last().is_none_or(|(at, _)| *at < level) {
            let list = page.tree.new_element(name);
            match open.last().and_then(|(_, outer)| outer.last_child()) {
                Some(outer_item) => outer_item.append_child(&list),
                None => item.insert_before(&list),
            }
            open.push((level, list));
        }
        if let Some((_, list)) = open.last() {
            item.rename("li");
            list.append_child(&item);
        }
    }
    all(page, "span").iter().filter(|span| is_marker(span)).for_each(|span| {
        // What is left is the number of a heading, padded with a run of spaces.
        span.set_text(format!("{} ", span.text().trim()));
    });
}

/// From `mso-list: l0 level2 lfo1`.
fn level_of(paragraph: &NodeRef) -> Option<u32> {
    let list = style(paragraph, "mso-list");
    list.split_whitespace().find_map(|word| word.strip_prefix("level")?.parse().ok())
}

fn is_marker(node: &NodeRef) -> bool {
    style(node, "mso-list") == "ignore"
}

fn take_marker(item: &NodeRef) -> String {
    let marker = item.descendants().into_iter().find(is_marker);
    marker.inspect(NodeRef::remove_from_parent).map(|it| it.text().to_string()).unwrap_or_default()
}

/// Bullets are single characters, among them the letter `o`; numbers are `1.`, `a)` or `一、`.
fn is_number(marker: &str) -> bool {
    marker.trim().chars().count() > 1 || marker.contains(char::is_numeric)
}
