//! Actions of the model, workflows, research and jobs.

use super::Action;

actions! {
    commands: ;
    motions: ;
}
