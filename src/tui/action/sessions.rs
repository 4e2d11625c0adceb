//! Actions of sessions, quotes and the status note.

use super::Action;

actions! {
    commands: ;
    motions: ;
}
