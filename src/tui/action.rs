//! Everything that a key can do. An action's name is its key in the keymap, and `action-<name>`
//! is its label.

use crate::secret::Masked;

macro_rules! actions {
    (commands: $($command:ident $command_name:literal),*; motions: $($motion:ident $motion_name:literal),*;) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action { $($command,)* $($motion),* }

        impl Action {
            /// What the palette offers, in its order. The rest only move or answer.
            pub const COMMANDS: &[Action] = &[$(Action::$command),*];
            pub const ALL: &[Action] = &[$(Action::$command,)* $(Action::$motion),*];

            pub fn name(self) -> &'static str {
                match self { $(Action::$command => $command_name,)* $(Action::$motion => $motion_name),* }
            }
        }
    };
}

actions! {
    commands:
    Capture "capture", NewNote "new-note", Search "search", Filter "filter", Sort "sort",
    Inject "inject", PreviewPayload "preview-payload", ManageInjection "manage-injection",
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
    ExternalEditor "external-editor", WordCount "word-count",
    // Sessions, quotes and the status note
    Sessions "sessions", Transcript "transcript", Narrow "narrow", ShowSession "show-session",
    ShowProject "show-project", ShowAll "show-all", QuoteSource "quote-source",
    SendToComposer "send-to-composer", SetCurrent "set-current",
    // Dispatches and schedules
    Dispatch "dispatch", Tasks "tasks", Schedule "schedule", PauseSchedule "pause-schedule",
    ClearSchedule "clear-schedule", MarkDone "mark-done", CancelDispatch "cancel-dispatch",
    RunLog "run-log",
    // Organising
    Menu "menu", Board "board", Suggest "suggest", TrashView "trash-view", TickNote "tick-note",
    TickRange "tick-range", TickAll "tick-all", Untick "untick", SetColor "set-color",
    Duplicate "duplicate", Hide "hide", Merge "merge", NewFolder "new-folder", FolderUp "folder-up",
    FolderDown "folder-down", FolderIn "folder-in", FolderOut "folder-out",
    ManageTags "manage-tags", Purge "purge", EmptyTrash "empty-trash", Archive "archive",
    UndoArchive "undo-archive", BoardColumns "board-columns", BoardColor "board-color",
    BoardExport "board-export",
    // Import, export and sync
    Import "import", UndoImport "undo-import", Export "export", Sync "sync",
    SyncSettings "sync-settings", SyncReport "sync-report", UndoSync "undo-sync",
    Conflicts "conflicts",
    // The model and its workflows
    Workflows "workflows", Jobs "jobs", ModelUsage "model-usage", RunOrganise "run-organise",
    RunTitle "run-title", RunBody "run-body", RunLinks "run-links", RunTranslate "run-translate",
    RunConcepts "run-concepts", RunAnswers "run-answers", RunSplit "run-split",
    RunFormulas "run-formulas", RunDuplicates "run-duplicates", RunLogs "run-logs",
    RunConventions "run-conventions", RunResearch "run-research",
    // Diagrams and slides
    ViewDiagram "view-diagram", RepairDiagrams "repair-diagrams", MakeDiagram "make-diagram",
    MapLinks "map-links", RenderDiagrams "render-diagrams", Present "present",
    ExportSlides "export-slides", DiagramStatus "diagram-status",
    // The app
    AcceptNotice "accept-notice", DismissNotice "dismiss-notice", Problems "problems",
    InstallBridge "install-bridge", FoldAll "fold-all", ToggleHidden "toggle-hidden",
    Reload "reload", Settings "settings", ChangeKeys "change-keys", Doctor "doctor",
    ToggleLanguage "toggle-language", Theme "theme", Meaning "meaning", ToggleVim "toggle-vim",
    Help "help", Quit "quit";
    motions:
    ResetSetting "reset-setting", Tick "tick", MakeConvention "make-convention",
    MakeReference "make-reference", StopInjecting "stop-injecting", SetScope "set-scope",
    SetWhen "set-when", OpenNote "open-note", Palette "palette", Back "back", Confirm "confirm",
    ConfirmAll "confirm-all", Next "next", Previous "previous", ToggleJoin "toggle-join",
    NewLine "new-line", Up "up", Down "down", Left "left", Right "right", WordLeft "word-left",
    WordRight "word-right", LineStart "line-start", LineEnd "line-end", Top "top", Bottom "bottom",
    PageUp "page-up", PageDown "page-down", EraseLeft "erase-left", EraseRight "erase-right",
    EraseWordLeft "erase-word-left", EraseWordRight "erase-word-right",
    EraseToLineStart "erase-to-line-start", SelectPassage "select-passage",
    NextMessage "next-message", PreviousMessage "previous-message", ToggleOutput "toggle-output",
    ReadReply "read-reply", TaskSession "task-session", RunAnyway "run-anyway",
    DismissReminder "dismiss-reminder", TakeOver "take-over";
}

impl Action {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|action| action.name() == name)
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

impl Input {
    /// `y` or `n`, to a question.
    pub fn answer(&self) -> Option<bool> {
        match self {
            Self::Char('y' | 'Y') => Some(true),
            Self::Char('n' | 'N') => Some(false),
            _ => None,
        }
    }
}
