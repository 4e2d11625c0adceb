//! The faults that models and Chinese keyboards commonly leave in Mermaid, mended by rule.
//!
//! A line that parses on its own is left as it is, so a repair changes no more than it must.

use regex::Captures;

use super::{header, parse};

const KINDS: [&str; 14] = [
    "flowchart",
    "graph",
    "sequenceDiagram",
    "classDiagram",
    "stateDiagram-v2",
    "stateDiagram",
    "erDiagram",
    "gantt",
    "pie",
    "mindmap",
    "timeline",
    "journey",
    "gitGraph",
    "xychart-beta",
];
const SEQUENCE_BLOCKS: [&str; 8] =
    ["loop", "alt", "opt", "par", "critical", "break", "rect", "box"];
/// The longer of two that start alike comes first.
const SHAPES: [(&str, &str); 8] = [
    ("[(", ")]"),
    ("([", "])"),
    ("[[", "]]"),
    ("((", "))"),
    ("{{", "}}"),
    ("[", "]"),
    ("(", ")"),
    ("{", "}"),
];

type Rule = fn(&str) -> String;

/// The source with its faults mended, if that makes it parse.
pub fn repair(source: &str) -> Option<String> {
    let (start, _) = header(source)?;
    let mut lines: Vec<String> = source[start..].lines().map(str::to_owned).collect();
    if lines[0].trim().eq_ignore_ascii_case("mermaid") {
        lines.remove(0);
    }
    let kind = mend_header(&mut lines)?;
    let (rules, openers): (&[Rule], &[&str]) = match kind {
        "flowchart" | "graph" => (
            &[comment, spaces, quotes, arrows, brackets, subgraph, labels, reserved, names],
            &["subgraph"],
        ),
        "sequenceDiagram" => (&[comment, spaces, colon, message], &SEQUENCE_BLOCKS),
        "pie" => (&[comment, spaces, quotes, colon, slice], &[]),
        "stateDiagram" | "stateDiagram-v2" => (&[comment, spaces, quotes, colon, arrows], &[]),
        _ => (&[comment, spaces, quotes, colon], &[]),
    };
    let first = if openers == ["subgraph"] { "flowchart TD" } else { kind };
    let stands = |line: &str| {
        let end = if openers.contains(&keyword(line)) { "end\n" } else { "" };
        parse(&format!("{first}\n{line}\n{end}")).is_ok()
    };
    for line in lines.iter_mut().skip(1).filter(|line| line.trim() != "end" && !stands(line)) {
        let mut versions = rules.iter().scan(line.clone(), |line, rule| {
            *line = rule(line);
            Some(line.clone())
        });
        if let Some(mended) = versions.find(|line| stands(line)) {
            *line = mended;
        }
    }
    if !openers.is_empty() {
        balance(&mut lines, openers);
    }
    let unclosed = lines
        .iter()
        .filter(|line| line.trim_end().ends_with('{'))
        .count()
        .saturating_sub(lines.iter().filter(|line| line.trim() == "}").count());
    // Where a brace belongs is only certain if nothing can follow it.
    let tail = if unclosed == 1
        && lines
            .iter()
            .rev()
            .take_while(|line| !line.trim_end().ends_with('{'))
            .all(|line| !line.contains("--") && line.trim() != "}")
    {
        "}\n"
    } else {
        ""
    };
    let mended = format!("{}{}\n{tail}", &source[..start], lines.join("\n"));
    parse(&mended).is_ok().then_some(mended)
}

fn keyword(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default().trim_end_matches(';')
}

