//! What counts as a credential outside a secret span.
//!
//! Word boundaries are ASCII ones, so that a key touching Chinese text is still found.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

pub const STARS: &str = "******";

fn pattern(source: &str) -> Regex {
    RegexBuilder::new(source).unicode(false).multi_line(true).build().expect("valid pattern")
}

/// Formats that are a credential wherever they stand.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) \b(?: AKIA[0-9A-Z]{16} | gh[pousr]_[A-Za-z0-9]{16,} | github_pat_\w{20,}
        | (?:sk|glpat|xox[abprs])-[\w-]{10,} | [sr]k_live_\w{16,} | AIza[\w-]{30,}
        | eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]+ )",
    )
});

static PRIVATE_KEY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----\s*((?s:.*?))\s*(?:-----END [A-Z0-9 ]*PRIVATE KEY|\z)",
    )
});

/// Chinese input methods type full-width spaces, and text copied from the web has no-break ones.
const SPACE: &str = "(?:[ \t]|\u{3000}|\u{a0})";
const WORDS: &str = "password|passwd|pwd|token|secret|api[-_ ]?key|密码|口令|密钥|私钥";
const KEYS: &str =
    "access[-_ ]?key|secret[-_ ]?key|private[-_ ]?key|passphrase|credentials|credential|凭证";
/// These name a credential only as the key that opens a line.
const LINE_KEYS: &str = "ssh|账号|帐号";

/// The quotes and emphasis that may close a key.
const CLOSE: &str = "(?:[\"'`*]|”|’)*";
/// From a key's end to the end of its line.
const ASSIGNED: &str =
    r"(?::|：|=|＝)(?:\*\*[ \t])?[ \t]*([^\s*][^\r\n]*|\*[^\r\n]*[^\s*][^\r\n]*)";

/// A rule for sensitive notes. Compiling them all would double the time of a command, so each
/// waits for a text that it could match.
struct Rule {
    /// Given a text in lower case. It must hold for every text that the pattern matches.
    could_match: fn(&str) -> bool,
    /// It has one group, the value.
    pattern: LazyLock<Regex>,
}

macro_rules! rule {
    ($could_match:expr, $source:literal) => {
        Rule { could_match: $could_match, pattern: LazyLock::new(|| pattern(&format!($source))) }
    };
}

impl Rule {
    /// `lower` is the text in lower case.
    fn values<'a>(&'a self, text: &'a str, lower: &str) -> impl Iterator<Item = Range<usize>> {
        let rule = (self.could_match)(lower).then(|| &*self.pattern);
        rule.into_iter().flat_map(|rule| groups(rule, text.as_bytes()))
    }
}

/// Whether a text holds one of the alternatives in `keywords`, as far as its first `[`.
fn mentions(text: &str, keywords: &str) -> bool {
    keywords.split('|').filter_map(|word| word.split('[').next()).any(|word| text.contains(word))
}

fn has_key(text: &str) -> bool {
    mentions(text, WORDS) || mentions(text, KEYS)
}

static VALUES: [Rule; 6] = [
    // `db password: x y`, wherever on the line the key stands
    rule!(has_key, r"(?i)(?:{WORDS}|{KEYS}){CLOSE}{SPACE}*{ASSIGNED}"),
    rule!(
        |text| mentions(text, LINE_KEYS),
        r"(?i)^[^:=\r\n]{{0,120}}?(?:{LINE_KEYS}){CLOSE}{SPACE}*{ASSIGNED}"
    ),
    // `password:` with the value alone on the next line
    rule!(
        |text| text.lines().any(|line| line.trim_end().ends_with([':', '：']) && has_key(line)),
        r"(?i)(?:{WORDS}){CLOSE}{SPACE}*(?::|：)[ \t]*\r?\n[ \t]*([!-~]{{4,}})[ \t]*\r?$"
    ),
    // `| password | x |`
    rule!(
        |text| text.contains('|') && has_key(text),
        r"(?i)^[ \t]*\|[^|\r\n]*(?:{WORDS}|{KEYS}){CLOSE}{SPACE}*\|[ \t]*([^\s|][^|\r\n]*?)[ \t]*\|[ \t]*\r?$"
    ),
    // `scheme://user:x@host`
    rule!(|text| text.contains('@'), r"://[^\s/:@]*:([^\s/]+)@"),
    rule!(|text| text.contains("bearer"), r"(?i)\bBearer[ \t]+([\w.~+/=-]{{12,}})"),
];

