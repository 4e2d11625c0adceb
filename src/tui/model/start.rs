//! Choosing a workflow, and asking for what it takes.

use crate::error::Result;
use crate::i18n::Language;
use crate::ops::model::{Options, Selection, Steps, Takes, Workflow, workflow, workflows};
use crate::secret::{Masked, Raw, scrub};
use crate::t;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::overlays::{Item, Picker, Prompt};

/// A workflow with the answers so far, and the questions that are left.
#[derive(Clone)]
struct Setup {
    workflow: &'static Workflow,
    names: Vec<String>,
    /// The notes were ticked, or are a folder's or a tag's, rather than merely open.
    picked: bool,
    options: Options,
    left: &'static [Takes],
}

impl App {
    pub(super) fn choose_workflow(&mut self) {
        let item = |it: &Workflow| Item::new(it.name, it.label()).with_detail(it.about());
        let jobs = Item::new("jobs", Action::Jobs.label()).with_detail(t!("jobs-about"));
        let picked = |app: &mut App, name: String| match workflow(&name) {
            Ok(workflow) => app.prepare_workflow(workflow),
            Err(_) => app.list_jobs(),
        };
        let title = match self.targets().is_empty() {
            true => Action::Workflows.label(),
            false => t!("workflows-for", notes = self.targets_label()),
        };
        self.push(Picker::new(title, workflows().map(item).chain([jobs]).collect(), picked));
    }

    pub(super) fn prepare_workflow(&mut self, workflow: &'static Workflow) {
        let picked = !self.ticked().is_empty() || self.selected_group().is_some();
        let whole = matches!(workflow.steps, Steps::Notebook(_)) && !picked;
        let names = if whole { Vec::new() } else { self.targets() };
        if names.is_empty() && (picked || !whole && !workflow.takes.contains(&Takes::Urls)) {
            return self.say(t!("no-note"));
        }
        let setup =
            Setup { workflow, names, picked, options: Options::default(), left: workflow.takes };
        // Nobody should type an instruction only to hear that there is no model.
        let notes = self.notes.clone();
        let check = move || if workflow.needs_model { notes.require_model() } else { Ok(()) };
        self.jobs.then(check, |app, ready| match ready {
            Ok(()) => app.ask_next(setup),
            Err(error) => app.show_failure(setup.workflow.label(), &error),
        });
    }

    fn ask_next(&mut self, mut setup: Setup) {
        let Setup { workflow, .. } = setup;
        let Some((&takes, left)) = setup.left.split_first() else {
            let own_subject = !setup.options.questions.is_empty() || !setup.options.urls.is_empty();
            if workflow.takes.contains(&Takes::Urls) && own_subject && !setup.picked {
                setup.names.clear();
            }
            return self.start_workflow(workflow.name, setup.names, setup.options);
        };
        setup.left = left;
        let (placeholder, start) = match takes {
            Takes::Description => return self.ask_next(setup),
            // After another question, one more that is optional would only be in the way.
            Takes::Instruction if workflow.takes.len() > 1 => return self.ask_next(setup),
            Takes::OneOf(choices) => return self.ask_choice(setup, choices),
            Takes::Instruction => (t!("placeholder-instruction"), Masked::default()),
            Takes::Language => (t!("placeholder-language"), self.model.language.clone()),
            Takes::Questions if workflow.takes.contains(&Takes::Urls) => {
                (t!("placeholder-topic"), Masked::default())
            }
            Takes::Questions => (t!("placeholder-questions"), Masked::default()),
            Takes::Urls => (t!("placeholder-urls"), Masked::default()),
        };
        let typed = move |app: &mut App, text: &str, _| -> Result<()> {
            let mut setup = setup.clone();
            let options = &mut setup.options;
            match takes {
                Takes::Language => {
                    app.model.language = scrub(text);
                    options.to = Some(text.to_owned());
                }
                Takes::Questions => options.questions = questions(text),
                Takes::Urls => options.urls = text.split_whitespace().map(str::to_owned).collect(),
                _ => options.instruction = Some(text.to_owned()),
            }
            let missing = text.trim().is_empty() && takes != Takes::Instruction;
            if missing && !workflow.takes.contains(&Takes::Urls) {
                return Err(crate::error!(BadOption, cause = t!("type-it-first")));
            }
            app.ask_next(setup);
            Ok(())
        };
        let prompt = Prompt::new(workflow.label(), placeholder, Raw::new(&start), typed);
        self.push(prompt.with_hints("hint-continue", "hint-kind"));
    }

    fn ask_choice(&mut self, setup: Setup, choices: &[&str]) {
        let workflow = setup.workflow;
        let item = |choice: &&str| {
            let label = Language::current().lookup(&format!("{}-to-{choice}", workflow.name), &[]);
            Item::new(choice, label.unwrap_or_else(|| scrub(choice)))
        };
        let picked = move |app: &mut App, choice: String| {
            let mut setup = setup.clone();
            setup.options.to = Some(choice);
            app.ask_next(setup);
        };
        self.push(Picker::new(workflow.label(), choices.iter().map(item).collect(), picked));
    }

    /// Runs a workflow in the background. No `names` means the whole notebook, where it allows that.
    pub fn start_workflow(&mut self, name: &'static str, names: Vec<String>, options: Options) {
        let selection = Selection { notes: names, folder: None };
        let subject = crate::i18n::label("workflow", name);
        self.run_job(subject, move |notes| notes.start_job(name, &selection, options));
    }
}

/// Several on one line end each at its question mark.
fn questions(text: &str) -> Vec<String> {
    let each = text.split_inclusive(['?', '？']).map(str::trim);
    each.filter(|question| question.contains(char::is_alphanumeric)).map(str::to_owned).collect()
}
