//! Choosing what agents are told, and connecting to DSH.

use std::path::Path;
use std::rc::Rc;

use crate::error::Result;
use crate::i18n::label;
use crate::note::{Document, Key, Role, Scope};
use crate::ops::{Audience, Change, SessionRow};
use crate::secret::{Masked, Raw, scrub};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::overlays::{Item, Manager, Picker, Preview, Prompt};
use crate::{payload, t};

const ROLES: [Role; 3] = [Role::Convention, Role::Reference, Role::Off];

/// What is done with the scope that the user has chosen.
type Scoped = Rc<dyn Fn(&mut App, Scope) -> Result<()>>;

fn session_item(row: &SessionRow) -> Item {
    let when = crate::tui::draw::local_time(crate::note::time::parse(&row.updated_at).unwrap_or(0));
    Item::new(&*row.short, row.name.clone())
        .with_detail(scrub(format!("{} · {} · {when}", row.workspace, row.short)))
}

impl App {
    pub fn manage_injection(&mut self) {
        self.publish();
        self.push(Manager::default());
    }

    /// The note, if there is only one: its present settings are then where each question starts.
    fn only(&self, names: &[String]) -> Option<Document> {
        let [name] = names else { return None };
        self.notes.read(name).ok()
    }

    /// Asks for the role, then the scope, then for a single reference when to read it.
    pub fn choose_injection(&mut self, names: Vec<String>) {
        let item = |role: Role| {
            Item::new(role.name(), label("role", role.name()))
                .with_detail(label("about", role.name()))
        };
        let current = self.only(&names).map(|note| note.role()).filter(|role| *role != Role::Off);
        let picked = move |app: &mut App, name: String| {
            let (names, role) = (names.clone(), ROLES.into_iter().find(|role| role.name() == name));
            if role == Some(Role::Off) {
                return app.set_role(&names, Role::Off);
            }
            app.choose_scope(app.only(&names).as_ref(), move |app, scope| {
                if role == Some(Role::Reference) && names.len() == 1 {
                    app.ask_when(names.clone(), Some(scope));
                    return Ok(());
                }
                app.inject(&names, &Change { role, scope: Some(scope), ..Change::default() })
            });
        };
        self.push(
            Picker::new(Action::Inject.label(), ROLES.map(item).into(), picked)
                .starting_at(current.unwrap_or(Role::Convention).name()),
        );
    }

    pub fn set_role(&mut self, names: &[String], role: Role) {
        let changed = self.inject(names, &Change { role: Some(role), ..Change::default() });
        self.report(changed);
    }

    pub fn rescope(&mut self, names: Vec<String>) {
        self.choose_scope(self.only(&names).as_ref(), move |app, scope| {
            app.inject(&names, &Change { scope: Some(scope), ..Change::default() })
        });
    }

    /// Starts at the scope of `note`, or at this project.
    pub fn choose_scope(
        &mut self,
        note: Option<&Document>,
        then: impl Fn(&mut App, Scope) -> Result<()> + 'static,
    ) {
        let (project, current) = (self.project.clone(), note.map_or(Scope::All, Document::scope));
        let mut items = vec![
            Item::new("project", t!("scope-this-project"))
                .with_detail(self.notes.short_path(&project)),
            Item::new("all", t!("scope-everywhere")),
            Item::new("sessions", t!("scope-chosen")),
            Item::new("directory", t!("scope-directory")),
        ];
        let injected = |note: &Document| note.flag(Key::InjectEver) || note.role() != Role::Off;
        let start = match &current {
            Scope::All if note.is_some_and(injected) => "all",
            Scope::All => "project",
            Scope::Project(dir) if Path::new(dir) == project => "project",
            other => {
                items.insert(
                    0,
                    Item::new("same", t!("scope-unchanged"))
                        .with_detail(self.notes.describe_scope(other)),
                );
                "same"
            }
        };
        let then: Scoped = Rc::new(then);
        let picked = move |app: &mut App, choice: String| {
            let then = then.clone();
            let scope = match &*choice {
                "project" => app.notes.project_scope(&project),
                "all" => Ok(Scope::All),
                "same" => Ok(current.clone()),
                "sessions" => return app.choose_sessions(current.clone(), then),
                _ => return app.ask_directory(then),
            };
            let injected = scope.and_then(|scope| then(app, scope));
            app.report(injected);
        };
        self.push(Picker::new(t!("scope-title"), items, picked).starting_at(start));
    }

    fn ask_directory(&mut self, then: Scoped) {
        let typed = move |app: &mut App, dir: &str, _| {
            let scope = app.notes.project_scope(Path::new(dir.trim()))?;
            then(app, scope)
        };
        let start = self.notes.short_path(&self.project);
        self.push(Prompt::new(t!("scope-directory"), Masked::default(), Raw::new(&start), typed));
    }

    /// Reads DSH's sessions in the background. `then` cannot travel there, so it waits in the app.
    fn with_sessions(&mut self, then: impl FnOnce(&mut App, Vec<SessionRow>) + 'static) {
        let notes = self.notes.clone();
        self.reach.awaiting_sessions = Some(Box::new(then));
        self.say(t!("reading-sessions"));
        self.jobs.then(
            move || notes.sessions(),
            |app, sessions| {
                app.notices.toast = None;
                if let Some((then, sessions)) =
                    app.reach.awaiting_sessions.take().zip(app.report(sessions))
                {
                    then(app, sessions);
                }
            },
        );
    }