/// Spells the first line as Mermaid does, or adds the one that the arrows imply.
fn mend_header(lines: &mut Vec<String>) -> Option<&'static str> {
    let first = spaces(lines.first()?);
    let first = pattern!(r"(?i)^(\s*(?:sequence|class|state|er|flow))[ _-](diagram|chart)")
        .replace(&first, "$1$2");
    let word = keyword(&first).trim_end_matches([':', '：']);
    if let Some(kind) = KINDS.into_iter().find(|kind| kind.eq_ignore_ascii_case(word)) {
        let rest = first.trim_start()[word.len()..].trim_start_matches([':', '：']);
        let rest = pattern!(r"(?i)^\s+(td|tb|lr|rl|bt)\b[:：]?")
            .replace(rest, |way: &Captures| format!(" {}", way[1].to_uppercase()));
        lines[0] = format!("{kind}{rest}");
        return Some(kind);
    }
    let has =
        |signs: &[&str]| lines.iter().any(|line| signs.iter().any(|sign| line.contains(sign)));
    let (kind, line) = if has(&["->>"]) {
        ("sequenceDiagram", "sequenceDiagram")
    } else if has(&["[*]"]) {
        ("stateDiagram-v2", "stateDiagram-v2")
    } else {
        has(&["->", "→"]).then_some(("flowchart", "flowchart TD"))?
    };
    lines.insert(0, line.to_owned());
    Some(kind)
}

/// Drops each `end` that closes nothing, and closes what is left open.
fn balance(lines: &mut Vec<String>, openers: &[&str]) {
    let mut open = 0usize;
    lines.retain(|line| {
        open += usize::from(openers.contains(&keyword(line)));
        line.trim().trim_end_matches(';') != "end"
            || open.checked_sub(1).map(|left| open = left).is_some()
    });
    lines.extend(std::iter::repeat_n("end".to_owned(), open));
}

