//! The command line. Doc comments are its English help; `help-…` messages translate them.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::list::Listing;
use crate::cli::usage::Named;
use crate::note::{KINDS, STATUSES};

/// Terminal notes for people who work beside a DSH coding agent
#[derive(Parser)]
#[command(name = "dsh-notes", version)]
pub struct Cli {
    /// The store [default: $DSH_NOTES_DIR, config.toml, $DSH_HOME/notes, ~/.dsh/notes]
    #[arg(long, global = true, value_name = "DIR", display_order = 90)]
    pub dir: Option<PathBuf>,
    /// Print JSON
    #[arg(long, global = true, display_order = 91)]
    pub json: bool,
    /// Answer yes to any question
    #[arg(long, short, global = true, display_order = 92)]
    pub yes: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Open the app (the default)
    Tui {
        /// An id, a unique id prefix or an exact title
        note: Option<String>,
        /// Show only quick capture, and end with it; for a tmux popup
        #[arg(long, conflicts_with = "note")]
        capture: bool,
    },
    /// Make a note and print its id
    Add {
        /// The text; standard input if left out
        #[arg(allow_hyphen_values = true, value_parser = text)]
        text: Option<String>,
        #[command(flatten)]
        fields: Fields,
    },
    /// Jot something down, joining the last ten minutes' capture; a leading ! makes a convention
    Capture {
        /// The text; standard input if left out
        #[arg(allow_hyphen_values = true, value_parser = text)]
        text: Option<String>,
        /// Keep it as a quotation
        #[arg(long)]
        quote: bool,
        /// Start a new note instead of joining
        #[arg(long)]
        new: bool,
        #[command(flatten)]
        quoting: super::sessions::Quoting,
    },
    /// List notes, pinned and newest first
    List(Listing),
    /// Find notes that hold every word
    Search {
        /// Words to find, each as a substring; "a phrase"; -word to exclude (after --); tag:x and the like
        #[arg(required = true)]
        query: Vec<String>,
        /// Print the best sections, each with its note, heading, lines and revision
        #[arg(long, conflicts_with_all = ["format", "null"])]
        passages: bool,
        /// How many characters the passages may have in all
        #[arg(long, default_value = "4000", value_name = "N", requires = "passages")]
        budget: std::num::NonZeroUsize,
        #[command(flatten)]
        listing: Listing,
    },
    /// Print a note's text, with secrets masked
    Show {
        /// An id, a unique id prefix or an exact title
        note: String,
        /// Print secrets too
        #[arg(long)]
        reveal: bool,
    },
    /// Print the path of a note's file
    Path {
        /// An id, a unique id prefix or an exact title
        note: String,
    },
    /// Change a note's text, in $VISUAL or $EDITOR unless a flag is given
    Edit(Edit),
    /// Change a note's title, kind, status, tags, folder or flags
    Set(Set),
    /// Move notes to the trash
    Rm {
        /// Ids, unique id prefixes or exact titles
        #[arg(required = true)]
        notes: Vec<String>,
    },
    /// Bring notes back from the trash
    Restore {
        /// Ids, unique id prefixes or exact titles
        #[arg(required = true)]
        notes: Vec<String>,
    },
    /// List a note's earlier versions, or show, compare or restore one
    History(History),
    /// List the links out of a note and into it
    Links {
        /// An id, a unique id prefix or an exact title
        note: String,
    },
    /// Choose whether and where a note reaches the agent's prompt
    Inject(Inject),
    /// Print the exact text that an agent gets
    Payload(Payload),
    /// List every note's injection state, and how agents use it
    Injections(super::injections::Listing),
    /// Print notes, masked, ready to paste into a chat
    Mention {
        /// Ids, unique id prefixes or exact titles
        #[arg(required = true)]
        notes: Vec<String>,
    },
    /// Turn the agent's work log on or off
    Memory {
        #[command(subcommand)]
        command: Option<super::memory::Command>,
    },
    /// Review changes that wait for your yes
    Plan {
        #[command(subcommand)]
        command: Option<super::plan::Command>,
    },
    /// List every time that a secret was revealed
    Audit,
    /// Attach, list or prune images
    Assets {
        #[command(subcommand)]
        command: Option<super::assets::Command>,
    },
    /// Check or rebuild the index that makes search fast
    Index {
        #[command(subcommand)]
        command: Option<super::index::Command>,
    },
    /// Connect to DSH, disconnect, or check the connection
    Dsh {
        #[command(subcommand)]
        command: Option<super::dsh::Command>,
    },
    #[command(flatten)]
    Sessions(super::sessions::Command),
    #[command(flatten)]
    Dispatch(super::dispatch::Command),
    #[command(flatten)]
    Organise(super::organise::Command),
    #[command(flatten)]
    Transfer(super::transfer::Command),
    #[command(flatten)]
    Model(super::model::Command),
    #[command(flatten)]
    Visual(super::visual::Command),
    /// Serve the tools and notes to another agent, over MCP on stdio
    Mcp,
    /// List, change or reset settings
    Config {
        #[command(subcommand)]
        command: Option<super::settings::Command>,
    },
    /// List the app's keys as they are bound now
    Keys,
    /// Check the store, settings, bridge, terminal and optional programs; exits with 1 on a problem
    Doctor {
        /// Instead, have me press the keys that terminals often swallow
        #[arg(long)]
        keys: bool,
    },
    /// Print the script that makes a shell complete commands, titles and tags
    Completions {
        /// The shell
        #[arg(value_parser = super::shell::SHELLS)]
        shell: String,
    },
    /// Print the man page
    Man {
        /// Write one page for each command into this folder, such as ~/.local/share/man/man1
        #[arg(long, value_name = "DIR")]
        into: Option<PathBuf>,
    },
    /// Answer one call from the DSH bridge
    #[command(hide = true)]
    Bridge { verb: String },
}

