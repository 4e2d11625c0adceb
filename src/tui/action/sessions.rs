//! Actions of sessions, quotes and the status note.

use super::Action;

actions! {
    commands:
    Sessions "sessions", Transcript "transcript", Narrow "narrow", ShowSession "show-session",
    ShowProject "show-project", ShowAll "show-all", QuoteSource "quote-source",
    SendToComposer "send-to-composer", SetCurrent "set-current";
    motions:
    SelectPassage "select-passage", NextMessage "next-message", PreviousMessage "previous-message",
    ToggleOutput "toggle-output";
}
