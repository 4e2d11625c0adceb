//! The inbox of plans, and the log of reveals.

use crate::i18n::label;
use crate::note::{short_session, time};
use crate::ops::PlanView;
use crate::secret::{Masked, scrub};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::draw::local_time;
use crate::tui::overlays::{Decision, Item, Pager, Picker, Review};
use crate::{t, text};

fn local(timestamp: &str) -> String {
    local_time(time::parse(timestamp).unwrap_or(0))
}

impl App {
    pub fn inbox(&mut self) {
        let notes = self.notes.clone();
        self.jobs.then(
            move || notes.plans(true),
            |app, plans| {
                if plans.is_empty() {
                    return app.say(t!("no-plans"));
                }
                let item = |plan: &PlanView| {
                    let who = plan.session.as_deref().map_or_else(
                        || t!("revealed-to-you"),
                        |session| scrub(short_session(session)),
                    );
                    let detail = format!(
                        "{} · {who} · {}",
                        label("plan-state", &plan.state),
                        local(&plan.created_at)
                    );
                    Item::new(&*plan.id, plan.gist.clone()).with_detail(scrub(detail))
                };
                app.push(Picker::new(
                    Action::Inbox.label(),
                    plans.iter().map(item).collect(),
                    |app, id| app.review(&id),
                ));
            },
        );
    }

    /// Unsaved typing is saved first, so that what is reviewed is what would happen.
    pub fn review(&mut self, id: &str) {
        self.publish();
        let plan = self.notes.plan(id);
        self.report(plan).into_iter().for_each(|plan| self.push(Review::new(plan)));
    }

    pub fn decide(&mut self, id: &str, decision: Decision) {
        let decided = match decision {
            Decision::Approve => self.notes.approve(id),
            Decision::Reject => self.notes.reject(id),
            Decision::Undo => self.notes.undo_plan(id),
        };
        if let Some(plan) = self.report(decided) {
            self.notices.health.waiting.retain(|waiting| waiting.id != plan.id);
            self.say(label("plan-now", &plan.state));
        }
    }

    pub fn show_audit(&mut self) {
        let reveals = self.notes.audit();
        let Some(reveals) = self.report(reveals) else { return };
        let rows = reveals.iter().map(|row| {
            let who = row.session.as_deref().map_or_else(
                || t!("revealed-to-you"),
                |session| t!("revealed-to-agent", session = short_session(session)),
            );
            scrub(format!("{} · {who}\n  {}", local(&row.at), text::one_line(&row.title)))
        });
        let text = if reveals.is_empty() {
            t!("no-reveals")
        } else {
            Masked::join(&rows.collect::<Vec<_>>(), "\n")
        };
        self.push(Pager::text(Action::Audit.label(), &t!("audit-about"), &text));
    }
}
