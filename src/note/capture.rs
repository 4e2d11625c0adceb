//! What the text of a quick capture says: its tags, its title, and whether it is a rule.

use super::{Document, Key, Role, time, title_from, value};
use crate::secret::{Fence, Raw};
use crate::text;

/// A capture joins the one before it for this long.
pub const JOIN_WINDOW_MS: i64 = 10 * 60 * 1000;

pub struct Capture {
    pub text: Raw,
    /// It began with `!`: a convention for this project.
    pub convention: bool,
    pub tags: Vec<String>,
}

impl Capture {
    /// Only text that a person `typed` can be a convention; a pipe may start with anything.
    pub fn parse(text: Raw<&str>, typed: bool) -> Self {
        let text = text::with_line_ends(text.expose().trim_start_matches('\u{feff}'), "\n");
        let rule = text
            .trim_start()
            .strip_prefix(['!', '！'])
            .filter(|rest| typed && !rest.starts_with('['));
        let text =
            Raw::from(rule.map_or(text.trim_start_matches('\n'), str::trim_start).trim_end());
        let mut tags: Vec<String> = Vec::new();
        let mut code = None;
        for line in text.harmless_lines() {
            Fence::step(&mut code, line);
            let prose = line.split('`').step_by(2).filter(|_| code.is_none());
            for tag in prose.flat_map(|text| text.split(ends_word)).filter_map(tag) {
                if !tags.iter().any(|known| known == tag) {
                    tags.push(tag.to_owned());
                }
            }
        }
        Self { text, convention: rule.is_some(), tags }
    }

    /// The first line that holds no credential, without the tags that end it.
    pub fn title(&self) -> Option<Raw> {
        let title = title_from(self.text.borrowed())?;
        let mut title = title.expose();
        while let Some(last) = title.trim_end_matches(ends_word).rsplit(ends_word).next()
            && let Some(at @ 1..) = title.rfind(last).filter(|_| tag(last).is_some())
        {
            title = title[..at].trim_end_matches(|c| ends_word(c) && !"！？）”".contains(c));
        }
        Some(title.into())
    }

    /// Adds this capture to the end of an earlier one, under the time in UTC as the plugin does.
    pub fn join(&self, earlier: &mut Document, now: i64) {
        let heading = time::format(now)[..16].replace('T', " ");
        earlier.append(Raw::new(&format!("\n## {heading}\n\n{}", self.text.expose())));
    }
}

/// Whether more text may be added to a note without anyone being surprised by it.
pub fn can_join(note: &Document) -> bool {
    let body = format!("{}\nmore", note.body().expose());
    let unclosed = crate::secret::spans(&body).last().is_some_and(|span| span.end == body.len());
    !unclosed
        && note.role() == Role::Off
        && note.get(Key::Schedule).is_empty()
        && !note.flag(Key::Deleted)
}

/// Chinese has no spaces, so its punctuation stands for them.
fn ends_word(c: char) -> bool {
    c.is_whitespace() || "，。、；！？）”".contains(c)
}

/// `#deploy` and `#部署，` name tags; `#12`, `##` and `#!/bin/sh` do not.
fn tag(word: &str) -> Option<&str> {
    let word = word.strip_prefix(['#', '＃'])?;
    let name = word.split(|c: char| !c.is_alphanumeric() && !"-_/+.:".contains(c)).next()?;
    let name = name.trim_end_matches(['.', ':']);
    let named =
        name.starts_with(char::is_alphanumeric) && !name.chars().all(|c| c.is_ascii_digit());
    (named && value::is_bare_item(name)).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_come_from_prose_only() {
        let capture = Capture::parse(
            Raw::new("fix #12 `a #b` #deploy ＃部署，好\n```c\n#include\n```\npwd: #x9"),
            true,
        );
        assert_eq!(capture.tags, ["deploy", "部署"]);
        let capture = Capture::parse(Raw::new("上限太小，#数据库、#性能。明天看。＃工具"), true);
        assert_eq!(capture.tags, ["数据库", "性能", "工具"]);
        assert_eq!(capture.title().unwrap().expose(), "上限太小，#数据库、#性能。明天看");
        let capture = Capture::parse(Raw::new("用（#fff）行吗？#配色"), true);
        assert_eq!(capture.tags, ["配色"]);
        assert_eq!(capture.title().unwrap().expose(), "用（#fff）行吗？");
    }

    #[test]
    fn the_title_skips_credentials_and_closing_tags() {
        let capture =
            Capture::parse(Raw::new("password: x\n```secret\ny\n```\n# Staging login #ops"), true);
        assert_eq!(capture.title().unwrap().expose(), "Staging login");
    }

    #[test]
    fn only_a_typed_bang_makes_a_convention() {
        let rule = Capture::parse(Raw::new("！ 用 pnpm"), true);
        assert!(rule.convention);
        assert_eq!(rule.text.expose(), "用 pnpm");
        assert!(!Capture::parse(Raw::new("!piped"), false).convention);
        assert!(!Capture::parse(Raw::new("![image](a.png)"), true).convention);
    }
}
