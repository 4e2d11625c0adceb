//! What must hold for each of our parsers on any bytes. The tests and `fuzz/` both feed these.

use dsh_notes::dsh::log::Log;
use dsh_notes::note::{Document, Key};
use dsh_notes::ops::transfer::{ImportOptions, SourceKind};
use dsh_notes::ops::{Audience, Notebook, Places};
use dsh_notes::query::Query;
use dsh_notes::secret::{self, Mask, Raw};

pub type Check = fn(&[u8]);

pub const ALL: &[(&str, Check)] = &[
    ("header", header),
    ("secrets", secrets),
    ("query", query),
    ("log", session_log),
    ("markdown", markdown),
    ("json", json),
];

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// Reading keeps every byte, and a changed field reads back from the file with the rest as it was.
fn header(bytes: &[u8]) {
    let text = text(bytes);
    let Ok(note) = Document::parse("n", Raw::from(&*text)) else { return };
    assert_eq!(note.text().expose(), text);
    let others = |note: &Document| {
        (note.kind().into_owned(), note.role().name(), note.flag(Key::Sensitive), note.tags())
    };
    let mut changed = note.clone();
    changed.set_title(Raw::new("甲: \"b\" #c")).unwrap();
    changed.set_flag(Key::Deleted, true);
    changed.touch(1_800_000_000_000);
    let again = Document::parse("n", changed.text().owned()).unwrap();
    assert_eq!(again.title().expose(), "甲: \"b\" #c");
    assert!(again.flag(Key::Deleted));
    assert_eq!(others(&again), others(&note));
    let body = |note: &Document| note.body().expose().trim_start_matches(['\r', '\n']).to_owned();
    assert_eq!(body(&again), body(&note));
}

/// Spans are in order, none shows in the masked text, and masked text that comes back unchanged
/// gives the original.
fn secrets(bytes: &[u8]) {
    let text = text(bytes);
    let spans = secret::spans(&text);
    assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start));
    let mask = Mask { id: "n-1", sensitive: true };
    let masked = mask.text(Raw::new(&text));
    if let Ok(restored) = mask.restore(Raw::new(&text), Raw::new(&masked)) {
        assert_eq!(restored.expose(), text);
    }
    const MARKER: &str = "\u{10fffd}";
    let fenced = format!("{}\n```secret\n{MARKER}\n```\n", text.replace(MARKER, ""));
    let at = fenced.rfind(MARKER).unwrap();
    let hidden = secret::spans(&fenced).iter().any(|span| span.contains(&at));
    // Only a fence that is left open above can make ours mean something else.
    assert!(hidden || text.contains("```") || text.contains("~~~"));
    assert!(!hidden || !mask.text(Raw::new(&fenced)).contains(MARKER));
}

/// The first line is a query, and each of its hits is a piece of the rest.
fn query(bytes: &[u8]) {
    let text = text(bytes);
    let (query, body) = text.split_once('\n').unwrap_or((&text, &text));
    let Ok(query) = Query::parse(query) else { return };
    let body = secret::scrub(body);
    assert!(
        query.hits(&body).into_iter().all(|hit| body.get(hit).is_some_and(|hit| !hit.is_empty()))
    );
    query.excerpt(&body);
    query.pieces(&body, 40).iter().for_each(|piece| _ = query.weigh(&body, piece));
}

/// As a plain log after a good header, and as a compressed one. Reading stays within the file.
fn session_log(bytes: &[u8]) {
    let home = tempfile::tempdir().unwrap();
    let places = Places::under(home.path());
    let notes = Notebook::open(places.clone(), Some(home.path().join("notes"))).unwrap();
    let header = br#"{"type":"session","version":4,"id":"s","createdAt":1,"cwd":"/p"}"#;
    let dir = places.dsh_home.join("sessions/--p--/s");
    std::fs::create_dir_all(&dir).unwrap();
    for (file, bytes) in [
        ("session.jsonl", &[header, &b"\n"[..], bytes].concat()[..]),
        ("session.v4.jsonl.zstd", bytes),
    ] {
        std::fs::write(dir.join(file), bytes).unwrap();
        let log = Log::open(&dir).unwrap();
        let _ = notes.sessions();
        assert!(log.read_from(log.offset_of(5), |_| {}).unwrap() <= log.len);
        assert!(notes.transcript("s", true).is_ok() || file.ends_with("zstd"));
    }
}

/// Imports one file, if it is not refused. The store must then be sound and a second import
/// change nothing, and only what the preview named may be injected. Returns what agents are told afterwards.
fn import(file: &str, kind: SourceKind, bytes: &[u8]) -> String {
    let home = tempfile::tempdir().unwrap();
    let notes = Notebook::open(Places::under(home.path()), Some(home.path().join("store")))
        .unwrap()
        .for_user();
    let path = home.path().join("source").join(file);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, bytes).unwrap();
    let source = if file.ends_with(".md") { path.parent().unwrap() } else { &path };
    let preview = || {
        notes.preview_import(
            &notes.source_at(source, Some(kind))?,
            &ImportOptions::default(),
            &|_, _| {},
        )
    };
    let Ok(first) = preview() else { return String::new() };
    let announced = !first.report.agents.is_empty();
    notes.import(first, &|_, _| {}).unwrap();
    assert_eq!(notes.problems(&notes.catalog().unwrap()), []);
    assert!(!preview().unwrap().changes_something());
    assert_eq!(std::fs::read(&path).unwrap(), bytes);
    let told = notes.payload(&Audience { sessions: Vec::new(), dir: None }).unwrap().text;
    assert!(announced || told.is_empty());
    told.to_string()
}

/// No header or text of a foreign file turns injection on. Only one with an id can be our own.
fn markdown(bytes: &[u8]) {
    let has_id =
        Document::parse("n", Raw::from(&*text(bytes))).is_ok_and(|it| !it.get(Key::Id).is_empty());
    assert!(import("笔记.md", SourceKind::Markdown, bytes).is_empty() || has_id);
}

fn json(bytes: &[u8]) {
    import("notes.jsonl", SourceKind::Jsonl, bytes);
    import("notes.json", SourceKind::OtherPlugins, bytes);
}
