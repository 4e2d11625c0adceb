//! Turns `\(…\)` and `\[…\]` into dollar delimiters, and mends broken pairs.
//!
//! Dollars are also prices and shell variables, and `\[1\]` is how Markdown escapes brackets, so
//! whatever is in doubt has to look like mathematics before it is touched.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::markup::code;
use crate::note::Document;
use crate::note::links::links;
use crate::secret::{Raw, outside};
use crate::text;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("valid pattern")
}

/// `\\` and `\$` are matched only to be passed over.
static DELIMITER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\[\\$()\[\]]|\$+"));
static PARAGRAPH_END: LazyLock<Regex> = LazyLock::new(|| pattern(r"\n[ \t\r]*\n"));
static COMMAND: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\[a-zA-Z]{2,}"));
static PROSE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[a-zA-Z_]{4,}|\p{Han}|(?-u:\b)(?:and|or|to|the|for|vs)(?-u:\b)"));

fn is_prose(inner: &str) -> bool {
    !COMMAND.is_match(inner) && PROSE.is_match(inner)
}

fn is_mathematics(inner: &str) -> bool {
    COMMAND.is_match(inner) || inner.contains(['^', '_', '=']) && !is_prose(inner)
}

/// The body with its formulas mended.
pub fn mend(note: &Document) -> Raw {
    let body = note.body();
    let source = body.expose();
    let mut fixed = code(body);
    fixed.extend(note.mask().hidden_ranges(body));
    fixed.extend(links(body).into_iter().map(|link| link.range));
    fixed.extend(PARAGRAPH_END.find_iter(source).map(|gap| gap.range()));
    let (mut out, mut done) = (String::new(), 0);
    // A display formula may hold an empty line, and its second half must not be taken for an opening.
    let mut open_display = false;
    for part in outside(&text::union(fixed), source.len()) {
        for (range, new) in edits(source, part, &mut open_display) {
            out.extend([&source[done..range.start], &new]);
            done = range.end;
        }
    }
    (out + &source[done..]).into()
}

/// Whether nothing but indentation or quote marks shares the lines of `range` with it.
fn stands_alone(text: &str, range: Range<usize>) -> bool {
    let before = text[..range.start].trim_end_matches([' ', '\t', '>']);
    let after = text[range.end..].trim_start_matches([' ', '\t', '\r']);
    (before.is_empty() || before.ends_with('\n')) && (after.is_empty() || after.starts_with('\n'))
}

/// The replacements within one stretch of prose, in order.
fn edits(text: &str, part: Range<usize>, open_display: &mut bool) -> Vec<(Range<usize>, String)> {
    let marks = DELIMITER.find_iter(&text[part.clone()]);
    let mut marks = (marks.filter(|mark| !matches!(mark.as_str(), r"\\" | r"\$")))
        .map(|mark| (part.start + mark.start()..part.start + mark.end(), mark.as_str()))
        .peekable();
    let mut edits = Vec::new();
    while let Some((open, opener)) = marks.next() {
        if *open_display {
            *open_display = opener != "$$";
            continue;
        }
        let Some((close, closer)) = marks.peek().cloned() else {
            let inner = text[open.end..part.end].trim_end();
            if opener == "$$" && is_closed_later(&text[part.end..]) {
                *open_display = true;
            } else if matches!(opener, "$$" | r"\[")
                && stands_alone(text, open.start..open.end + inner.len())
                && is_mathematics(inner)
                && (opener == "$$" || !text[part.end..].contains(r"\]"))
            {
                let gap = if stands_alone(text, open.clone()) { text::line_end(text) } else { "" };
                edits.push((open.start..open.end + inner.len(), format!("$${inner}{gap}$$")));
            }
            break;
        };
        let (inner, whole) = (&text[open.end..close.start], open.start..close.end);
        let (sure, alone) = (is_mathematics(inner), stands_alone(text, whole.clone()));
        let one_line = !inner.contains('\n');
        let price = text[close.end..].starts_with(|c: char| c.is_ascii_alphanumeric() || c == '{');
        let display = match (opener, closer) {
            _ if inner.trim().is_empty() => continue,
            (r"\(", r"\)") if !is_prose(inner) || inner.contains(['^', '=']) => false,
            (r"\[", r"\]") if sure || alone && (!one_line || inner.contains(['+', '<', '>'])) => {
                true
            }
            ("$$", "$$") => true,
            ("$", "$") if [open, close].into_iter().all(|mark| stands_alone(text, mark)) => true,
            ("$", "$") if price || !one_line => continue,
            ("$", "$") if sure || inner.trim() == inner => false,
            (r"\(", "$") | ("$", r"\)") if sure && one_line && !price => false,
            (r"\[", "$$") | ("$$", r"\]") if sure => true,
            ("$$", "$") | ("$", "$$") if sure && !price && (alone || one_line) => alone,
            _ => continue,
        };
        // Two inline formulas that touch would share a `$$`.
        let gap = if text[whole.end..].starts_with(r"\(") { " " } else { "" };
        let new = if display { format!("$${inner}$$") } else { format!("${}${gap}", inner.trim()) };
        edits.push((whole, new));
        marks.next();
    }
    edits
}

