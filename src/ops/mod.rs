//! Every operation, written once. The app, the commands and the agent's tools only call these.

mod agents_md;
mod assets;
mod body;
mod capture;
mod change;
mod consent;
mod desktop;
mod diff;
pub mod dispatch;
pub mod doctor;
mod dsh;
mod facets;
mod find;
mod folders;
mod inject;
mod ledger;
mod links;
mod live;
mod meaning;
mod memory;
pub mod model;
pub mod organise;
mod passages;
mod plan;
mod resolve;
mod reverted;
mod roster;
pub mod sessions;
pub mod settings;
mod sieve;
mod text_index;
pub mod transfer;
mod usage;
mod versions;
mod view;
pub mod visual;
mod write;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use parking_lot::Mutex;

pub use assets::{AssetRow, Attached, StoredImage, is_asset_address};
pub use body::{BodyEdit, Edited, Revise};
pub use capture::{Captured, Origin};
pub use change::{Change, Changed, Undo};
pub use consent::AuditRow;
pub use desktop::Clip;
pub use diff::DiffLine;
pub use dsh::{DshStatus, SessionRow};
pub use find::{Found, Hit, Request};
pub use folders::FolderRow;
pub use inject::Audience;
pub use ledger::Ledger;
pub use links::{LinkRow, Links, Resolved, complete_link, resolve_links};
pub use live::{Live, Update};
pub use meaning::{By, Follower, MeaningStatus, Readiness};
pub use memory::Memory;
pub use passages::{Passage, Passages};
pub use plan::PlanView;
pub use roster::{Roster, RosterRow, View};
pub use text_index::IndexStatus;
pub use versions::{Version, VersionRow};
pub use view::{Listing, NoteView, One};

pub use crate::config::{Config, KeyTable, Meaning, Places};
pub use crate::index::{Catalog, Entry, Flag, Progress};
pub use crate::media::clipboard::copy_to_clipboard;
pub use crate::media::dropped::dropped_images;
pub use crate::media::picture::{png, scaled};
pub use crate::media::viewer::open_web;
pub use crate::store::drafts::Draft;
pub use crate::store::read_text;

use crate::config::env_path;
use crate::error::{At, Error, Result};
use crate::index::{Cache, Check};
use crate::note::Document;
use crate::secret::{Masked, scrub};
use crate::store::drafts::Drafts;
use crate::store::{Store, parallel, project};
use crate::{error, t};

pub struct Notebook {
    store: Store,
    places: Places,
    config: parking_lot::Mutex<Arc<Config>>,
    pub(crate) dsh: crate::dsh::Home,
    /// Names this store's folders outside it.
    key: String,
    drafts: Drafts,
    /// Whether a write has replaced text that a cache may hold, and whether that hid a title or tag.
    outdated: Mutex<Option<bool>>,
    /// The session of the agent that this notebook acts for, if it is not the user's.
    agent: Option<String>,
    meaning: meaning::State,
    indexing: Mutex<text_index::Indexing>,
    sittings: Mutex<HashMap<String, write::Sitting>>,
    write_watcher: parking_lot::Mutex<Option<write::Watcher>>,
}

fn now() -> i64 {
    chrono::Utc::now().timestamp_millis()
}

impl Notebook {
    /// Finds the store and sets the language. Nothing is created until the first write.
    pub fn open(places: Places, dir: Option<PathBuf>) -> Result<Self> {
        let config = Config::load(&places);
        config.language().activate();
        let root = match dir.or_else(|| env_path("DSH_NOTES_DIR")) {
            Some(dir) => dir,
            None => {
                config.doubt_about("store")?;
                let named = config.store.as_ref().map(|dir| places.expand_setting(dir));
                named.unwrap_or_else(|| places.dsh_home.join("notes"))
            }
        };
        let store = Store::new(places.expand(&root));
        let real = project::canonical(store.root());
        let key =
            format!("{:016x}", xxhash_rust::xxh3::xxh3_64(real.as_os_str().as_encoded_bytes()));
        let notebook = Self {
            agent: Origin::session(),
            drafts: Drafts::new(vec![store.state("drafts"), places.data.join(&key).join("drafts")]),
            dsh: crate::dsh::Home::new(places.dsh_home.clone()),
            sittings: Mutex::default(),
            write_watcher: Default::default(),
            outdated: Mutex::default(),
            meaning: meaning::State::new(&config),
            indexing: Mutex::default(),
            store,
            places,
            config: Arc::new(config).into(),
            key,
        };
        notebook.finish_interrupted();
        Ok(notebook)
    }

