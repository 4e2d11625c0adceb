//! Colours for fenced code, worked out on a thread of their own: a grammar's first use can take a
//! quarter of a second.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;
use syntect::easy::ScopeRangeIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

use crate::secret::Raw;
use crate::text;

/// A larger block stays plain, since every edit parses its block from the top.
const MOST_BLOCK_BYTES: usize = 256 << 10;
/// A longer line stays plain: grammars can take quadratic time over minified code.
const MOST_LINE_BYTES: usize = 2000;
/// Compiled grammars take megabytes, so they are dropped when no block has needed them for a while.
const KEPT_WHILE_READING: Duration = Duration::from_millis(150);
const KEPT_WHILE_EDITING: Duration = Duration::from_secs(30);
const MOST_BLOCKS: usize = 128;
const MOST_CACHED_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Keyword,
    String,
    Comment,
    Number,
    Function,
    Type,
    Added,
    Removed,
}

/// Sorted byte ranges of a block.
pub type Tokens = Arc<[(Range<usize>, Token)]>;

/// The first of these that a scope starts with gives its role.
const ROLES: [(&str, Option<Token>); 19] = [
    ("comment", Some(Token::Comment)),
    ("entity.name.tag", Some(Token::Keyword)),
    ("string", Some(Token::String)),
    ("constant", Some(Token::Number)),
    ("keyword.operator.word", Some(Token::Keyword)),
    ("keyword.operator", None),
    ("keyword", Some(Token::Keyword)),
    ("storage", Some(Token::Keyword)),
    ("variable.language", Some(Token::Keyword)),
    ("entity.name.function", Some(Token::Function)),
    ("entity.other.attribute-name", Some(Token::Function)),
    ("variable.function", Some(Token::Function)),
    ("support.function", Some(Token::Function)),
    ("support.macro", Some(Token::Function)),
    ("entity", Some(Token::Type)),
    ("support", Some(Token::Type)),
    ("markup.heading", Some(Token::Keyword)),
    ("markup.inserted", Some(Token::Added)),
    ("markup.deleted", Some(Token::Removed)),
];

#[derive(Clone)]
struct Block {
    language: Arc<str>,
    code: Arc<str>,
    tokens: Option<Tokens>,
    /// False while the tokens are borrowed from an earlier text of the block.
    parsed: bool,
    /// It differs from a known block by a keystroke, so more are likely to follow.
    typed: bool,
}

/// The most recently asked for comes first.
#[derive(Default)]
struct Cache(VecDeque<Block>);

impl Cache {
    fn take(&mut self, language: &str, code: &str) -> Option<Block> {
        let same = |block: &Block| &*block.code == code && &*block.language == language;
        self.0.remove(self.0.iter().position(same)?)
    }

    fn put(&mut self, block: Block) {
        self.0.push_front(block);
        let mut bytes = 0;
        let fitting = self.0.iter().take(MOST_BLOCKS).take_while(|block| {
            bytes += block.code.len();
            bytes <= MOST_CACHED_BYTES
        });
        self.0.truncate(fitting.count());
    }

    /// The tokens of the text that `code` was edited from, moved along with the edit. If that text
    /// is still waiting to be parsed, it no longer needs to be.
    fn inherit(&mut self, language: &str, code: &str) -> Option<Tokens> {
        let candidates = self.0.iter().enumerate().filter(|(_, old)| &*old.language == language);
        let (place, (start, end)) = candidates
            .map(|(place, old)| (place, text::common_ends(&old.code, code)))
            .filter(|&(place, (start, end))| {
                2 * (start + end) > code.len().min(self.0[place].code.len())
            })
            .min_by_key(|(_, (start, end))| code.len() - start - end)?;
        let old =
            if self.0[place].parsed { self.0[place].clone() } else { self.0.remove(place)? };
        let (old_end, new_end) = (old.code.len() - end, code.len() - end);
        // What is typed at a token's end joins it, as it does when a word is being written.
        let moved = |at: usize| if at < start { at } else { at.max(old_end) - old_end + new_end };
        let tokens = old.tokens?;
        let tokens = tokens.iter().map(|(at, token)| (moved(at.start)..moved(at.end), *token));
        Some(tokens.filter(|(range, _)| !range.is_empty()).collect())
    }
}

pub struct Syntax {
    cache: Arc<Mutex<Cache>>,
    wake: Arc<dyn Fn() + Send + Sync>,
    /// Tells the thread that there is work. The thread ends when this is dropped.
    worker: OnceLock<Sender<()>>,
}

