//! Everything that a key can do. An action's name is its key in the keymap, and `action-<name>`
//! is its label.

use crate::secret::Masked;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action(&'static str);

macro_rules! actions {
    (commands: $($command:ident $command_name:literal),*; motions: $($motion:ident $motion_name:literal),*;) => {
        #[allow(non_upper_case_globals)]
        impl Action {
            $(pub const $command: Self = Self($command_name);)*
            $(pub const $motion: Self = Self($motion_name);)*
        }
        /// What the palette offers, and the rest, which only move or answer.
        pub(super) const ACTIONS: [&[Action]; 2] = [&[$(Action::$command),*], &[$(Action::$motion),*]];
    };
}

mod dispatch;
mod model;
mod organise;
mod sessions;
mod transfer;
mod visual;

const GROUPS: [[&[Action]; 2]; 7] = [
    ACTIONS,
    sessions::ACTIONS,
    dispatch::ACTIONS,
    organise::ACTIONS,
    transfer::ACTIONS,
    model::ACTIONS,
    visual::ACTIONS,
];

actions! {
    commands:
    Capture "capture", NewNote "new-note", Search "search", Filter "filter", Sort "sort",
    Inject "inject",
    PreviewPayload "preview-payload", ManageInjection "manage-injection",
    CopyForChat "copy-for-chat", WorkLog "work-log", RefreshLedgers "refresh-ledgers",
    Inbox "inbox", Audit "audit", Rename "rename", SetKind "set-kind", SetStatus "set-status",
    SetTags "set-tags", SetFolder "set-folder", Pin "pin", ToggleSensitive "toggle-sensitive",
    Trash "trash", UndoChange "undo-change", Save "save", ToggleRich "toggle-rich",
    FullWidth "full-width", Find "find", FindNext "find-next", Replace "replace", Outline "outline",
    InsertLink "insert-link", FollowLink "follow-link", GoBack "go-back", GoForward "go-forward",
    Backlinks "backlinks", History "history", MarkSecret "mark-secret", Reveal "reveal",
    Checkbox "checkbox", Bold "bold", Italic "italic", Code "code", Heading "heading", Link "link",
    Undo "undo", Redo "redo", SelectAll "select-all", Cut "cut", Copy "copy", Paste "paste",
    PasteRich "paste-rich", AttachImage "attach-image", PruneImages "prune-images",
    ExternalEditor "external-editor", WordCount "word-count", AcceptNotice "accept-notice",
    DismissNotice "dismiss-notice", Problems "problems", InstallBridge "install-bridge",
    FoldAll "fold-all", ToggleHidden "toggle-hidden", Reload "reload",
    Settings "settings", ChangeKeys "change-keys", Doctor "doctor", ToggleLanguage "toggle-language", Theme "theme", Meaning "meaning", ToggleVim "toggle-vim", Help "help", Quit "quit";
    motions:
    ResetSetting "reset-setting", Tick "tick", MakeConvention "make-convention", MakeReference "make-reference",
    StopInjecting "stop-injecting", SetScope "set-scope", SetWhen "set-when", OpenNote "open-note",
    Palette "palette", Back "back", Confirm "confirm", ConfirmAll "confirm-all", Next "next",
    Previous "previous", ToggleJoin "toggle-join", NewLine "new-line", Up "up", Down "down",
    Left "left", Right "right", WordLeft "word-left", WordRight "word-right", LineStart "line-start",
    LineEnd "line-end", Top "top", Bottom "bottom", PageUp "page-up", PageDown "page-down",
    EraseLeft "erase-left", EraseRight "erase-right", EraseWordLeft "erase-word-left",
    EraseWordRight "erase-word-right", EraseToLineStart "erase-to-line-start";
}

impl Action {
    pub fn commands() -> Vec<Self> {
        GROUPS.map(|group| group[0]).concat()
    }

    pub fn all() -> Vec<Self> {
        [Self::commands(), GROUPS.map(|group| group[1]).concat()].concat()
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().into_iter().find(|action| action.name() == name)
    }

    pub fn label(self) -> Masked {
        crate::i18n::label("action", self.name())
    }

    /// How far this moves in a list of which `page` rows show.
    pub fn list_step(self, page: usize) -> Option<isize> {
        let page = page.max(1) as isize;
        Some(match self {
            Self::Up => -1,
            Self::Down => 1,
            Self::PageUp => -page,
            Self::PageDown => page,
            Self::Top => isize::MIN,
            Self::Bottom => isize::MAX,
            _ => return None,
        })
    }
}

/// A key or paste, once the keymap has said what it means.
pub enum Input {
    Action(Action),
    /// A motion with Shift held.
    Select(Action),
    Char(char),
    Paste(crate::secret::Raw),
}
