//! Changes to a [`Document`]. Each rewrites the lines of one key, or the body, and nothing else.

use std::path::Path;

use foldhash::HashSet;

use super::header::Layout;
use super::{
    COLORS, Document, KINDS, Key, NO_TOPIC, Role, STATUSES, Scope, color_tag, merge, tags, time,
    value,
};
use crate::error::Result;
use crate::secret::Raw;
use crate::{error, text};

impl Document {
    /// An empty note with every key that the plugin always writes.
    pub fn new(id: &str, now: i64) -> Self {
        let now = time::format(now);
        Self::unchecked(
            id,
            format!(
                "---\nid: {id}\ntitle: Untitled\ntopic: {NO_TOPIC}\nworkspace: \nfolder: \ntags: \n\
                 kind: note\nstatus: active\ninject: false\ninjectEver: false\ninjectTo: \n\
                 sensitive: false\ncreatedAt: \"{now}\"\nupdatedAt: \"{now}\"\nsessionId: \ncwd: \n\
                 logDate: \nmergedFrom: \ndispatches: \"[]\"\narchivedAt: \ndeleted: false\n---\n"
            ),
        )
    }

    fn splice(&mut self, range: std::ops::Range<usize>, with: &str) {
        self.text.replace_range(range, with);
        self.layout = Layout::of(&self.text);
    }

    /// Gives a file that was written by hand a header, with the id and title that it goes by.
    fn ensure_header(&mut self) {
        if self.layout.header.is_none() {
            let (title, name, end) = (self.title(), self.name.clone(), self.line_end());
            let at = self.layout.body;
            self.splice(at..at, &format!("---{end}---{end}"));
            for (key, text) in [(Key::Id, &*name), (Key::Title, title.expose())] {
                if let Some(spelled) = value::write_text(text) {
                    self.put(key, &spelled);
                }
            }
        }
    }

    pub(super) fn put(&mut self, key: Key, spelled: &str) {
        self.ensure_header();
        let end = text::line_end(&self.text);
        // The plugin would read a comment as part of the value, so it moves to the line above.
        let source = self.source(key).trim();
        let in_value = self.get(key) == source
            || self.list(key).iter().any(|item| key == Key::Tags && item.contains('#'));
        let comment =
            value::comment(source.lines().next().unwrap_or_default()).filter(|_| !in_value);
        let comment = comment.map(|comment| format!("{comment}{end}")).unwrap_or_default();
        self.put_lines(key, &format!("{comment}{}: {spelled}{end}", key.name()));
    }

    /// Replaces a key's lines. A new key goes after the one that precedes it in the plugin's order.
    fn put_lines(&mut self, key: Key, lines: &str) {
        let Some(header) = &self.layout.header else { return };
        let fields = &self.layout.fields;
        let range =
            fields[key as usize].as_ref().map(|field| field.lines.clone()).unwrap_or_else(|| {
                let before = fields[..key as usize].iter().rev().flatten().next();
                let at = before.map_or(header.end, |field| field.lines.end);
                at..at
            });
        self.splice(range, lines);
    }

    pub(super) fn remove(&mut self, key: Key) {
        while self.layout.fields[key as usize].is_some() {
            self.put_lines(key, "");
        }
    }

    pub fn set(&mut self, key: Key, text: &str) -> Result<()> {
        if self.get(key) != text {
            let spelled =
                value::write_text(text).ok_or_else(|| error!(BadValue, key = key.name()))?;
            self.put(key, &spelled);
        }
        Ok(())
    }

    pub fn set_flag(&mut self, key: Key, on: bool) {
        if self.flag(key) == on {
        } else if key == Key::Hidden && !on {
            self.remove(key);
        } else {
            self.put(key, &on.to_string());
        }
    }

    /// A title is one line. An empty one goes back to following the body.
    pub fn set_title(&mut self, title: Raw<&str>) -> Result<()> {
        let title = text::with_line_ends(title.expose().trim(), " ");
        let title = if title.is_empty() {
            super::title_from(self.body()).unwrap_or_else(|| "Untitled".into())
        } else {
            title.into()
        };
        self.set(Key::Title, title.expose())
    }

