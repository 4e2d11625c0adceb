//! Actions of the model, workflows, research and jobs. `run-<name>` starts the workflow of that name.

use super::Action;

actions! {
    commands:
    Workflows "workflows", Jobs "jobs", ModelUsage "model-usage",
    RunOrganise "run-organise", RunTitle "run-title", RunBody "run-body", RunLinks "run-links",
    RunTranslate "run-translate", RunConcepts "run-concepts", RunAnswers "run-answers",
    RunSplit "run-split", RunFormulas "run-formulas", RunDuplicates "run-duplicates",
    RunLogs "run-logs", RunConventions "run-conventions", RunResearch "run-research";
    motions: ;
}
