//! A bare git repository of our own, and its remote. The store is never a working tree, so git
//! neither sees what is held back nor rewrites a line end.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::error;
use crate::error::{At, Error, Result};
use crate::secret::Mask;
use crate::store::atomic;

/// Where the remote's branches are kept.
const FETCHED: &str = "refs/fetched";

/// A file in a commit.
#[derive(Clone)]
pub struct Blob {
    pub id: String,
    pub bytes: u64,
    /// Neither a link nor a submodule.
    pub regular: bool,
}

pub struct Repository {
    dir: PathBuf,
    /// Whether git and ssh may ask for a password on the terminal.
    may_ask: bool,
}

/// The id that git gives these bytes.
pub fn blob_id(bytes: &[u8]) -> String {
    let mut digest = ring::digest::Context::new(&ring::digest::SHA1_FOR_LEGACY_USE_ONLY);
    digest.update(format!("blob {}\0", bytes.len()).as_bytes());
    digest.update(bytes);
    let hex = |nibble: u8| char::from_digit(nibble.into(), 16);
    digest
        .finish()
        .as_ref()
        .iter()
        .flat_map(|byte| [byte >> 4, byte & 15])
        .filter_map(hex)
        .collect()
}

/// An address may hold a password.
pub fn shown(text: &str) -> crate::secret::Masked {
    let hide = |word: &str| Mask { id: "", sensitive: word.contains("://") }.value(word);
    crate::secret::Masked::join(&text.split(' ').map(hide).collect::<Vec<_>>(), " ")
}

impl Repository {
    /// Creates it if need be.
    pub fn open(dir: &Path, may_ask: bool) -> Result<Self> {
        let repository = Self { dir: dir.to_owned(), may_ask };
        if !dir.join("HEAD").exists() {
            atomic::create_dir(dir)?;
            repository
                .run(&["init", "--quiet", "--bare", "--template=", "--object-format=sha1"], &[])?;
        }
        Ok(repository)
    }