    fn set_choice(&mut self, key: Key, known: &[&'static str], wanted: &str) -> Result<()> {
        let word = known.iter().find(|word| word.eq_ignore_ascii_case(wanted.trim()));
        let word = word.ok_or_else(|| {
            error!(BadChoice, key = key.name(), value = wanted, choices = known.join(", "))
        })?;
        if self.choice(key, known) == *word { Ok(()) } else { self.set(key, word) }
    }

    /// `today` dates a note that becomes a log, which also ends its injection.
    pub fn set_kind(&mut self, kind: &str, today: &str) -> Result<()> {
        self.set_choice(Key::Kind, &KINDS, kind)?;
        if self.kind() == "log" {
            self.set_role(Role::Off)?;
            if self.get(Key::LogDate).is_empty() {
                self.set(Key::LogDate, today)?;
            }
        }
        Ok(())
    }

    pub fn set_status(&mut self, status: &str) -> Result<()> {
        self.set_choice(Key::Status, &STATUSES, status)
    }

    /// Sets what [`Document::tags`] returns.
    pub fn set_tags(&mut self, wanted: &[String]) -> Result<()> {
        let (old, stored) = (self.tags(), self.list(Key::Tags));
        let old = HashSet::from_iter(&old);
        if let Some(bad) = wanted.iter().find(|tag| !old.contains(tag) && !value::is_bare_item(tag))
        {
            return Err(error!(BadTag, tag = bad));
        }
        let topic = self.topic().map(|topic| topic.into_owned());
        if topic.as_ref().is_some_and(|topic| !wanted.contains(topic)) {
            self.set(Key::Topic, NO_TOPIC)?;
        }
        let (mut tags, mut seen) = (Vec::new(), HashSet::default());
        for tag in wanted {
            if seen.insert(tag) && (Some(tag) != topic.as_ref() || stored.contains(tag)) {
                tags.push(tag.clone());
            }
        }
        if tags != stored {
            // In old files the tag `convention` decides injection; a tag edit must not.
            let role = self.role();
            self.put(Key::Tags, &value::write_list(&tags));
            if self.role() != role {
                self.put(Key::Inject, &(role != Role::Off).to_string());
            }
        }
        Ok(())
    }

    /// Unpinning leaves any other status alone.
    pub fn set_pinned(&mut self, pinned: bool) -> Result<()> {
        if pinned == (self.status() == "pinned") {
            return Ok(());
        }
        self.set_status(if pinned { "pinned" } else { "active" })
    }

    pub fn set_color(&mut self, color: &str) -> Result<()> {
        if !COLORS.contains(&color) {
            return Err(error!(
                BadChoice,
                key = "color",
                value = color,
                choices = COLORS.join(", ")
            ));
        }
        let (mut tags, all) = (self.tags(), COLORS.map(color_tag));
        tags.retain(|tag| !all.contains(tag));
        tags.extend((color != COLORS[0]).then(|| color_tag(color)));
        self.set_tags(&tags)
    }

    pub fn set_log_date(&mut self, date: &str) -> Result<()> {
        let day: chrono::NaiveDate = date.parse().map_err(|_| error!(BadDate, value = date))?;
        self.set(Key::LogDate, &day.to_string())
    }

    pub fn set_role(&mut self, role: Role) -> Result<()> {
        if role == self.role() {
            return Ok(());
        }
        if role != Role::Off && self.kind() == "log" {
            return Err(error!(LogInjected));
        }
        self.put(Key::Inject, &(role != Role::Off).to_string());
        self.set_flag(Key::InjectEver, true);
        if role == Role::Off {
            self.remove(Key::InjectRole);
            return Ok(());
        }
        self.put(Key::InjectRole, role.name());
        // The plugin would misread YAML spellings of these two as "everywhere" and "not sensitive".
        let targets = self.list(Key::InjectTo);
        if !targets.is_empty() {
            self.put(Key::InjectTo, &value::write_list(&targets));
        }
        if self.flag(Key::Sensitive) {
            self.put(Key::Sensitive, "true");
        }
        Ok(())
    }

    pub fn set_scope(&mut self, scope: &Scope) -> Result<()> {
        if *scope == self.scope() {
            return Ok(());
        }
        let targets = match scope {
            Scope::All => Vec::new(),
            Scope::Sessions(ids)
                if ids.is_empty() || !ids.iter().all(|id| value::is_bare_item(id)) =>
            {
                return Err(error!(NoSession, session = ids.join(" ")));
            }
            Scope::Sessions(ids) => ids.clone(),
            Scope::Project(dir) => {
                self.set_directory(dir)?;
                vec!["project".to_owned()]
            }
        };
        self.put(Key::InjectTo, &value::write_list(&targets));
        Ok(())
    }

    /// Sets `cwd`, and `workspace` to its last component.
    pub fn set_directory(&mut self, dir: &str) -> Result<()> {
        self.set(Key::Cwd, dir)?;
        self.set(Key::Workspace, &Path::new(dir).file_name().unwrap_or_default().to_string_lossy())
    }

    /// Sets `updatedAt`. A file without a header keeps none: its modification time serves.
    pub fn touch(&mut self, now: i64) {
        if self.layout.header.is_some() {
            self.put(Key::UpdatedAt, &format!("\"{}\"", time::format(now)));
        }
    }

    pub fn set_body(&mut self, body: Raw<&str>) {
        let mut body = body.expose();
        if body == self.body().expose() {
            return;
        }
        // Text that would read as a header, or an empty file (a tombstone), needs one before it.
        if body.is_empty() || Layout::of(body).body > 0 {
            self.ensure_header();
        }
        let (mut start, mut gap) = (self.layout.body, "");
        if self.layout.header.is_some() {
            // Readers skip empty lines here, so saving them would add more with every save.
            body = body.trim_start_matches(['\r', '\n']);
            if !self.text[..start].ends_with('\n') {
                (start, gap) =
                    (self.text[..start].trim_end_matches('\r').len(), text::line_end(&self.text));
            }
        }
        self.text.truncate(start);
        self.text.push_str(gap);
        self.splice(self.text.len()..self.text.len(), body);
    }

    /// Whether `body` is what [`Document::set_body`] would have to be given to change nothing.
    pub fn has_body(&self, body: Raw<&str>) -> bool {
        let own = self.body();
        own.expose().trim_start_matches(['\r', '\n'])
            == body.expose().trim_start_matches(['\r', '\n'])
    }

    /// The masked body with the one place where `old` stands changed to `new`.
    pub fn with_passage(&self, old: Raw<&str>, new: Raw<&str>) -> Result<Raw> {
        let [old, new] =
            [old, new].map(|passage| text::with_line_ends(passage.expose(), self.line_end()));
        let masked = self.masked_body();
        match masked.matches(&old).count() {
            1 if !old.is_empty() => Ok(masked.replacen(&old, &new, 1).into()),
            count => Err(error!(Passage, count = count)),
        }
    }

    /// Adds lines at the end, in the file's own line ends.
    pub fn append(&mut self, more: Raw<&str>) {
        let end = self.line_end();
        let mut body = self.body().expose().to_owned();
        for part in ["", &text::with_line_ends(more.expose(), end)] {
            body.push_str(part);
            if !body.is_empty() && !body.ends_with('\n') {
                body.push_str(end);
            }
        }
        self.set_body(Raw::new(&body));
    }

    /// A quick test that every note with a wiki link passes.
    pub fn may_link(&self) -> bool {
        self.text[self.layout.body..].contains("[[")
    }

    /// The file without its body.
    pub fn header_only(&self) -> Self {
        Self::unchecked(&self.name, self.text[..self.layout.body].to_owned())
    }

    fn lines_of(&self, key: Key) -> &str {
        self.layout.fields[key as usize]
            .as_ref()
            .map_or("", |field| &self.text[field.lines.clone()])
    }

    /// Makes here the changes to keys that led from `from` to `to`. `injectEver` is never cleared,
    /// and tags that were added or removed here since stay so.
    pub fn replay_header(&mut self, from: &Self, to: &Self) {
        for key in Key::ALL.into_iter().filter(|&key| key != Key::UpdatedAt) {
            let lines = to.lines_of(key);
            if from.lines_of(key) == lines || key == Key::InjectEver && !to.flag(key) {
            } else if key == Key::Tags
                && ![from, to].map(|end| end.list(key)).contains(&self.list(key))
            {
                let tags = tags::replay(&self.list(key), &from.list(key), &to.list(key));
                self.put(key, &value::write_list(&tags));
            } else {
                self.ensure_header();
                self.put_lines(key, lines);
            }
        }
    }

    /// Makes here the changes that led from `from` to `to`, keeping what else has changed since.
    /// Returns whether the two overlap, in which case both texts stand between conflict markers.
    pub fn replay(&mut self, from: &Self, to: &Self) -> bool {
        self.replay_header(from, to);
        let merged = merge::merge(from.body(), to.body(), self.body());
        self.set_body(merged.text.borrowed());
        merged.conflict
    }

    fn body_lines(&self) -> foldhash::HashSet<&str> {
        self.text[self.layout.body..]
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect()
    }

    /// Whether much of the `earlier` body, or all of a short one, is gone from this one.
    pub fn wipes(&self, earlier: &Self) -> bool {
        let (old, new) = (&earlier.text[earlier.layout.body..], &self.text[self.layout.body..]);
        let (start, end) = text::common_ends(old, new);
        let [removed, added] = [old, new].map(|text| text.len() - start - end);
        removed >= 200.min(old.trim().len()).max(8) && (added < removed / 2 || start + end <= 1)
    }

    pub fn keeps_lines_of(&self, earlier: &Self) -> bool {
        self.body_lines().is_superset(&earlier.body_lines())
    }

    /// Whether this version lacks what was changed from `from` to `to`, as if it came from before.
    pub fn undoes(&self, from: &Self, to: &Self) -> bool {
        let keys = [
            Key::Title,
            Key::Folder,
            Key::Tags,
            Key::Kind,
            Key::Status,
            Key::Inject,
            Key::InjectRole,
            Key::InjectTo,
            Key::Sensitive,
            Key::Deleted,
        ];
        let key_back =
            |key: Key| from.list(key) != to.list(key) && self.list(key) == from.list(key);
        let [old, ours, now] = [from, to, self].map(Self::body_lines);
        let mut added = ours.difference(&old).peekable();
        let body_back = if added.peek().is_some() {
            let theirs: Vec<&&str> = now.difference(&old).collect();
            added.all(|line| {
                !now.contains(line) && !theirs.iter().any(|longer| longer.contains(*line))
            })
        } else {
            old != ours && old.is_subset(&now)
        };
        body_back || keys.into_iter().any(key_back)
    }
}
