//! Merges two machines' versions of a note: the header by key and the body by line.

use super::keys::{Entry, Header, JSON, LISTS, values};
use super::{Conflict, Keep, closed, differences, first_conflict, json, marked, merge};
use crate::error::Result;
use crate::note::{Document, Key, tags};
use crate::secret::Raw;

/// Opens each line of a conflict that is about a header key, and stands at the top of the body.
const HEADER_MARK: &str = "(header) ";

/// `base` is the version that both started from, if it is known. Where both changed the same words
/// or the same key, both texts stand in the body between conflict markers.
pub fn merge_notes(
    base: Option<&Document>,
    mine: &Document,
    theirs: &Document,
) -> Result<Document> {
    let (header, disputes) = merge_headers(base, mine, theirs);
    let end = mine.line_end();
    let with = |body: &str| header.with_body(mine.name(), Raw::new(&format!("{disputes}{body}")));
    let merged = with(&match base {
        Some(base) => merge(base.body(), mine.body(), theirs.body()).text.into_exposed(),
        None => compared(mine.body().expose(), theirs.body().expose(), end),
    })?;
    // Lines of one side may have landed beyond the fence that the other side closed.
    let (mask, sides) = (merged.mask(), [mine.body(), theirs.body()]);
    let whole = marked(sides[0].expose(), sides[1].expose(), end);
    if mask.hides_something(Raw::new(&whole)) {
        let (shown, open) = (merged.masked_body(), sides.map(|side| mask.text(side)));
        let open: foldhash::HashSet<&str> = open.iter().flat_map(|it| it.lines()).collect();
        let written: foldhash::HashSet<&str> = whole.lines().collect();
        let is_marker = |line| [super::MINE, super::BETWEEN, super::THEIRS].contains(&line);
        if shown.lines().any(|it| written.contains(it) && !open.contains(it) && !is_marker(it)) {
            return with(&whole);
        }
    }
    Ok(merged)
}

/// With no common version, nobody can tell an addition from a removal, so the user is asked.
fn compared(mine: &str, theirs: &str, end: &str) -> String {
    let texts = [mine, theirs].map(|text| closed(text, end));
    let [old, new] = [0, 1].map(|side| texts[side].split_inclusive('\n').collect::<Vec<_>>());
    let bare = [&old, &new].map(|all| all.iter().map(|line| line.trim_end()).collect::<Vec<_>>());
    let (mut out, mut done) = (String::new(), 0);
    for (ours, others) in differences(&bare[0], &bare[1]) {
        out += &old[done..ours.start].concat();
        done = ours.end;
        out += &marked(&old[ours].concat(), &new[others].concat(), end);
    }
    if out.is_empty() { mine.to_owned() } else { out + &old[done..].concat() }
}

/// The merged header, and the conflicts that it leaves for the body.
fn merge_headers(base: Option<&Document>, mine: &Document, theirs: &Document) -> (Header, String) {
    let age = |note: &Document| (note.time(Key::UpdatedAt), note.revision().to_string());
    let mine_is_newer = age(mine) > age(theirs);
    let (newer, older) = if mine_is_newer { (mine, theirs) } else { (theirs, mine) };
    let (old, ours, others) = (base.map(Header::of), Header::of(mine), Header::of(theirs));
    let (mut header, mut disputes) = (ours.clone(), String::new());
    let (named, was_named) =
        ([&ours, &others].map(Header::by_name), old.as_ref().map(Header::by_name));
    let only_theirs = others.entries.iter().filter(|entry| !named[0].contains_key(&*entry.name));
    for Entry { name, key, .. } in ours.entries.iter().chain(only_theirs) {
        let was = was_named.as_ref().and_then(|old| old.get(&**name).copied());
        let [own, other] = named.each_ref().map(|side| side.get(&**name).copied());
        let meaning = |note: &Document, entry: Option<&Entry>| match key {
            Some(key) => values(note, *key),
            None => Vec::from_iter(entry.map(|entry| entry.lines.replace('\r', ""))),
        };
        let (before, a, b) =
            (base.map(|base| meaning(base, was)), meaning(mine, own), meaning(theirs, other));
        let before = before.or_else(|| (own.is_none() || other.is_none()).then(Vec::new));
        if a == b || before.as_ref() == Some(&b) {
            continue;
        }
        let (Some(own), Some(other), false) = (own, other, before.as_ref() == Some(&a)) else {
            match other {
                Some(other) => header.put(other.clone()),
                None if before.as_ref() == Some(&a) => header.entries.retain(|it| it.name != *name),
                None => {}
            }
            continue;
        };
        header.put(if mine_is_newer { own } else { other }.clone());
        match *key {
            // Two scopes joined would reach agents that neither side chose.
            Some(key) if LISTS.contains(&key) && key != Key::InjectTo => {
                header.set(key, &tags::replay(&a, &before.unwrap_or_default(), &b))
            }
            Some(key) if JSON.contains(&key) => {
                let [was, first, second] =
                    [base, Some(newer), Some(older)].map(|note| note?.json(key));
                if let Some(json) = json::merge(was.as_ref(), first.as_ref(), second.as_ref()) {
                    header.set(key, &[super::keys::json_text(&json)]);
                }
            }
            Some(key @ Key::CreatedAt) => header.set(key, &a.min(b)),
            Some(key @ (Key::Sensitive | Key::InjectEver)) => header.set(key, &["true".into()]),
            Some(key @ (Key::Inject | Key::Deleted)) => header.set(key, &["false".into()]),
            None | Some(Key::Title | Key::Topic | Key::Kind | Key::Status) => {
                let [own, other] = [own, other].map(|entry| {
                    let lines = entry.lines.split_inclusive('\n');
                    lines.flat_map(|line| [HEADER_MARK, line]).collect::<String>()
                });
                disputes += &marked(&own, &other, mine.line_end());
            }
            Some(_) => {}
        }
    }
    (header, disputes)
}

