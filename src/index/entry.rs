//! What the catalog knows about one file: enough to list, filter and count it, all of it masked.

use std::sync::Arc;

use serde_json::Value;

use crate::error::{Error, Kind};
use crate::note::tags::color_of;
use crate::note::{COLORS, Document, Key, Role, Scope, short_session};
use crate::secret::scrub;

const PARTS: usize = 10;

#[derive(Clone, Copy)]
pub enum Flag {
    Convention = 1,
    Reference = 1 << 1,
    /// Its role is in effect: it is not trashed, superseded or a log.
    Live = 1 << 2,
    Sensitive = 1 << 3,
    Hidden = 1 << 4,
    Trashed = 1 << 5,
    Pinned = 1 << 6,
    /// The name is taken but holds no note: a tombstone or a directory.
    Absent = 1 << 7,
    Unreadable = 1 << 8,
    Symlink = 1 << 9,
    /// Another file has the better claim to its `id`. Worked out in memory, never stored.
    Copy = 1 << 10,
    EverInjected = 1 << 11,
    /// Its kind is `sys`.
    System = 1 << 12,
    Scheduled = 1 << 13,
    /// It has been sent to a session.
    Dispatched = 1 << 14,
    /// One of its dispatches has no receipt yet.
    Awaited = 1 << 15,
    /// It is the result of a merge.
    Merged = 1 << 16,
    /// Its text may hold a wiki link.
    Linking = 1 << 17,
}

/// The texts share one allocation, since there may be a hundred thousand entries.
#[derive(Clone, PartialEq)]
pub struct Entry {
    text: Arc<str>,
    ends: [u32; PARTS],
    flags: u32,
    /// A digest of the file's inode data when it was read, or 0 if that proves nothing.
    pub(super) stamp: u64,
    pub updated: i64,
    pub created: i64,
    /// The header's `useCount`. The plugin's telemetry may know of more.
    pub uses: u16,
}

impl Entry {
    fn new(parts: [&str; PARTS], flags: u32, updated: i64) -> Self {
        let mut end = 0;
        let ends = parts.map(|part| {
            end += part.len() as u32;
            end
        });
        Self {
            text: parts.concat().into(),
            ends,
            flags,
            stamp: 0,
            updated,
            created: updated,
            uses: 0,
        }
    }

    /// `modified` stands in for a missing `updatedAt`.
    pub fn of(note: &Document, modified: i64) -> Self {
        let (mask, role, status) = (note.mask(), note.role(), note.status());
        let dispatches =
            note.get(Key::Dispatches).contains('{').then(|| note.json(Key::Dispatches));
        let dispatches = dispatches.flatten().unwrap_or_default();
        let dispatches = dispatches.as_array().map_or(&[][..], Vec::as_slice);
        let is_open = |sent: &Value| sent["done"] != true && sent["dispatchStatus"] != "done";
        let flags = [
            (Flag::Convention, role == Role::Convention),
            (Flag::Reference, role == Role::Reference),
            (Flag::Live, role != Role::Off && note.live_role() == role),
            (Flag::Sensitive, note.flag(Key::Sensitive)),
            (Flag::Hidden, note.flag(Key::Hidden)),
            (Flag::Trashed, note.flag(Key::Deleted)),
            (Flag::Pinned, status == "pinned"),
            (Flag::EverInjected, note.flag(Key::InjectEver)),
            (Flag::System, note.kind() == "sys"),
            (Flag::Scheduled, note.get(Key::Schedule).contains('{')),
            (Flag::Dispatched, !dispatches.is_empty()),
            (Flag::Awaited, dispatches.iter().any(is_open)),
            (Flag::Merged, !note.list(Key::MergedFrom).is_empty()),
            (Flag::Linking, note.may_link()),
        ];
        let tags: Vec<String> =
            note.tags().iter().map(|tag| mask.value(tag).replace('\n', " ")).collect();
        let mut sessions = vec![note.get(Key::SessionId).replace('\n', " ")];
        if let Scope::Sessions(ids) = note.scope() {
            sessions.extend(ids);
        }
        let parts = [
            note.name(),
            &note.masked_title(),
            &scrub(note.get(Key::Folder)),
            &tags.join("\n"),
            &scrub(note.kind()),
            &scrub(status),
            &mask.value(&note.topic().unwrap_or_default()),
            &scrub(note.other_id().unwrap_or_default()),
            &mask.value(&note.get(Key::Cwd)),
            &scrub(sessions.join("\n")),
        ];
        let flags = flags.iter().filter(|(_, on)| *on).map(|(flag, _)| *flag as u32).sum();
        let updated = note.time(Key::UpdatedAt).unwrap_or(modified);
        let uses = note.get(Key::UseCount).parse::<u64>().unwrap_or(0);
        Self {
            created: note.time(Key::CreatedAt).unwrap_or(updated),
            uses: uses.try_into().unwrap_or(u16::MAX),
            ..Self::new(parts, flags, updated)
        }
    }

