//! Commands for folders, tags, the trash, the board and clean-up.

use super::Out;
use crate::error::Result;
use crate::ops::Notebook;
use crate::secret::Masked;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List or create folders
    #[command(subcommand)]
    Folder(Folder),
}

#[derive(clap::Subcommand)]
pub enum Folder {
    /// List folders
    List,
    /// Create a folder and print its id
    Create {
        /// A name, or a path such as Work/Ops
        path: String,
    },
}

crate::outbound! {
    struct FolderList {
        count: usize,
        folders: Vec<crate::ops::FolderRow>,
    }

    struct OneFolder {
        folder: crate::ops::FolderRow,
    }
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    match command {
        Command::Folder(command) => folder(notes, command, out),
    }
}

fn folder(notes: &Notebook, command: Folder, out: &Out) -> Result<()> {
    match command {
        Folder::Create { path } => {
            let folder = notes.create_folder(&path)?;
            if out.json { out.value(&OneFolder { folder }) } else { out.line(&folder.id) }
        }
        Folder::List => {
            let folders = notes.folder_rows()?;
            if out.json {
                return out.value(&FolderList { count: folders.len(), folders });
            }
            folders.iter().try_for_each(|folder| {
                out.line(&Masked::join([&folder.id, &folder.path.map(crate::text::one_line)], "\t"))
            })
        }
    }
}
