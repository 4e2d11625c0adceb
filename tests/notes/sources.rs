//! The crate's own source text, for the tests that hold it to a rule.

use std::path::Path;

use regex::Regex;

use crate::common::snapshot;

pub struct Source {
    /// Relative to `src`.
    pub path: String,
    /// Without comment lines and unit tests.
    pub code: String,
}

impl Source {
    pub fn module(&self) -> &str {
        self.path.split(['/', '.']).next().unwrap()
    }

    /// Whether it is one of these files, or in one of these folders.
    pub fn is_in(&self, places: &[&str]) -> bool {
        places.iter().any(|place| Path::new(&self.path).starts_with(place))
    }

    /// The first group of each match.
    pub fn find<'a>(&'a self, pattern: &'a Regex) -> impl Iterator<Item = &'a str> {
        pattern.captures_iter(&self.code).map(|found| found.get(1).unwrap().as_str())
    }
}

pub fn sources() -> Vec<Source> {
    let files = snapshot(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).into_iter();
    files
        .filter(|(path, _)| path.extension().is_some_and(|end| end == "rs"))
        .filter(|(path, _)| !path.with_extension("").iter().any(|part| part == "tests"))
        .map(|(path, (bytes, _))| {
            let text = String::from_utf8(bytes).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let lines =
                code.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//"));
            Source { path: path.display().to_string(), code: lines.collect() }
        })
        .collect()
}
