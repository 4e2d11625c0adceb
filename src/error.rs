//! The one error type. Each kind has a stable code and a translated message, `error-<code>`.

use std::path::Path;
use std::{fmt, io};

use crate::secret::Masked;

pub type Result<T, E = Error> = std::result::Result<T, E>;

macro_rules! kinds {
    ($($kind:ident $code:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind { $($kind),* }

        impl Kind {
            pub const ALL: &[Kind] = &[$(Kind::$kind),*];

            pub fn code(self) -> &'static str {
                match self { $(Kind::$kind => $code),* }
            }
        }
    };
}

kinds! {
    Io "io",
    DiskFull "disk-full",
    ReadOnly "read-only",
    Busy "busy",
    Damaged "damaged",
    NotText "not-text",
    TooLarge "too-large",
    HeaderTooLarge "header-too-large",
    QueryTooLong "query-too-long",
    NotFound "not-found",
    Ambiguous "ambiguous",
    Trashed "trashed",
    Empty "empty",
    ClearsBody "clears-body",
    Placeholder "placeholder",
    BadValue "bad-value",
    BadTag "bad-tag",
    BadChoice "bad-choice",
    BadArgument "bad-argument",
    NoFolder "no-folder",
    FolderTooDeep "folder-too-deep",
    NoSession "no-session",
    NoDirectory "no-directory",
    NoHome "no-home",
    LogInjected "log-injected",
    CopyInjected "copy-injected",
    IndexFull "index-full",
    NothingToReapply "nothing-to-reapply",
    OutInStore "out-in-store",
    BlockMarkers "block-markers",
    BlockTooLarge "block-too-large",
    NotAvailable "not-available",
    Declined "declined",
    BadDate "bad-date",
    Mcp "mcp",
    NoTerminal "no-terminal",
    Editor "editor",
    Rescued "rescued",
    Watch "watch",
    Waiting "waiting",
    UserOnly "user-only",
    InboxFull "inbox-full",
    NoPlan "no-plan",
    PlanAltered "plan-altered",
    PlanStale "plan-stale",
    PlanClosed "plan-closed",
    Revision "revision",
    BadRevision "bad-revision",
    SecretDropped "secret-dropped",
    Passage "passage",
    NoVersion "no-version",
    BadKey "bad-key",
    NoTheme "no-theme",
    BadTheme "bad-theme",
    Unsaved "unsaved",
    PatchNotList "patch-not-list",
    PatchLayout "patch-layout",
    PathNotText "path-not-text",
    NoFile "no-file",
    NotImage "not-image",
    ImageBroken "image-broken",
    ImageTooLarge "image-too-large",
    ImagePixels "image-pixels",
    ImageNotShrunk "image-not-shrunk",
    NoAsset "no-asset",
    NoClipboard "no-clipboard",
    NotWeb "not-web",
    Opener "opener",
    MeaningOff "meaning-off",
    ModelAbsent "model-absent",
    ModelName "model-name",
    ModelFile "model-file",
    ModelUnusable "model-unusable",
    ModelChanged "model-changed",
    Download "download",
    Checksum "checksum",
    BadAddress "bad-address",
    Endpoint "endpoint",
    EndpointReply "endpoint-reply",
    EndpointModel "endpoint-model",
    NoKey "no-key",
    Setting "setting",
    NoSetting "no-setting",
    SettingMisspelt "setting-misspelt",
    BadSetting "bad-setting",
    NoSettingChanged "no-setting-changed",

    // Sessions, quotes and the status note
    AmbiguousSession "ambiguous-session",
    NoneFollowed "none-followed",
    NoLog "no-log",
    LogDamaged "log-damaged",
    OthersTranscript "others-transcript",
    NotAQuote "not-a-quote",
    PassageGone "passage-gone",
    NoStatus "no-status",
    Tmux "tmux",
    NotCopied "not-copied",

    // Dispatches and schedules
    DshDown "dsh-down",
    DshSilent "dsh-silent",
    DshRefused "dsh-refused",
    NoDsh "no-dsh",
    BridgeOutdated "bridge-outdated",
    TargetGone "target-gone",
    SetupNeedsNew "setup-needs-new",
    ModelPair "model-pair",
    InstructionMasked "instruction-masked",
    InstructionTooLong "instruction-too-long",
    TaskTooLong "task-too-long",
    PreviewStale "preview-stale",
    NotSent "not-sent",
    DispatchFailed "dispatch-failed",
    BadRecords "bad-records",
    NoTask "no-task",
    NotRunning "not-running",
    NoRunLog "no-run-log",
    NoSchedule "no-schedule",
    NoTarget "no-target",
    AtOrEvery "at-or-every",
    BadAt "bad-at",
    BadWhen "bad-when",
    BadInterval "bad-interval",
    IntervalRange "interval-range",
    BadAnchor "bad-anchor",
    AnchorNeedsDays "anchor-needs-days",
    BadWeekday "bad-weekday",
    TimePassed "time-passed",
    TaskOver "task-over",
    StillRunning "still-running",

    // Organising
    BadFolderName "bad-folder-name",
    FolderExists "folder-exists",
    FolderCycle "folder-cycle",
    FoldersMoved "folders-moved",
    FolderAmbiguous "folder-ambiguous",
    NoTag "no-tag",
    NotTrashed "not-trashed",
    NotConfirmed "not-confirmed",
    MergeTooFew "merge-too-few",
    MergeTwice "merge-twice",
    MergeSystem "merge-system",
    NoMerge "no-merge",
    BoardFileExists "board-file-exists",

    // Import, export and sync
    UnknownSource "unknown-source",
    UnknownPlugin "unknown-plugin",
    UnclearDate "unclear-date",
    FileTooLarge "file-too-large",
    NothingToImport "nothing-to-import",
    HoldsNul "holds-nul",
    NoNotesThere "no-notes-there",
    NoTransfer "no-transfer",
    NothingToExport "nothing-to-export",
    ExportExists "export-exists",
    ExportNotEmpty "export-not-empty",
    NoGit "no-git",
    Git "git",
    NoRemote "no-remote",
    BadRemote "bad-remote",
    SyncUndoUnconfirmed "sync-undo-unconfirmed",
    SyncRunning "sync-running",
    SyncRemovesMany "sync-removes-many",
    NotPushed "not-pushed",
    NoConflict "no-conflict",

    // The model and its workflows
    NoModel "no-model",
    ModelAuth "model-auth",
    ModelQuota "model-quota",
    ModelBusy "model-busy",
    ModelServer "model-server",
    ModelRefused "model-refused",
    ModelUnreachable "model-unreachable",
    ModelTimeout "model-timeout",
    ModelNotChat "model-not-chat",
    ModelCut "model-cut",
    ModelTooLong "model-too-long",
    ModelEmpty "model-empty",
    ModelReply "model-reply",
    MarkerLost "marker-lost",
    WhenTooSlow "when-too-slow",
    NotVerbatim "not-verbatim",
    BadCitation "bad-citation",
    NoteTooLong "note-too-long",
    AttachmentTooLarge "attachment-too-large",
    BadOption "bad-option",
    NoneChosen "none-chosen",
    NoDiscovery "no-discovery",
    NoEvidence "no-evidence",
    PrivateAddress "private-address",
    Fetch "fetch",
    NoJob "no-job",
    JobRunning "job-running",
    JobCancelled "job-cancelled",
    JobTooLarge "job-too-large",
    JobFailed "job-failed",

    // Diagrams and slides
    BadDescription "bad-description",
    NoDescription "no-description",
    WrongFormat "wrong-format",
    BrokenDiagrams "broken-diagrams",
    NotRepaired "not-repaired",
    NoArtifact "no-artifact",
    ArtifactTooLarge "artifact-too-large",
    UnsafeSource "unsafe-source",
    Unavailable "unavailable",
    ProgramFailed "program-failed",
    ProgramTimeout "program-timeout",
    ProgramCancelled "program-cancelled",
    ProgramOutput "program-output",
    DeckTooLarge "deck-too-large",
    DeckExists "deck-exists",
    DeckEnding "deck-ending",
    DeckInStore "deck-in-store",
}