/// Mermaid's comments start with `%%`, and take a line of their own.
fn comment(line: &str) -> String {
    let whole = pattern!(r"^(\s*)(?://|#)").replace(line, "$1%%");
    pattern!(r#"^(\s*)(\S.*?)\s+(?://|%%)([^\])}"]*)$"#)
        .replace(&whole, "$1%%$3\n$1$2")
        .into_owned()
}

fn spaces(line: &str) -> String {
    line.replace(['\u{a0}', '\u{3000}'], " ").replace(['\u{200b}', '\u{feff}'], "")
}

fn quotes(line: &str) -> String {
    let whole_label = pattern!(r"(^\s*|[\[({|])“([^”]*)”(\s*[\])}|:：])");
    whole_label.replace_all(line.trim_end_matches('；'), "$1\"$2\"$3").into_owned()
}

fn colon(line: &str) -> String {
    line.replacen('：', ":", 1)
}

/// Applies `mend` to what is not inside a label.
fn outside_labels(line: &str, mend: impl Fn(&str) -> String) -> String {
    let (mut out, mut done) = (String::new(), 0);
    for label in pattern!(r#""[^"]*"|\[[^\]]*\]|\([^)]*\)|\{[^}]*\}|\|[^|]*\|"#).find_iter(line) {
        out.extend([&mend(&line[done..label.start()]), label.as_str()]);
        done = label.end();
    }
    out + &mend(&line[done..])
}

fn arrows(line: &str) -> String {
    let line = pattern!(r"(\|[^|]*\|)>").replace_all(line, "$1");
    outside_labels(&line, |part| {
        pattern!(r"[-.=]*(?:-- >|[—–]+>|[→⟶]|[-=]>+)")
            .replace_all(part, |arrow: &Captures| {
                let sound = pattern!(r"^(?:--+|==+|-?\.+-)>$").is_match(&arrow[0]);
                if sound { arrow[0].to_owned() } else { "-->".to_owned() }
            })
            .into_owned()
    })
}

fn brackets(line: &str) -> String {
    outside_labels(line, |part| {
        part.replace('【', "[")
            .replace('】', "]")
            .replace('（', "(")
            .replace('）', ")")
            .replace('｜', "|")
    })
}

fn quoted(label: &str) -> String {
    let label = label.trim();
    let inner = label.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(label);
    format!("\"{}\"", inner.replace('"', "#quot;"))
}

/// Quotes the labels that hold punctuation, and closes those that are open.
fn labels(line: &str) -> String {
    let (mut out, mut done) = (String::new(), 0);
    for link in pattern!(
        r"\s*(?:<?(?:--+>|==+>|-\.+->|---+)(?:\s*\|([^|]*)\|)?|\s(?:--|==)\s.*?\s(?:--+|==+)>)\s*"
    )
    .captures_iter(line)
    {
        let whole = link.get_match();
        out.push_str(&node(&line[done..whole.start()]));
        match link.get(1).filter(|label| label.as_str().contains(PUNCTUATION)) {
            Some(label) => out.extend([
                &line[whole.start()..label.start()],
                &quoted(label.as_str()),
                &line[label.end()..whole.end()],
            ]),
            None => out.push_str(whole.as_str()),
        }
        done = whole.end();
    }
    out + &node(&line[done..])
}

const PUNCTUATION: [char; 9] = ['(', ')', '[', ']', '{', '}', '"', '|', '@'];

fn node(text: &str) -> String {
    if pattern!(r"[\])}]\s*&\s*\w+[\[({]").is_match(text) {
        return text.split('&').map(node).collect::<Vec<_>>().join("&");
    }
    let Some(parts) = pattern!(r"^([^\[({]*?)\s*([\[({].*?)((?::::\w+)?;?\s*)$").captures(text)
    else {
        return text.to_owned();
    };
    let shape = &parts[2];
    let closed = SHAPES.iter().find_map(|(open, close)| {
        Some((*open, shape.strip_prefix(open)?.strip_suffix(close)?, *close))
    });
    let unclosed = || {
        SHAPES.iter().find_map(|(open, close)| {
            let label = shape.strip_prefix(open)?;
            // A closing bracket that matches nothing in the label is the wrong one for this shape.
            let count = |signs: [char; 3]| label.matches(signs).count();
            let stray = count([')', ']', '}']) > count(['(', '[', '{']);
            Some((
                *open,
                label.strip_suffix([')', ']', '}']).filter(|_| stray).unwrap_or(label),
                *close,
            ))
        })
    };
    let Some((open, label, close)) = closed.or_else(unclosed) else { return text.to_owned() };
    let label = if label.contains(PUNCTUATION) || label.starts_with(['/', '\\']) {
        quoted(label)
    } else {
        label.to_owned()
    };
    format!("{}{open}{label}{close}{}", &parts[1], &parts[3])
}

/// A title with punctuation.
fn subgraph(line: &str) -> String {
    pattern!(r#"^(\s*subgraph\s+)([^\["]+)$"#)
        .replace(line, |parts: &Captures| format!("{}{}", &parts[1], quoted(&parts[2])))
        .into_owned()
}

/// `end` closes a subgraph, so a node cannot have that name.
fn reserved(line: &str) -> String {
    outside_labels(line, |part| pattern!(r"\bend\b").replace_all(part, "End").into_owned())
}

/// A name of several words becomes the label of a node.
fn names(line: &str) -> String {
    let parts: Vec<String> = line
        .split("-->")
        .map(|part| {
            pattern!(r"^(\s*(?:\|[^|]*\|\s*)?)(\w+(?: +\w+)+)(\s*[\[({].*|;?\s*)$")
                .replace(part, |name: &Captures| {
                    let label = if name[3].contains(['[', '(', '{']) {
                        String::new()
                    } else {
                        format!("[{}]", &name[2])
                    };
                    format!("{}{}{label}{}", &name[1], name[2].replace(' ', "_"), &name[3])
                })
                .into_owned()
        })
        .collect();
    if parts.len() > 1 { parts.join("-->") } else { line.to_owned() }
}

/// A message needs one of Mermaid's arrows and a colon, and a semicolon would end it.
fn message(line: &str) -> String {
    let line = pattern!(r"^([^:]*?)(?:[→⟶]|=+>+|[—–]+>+)").replace(line, "$1->>");
    let line = pattern!(r"^([^:]*->>?[+-]?\s*[^\s:]+)([^:]*)$").replace(&line, "$1:$2");
    let line = if line.ends_with(':') { format!("{line} ") } else { line.into_owned() };
    line.replace(';', "#59;")
}

fn slice(line: &str) -> String {
    pattern!(r"^(\s*)(.+?)\s*:\s*([0-9.]+)\s*%?\s*$")
        .replace(line, |parts: &Captures| {
            format!("{}{} : {}", &parts[1], quoted(parts[2].trim_matches('\'')), &parts[3])
        })
        .into_owned()
}
