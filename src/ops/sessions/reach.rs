//! The three circles that a note can belong to: a session, a project, and everything.

use std::path::Path;

use crate::note::short_session;
use crate::ops::{Catalog, Entry, Flag, Notebook};
use crate::outbound;
use crate::store::project::{self, Members};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reach {
    Session,
    Project,
    #[default]
    Everywhere,
}

impl Reach {
    pub const ALL: [Self; 3] = [Self::Session, Self::Project, Self::Everywhere];

    pub fn name(self) -> &'static str {
        ["session", "project", "everywhere"][self as usize]
    }
}

/// One session and one project, ready to be tried on every entry of a catalog.
pub struct Circles {
    session: Option<String>,
    project: Members,
}

outbound! {
    /// How many notes each [`Reach`] holds.
    #[derive(Copy, Default)]
    pub struct Tally {
        pub session: usize,
        pub project: usize,
        pub all: usize,
    }
}

impl Circles {
    pub fn new(dir: &Path, session: Option<&str>) -> Self {
        Self {
            session: session.map(|id| short_session(id).to_owned()),
            project: Members::of(&project::root_of(dir)),
        }
    }

    /// Whether a note was made there, or is scoped to it.
    pub fn hold(&self, reach: Reach, entry: &Entry) -> bool {
        match reach {
            Reach::Session => entry.sessions().any(|id| Some(id) == self.session.as_deref()),
            Reach::Project => self.project.include(entry.cwd()),
            Reach::Everywhere => true,
        }
    }
}

impl Notebook {
    /// Counts the notes that browsing shows: none in the trash, and hidden ones only if `hidden`.
    pub fn tally(&self, catalog: &Catalog, circles: &Circles, hidden: bool) -> Tally {
        let folders = self.folders().unwrap_or_default();
        let concealed = |entry: &Entry| {
            entry.is(Flag::Hidden) || entry.is(Flag::System) || folders.is_concealed(entry.folder())
        };
        let mut counts = [0; 3];
        for entry in
            catalog.notes().filter(|it| !it.is(Flag::Trashed) && (hidden || !concealed(it)))
        {
            for reach in Reach::ALL {
                counts[reach as usize] += usize::from(circles.hold(reach, entry));
            }
        }
        let [session, project, all] = counts;
        Tally { session, project, all }
    }
}