/// Details are masked, because a parser's complaint can quote its input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub kind: Kind,
    pub details: Vec<(&'static str, Masked)>,
}

/// Builds an [`Error`]: `error!(NotFound, note = name)`.
#[macro_export]
macro_rules! error {
    ($kind:ident $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::error::Error {
            kind: $crate::error::Kind::$kind,
            details: vec![$((stringify!($name), $crate::secret::scrub(&$value))),*],
        }
    };
}

impl Error {
    pub fn io(path: &Path, cause: &io::Error) -> Self {
        use io::ErrorKind::{FileTooLarge, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
        let kind = match cause.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => Kind::DiskFull,
            ReadOnlyFilesystem | io::ErrorKind::PermissionDenied => Kind::ReadOnly,
            _ => Kind::Io,
        };
        Self { kind, ..error!(Io, path = path.display(), cause = cause) }
    }

    pub fn damaged(path: &Path, cause: impl fmt::Display) -> Self {
        error!(Damaged, path = path.display(), cause = cause)
    }

    pub fn detail(&self, name: &str) -> Option<&Masked> {
        self.details.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    /// What went wrong and what to do next, in the current language.
    pub fn message(&self) -> Masked {
        crate::i18n::message(&format!("error-{}", self.kind.code()), &self.details)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {}

/// Names the file in an I/O error.
pub trait At<T> {
    fn at(self, path: &Path) -> Result<T>;

    /// Like [`At::at`], but a missing file is `None`.
    fn at_optional(self, path: &Path) -> Result<Option<T>>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::io(path, &cause))
    }

    fn at_optional(self, path: &Path) -> Result<Option<T>> {
        match self {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            other => other.at(path).map(Some),
        }
    }
}