    fn choose_sessions(&mut self, current: Scope, then: Scoped) {
        self.with_sessions(move |app, sessions| {
            let ticked = if let Scope::Sessions(ids) = current { ids } else { Vec::new() };
            // A session that is in the scope but no longer on disk must not drop out unseen.
            let gone = ticked
                .iter()
                .filter(|id| !sessions.iter().any(|row| *row.short == ***id))
                .map(|id| Item::new(id, scrub(id)));
            let items: Vec<Item> = sessions.iter().map(session_item).chain(gone).collect();
            if items.is_empty() {
                return app.say(t!("no-sessions"));
            }
            let picked = move |app: &mut App, ids: String| {
                let scope =
                    app.notes.session_scope(&ids.lines().map(str::to_owned).collect::<Vec<_>>());
                let injected = scope.and_then(|scope| then(app, scope));
                app.report(injected);
            };
            app.push(Picker::new(t!("scope-chosen"), items, picked).ticking(ticked));
        });
    }

    /// Makes the notes references, with the words that the user types.
    pub fn ask_when(&mut self, names: Vec<String>, scope: Option<Scope>) {
        let note = self.only(&names);
        let typed = move |app: &mut App, when: &str, _| {
            let (role, when) = (Some(Role::Reference), Some(when.into()));
            app.inject(&names, &Change { role, scope: scope.clone(), when, ..Change::default() })
        };
        let prompt = move |placeholder, text: Raw<&str>| {
            Prompt::new(t!("when-title"), placeholder, text, typed.clone())
        };
        match note {
            Some(note) if self.notes.suggests_when(&note) => self.ask_when_prefilled(note, prompt),
            _ => {
                let when = note.and_then(|note| self.notes.mount_text(&note)).unwrap_or_default();
                self.push(prompt(t!("placeholder-when"), when.borrowed()));
            }
        }
    }

    fn inject(&mut self, names: &[String], change: &Change) -> Result<()> {
        self.publish();
        let message = match names {
            [] => t!("no-note"),
            [name] => {
                let changed = self.notes.change(name, change)?;
                self.undo.extend(changed.undo);
                self.changed(name);
                if self.open.as_ref().is_some_and(|open| open.name() == name) {
                    self.tree.show(name);
                }
                let note = changed.note;
                if change.role.is_none() && note.role() == Role::Off {
                    t!("injected-scope-only", scope = self.notes.describe_scope(&note.scope()))
                } else {
                    Masked::join(&self.notes.injection_messages(&note), "\n")
                }
            }
            _ => {
                let (names, change) = (names.to_vec(), change.clone());
                return self.try_batch(move |notes| notes.change_notes(&names, &change), |_, _| {});
            }
        };
        self.say(message);
        Ok(())
    }

    pub fn copy_for_chat(&mut self, names: &[String]) {
        self.publish();
        let read = names.iter().map(|name| self.notes.read(name)).collect::<Result<Vec<_>>>();
        if let Some(notes) = self.report(read).filter(|notes| !notes.is_empty()) {
            self.copy(Raw::from(&*payload::mention(&notes)));
            self.say(t!("copied-for-chat", count = notes.len()));
        }
    }

    /// Shows the exact text that an agent working here gets.
    pub fn preview_payload(&mut self) {
        self.preview_for(self.here(), None);
    }

    fn preview_for(&mut self, audience: Audience, session: Option<Masked>) {
        self.publish();
        let dir = self.notes.short_path(audience.dir.as_deref().unwrap_or(&self.origin.dir));
        let whose = match session {
            Some(name) => t!("payload-of", name = name, dir = dir),
            None => t!("payload-in", dir = dir),
        };
        let notes = self.notes.clone();
        self.jobs.then(
            move || notes.payload(&audience),
            move |app, payload| {
                if let Some(payload) = app.report(payload) {
                    app.push(Preview::new(&whose, &payload));
                }
            },
        );
    }

    /// Asks whose payload to show: that of an agent here, in another directory, or of a session.
    pub fn choose_audience(&mut self) {
        self.with_sessions(|app, sessions| {
            let places = [
                Item::new("here", t!("payload-here"))
                    .with_detail(app.notes.short_path(&app.origin.dir)),
                Item::new("directory", t!("scope-directory")),
            ];
            let items = places.into_iter().chain(sessions.iter().map(session_item)).collect();
            let picked = move |app: &mut App, choice: String| match sessions
                .iter()
                .find(|row| *row.short == *choice)
            {
                Some(row) => {
                    let sessions = vec![row.session_id.to_string()];
                    let dir = Some(Path::new(&*row.cwd).to_owned());
                    app.preview_for(Audience { sessions, dir }, Some(row.name.clone()))
                }
                None if choice == "here" => app.preview_payload(),
                None => app.ask_directory(Rc::new(|app, scope| {
                    if let Scope::Project(dir) = scope {
                        app.preview_for(
                            Audience { sessions: Vec::new(), dir: Some(dir.into()) },
                            None,
                        );
                    }
                    Ok(())
                })),
            };
            app.push(Picker::new(t!("payload-whose"), items, picked));
        });
    }

    pub fn install_bridge(&mut self) {
        let install = |app: &mut App, switch_plugin_off| {
            let installed = app.notes.dsh_install(switch_plugin_off);
            if let Some(status) = app.report(installed) {
                app.say(t!(if status.plugin_active {
                    "notice-plugin"
                } else {
                    "bridge-installed"
                }));
                app.notices.health.dsh = Some(status);
            }
        };
        if self.notes.plugin_serves(None) {
            self.push(Picker::confirm(
                t!("switch-plugin-off"),
                t!("switch-plugin-off-yes"),
                move |app| install(app, true),
            ));
        } else {
            install(self, false);
        }
    }
}
