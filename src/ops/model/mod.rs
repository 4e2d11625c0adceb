//! Operations on the model, workflows, research and jobs.
