//! Tags that nest, such as `ops/redis`, and the tags that stand for colours.

use super::COLORS;

/// The colour that this tag stands for.
pub fn color_of(tag: &str) -> Option<&'static str> {
    let name = tag.strip_prefix("color-")?;
    COLORS.into_iter().find(|color| *color == name)
}

/// As it is stored: without the `#` and the spaces that people type around it.
pub fn bare(typed: &str) -> &str {
    typed.trim().trim_start_matches(['#', '＃'])
}

/// The tags above this one, outermost first. One with an empty part, such as an address, has none.
pub fn above(tag: &str) -> impl Iterator<Item = &str> {
    let nests = tag.contains('/') && !tag.split('/').any(str::is_empty);
    tag.match_indices('/').take_while(move |_| nests).map(|(at, _)| &tag[..at])
}

/// If `tag` is `top` or lies under it, what follows `top`: nothing, or such as `/redis`.
pub fn under<'a>(tag: &'a str, top: &str) -> Option<&'a str> {
    let rest = tag.strip_prefix(top)?;
    (rest.is_empty() || above(tag).any(|outer| outer == top)).then_some(rest)
}

/// The tags after an edit from `from` to `to` is made again on `current`.
pub(super) fn replay(current: &[String], from: &[String], to: &[String]) -> Vec<String> {
    let [has, had, wanted] = [current, from, to].map(foldhash::HashSet::from_iter);
    let kept = current.iter().filter(|tag| wanted.contains(tag) || !had.contains(tag));
    let added = to.iter().filter(|tag| !had.contains(tag) && !has.contains(tag));
    kept.chain(added).cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_parts_nest() {
        assert_eq!(Vec::from_iter(above("a/b/c")), ["a", "a/b"]);
        assert_eq!(above("https://a/b").count(), 0);
        let found = ["ops", "ops/redis", "opsx", "ops/"].map(|tag| under(tag, "ops"));
        assert_eq!(found, [Some(""), Some("/redis"), None, None]);
    }
}