/// `my token AB12`, `密码是abc123`: a keyword and then a word that is not plain lower-case.
static MENTION: Rule = rule!(
    |text| mentions(text, WORDS),
    r"(?i)(?:\b(?:password|passwd|pwd|token|secret|api[-_ ]?key)(?:{SPACE}+is{SPACE}|{SPACE}|{SPACE}*(?:是|为))|(?:密码|口令|密钥|私钥)(?:是|为)?){SPACE}*([!-~]{{4,}})"
);

/// The sorted, disjoint ranges to hide in text that has no secret span.
pub fn values(text: &str, sensitive: bool) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let mut found = Vec::new();
    // Most texts are short titles; these checks spare a fresh process from compiling patterns.
    if bytes.split(|byte| !byte.is_ascii_graphic()).any(|word| word.len() >= 13 && prefixed(word)) {
        // `sk-learn-pipelines` is a name; a key has a digit or a capital.
        let random =
            |token: &[u8]| token.iter().any(|b| b.is_ascii_digit() || b.is_ascii_uppercase());
        let tokens = TOKEN.find_iter(bytes).filter(|token| sensitive || random(token.as_bytes()));
        found.extend(tokens.map(|token| token.range()));
    }
    if text.contains("PRIVATE KEY") {
        found.extend(groups(&PRIVATE_KEY, bytes));
    }
    if sensitive {
        let lower = text.to_ascii_lowercase();
        found.extend(VALUES.iter().flat_map(|rule| rule.values(text, &lower)));
        let plain = |word: &Range<usize>| bytes[word.clone()].iter().all(u8::is_ascii_lowercase);
        found.extend(MENTION.values(text, &lower).filter(|word| !plain(word)));
    }
    found.retain(|value| !value.is_empty() && !is_placeholder(&text[value.clone()]));
    crate::text::union(found)
}

fn prefixed(word: &[u8]) -> bool {
    word.array_windows().any(|window| {
        matches!(window, b"ghp" | b"gho" | b"ghu" | b"ghs" | b"ghr" | b"git" | b"glp")
            || matches!(window, b"AKI" | b"AIz" | b"eyJ" | b"xox" | b"sk-" | b"sk_" | b"rk_")
    })
}

/// The value of each match. A match may begin inside the value of the one before it.
fn groups<'a>(rule: &'a Regex, bytes: &'a [u8]) -> impl Iterator<Item = Range<usize>> + 'a {
    let mut from = 0;
    std::iter::from_fn(move || {
        let value = rule.captures_at(bytes, from)?.get(1)?.range();
        // `password token AB12`: the first value is itself a keyword.
        from = if value.len() <= "password".len() { value.start } else { value.end };
        Some(value)
    })
}

fn is_placeholder(value: &str) -> bool {
    let named = |rest: &str| {
        let id = rest.strip_prefix("（敏感，note_get ").and_then(|id| id.strip_suffix(" 获取）"));
        id.is_some_and(|id| !id.contains('）'))
    };
    value.trim_end().strip_prefix(STARS).is_some_and(|rest| rest.is_empty() || named(rest))
}

pub fn placeholder_ranges(text: &str) -> Vec<Range<usize>> {
    static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"🔒 机密区（[0-9]+ 行，note_get reveal 获取）|\*{6}（敏感，note_get [^<\n][^\n]*? 获取）",
        )
    });
    let found = text.contains("note_get").then(|| PLACEHOLDER.find_iter(text.as_bytes()));
    found.into_iter().flatten().map(|placeholder| placeholder.range()).collect()
}