impl Conflict {
    /// [`Conflict::resolve`], which leaves nothing in the body of a key that goes to the header.
    pub fn settle(&self, text: Raw<&str>, keep: Keep) -> Raw {
        let [before, after] =
            [&text.expose()[..self.range.start], &text.expose()[self.range.end..]];
        match self.chosen_key(text, keep) {
            Some(_) => [before, after].concat().into(),
            None => self.resolve(text, keep),
        }
    }

    /// If this conflict is about a header key and one side is kept: a header with just that key.
    pub fn chosen_key(&self, text: Raw<&str>, keep: Keep) -> Option<Document> {
        let side =
            self.sides[[Keep::Mine, Keep::Theirs].iter().position(|it| *it == keep)?].clone();
        let lines = text.expose()[side].split_inclusive('\n');
        let lines: String = lines.map(|it| it.strip_prefix(HEADER_MARK)).collect::<Option<_>>()?;
        let note = Document::unchecked("", format!("---\n{lines}---\n"));
        // Only keys that a merge disputes: text in a body must not switch injection on.
        let disputed = |entry: &Entry| {
            matches!(entry.key, None | Some(Key::Title | Key::Topic | Key::Kind | Key::Status))
        };
        matches!(&Header::of(&note).entries[..], [entry] if disputed(entry)).then_some(note)
    }
}

impl Document {
    /// Takes the keys of a header that [`Conflict::chosen_key`] gave.
    pub fn take_keys(&mut self, chosen: &Self) -> Result<()> {
        let mut header = Header::of(self);
        Header::of(chosen).entries.into_iter().for_each(|entry| header.put(entry));
        header.with_body(&self.name, self.body()).map(|note| *self = note)
    }

    /// Settles every conflict the same way, and returns how many there were.
    pub fn resolve_conflicts(&mut self, keep: Keep) -> Result<usize> {
        let mut count = 0;
        while let Some(conflict) = first_conflict(self.body()) {
            let chosen = conflict.chosen_key(self.body(), keep);
            self.set_body(conflict.settle(self.body(), keep).borrowed());
            chosen.iter().try_for_each(|chosen| self.take_keys(chosen))?;
            count += 1;
        }
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn note(header: &str, body: &str) -> Document {
        Document::parse("n", format!("---\n{header}\n---\n{body}").into()).unwrap()
    }

    #[test]
    fn keys_merge_one_by_one_and_tags_as_sets() {
        let base = note("title: a\ntags: x, y\nold: 1\nkind: note", "1\n2\n");
        let mine = note("title: b\ntags: x, y, m\nold: 1\nkind: note", "one\n2\n");
        let theirs = note("title: a\ntags: y, t\nkind: todo\nnew:\n  - 2", "1\ntwo\n");
        assert_eq!(
            merge_notes(Some(&base), &mine, &theirs).unwrap().text().expose(),
            "---\ntitle: b\ntags: y, m, t\nkind: todo\nnew:\n  - 2\n---\none\ntwo\n"
        );
    }

    #[test]
    fn two_titles_both_survive_until_one_is_chosen() {
        let [base, mine, theirs] = ["a", "b", "c"].map(|it| note(&format!("title: {it}"), "x\n"));
        for (keep, chosen) in [(Keep::Mine, &mine), (Keep::Theirs, &theirs)] {
            let mut merged = merge_notes(Some(&base), &mine, &theirs).unwrap();
            assert_eq!(merged.resolve_conflicts(keep).unwrap(), 1);
            assert_eq!(merged.text().expose(), chosen.text().expose());
        }
    }

    #[test]
    fn a_merge_moves_no_line_out_of_a_secret_span() {
        let base = note("title: a", "```secret\nfirst value\nplain\n```\n");
        let mine = note("title: a", "```secret\nfirst value\n```\nplain\n");
        let theirs = note("title: a", "```secret\nfirst value\nplain\nsecond value\n```\n");
        for base in [Some(&base), None] {
            let merged = merge_notes(base, &mine, &theirs).unwrap();
            assert!(merged.body().expose().contains("second value"));
            assert!(!merged.masked_body().contains("value"), "{}", merged.masked_body());
        }
    }
}
