//! Actions of import, export and sync.

use super::Action;

actions! {
    commands: ;
    motions: ;
}
