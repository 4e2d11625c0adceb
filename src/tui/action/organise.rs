//! Actions of folders, tags, the trash, the board and clean-up.

use super::Action;

actions! {
    commands: Suggest "suggest";
    motions: ;
}