    /// `input` is written while the output is read, since either may fill its pipe.
    fn run(&self, args: &[&str], input: &[&[u8]]) -> Result<Vec<u8>> {
        let mut git = Command::new("git");
        // A hook or a shell of another repository may have left these set.
        for name in ["WORK_TREE", "INDEX_FILE", "OBJECT_DIRECTORY", "COMMON_DIR", "NAMESPACE"] {
            git.env_remove(format!("GIT_{name}"));
        }
        git.env("GIT_DIR", &self.dir).current_dir(&self.dir);
        git.args(["-c", "user.name=dsh-notes", "-c", "user.email=dsh-notes@localhost"]).args(args);
        if !self.may_ask {
            git.env("GIT_TERMINAL_PROMPT", "0");
            // Without a terminal, ssh cannot write its questions over the app's screen.
            crate::os::in_own_session(&mut git);
        }
        let started =
            git.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = started.map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => error!(NoGit),
            _ => Error::io(Path::new("git"), &cause),
        })?;
        let stdin = child.stdin.take().map(io::BufWriter::new);
        let output = std::thread::scope(|scope| {
            // If git stops reading, its exit status says why.
            scope
                .spawn(|| stdin.map(|mut it| input.iter().try_for_each(|part| it.write_all(part))));
            child.wait_with_output().at(Path::new("git"))
        })?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let said = String::from_utf8_lossy(&output.stderr);
        let said: Vec<&str> =
            said.lines().filter(|it| !it.is_empty() && !it.starts_with("hint:")).collect();
        Err(error!(
            Git,
            command = args[0],
            cause = shown(said[..said.len().min(4)].join(" ").trim_end_matches('.'))
        ))
    }

    fn line(&self, args: &[&str]) -> Result<String> {
        self.run(args, &[]).map(|out| String::from_utf8_lossy(&out).trim().to_owned())
    }

    pub fn is_branch_name(&self, branch: &str) -> bool {
        self.line(&["check-ref-format", &format!("refs/heads/{branch}")]).is_ok()
    }

    /// The newest commit of the remote's branch, if it has that branch.
    pub fn fetch(&self, remote: &str, branch: &str) -> Result<Option<String>> {
        // A pattern, unlike a name, may match nothing.
        let wanted = format!("+refs/heads/{branch}*:{FETCHED}/{branch}*");
        self.line(&["fetch", "--quiet", "--prune", "--no-tags", "--", remote, &wanted])?;
        Ok(self.line(&["rev-parse", "--quiet", "--verify", &format!("{FETCHED}/{branch}")]).ok())
    }

    /// Never by force: it fails if another machine was quicker.
    pub fn push(&self, remote: &str, branch: &str, commit: &str) -> Result<()> {
        self.line(&["push", "--quiet", "--", remote, &format!("{commit}:refs/heads/{branch}")])?;
        self.line(&["update-ref", &format!("{FETCHED}/{branch}"), commit]).map(drop)
    }

    pub fn descends_from(&self, commit: &str, ancestor: &str) -> bool {
        self.line(&["merge-base", "--is-ancestor", ancestor, commit]).is_ok()
    }

    /// Every file of a commit, by its path.
    pub fn files(&self, commit: &str) -> Result<BTreeMap<String, Blob>> {
        let listing = self.run(&["ls-tree", "-r", "-l", "-z", commit], &[])?;
        let file = |row: &[u8]| {
            let (about, path) = str::from_utf8(row).ok()?.split_once('\t')?;
            let [mode, _, id, bytes] = about.split_whitespace().collect::<Vec<_>>()[..] else {
                return None;
            };
            let (bytes, regular) = (bytes.parse().unwrap_or(0), mode.starts_with("100"));
            Some((path.to_owned(), Blob { id: id.to_owned(), bytes, regular }))
        };
        Ok(listing.split(|byte| *byte == 0).filter_map(file).collect())
    }

    /// The bytes of those of these blobs that the repository has.
    pub fn read(&self, ids: &[&str]) -> Result<foldhash::HashMap<String, Vec<u8>>> {
        let input: Vec<&[u8]> = ids.iter().flat_map(|id| [id.as_bytes(), b"\n"]).collect();
        let output = self.run(&["cat-file", "--batch"], &input)?;
        let (mut blobs, mut rest) = (foldhash::HashMap::default(), &output[..]);
        while let Some(end) = memchr::memchr(b'\n', rest) {
            let head = String::from_utf8_lossy(&rest[..end]);
            rest = &rest[end + 1..];
            if let [id, _, size] = head.split(' ').collect::<Vec<_>>()[..]
                && let Some((bytes, after)) =
                    size.parse().ok().and_then(|it| rest.split_at_checked(it))
            {
                blobs.insert(id.to_owned(), bytes.to_vec());
                rest = after.get(1..).unwrap_or_default();
            }
        }
        Ok(blobs)
    }

    /// A commit on top of `parent` with these files written, or removed where they have no bytes.
    pub fn commit(
        &self,
        parent: Option<&str>,
        changes: &[(String, Option<Vec<u8>>)],
        message: &str,
    ) -> Result<String> {
        let written = || changes.iter().filter_map(|(_, bytes)| bytes.as_deref());
        let heads: Vec<_> = written().map(|it| format!("blob\ndata {}\n", it.len())).collect();
        let blobs = heads.iter().zip(written()).flat_map(|(head, it)| [head.as_bytes(), it, b"\n"]);
        self.run(&["fast-import", "--quiet"], &blobs.collect::<Vec<_>>())?;
        // The caller's lock makes the index ours, and what a killed run left of it stale.
        let _ = std::fs::remove_file(self.dir.join("index.lock"));
        self.line(&["read-tree", parent.unwrap_or("--empty")])?;
        let entry = |(path, bytes): &(String, Option<Vec<u8>>)| match bytes {
            Some(bytes) => format!("100644 {}\t{path}\0", blob_id(bytes)),
            None => format!("0 {:040}\t{path}\0", 0),
        };
        let entries: String = changes.iter().map(entry).collect();
        self.run(&["update-index", "-z", "--index-info"], &[entries.as_bytes()])?;
        let tree = self.line(&["write-tree"])?;
        let mut args = vec!["commit-tree", &tree, "-m", message];
        args.extend(parent.into_iter().flat_map(|parent| ["-p", parent]));
        self.line(&args)
    }
}
