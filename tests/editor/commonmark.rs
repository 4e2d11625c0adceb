//! Every example of the CommonMark specification opens in rich mode and keeps its text.

use std::process::Command;

use dsh_notes::editor::{Buffer, Editor, Surroundings};
use pulldown_cmark::{Event, Parser};
use regex::Regex;
use serde::Deserialize;

#[derive(Deserialize)]
struct Example {
    number: usize,
    markdown: String,
    html: String,
}

/// `[[foo]]` is text to CommonMark, and here a link that shows its note's title.
struct AsWritten;

impl Surroundings for AsWritten {
    fn title(&self, target: &str) -> Option<String> {
        Some(format!("[[{target}]]"))
    }

    fn picture_rows(&self, _: &str, _: usize) -> usize {
        0
    }

    fn cover(&self, _: usize) -> String {
        String::new()
    }
}

/// The cursor's line is source, where `&copy;` stands for its character.
fn with_entities_read(rows: &str, entity: &Regex) -> String {
    let read = |found: &regex::Captures<'_>| {
        let text = Parser::new(&found[0]).filter_map(|event| {
            if let Event::Text(text) = event { Some(text.into_string()) } else { None }
        });
        format!("{}{}", &found[0], text.collect::<String>())
    };
    entity.replace_all(&rows.replace('\n', ""), read).into_owned()
}

fn examples() -> Vec<Example> {
    let package =
        std::env::var("COMMONMARK_SPEC").expect("COMMONMARK_SPEC is the package's folder");
    let script = "console.log(JSON.stringify(require(process.argv[1]).tests))";
    let output = Command::new("node").args(["-e", script, &package]).output().expect("node runs");
    // The specification draws a tab as an arrow.
    serde_json::from_str(&String::from_utf8(output.stdout).unwrap().replace('→', "\\t")).unwrap()
}

/// What a browser would show, without white space.
fn text_of(html: &str, tag: &Regex) -> String {
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
    let text = entities
        .iter()
        .fold(tag.replace_all(html, "").into_owned(), |text, (name, c)| text.replace(name, c));
    text.split_whitespace().collect()
}

/// The text of the rows, which must fit the pane. `cursor` gives the editor the focus.
fn shown(example: &Example, columns: usize, cursor: Option<usize>) -> String {
    let mut editor = Editor::new(Buffer::new(example.markdown.as_str().into(), "\n"));
    (editor.rich, editor.focused) = (true, cursor.is_some());
    editor.resize(columns, 1000);
    editor.buffer.move_to(cursor.unwrap_or(0), false);
    let rows = editor.frame(&AsWritten).rows;
    let texts: Vec<String> =
        rows.iter().map(|row| row.cells.iter().map(|cell| &*cell.text).collect()).collect();
    for row in &texts {
        assert!(
            dsh_notes::text::width(row) <= columns,
            "example {}: {row:?} at {columns}",
            example.number
        );
    }
    texts.join("\n")
}

fn holds_in_order(text: &str, wanted: &str) -> bool {
    let mut rest = text.chars();
    wanted.chars().all(|wanted| rest.any(|c| c == wanted))
}

#[test]
#[ignore = "needs node and the commonmark-spec package"]
fn every_example_fits_the_pane_with_none_of_its_text_missing() {
    let (examples, tag) = (examples(), Regex::new("<[^<>]*>").unwrap());
    let entity = Regex::new(r"&#?\w+;").unwrap();
    assert_eq!(examples.len(), 652);
    let failure = |example: &Example| {
        let wanted = text_of(&example.html, &tag);
        let cursors = dsh_notes::text::lines(&example.markdown).map(|(start, _)| Some(start));
        let mut views = [None]
            .into_iter()
            .chain(cursors)
            .flat_map(|cursor| [20, 50, 120].map(|columns| (columns, cursor)));
        views.find_map(|(columns, cursor)| {
            let rows = shown(example, columns, cursor);
            let rows = if cursor.is_some() { with_entities_read(&rows, &entity) } else { rows };
            let report = || {
                format!(
                    "example {} at {columns} columns, cursor {cursor:?}: {rows:?} lacks {wanted:?}",
                    example.number
                )
            };
            (!holds_in_order(&rows, &wanted)).then(report)
        })
    };
    let failures: Vec<_> = examples.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
