//! Actions of dispatches and schedules.

use super::Action;

actions! {
    commands: ;
    motions: ;
}