impl Syntax {
    /// `wake` is called, from another thread, whenever a block's colours are ready.
    pub fn new(wake: impl Fn() + Send + Sync + Clone + 'static) -> Self {
        Self { cache: Arc::default(), wake: Arc::new(wake), worker: OnceLock::new() }
    }

    /// Never waits. Until a block is parsed it has the colours of its text before the last edit.
    pub fn tokens(&self, language: &str, code: Raw<&str>) -> Option<Tokens> {
        // An info string may go on: `rust,ignore`, `js title="a.js"`.
        let (language, code) = (language.split([' ', '\t', ',', '{', ':']).next()?, code.expose());
        if language.is_empty() || code.len() > MOST_BLOCK_BYTES {
            return None;
        }
        let mut cache = self.cache.lock();
        let block = cache.take(language, code).unwrap_or_else(|| {
            let _ = self.worker.get_or_init(|| self.start()).send(());
            let typed = cache.0.iter().any(|old| {
                let (start, end) = text::common_ends(&old.code, code);
                old.code.len().max(code.len()) - start - end <= char::MAX_LEN_UTF8
            });
            let tokens = cache.inherit(language, code);
            Block { language: language.into(), code: code.into(), tokens, parsed: false, typed }
        });
        let tokens = block.tokens.clone();
        cache.put(block);
        tokens
    }

    fn start(&self) -> Sender<()> {
        let (sender, calls) = mpsc::channel();
        let (cache, wake) = (self.cache.clone(), self.wake.clone());
        std::thread::spawn(move || {
            let (mut grammars, mut patience) = (None, KEPT_WHILE_READING);
            loop {
                if calls.recv_timeout(patience).is_err() {
                    grammars = None;
                    crate::os::give_back_free_memory();
                    if calls.recv().is_err() {
                        return;
                    }
                }
                let waiting = cache.lock().0.iter().find(|block| !block.parsed).cloned();
                let Some(block) = waiting else { continue };
                patience = if block.typed { KEPT_WHILE_EDITING } else { KEPT_WHILE_READING };
                let tokens =
                    grammars.get_or_insert_with(Grammars::load).parse(&block.language, &block.code);
                let mut cache = cache.lock();
                cache.take(&block.language, &block.code);
                cache.put(Block { tokens, parsed: true, ..block });
                drop(cache);
                wake();
            }
        });
        sender
    }
}

struct Grammars {
    set: SyntaxSet,
    roles: Vec<(Scope, Option<Token>)>,
}

impl Grammars {
    fn load() -> Self {
        let role = |(scope, token): &(&str, _)| Some((Scope::new(scope).ok()?, *token));
        let roles = ROLES.iter().filter_map(role).collect();
        Self { set: two_face::syntax::extra_newlines(), roles }
    }

    /// `None` for a language that is not known.
    fn parse(&self, language: &str, code: &str) -> Option<Tokens> {
        let language = language.to_ascii_lowercase();
        // Common in Markdown, but neither a grammar's name nor an extension that it claims.
        let language = match &*language {
            "shell" | "console" => "sh",
            "golang" => "go",
            "csharp" => "cs",
            "jsonc" | "json5" => "json",
            "jsx" => "tsx",
            "docker" => "dockerfile",
            other => other,
        };
        let mut parser = ParseState::new(self.set.find_syntax_by_token(language)?);
        let (mut scopes, mut tokens) = (ScopeStack::new(), Vec::<(Range<usize>, Token)>::new());
        let mut next = 0;
        for line in code.split_inclusive('\n') {
            let base = next;
            next += line.len();
            if line.len() > MOST_LINE_BYTES {
                continue;
            }
            let Ok(steps) = parser.parse_line(line, &self.set) else { break };
            for (range, step) in ScopeRangeIterator::new(&steps, line) {
                scopes.apply(step).ok()?;
                let Some(token) = self.role(&scopes).filter(|_| !range.is_empty()) else {
                    continue;
                };
                let range = base + range.start..base + range.end;
                match tokens.last_mut() {
                    Some((last, same)) if last.end == range.start && *same == token => {
                        last.end = range.end;
                    }
                    _ => tokens.push((range, token)),
                }
            }
        }
        Some(tokens.into())
    }

    /// The innermost scope that has a role decides.
    fn role(&self, scopes: &ScopeStack) -> Option<Token> {
        let role_of = |&scope: &Scope| self.roles.iter().find(|(it, _)| it.is_prefix_of(scope));
        scopes.as_slice().iter().rev().find_map(role_of)?.1
    }
}

#[cfg(test)]
mod tests;
