//! What a reviewer is shown of a plan.

use crate::error::Result;
use crate::history::plans::{FileChange, Plan};
use crate::i18n::label;
use crate::note::{Document, Key, Role, short_session, time};
use crate::ops::Notebook;
use crate::ops::diff::{DiffLine, diff};
use crate::secret::{Mask, Masked, scrub};
use crate::store::assets;
use crate::{outbound, t, text};

outbound! {
    pub struct PlanView {
        pub id: Masked,
        /// `waiting`, `stale`, `expired`, `applied`, `rejected` or `undone`.
        pub state: Masked,
        /// One sentence, in the user's language.
        pub summary: Masked,
        /// A few words for a list, with what is asked first.
        #[serde(skip)]
        pub gist: Masked,
        pub session: Option<Masked>,
        pub reasons: Vec<Masked>,
        pub created_at: Masked,
        pub expires_at: Masked,
        pub decided_at: Option<Masked>,
        pub digest: Masked,
        pub files: Vec<FileView>,
        /// New files for the `assets` folder.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub attachments: Vec<AttachmentView>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub workflow: Option<Masked>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub remarks: Vec<Masked>,
    }

    pub struct AttachmentView {
        pub path: Masked,
        pub bytes: u64,
    }

    pub struct FileView {
        pub id: Masked,
        pub title: Masked,
        /// Absent for a new note.
        pub expected_revision: Option<Masked>,
        /// The changed header lines, then the changes to the body. Left out of lists.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub diff: Vec<DiffLine>,
    }
}

impl PlanView {
    /// What a reviewer reads besides the summary and the diff.
    pub fn notes_for_review(&self) -> Vec<Masked> {
        let file = |file: &AttachmentView| {
            t!("plan-attaches", path = file.path, size = text::byte_size(file.bytes))
        };
        self.remarks.iter().cloned().chain(self.attachments.iter().map(file)).collect()
    }
}

/// Each side is masked by what either hides, so that the review itself shows no secret.
fn file_view(change: &FileChange, with_diff: bool) -> FileView {
    let after = &change.after;
    let blank = Document::new(after.name(), after.time(Key::CreatedAt).unwrap_or(0));
    let before = change.before.as_ref().unwrap_or(&blank);
    let mask =
        Mask { id: after.name(), sensitive: before.mask().sensitive || after.mask().sensitive };
    let (old_header, new_header) = (before.header_only(), after.header_only());
    let parts = [(old_header.text(), new_header.text(), 0), (before.body(), after.body(), 2)];
    let lines = parts.into_iter().filter(|_| with_diff).flat_map(|(old, new, context)| {
        diff(&mask.beside(old, after.text()), &mask.beside(new, before.text()), context)
    });
    FileView {
        id: scrub(after.name()),
        title: mask.beside(after.title().borrowed(), before.text()),
        expected_revision: change.before.as_ref().map(|before| scrub(before.revision())),
        diff: lines.filter(|line| change.before.is_some() || &*line.sign != "-").collect(),
    }
}

impl Notebook {
    pub(super) fn plan_view(&self, plan: &Plan, with_diff: bool) -> Result<PlanView> {
        let (request, mut changes) = (&plan.request, plan.request.changes()?);
        changes.sort_by_key(|change| change.machine);
        let files: Vec<FileView> =
            changes.iter().map(|change| file_view(change, with_diff)).collect();
        let asked_for = request
            .reveal
            .as_ref()
            .map(|name| self.read(name).map_or_else(|_| scrub(name), |note| note.masked_title()));
        let title =
            asked_for.or_else(|| files.first().map(|file| file.title.clone())).unwrap_or_default();
        let (title, count) = (
            title.map(|title| text::clip(&text::one_line(title), 60).into_owned()),
            changes.iter().filter(|change| !change.machine).count(),
        );
        let mut effects: Vec<Masked> =
            request.reasons.iter().map(|reason| label("effect", reason.name())).collect();
        // An empty `injectTo` is easy to miss in a diff, and reaches every session.
        if let Some(change) =
            changes.first().filter(|change| count == 1 && change.after.live_role() != Role::Off)
        {
            let scope = self.describe_scope(&change.after.scope());
            effects.push(t!(&format!("effect-{}", change.after.live_role().name()), scope = scope));
        }
        effects.extend(changes.iter().flat_map(|change| self.dispatch_effects(change)));
        let summary = match request.session.as_deref().map(short_session) {
            session if let Some(workflow) = &request.workflow => {
                let asker = session.map(|session| t!("plan-asked-by", session = session));
                t!(
                    "plan-workflow",
                    workflow = label("workflow", workflow),
                    title = title,
                    count = count.saturating_sub(1),
                    effects = Masked::join(asker.iter().chain(&effects), " ")
                )
            }
            None if let Some(label) = &request.label => scrub(label),
            Some(session) if request.reveal.is_some() => {
                t!("plan-reveal", session = session, title = title)
            }
            Some(session) if count == 1 && changes[0].before.is_none() => t!(
                "plan-create",
                session = session,
                title = title,
                effects = Masked::join(&effects, " ")
            ),
            Some(session) => t!(
                "plan-change",
                session = session,
                title = title,
                count = count,
                effects = Masked::join(&effects, " ")
            ),
            None => t!(
                if request.undoes.is_some() { "plan-undo" } else { "plan-batch" },
                title = title,
                count = count
            ),
        };
        let asked = request.session.is_some() && request.workflow.is_none();
        let gist = match request.reasons.first().map_or("change", |reason| reason.name()) {
            _ if !asked => summary.clone(),
            _ if request.reveal.is_some() => t!("gist-reveal", title = title),
            reason => t!(&format!("gist-{reason}"), title = title),
        };
        Ok(PlanView {
            gist,
            id: scrub(&plan.id),
            state: Masked::literal(self.state(plan, &changes)),
            summary: summary.map(|summary| summary.trim_end().replace("。 ", "。")),
            session: request.session.as_ref().map(scrub),
            reasons: request.reasons.iter().map(|reason| Masked::literal(reason.name())).collect(),
            created_at: scrub(time::format(plan.created)),
            expires_at: scrub(time::format(plan.expires)),
            decided_at: plan.receipt.map(|receipt| scrub(time::format(receipt.at))),
            digest: scrub(&plan.digest),
            files,
            attachments: (request.attachments.iter())
                .map(|file| AttachmentView {
                    path: scrub(assets::address_of(&file.name)),
                    bytes: file.bytes,
                })
                .collect(),
            workflow: request.workflow.as_ref().map(scrub),
            remarks: request.remarks.iter().map(scrub).collect(),
        })
    }
}
