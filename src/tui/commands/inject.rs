//! Choosing what agents are told, and connecting to DSH.

use std::path::Path;

use crate::error::Result;
use crate::i18n::label;
use crate::note::{Document, Key, Role, Scope};
use crate::ops::{Audience, Change, SessionRow};
use crate::secret::{Masked, Raw, scrub};
use crate::t;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::overlays::{Item, Pager, Picker, Prompt};

const ROLES: [Role; 3] = [Role::Convention, Role::Reference, Role::Off];

impl App {
    /// Asks for the role, then the scope, then for a reference when to read it.
    pub fn choose_injection(&mut self, note: &Document) {
        let item = |role: Role| {
            Item::new(role.name(), label("role", role.name()))
                .with_detail(label("about", role.name()))
        };
        let picked = |app: &mut App, name: String| match ROLES
            .into_iter()
            .find(|role| role.name() == name)
        {
            Some(role @ (Role::Convention | Role::Reference)) => app.choose_scope(role),
            _ => {
                let stopped = app.inject(Role::Off, None, None);
                app.report(stopped);
            }
        };
        let current = if note.role() == Role::Off { Role::Convention } else { note.role() };
        self.push(
            Picker::new(Action::Inject.label(), ROLES.map(item).into(), picked)
                .starting_at(current.name()),
        );
    }

    fn choose_scope(&mut self, role: Role) {
        let Some(note) = self.open.as_ref().map(|open| open.base.clone()) else { return };
        let (project, current) = (self.project.clone(), note.scope());
        let mut items = vec![
            Item::new("project", t!("scope-this-project"))
                .with_detail(self.notes.short_path(&project)),
            Item::new("all", t!("scope-everywhere")),
            Item::new("sessions", t!("scope-chosen")),
            Item::new("directory", t!("scope-directory")),
        ];
        let start = match &current {
            Scope::All if note.flag(Key::InjectEver) || note.role() != Role::Off => "all",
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
        let picked = move |app: &mut App, choice: String| {
            let scope = match &*choice {
                "project" => app.notes.project_scope(&project),
                "all" => Ok(Scope::All),
                "same" => Ok(current.clone()),
                "sessions" => return app.choose_sessions(role, current.clone()),
                _ => {
                    let typed = move |app: &mut App, dir: &str, _| {
                        app.scoped(role, app.notes.project_scope(Path::new(dir.trim()))?)
                    };
                    let start = app.notes.short_path(&project);
                    return app.push(Prompt::new(
                        t!("scope-directory"),
                        Masked::default(),
                        Raw::new(&start),
                        typed,
                    ));
                }
            };
            let injected = scope.and_then(|scope| app.scoped(role, scope));
            app.report(injected);
        };
        self.push(Picker::new(t!("scope-title"), items, picked).starting_at(start));
    }

    fn choose_sessions(&mut self, role: Role, current: Scope) {
        let notes = self.notes.clone();
        let source = self.open.as_ref().map(|open| open.name().to_owned());
        self.say(t!("reading-sessions"));
        self.jobs.then(move || notes.sessions(), move |app, sessions| {
            app.notices.toast = None;
            let same_note = app.open.as_ref().map(|open| open.name()) == source.as_deref();
            if let Some(sessions) = app.report(sessions).filter(|_| same_note) {
                app.list_sessions(role, current, &sessions);
            }
        });
    }

    fn list_sessions(&mut self, role: Role, current: Scope, sessions: &[SessionRow]) {
        let ticked = if let Scope::Sessions(ids) = current { ids } else { Vec::new() };
        let item = |row: &SessionRow| {
            let when = crate::tui::draw::local_time(
                crate::note::time::parse(&row.updated_at).unwrap_or(0),
            );
            Item::new(&*row.short, row.name.clone())
                .with_detail(scrub(format!("{} · {} · {when}", row.workspace, row.short)))
        };
        // A session that is in the scope but no longer on disk must not drop out unseen.
        let gone = ticked
            .iter()
            .filter(|id| !sessions.iter().any(|row| *row.short == ***id))
            .map(|id| Item::new(id, scrub(id)));
        let items: Vec<Item> = sessions.iter().map(item).chain(gone).collect();
        if items.is_empty() {
            return self.say(t!("no-sessions"));
        }
        let picked = move |app: &mut App, ids: String| {
            let scope =
                app.notes.session_scope(&ids.lines().map(str::to_owned).collect::<Vec<_>>());
            let injected = scope.and_then(|scope| app.scoped(role, scope));
            app.report(injected);
        };
        self.push(Picker::new(t!("scope-chosen"), items, picked).ticking(ticked));
    }

    fn scoped(&mut self, role: Role, scope: Scope) -> Result<()> {
        if role == Role::Convention {
            return self.inject(role, Some(scope), None);
        }
        let when = self
            .open
            .as_ref()
            .and_then(|open| self.notes.mount_text(&open.base))
            .unwrap_or_default();
        let typed = move |app: &mut App, when: &str, _| {
            app.inject(role, Some(scope.clone()), Some(when.into()))
        };
        self.push(Prompt::new(t!("when-title"), t!("placeholder-when"), when.borrowed(), typed));
        Ok(())
    }

    fn inject(&mut self, role: Role, scope: Option<Scope>, when: Option<Raw>) -> Result<()> {
        self.try_change(&Change { role: Some(role), scope, when, ..Change::default() })?;
        let messages = self
            .open
            .as_ref()
            .map(|open| self.notes.injection_messages(&open.base))
            .unwrap_or_default();
        self.say(Masked::join(&messages, "\n"));
        Ok(())
    }

    /// Shows the exact text that an agent working here gets.
    pub fn preview_payload(&mut self) {
        self.publish();
        let audience = Audience {
            sessions: Vec::from_iter(self.origin.session.clone()),
            dir: Some(self.origin.dir.clone()),
        };
        let notes = self.notes.clone();
        self.jobs.then(
            move || notes.payload(&audience),
            |app, payload| {
                let Some(payload) = app.report(payload) else { return };
                let about = t!(
                    "payload-about",
                    dir = app.notes.short_path(&app.origin.dir),
                    count = payload.length
                );
                let about = Masked::join([&about].into_iter().chain(&payload.warnings()), "\n");
                let text = if payload.text.is_empty() { t!("payload-empty") } else { payload.text };
                app.push(Pager::text(Action::PreviewPayload.label(), &about, &text));
            },
        );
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