/// Text may start with a dash, as a list does, but a mistyped flag must not become a note.
fn text(value: &str) -> Result<String, String> {
    let flag = value.trim_start_matches('-');
    if flag.len() < value.len()
        && flag.starts_with(|c: char| c.is_ascii_alphabetic())
        && !flag.contains(char::is_whitespace)
    {
        Err(crate::t!("cli-not-a-flag").to_string())
    } else {
        Ok(value.to_owned())
    }
}

#[derive(Args)]
pub struct Fields {
    /// The title; if empty, the first line that holds no credential
    #[arg(long, allow_hyphen_values = true)]
    pub title: Option<String>,
    /// The kind
    #[arg(long, ignore_case = true, value_parser = Named("kind", KINDS.into()))]
    pub kind: Option<String>,
    /// The status
    #[arg(long, ignore_case = true, value_parser = Named("status", STATUSES.into()))]
    pub status: Option<String>,
    /// A tag; may be repeated
    #[arg(long)]
    pub tag: Vec<String>,
    /// A folder's name, path or id; "" for unfiled
    #[arg(long)]
    pub folder: Option<String>,
    /// Mask passwords and the like wherever the note is shown or sent
    #[arg(long, num_args = 0..=1, default_missing_value = "true", value_name = "BOOL", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    pub sensitive: Option<bool>,
}

#[derive(Args)]
#[command(group(clap::ArgGroup::new("any").required(true).multiple(true).args(["title", "kind", "status", "tag", "folder", "sensitive", "untag", "hidden", "own_id"])))]
pub struct Set {
    /// An id, a unique id prefix or an exact title
    pub note: String,
    #[command(flatten)]
    pub fields: Fields,
    /// A tag to remove; may be repeated
    #[arg(long)]
    pub untag: Vec<String>,
    /// Keep the note out of the app's tree
    #[arg(long, num_args = 0..=1, default_missing_value = "true", value_name = "BOOL", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    pub hidden: Option<bool>,
    /// Make a copied file a note of its own
    #[arg(long)]
    pub own_id: bool,
}

#[derive(Args)]
pub struct Edit {
    /// An id, a unique id prefix or an exact title
    pub note: String,
    /// Add lines at the end; - reads standard input
    #[arg(long, group = "how", allow_hyphen_values = true, value_name = "TEXT")]
    pub append: Option<String>,
    /// Replace the text; - reads standard input
    #[arg(long, group = "how", allow_hyphen_values = true, value_name = "TEXT")]
    pub body: Option<String>,
    /// Make again a change that dsh-notes-plugin wrote over
    #[arg(long, group = "how")]
    pub reapply: bool,
}

#[derive(Args)]
pub struct History {
    /// An id, a unique id prefix or an exact title
    pub note: String,
    /// Print version N, masked; 1 is the newest
    #[arg(long, group = "what", value_name = "N")]
    pub show: Option<usize>,
    /// Print what has changed since version N
    #[arg(long, group = "what", value_name = "N")]
    pub diff: Option<usize>,
    /// Bring back the text of version N
    #[arg(long, group = "what", value_name = "N")]
    pub restore: Option<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Role {
    #[value(alias = "约定")]
    Convention,
    #[value(alias = "资料")]
    Reference,
    #[value(alias = "关闭")]
    Off,
}

#[derive(Args)]
pub struct Inject {
    /// An id, a unique id prefix or an exact title
    pub note: String,
    /// A convention goes in whole; a reference as one line that says when to read it
    #[arg(ignore_case = true)]
    pub role: Role,
    /// When the agent should read this reference [default: its title]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub when: Option<String>,
    #[command(flatten)]
    pub reach: super::payload::Reach,
    /// Make the same change to these notes, to all of them or to none
    #[arg(long, value_name = "NOTE", num_args = 1..)]
    pub also: Vec<String>,
}

#[derive(Args)]
pub struct Payload {
    /// The agent's session [default: $DSH_SESSION_ID]
    #[arg(long, value_name = "ID")]
    pub session: Option<String>,
    /// The agent's directory [default: that of --session or of the --agents-md file, or the current one]
    #[arg(long, value_name = "DIR")]
    pub cwd: Option<PathBuf>,
    /// Write to this file, in one step
    #[arg(long, value_name = "FILE", group = "file")]
    pub out: Option<PathBuf>,
    /// Keep it as one marked block in this file, such as AGENTS.md, and change nothing else there
    #[arg(long, value_name = "FILE", group = "file")]
    pub agents_md: Option<PathBuf>,
    /// Instead of the text, list each note's characters and estimated tokens
    #[arg(long, conflicts_with = "file")]
    pub sizes: bool,
    /// Keep running, and keep the file current
    #[arg(long, requires = "file")]
    pub watch: bool,
}