    pub fn root(&self) -> &Path {
        self.store.root()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.store.path(name)
    }

    /// A path as people write it, with `~` for the home directory.
    pub fn short_path(&self, path: &Path) -> Masked {
        scrub(
            path.strip_prefix(&self.places.home)
                .map_or_else(|_| path.to_owned(), |rest| Path::new("~").join(rest))
                .display(),
        )
    }

    /// What a new note of this kind starts with: `templates/<kind>.md` beside `config.toml`, or ours.
    pub fn template(&self, kind: &str) -> Result<crate::secret::Raw> {
        let path = self.places.config.join("templates").join(format!("{kind}.md"));
        let own = crate::note::KINDS
            .contains(&kind)
            .then(|| std::fs::File::open(&path).at_optional(&path))
            .transpose()?
            .flatten();
        own.map_or_else(|| Ok(crate::note::template(kind)), |file| read_text(file, &path))
    }

    /// Whether to point out likely credentials. Masking does not depend on it.
    pub fn hints_at_credentials(&self) -> bool {
        self.store.settings().unwrap_or_default().secret_hints()
    }

    /// A path that the user typed, with `~` as the home directory.
    pub fn expand(&self, path: &Path) -> PathBuf {
        self.places.expand(path)
    }

    fn cache(&self) -> Cache {
        Cache(self.places.cache.join(&self.key).join("catalog"))
    }

    /// Every file as it is now.
    pub fn catalog(&self) -> Result<Catalog> {
        let (mut check, mut catalog) = Check::load(self.cache());
        let mut changed = false;
        check.run(&self.store, &mut catalog, |_, _| changed = true)?;
        if changed && self.prune_index(&catalog) {
            self.index_soon();
        }
        Ok(catalog)
    }

    /// The note in the file of this name, if there is one.
    pub fn read_if_present(&self, name: &str) -> Result<Option<Document>> {
        self.store.read(name)
    }

    pub fn read(&self, name: &str) -> Result<Document> {
        self.store.read(name)?.ok_or_else(|| error!(NotFound, note = name, candidates = ""))
    }

    /// Reads these notes on several threads. One that has gone, or cannot be read, is left out.
    fn read_each<'a, T: Send>(
        &self,
        entries: &[&'a Entry],
        work: impl Fn(&'a Entry, Document) -> Option<T> + Sync,
    ) -> Vec<T> {
        let state = || self.store.open().ok().flatten();
        parallel::filter_map(entries, state, |dir, entry| {
            work(entry, self.store.read_in(dir.as_ref()?, entry.name()).ok()??)
        })
    }

    /// Whether a file there would be among the store's own, and could become a note or replace one.
    fn is_in_store(&self, path: &Path) -> bool {
        project::canonical(path).starts_with(project::canonical(self.root()))
    }

    /// Starts this program on this store. It holds none of our pipes, and Ctrl+C spares it.
    fn start_detached(&self, args: &[&str], input: Stdio) -> Result<Child> {
        let program = std::env::current_exe().at(Path::new(env!("CARGO_PKG_NAME")))?;
        let mut command = Command::new(&program);
        command.arg("--dir").arg(self.root()).args(args);
        crate::os::in_own_group(&mut command);
        command.stdin(input).stdout(Stdio::null()).stderr(Stdio::null()).spawn().at(&program)
    }

    /// What is wrong with the store apart from single notes: damaged files, or the wrong folder.
    pub fn warnings(&self, catalog: &Catalog) -> Vec<Masked> {
        let damage = [
            self.store.settings().err(),
            self.store.folder_entries().err(),
            self.store.use_counts().err(),
        ];
        let config = self.config();
        let errors = config.mistakes.iter().map(|it| &it.error).chain(damage.iter().flatten());
        let mut warnings: Vec<Masked> = errors.map(Error::message).collect();
        let plugins = Store::new(self.places.plugin_store());
        if catalog.notes().next().is_none()
            && !self.is_plugins_store()
            && plugins.names().is_ok_and(|names| !names.is_empty())
        {
            warnings.push(t!(
                "other-store",
                ours = self.short_path(self.root()),
                theirs = self.short_path(plugins.root())
            ));
        }
        warnings
    }

    fn is_plugins_store(&self) -> bool {
        project::canonical(&self.places.plugin_store()) == project::canonical(self.root())
    }

    /// Whether the JavaScript plugin, and not we, gives agents of this profile notes and tools.
    pub fn plugin_serves(&self, profile: Option<&str>) -> bool {
        self.dsh.plugin_active_in(profile)
    }
}
