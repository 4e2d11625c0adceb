//! Errors of the model, workflows, research and jobs.

kinds! {}
