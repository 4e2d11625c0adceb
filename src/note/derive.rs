//! New notes that are made from others: a copy, and a merge.

use super::{Document, Key, Role, tags, time, title_from, value};
use crate::error::Result;
use crate::secret::{Fence, Raw, spans};
use crate::text;

/// The line that closes a fenced block which `body` leaves open.
pub fn missing_fence(body: &str) -> Option<String> {
    let mut open = None;
    body.lines().for_each(|line| Fence::step(&mut open, line));
    open.map(|fence| if fence.tilde { "~" } else { "`" }.repeat(fence.len))
}

impl Document {
    /// A copy under a new id, titled by `retitle`. It is not injected or pinned, and has no
    /// schedule and no dispatches.
    pub fn copy(&self, id: &str, now: i64, retitle: impl Fn(&str) -> String) -> Result<Self> {
        let mut copy = Self::unchecked(id, self.text.clone());
        copy.drop_secret_title();
        let title = retitle(copy.title().expose());
        copy.set_title(Raw::new(&title))?;
        copy.set(Key::Id, id)?;
        copy.set(Key::CreatedAt, &time::format(now))?;
        copy.set_role(Role::Off)?;
        copy.set_pinned(false)?;
        for key in [Key::InjectEver, Key::Deleted] {
            copy.set_flag(key, false);
        }
        use Key::*;
        for key in [ContractType, Origin, RefNote, RunLog, Schedule, Dispatches, UseCount] {
            copy.remove(key);
        }
        Ok(copy)
    }

    pub fn set_merged_from(&mut self, names: &[String]) {
        self.put(Key::MergedFrom, &value::write_list(names));
    }

    /// Fills a blank note from `members`, which come oldest first, each with its time of update.
    pub fn merge_from(
        &mut self,
        members: &[(i64, Self)],
        title: Option<Raw<&str>>,
        now: i64,
    ) -> Result<()> {
        let (Some((started, first)), Some((_, last))) = (members.first(), members.last()) else {
            return Ok(());
        };
        let notes = || members.iter().map(|(_, note)| note);
        let topic = last.topic().map(|topic| Raw::from(&*topic));
        let title = title.filter(|title| !title.is_blank()).map(|title| title.owned());
        let title = title.or(topic).unwrap_or_else(|| last.title());
        self.set_body(merged_body(members, title.expose()).borrowed());
        self.set_title(title.borrowed())?;
        self.drop_secret_title();
        for key in [Key::Topic, Key::Workspace, Key::Folder, Key::SessionId, Key::Cwd] {
            if !last.get(key).is_empty() {
                self.set(key, &last.get(key))?;
            }
        }
        let (mut seen, mut colors) = (foldhash::HashSet::default(), 0);
        let mut all: Vec<String> = notes().flat_map(Self::tags).collect();
        all.retain(|tag| {
            let color = tags::color_of(tag).inspect(|_| colors += 1);
            (color.is_none() || colors == 1) && seen.insert(tag.clone())
        });
        self.put(Key::Tags, &value::write_list(&all));
        self.set(Key::CreatedAt, &time::format(first.time(Key::CreatedAt).unwrap_or(*started)))?;
        self.set(Key::ArchivedAt, &time::format(now))?;
        let sensitive = title.holds_credential() || notes().any(|note| note.mask().sensitive);
        self.set_flag(Key::Sensitive, sensitive);
        let injected = |note: &Self| note.flag(Key::InjectEver) || note.role() != Role::Off;
        self.set_flag(Key::InjectEver, notes().any(injected));
        self.set_merged_from(&Vec::from_iter(notes().map(|note| note.name().to_owned())));
        self.check_limits()
    }
}

/// Each member under its date, and under its title unless that has been said.
fn merged_body(members: &[(i64, Document)], title: &str) -> Raw {
    let mut said: foldhash::HashSet<String> =
        [title, "Untitled"].map(str::to_owned).into_iter().collect();
    let has_secrets = members.iter().any(|(_, note)| !spans(note.body().expose()).is_empty());
    let section = |(updated, note): &(i64, Document)| {
        let mut section =
            format!("## {}\n\n", time::format(*updated).split('T').next().unwrap_or(""));
        let own = note.title();
        if title_from(note.body()).as_ref() != Some(&own)
            && !note.title_is_secret(own.expose())
            && said.insert(own.expose().to_owned())
        {
            section += &format!("### {}\n\n", text::with_line_ends(own.expose(), " "));
        }
        let body = note.body().expose().replace("\r\n", "\n");
        section += body.trim_start_matches('\n').trim_end();
        section.extend(missing_fence(&body).map(|fence| format!("\n{fence}")));
        // The plugin pairs fences by counting, and one left over would turn later secrets inside out.
        if has_secrets && section.lines().filter(|line| line.starts_with("```")).count() % 2 == 1 {
            section += "\n```";
        }
        section + "\n"
    };
    members.iter().map(section).collect::<Vec<_>>().join("\n").into()
}
