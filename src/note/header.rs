//! Finds the header of a note file and the lines that hold each key.
//!
//! The plugin's header looks like YAML but is not, and people write real YAML, so this reads
//! line by line and leaves each value to [`super::value`].

use std::ops::Range;

use crate::text::lines;

macro_rules! keys {
    ($($key:ident $name:literal,)*) => {
        /// The keys the plugin knows, in the order it writes them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key { $($key),* }

        impl Key {
            pub const ALL: [Key; [$($name),*].len()] = [$(Key::$key),*];

            pub fn name(self) -> &'static str {
                match self { $(Key::$key => $name),* }
            }

            fn parse(name: &str) -> Option<Key> {
                match name {
                    $($name => Some(Key::$key),)*
                    _ => Key::ALL.into_iter().find(|key| key.name().eq_ignore_ascii_case(name)),
                }
            }
        }
    };
}

keys! {
    Id "id",
    Title "title",
    Topic "topic",
    Workspace "workspace",
    Folder "folder",
    Tags "tags",
    Kind "kind",
    Status "status",
    Inject "inject",
    InjectRole "injectRole",
    InjectEver "injectEver",
    InjectTo "injectTo",
    Sensitive "sensitive",
    Hidden "hidden",
    CreatedAt "createdAt",
    UpdatedAt "updatedAt",
    SessionId "sessionId",
    Cwd "cwd",
    LogDate "logDate",
    MergedFrom "mergedFrom",
    Entities "entities",
    SummarizedAt "summarizedAt",
    ContractType "contractType",
    Origin "origin",
    RefNote "refNote",
    RunLog "runLog",
    Schedule "schedule",
    Dispatches "dispatches",
    UseCount "useCount",
    ArchivedAt "archivedAt",
    Deleted "deleted",
}

/// One key's place in the file.
#[derive(Clone)]
pub struct Field {
    /// Its line and any continuation lines, with the last line end.
    pub lines: Range<usize>,
    /// Just after the colon.
    pub value: usize,
}

#[derive(Clone)]
pub struct Layout {
    /// The lines between the two `---`, if the file has a header.
    pub header: Option<Range<usize>>,
    /// Where a key stands more than once, the last.
    pub fields: [Option<Field>; Key::ALL.len()],
    /// Where the other lines with such a key start, in order.
    pub superseded: Vec<usize>,
    pub body: usize,
}

impl Layout {
    pub fn of(text: &str) -> Self {
        let start = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
        Self::with_header(text, start).unwrap_or(Self {
            header: None,
            fields: Default::default(),
            superseded: Vec::new(),
            body: start,
        })
    }

    fn with_header(text: &str, start: usize) -> Option<Self> {
        let rest = text[start..].trim_start();
        let (first, rest) = rest.strip_prefix("---")?.split_once('\n')?;
        if !first.trim().is_empty() {
            return None;
        }
        let open = text.len() - rest.len();
        let mut fields: [Option<Field>; _] = Default::default();
        let (mut last, mut nested, mut prose) = (None::<Key>, false, false);
        let (mut keyed, mut superseded) = (false, Vec::new());
        for (at, line) in lines(rest) {
            let at = open + at;
            if line.starts_with("---") || (line.trim_end() == "..." && keyed) {
                // Prose between two rules is text, and hiding it would look like losing it.
                let body = text[at + 3..].trim_start_matches('-');
                let blank = body.trim_start_matches([' ', '\t']);
                let body = if blank.starts_with(['\r', '\n']) { blank } else { body };
                let body = text.len() - body.trim_start_matches(['\r', '\n']).len();
                superseded.sort_unstable();
                let layout = Self { header: Some(open..at), fields, superseded, body };
                return (keyed || !prose).then_some(layout);
            }
            let end =
                at + line.len() + if text[at + line.len()..].starts_with('\r') { 2 } else { 1 };
            let content = line.trim_start();
            if content.is_empty() {
                continue;
            }
            let indented = content.len() < line.len();
            let pair = line.split_once(':').filter(|_| !content.starts_with(['#', '-']));
            let key = pair.and_then(|(name, _)| Key::parse(name.trim().trim_matches(['"', '\''])));
            match pair {
                // The plugin ignores indentation, so a known key counts unless something nests it.
                Some((name, value)) if !indented || (key.is_some() && !nested) => {
                    keyed |= key.is_some() || !name.trim().contains(' ');
                    prose = true;
                    nested = if key.is_some() {
                        super::value::opens_block(value)
                    } else {
                        value.trim().is_empty() || super::value::opens_block(value)
                    };
                    last = key;
                    if let Some(key) = key {
                        let field = Field { lines: at..end, value: at + name.len() + 1 };
                        superseded
                            .extend(fields[key as usize].replace(field).map(|it| it.lines.start));
                    }
                }
                _ => {
                    prose = true;
                    let comment = content.starts_with('#') && !(indented && nested);
                    if comment {
                        continue;
                    }
                    let continues = indented || content.starts_with(['-', ']']);
                    // What follows a key's own lines must not depend on them, since an edit replaces them.
                    nested &= continues || last.is_none();
                    last = last.filter(|_| continues);
                    if let Some(field) = last.and_then(|key| fields[key as usize].as_mut()) {
                        field.lines.end = end;
                    }
                }
            }
        }
        None
    }
}
