//! Send to composer: to the clipboard, or under tmux to a pane of the user's choice.

use crate::ops::sessions::{Pane, composer_text};
use crate::secret::{Masked, Raw};
use crate::t;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::overlays::{Item, Picker};

impl App {
    pub(super) fn send_to_composer(&mut self) {
        self.publish();
        let Some(open) = &self.open else { return self.say(t!("no-note")) };
        let (text, notes) = (composer_text(&open.base), self.notes.clone());
        if std::env::var_os("TMUX").is_none() {
            return self.send_to_clipboard(&text);
        }
        self.jobs.then(
            move || notes.panes().unwrap_or_default(),
            |app, panes| match panes.is_empty() {
                true => app.send_to_clipboard(&text),
                false => app.choose_composer(panes, text),
            },
        );
    }

    fn send_to_clipboard(&mut self, text: &Masked) {
        self.copy(Raw::from(&**text));
        self.say(t!("sent-to-clipboard"));
    }

    fn choose_composer(&mut self, panes: Vec<Pane>, text: Masked) {
        let item = |pane: &Pane| {
            let label = t!("send-pane", place = pane.place, program = pane.program);
            Item::new(&*pane.id, label).with_detail(pane.cwd.clone())
        };
        let items = [Item::new("clipboard", t!("send-clipboard"))]
            .into_iter()
            .chain(panes.iter().map(item));
        let items = items.collect();
        let chosen = move |app: &mut App, id: String| {
            app.sessions.composer.clone_from(&id);
            let Some(pane) = panes.iter().find(|pane| *pane.id == *id).cloned() else {
                return app.send_to_clipboard(&text);
            };
            let (notes, text) = (app.notes.clone(), text.clone());
            app.jobs.then(
                move || notes.paste_into(&id, &pane.place, &text),
                |app, pasted| app.report(pasted).into_iter().for_each(|told| app.say(told)),
            );
        };
        let picker = Picker::new(Action::SendToComposer.label(), items, chosen);
        self.push(picker.starting_at(&self.sessions.composer));
    }
}
