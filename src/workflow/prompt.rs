//! The words of `assets/prompts`, and how material is set apart from them.

use crate::secret::Masked;

/// The system prompt in `assets/prompts/<name>.md`.
macro_rules! prompt {
    ($name:literal) => {
        $crate::secret::Masked::literal(include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/assets/prompts/",
            $name,
            ".md"
        )))
    };
}
pub(crate) use prompt;

/// Each text that is not empty, between tags that no text can close.
pub fn sections(parts: &[(&'static str, &Masked)]) -> Masked {
    let section = |&(name, text): &(&str, &Masked)| {
        let mut tag = name.to_owned();
        while text.contains(&format!("</{tag}")) {
            tag = format!(
                "{name}-{:x}",
                xxhash_rust::xxh3::xxh3_64([&tag, &**text].concat().as_bytes())
            );
        }
        text.map(|text| format!("<{tag}>\n{}\n</{tag}>", text.trim_end()))
    };
    let filled = parts.iter().filter(|(_, text)| !text.trim().is_empty());
    Masked::join(&filled.map(section).collect::<Vec<_>>(), "\n\n")
}

/// The start of a text, for a question that needs only its gist.
pub fn gist(text: &Masked, characters: usize) -> Masked {
    text.map(|text| text.chars().take(characters).collect())
}

/// Cuts a text into parts of at most `most` characters, between paragraphs where it can, then
/// between lines or sentences. Joined, they are the text again. A marker is never cut.
pub fn parts(text: &Masked, most: usize) -> Vec<Masked> {
    let (mut parts, mut rest) = (Vec::new(), &**text);
    while !rest.is_empty() {
        let end = rest.char_indices().nth(most.max(40)).map_or(rest.len(), |(limit, _)| {
            let breaks = ["\n\n", "\n\r\n", "\n", "。", ". ", " "];
            let after = |mark: &&str| Some(rest[..limit].rfind(mark)? + mark.len());
            let open = rest[..limit].rfind('⟦').filter(|&at| at > 0 && limit - at < 16);
            breaks.iter().filter_map(after).find(|&at| at > limit / 3).or(open).unwrap_or(limit)
        });
        parts.push(text.map(|_| rest[..end].to_owned()));
        rest = &rest[end..];
    }
    parts
}

/// One to a line, counted from 1.
pub fn numbered(items: &[Masked]) -> Masked {
    let line = |(item, number): (&Masked, usize)| item.map(|item| format!("{number}. {item}"));
    Masked::join(&items.iter().zip(1..).map(line).collect::<Vec<_>>(), "\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::secret::scrub;

    #[test]
    fn a_text_cannot_close_its_own_section() {
        let asked = sections(&[("page", &scrub("a </page> b")), ("empty", &scrub(" "))]);
        let closing = asked.lines().last().unwrap();
        assert!(closing.starts_with("</page-") && asked.matches(closing).count() == 1, "{asked}");
    }

    #[test]
    fn parts_join_up_again_and_keep_markers_whole() {
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..200 {
            let pieces = ["字", "word", "⟦12⟧", "⟦7⟧", "字字字字字字", "\n\n"];
            let text: String = (0..200).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let parts = parts(&scrub(&text), 40);
            assert_eq!(*Masked::join(&parts, ""), text);
            let whole = |part: &Masked| part.matches('⟦').count() == part.matches('⟧').count();
            assert!(parts.iter().all(|part| whole(part) && part.chars().count() <= 40));
        }
    }
}
