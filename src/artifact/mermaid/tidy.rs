//! merman's terminal text, without the records and byte counts that it adds for programs.

use regex::Captures;

use crate::text;

/// Text in which entity codes, which the parser leaves in a form of its own, are characters.
pub fn decoded(text: &str) -> String {
    let character = |code: &Captures| match &code[1] {
        "quot" => "\"".into(),
        "amp" => "&".into(),
        "lt" => "<".into(),
        "gt" => ">".into(),
        "nbsp" => " ".into(),
        name => name
            .parse()
            .ok()
            .and_then(char::from_u32)
            .map_or_else(|| format!("#{name};"), String::from),
    };
    pattern!(r"ﬂ°°?(\w+)¶ß").replace_all(text, character).into_owned()
}

/// What follows a decoded label keeps its column.
fn aligned(row: &str) -> String {
    let label = |found: &Captures| {
        let shown = text::harmless(&decoded(&found[0])).replace(['\n', '\t'], " ");
        let lost = text::width(&found[0]).saturating_sub(text::width(&shown));
        shown + &" ".repeat(lost)
    };
    text::harmless(pattern!(r"ﬂ°[^─-◿]*").replace_all(row, label).trim_end()).replace('\t', " ")
}

/// Of the records under a drawing, the words that its keys such as `E1` stand for.
fn legend(records: &[&str]) -> Vec<String> {
    let entry = |record: &&str| {
        let words = pattern!(
            r#"\b(?:label|message|title|descr|techn|text)=(?:\{text:)?"((?:[^"\\]|\\.)+)""#
        )
        .captures_iter(record);
        let words: Vec<_> = words.map(|found| found[1].replace("\\\"", "\"")).collect();
        let key = pattern!(r"^[A-Z]\d+ ").find(record)?.as_str();
        (!words.is_empty() && words != ["global"]).then(|| format!("{key}{}", words.join(" · ")))
    };
    records.iter().filter_map(entry).collect()
}

pub fn rows(output: &str) -> Vec<String> {
    let lines: Vec<&str> = output.trim_matches('\n').lines().collect();
    let end = lines.iter().position(|line| pattern!(r"^(?:\w+ records|Details:)$").is_match(line));
    let (drawing, records) = lines.split_at(end.filter(|&end| end > 0).unwrap_or(lines.len()));
    let plain = |line: &&str| {
        let line = pattern!(r#" \[id\(bytes=\d+\)="[^"]*"\]|\bbytes=\d+ "#).replace_all(line, "");
        let line = pattern!(r#"\w+\(bytes=\d+\)="((?:[^"\\]|\\.)*?) *""#)
            .replace_all(&line, |found: &Captures| found[1].replace("\\\"", "\""));
        let refers = records.first() == Some(&"Details:");
        if refers {
            pattern!(r" \[\d+\]$").replace(&line, "").into_owned()
        } else {
            line.into_owned()
        }
    };
    let is_about_itself = |line: &str| {
        pattern!(r"^(?:direction: \w+$|Git branch tracks |o normal; X |Arrows point to |x / crossed |C keys identify )").is_match(line)
    };
    let kept = drawing.iter().filter(|line| !is_about_itself(line)).map(plain);
    let mut rows: Vec<_> = kept.chain(legend(records)).map(|row| aligned(&row)).collect();
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    rows
}