    pub(super) fn absent(name: &str) -> Self {
        Self::new([name, "", "", "", "", "", "", "", "", ""], Flag::Absent as u32, 0)
    }

    /// The reason is kept as a code and a cause, so that it is told in the language of the day.
    pub(super) fn unreadable(name: &str, error: &Error) -> Self {
        let cause =
            error.details.iter().find(|(key, _)| *key == "cause").map_or("", |(_, cause)| cause);
        let parts = [name, "", "", "", error.kind.code(), cause, "", "", "", ""];
        Self::new(parts, Flag::Unreadable as u32, 0)
    }

    pub fn problem(&self) -> Option<Error> {
        let kind = Kind::ALL
            .iter()
            .copied()
            .find(|kind| self.is(Flag::Unreadable) && kind.code() == self.part(4))?;
        let details =
            vec![("path", scrub(format!("{}.md", self.name()))), ("cause", scrub(self.part(5)))];
        Some(Error { kind, details })
    }

    fn part(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..self.ends[index] as usize]
    }

    pub fn name(&self) -> &str {
        self.part(0)
    }

    pub fn title(&self) -> &str {
        self.part(1)
    }

    pub fn folder(&self) -> &str {
        self.part(2)
    }

    pub fn tags(&self) -> impl Iterator<Item = &str> {
        // A list of characters is searched inline, which is quicker on texts this short.
        self.tag_lines().split_terminator(['\n'])
    }

    /// The tags, one to a line.
    pub fn tag_lines(&self) -> &str {
        self.part(3)
    }

    pub fn kind(&self) -> &str {
        self.part(4)
    }

    pub fn status(&self) -> &str {
        self.part(5)
    }

    pub fn topic(&self) -> &str {
        self.part(6)
    }

    /// The `id` key, where it is not the file's name.
    pub fn other_id(&self) -> Option<&str> {
        Some(self.part(7)).filter(|id| !id.is_empty())
    }

    /// The directory that it was made in, or is scoped to.
    pub fn cwd(&self) -> &str {
        self.part(8)
    }

    /// The full id of the session that it was made in; empty if there was none.
    pub fn session(&self) -> &str {
        self.part(9).split('\n').next().unwrap_or_default()
    }

    /// The short ids of the session that it was made in and of those that it is scoped to.
    pub fn sessions(&self) -> impl Iterator<Item = &str> {
        self.part(9).split(['\n']).filter(|id| !id.is_empty()).map(short_session)
    }

    /// One of [`COLORS`].
    pub fn color(&self) -> &'static str {
        self.tags().find_map(color_of).unwrap_or(COLORS[0])
    }

    /// The tags, without the one that gives it its colour.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.tags().filter(|tag| color_of(tag).is_none())
    }

    pub fn is(&self, flag: Flag) -> bool {
        self.flags & flag as u32 != 0
    }

    pub(super) fn mark(&mut self, flag: Flag, on: bool) {
        self.flags = self.flags & !(flag as u32) | if on { flag as u32 } else { 0 };
    }

    pub fn is_note(&self) -> bool {
        !self.is(Flag::Absent) && !self.is(Flag::Unreadable)
    }

    /// Whether agents in its scope are told about it.
    pub fn reaches_agents(&self) -> bool {
        self.is(Flag::Live) && !self.is(Flag::Copy)
    }

    /// Sorts pinned notes first, then the most recently updated.
    pub fn list_order(&self) -> (bool, i64, &str) {
        (!self.is(Flag::Pinned), -self.updated, self.name())
    }

    pub(super) fn same_texts(&self, other: &Self) -> bool {
        self.text == other.text
    }

    pub(super) fn encode(&self, out: &mut Vec<u8>) {
        out.extend(self.stamp.to_le_bytes());
        out.extend(self.updated.to_le_bytes());
        out.extend(self.created.to_le_bytes());
        out.extend(self.uses.to_le_bytes());
        out.extend(self.flags.to_le_bytes());
        out.extend(self.ends.iter().flat_map(|end| end.to_le_bytes()));
        out.extend(self.text.as_bytes());
    }

    pub(super) fn decode(bytes: &mut &[u8]) -> Option<Self> {
        let stamp = u64::from_le_bytes(take(bytes)?);
        let updated = i64::from_le_bytes(take(bytes)?);
        let created = i64::from_le_bytes(take(bytes)?);
        let uses = u16::from_le_bytes(take(bytes)?);
        let flags = u32::from_le_bytes(take(bytes)?);
        let mut ends = [0; PARTS];
        for end in &mut ends {
            *end = u32::from_le_bytes(take(bytes)?);
        }
        let text = simdutf8::basic::from_utf8(bytes.split_off(..ends[PARTS - 1] as usize)?).ok()?;
        Some(Self { text: text.into(), ends, flags, stamp, updated, created, uses })
    }
}

pub(super) fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}
