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
const KEYS: &str = "access[-_ ]?key|secret[-_ ]?key|private[-_ ]?key|passphrase|credentials?|凭证";
/// These name a credential only as the key that opens a line.
const LINE_KEYS: &str = "ssh|账号|帐号";

/// Rules for sensitive notes. Each has one group, the value.
static VALUES: LazyLock<[Regex; 6]> = LazyLock::new(|| {
    let close = format!(r#"(?:["'`*]|”|’)*{SPACE}*"#);
    let value = r"[ \t]*([^\s*][^\r\n]*|\*[^\r\n]*[^\s*][^\r\n]*)";
    let assign = r"(?::|：|=|＝)(?:\*\*[ \t])?";
    [
        // `db password: x y`, wherever on the line the key stands
        format!(r"(?i)(?:{WORDS}|{KEYS}){close}{assign}{value}"),
        format!(r"(?i)^[^:=\r\n]{{0,120}}?(?:{LINE_KEYS}){close}{assign}{value}"),
        // `password:` with the value alone on the next line
        format!(r"(?i)(?:{WORDS}){close}(?::|：)[ \t]*\r?\n[ \t]*([!-~]{{4,}})[ \t]*\r?$"),
        // `| password | x |`
        format!(r"(?i)^[ \t]*\|[^|\r\n]*(?:{WORDS}|{KEYS}){close}\|[ \t]*([^\s|][^|\r\n]*?)[ \t]*\|[ \t]*\r?$"),
        // `scheme://user:x@host`
        r"://[^\s/:@]*:([^\s/]+)@".to_owned(),
        r"(?i)\bBearer[ \t]+([\w.~+/=-]{12,})".to_owned(),
    ]
    .map(|source| pattern(&source))
});

/// `my token AB12`, `密码是abc123`: a keyword and then a word that is not plain lower-case.
static MENTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i)(?:\b(?:password|passwd|pwd|token|secret|api[-_ ]?key)(?:{SPACE}+is{SPACE}|{SPACE}|{SPACE}*(?:是|为))|(?:密码|口令|密钥|私钥)(?:是|为)?){SPACE}*([!-~]{{4,}})",
    ))
});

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
        found.extend(VALUES.iter().flat_map(|rule| groups(rule, bytes)));
        let plain = |word: &Range<usize>| bytes[word.clone()].iter().all(u8::is_ascii_lowercase);
        found.extend(groups(&MENTION, bytes).filter(|word| !plain(word)));
    }
    found.retain(|value| !value.is_empty() && !is_placeholder(&text[value.clone()]));
    crate::text::union(found)
}

fn prefixed(word: &[u8]) -> bool {
    const STARTS: [&[u8; 3]; 14] = [
        b"AKI", b"ghp", b"gho", b"ghu", b"ghs", b"ghr", b"git", b"sk-", b"glp", b"xox", b"sk_",
        b"rk_", b"AIz", b"eyJ",
    ];
    word.array_windows().any(|window| STARTS.contains(&window))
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

pub fn placeholders(text: &str) -> usize {
    static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"🔒 机密区（[0-9]+ 行，note_get reveal 获取）|\*{6}（敏感，note_get [^<\n][^\n]*? 获取）",
        )
    });
    if text.contains("note_get") { PLACEHOLDER.find_iter(text.as_bytes()).count() } else { 0 }
}