/// Whether the next `$$` ends a formula, which it does if nothing follows it in its paragraph.
fn is_closed_later(rest: &str) -> bool {
    rest.split_once("$$").is_some_and(|(between, after)| {
        let after = PARAGRAPH_END.split(after).next().unwrap_or_default();
        let opens_another = is_mathematics(after) && after.contains("$$");
        !between.trim().is_empty() && !opens_another || after.trim().is_empty()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mended(body: &str) -> String {
        mend(&Document::parse("n", body.into()).unwrap()).into_exposed()
    }

    const CASES: [(&str, &str); 15] = [
        (r"\(a\)\(b\)", "$a$ $b$"),
        ("$$\na = b\n\nc = d\n$$\nso \\(y=2\\)", "$$\na = b\n\nc = d\n$$\nso $y=2$"),
        (r"设 \( x \) 与\(a_i^2\)相等", "设 $x$ 与$a_i^2$相等"),
        ("\\[\na \\\\[2pt] b\n\\]", "$$\na \\\\[2pt] b\n$$"),
        (r"so \[ E = mc^2 \] holds", "so $$ E = mc^2 $$ holds"),
        ("$\r\n\\sum x\r\n$\r\n", "$$\r\n\\sum x\r\n$$\r\n"),
        ("> \\[\n> x\n> \\]", "> $$\n> x\n> $$"),
        ("it is $ x^2 $ here", "it is $x^2$ here"),
        (r"\(x^2$ and $y_1\)", "$x^2$ and $y_1$"),
        ("$$a=b$", "$$a=b$$"),
        ("see $$a=b$ here", "see $a=b$ here"),
        ("$$\n\\int f\n\nNext.", "$$\n\\int f\n$$\n\nNext."),
        ("$$\n\\int f\n\nNext.\n\n$$\na=b\n$$", "$$\n\\int f\n$$\n\nNext.\n\n$$\na=b\n$$"),
        (r"$5 for \(n\) of `\(code\)`", r"$5 for $n$ of `\(code\)`"),
        (r"\(\text{速度} = v\)", r"$\text{速度} = v$"),
    ];

    #[test]
    fn delimiters_become_dollars_and_broken_pairs_are_mended_once() {
        for (broken, right) in CASES {
            assert_eq!(mended(broken), right);
            assert_eq!(mended(right), right);
        }
    }

    #[test]
    fn code_prices_variables_and_escaped_brackets_stay() {
        for text in [
            "```tex\n\\(x\\)\n```\n\n    \\[a=b\\]\n",
            "```secret\n\\(x^2\\)\n```",
            "from $5 to $10, or 3$ and 4$",
            "set $MY_HOME and $PATH, then a=$b c=$d, kill $$",
            "$ cd x=1\n$ ls\n",
            r"see \[1\] and \(see above\) and \$x^2\$",
            r"\[1\]",
            r"[a](x\(1\).md)",
            "$$\na = b\n\nc = d\n$$\n\ntext\n\n$$\ne=f\n$$",
        ] {
            assert_eq!(mended(text), text);
        }
    }
}
