//! Actions of diagrams and slides.

use super::Action;

actions! {
    commands: ;
    motions: ;
}
