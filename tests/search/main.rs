//! Search: the query language, filters, passages, the text index, and the app's search pane.

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "these tests use a part of this")]
#[path = "../notes/support.rs"]
mod support;

mod app;
mod differential;
mod filters;
mod index;
mod passages;
mod words;

use common::Sandbox;

/// Checks the hits of each query, in any order, from the files and then from the index.
#[track_caller]
fn assert_hits(user: &Sandbox, cases: &[(&str, &[&str])]) {
    for indexed in [false, true] {
        if indexed {
            user.build_index();
        }
        for (query, expected) in cases {
            let mut ids = user.hits(query);
            ids.sort();
            assert_eq!(ids, *expected, "{query}, indexed: {indexed}");
        }
    }
}

impl Sandbox {
    fn index_status(&self) -> serde_json::Value {
        self.json(&["index", "status"])["text"].take()
    }

    fn is_indexed(&self) -> bool {
        let status = self.index_status();
        status["indexed"] == status["notes"] && status["building"] == false
    }

    #[track_caller]
    fn build_index(&self) {
        self.ok(&["index", "update"]);
        assert!(self.is_indexed(), "{}", self.index_status());
    }

    fn index_dir(&self) -> std::path::PathBuf {
        self.index_status()["path"].as_str().unwrap().into()
    }

    /// The ids of the hits, best first.
    #[track_caller]
    fn hits(&self, query: &str) -> Vec<String> {
        let listing = self.ok(&["search", "--json", "--limit", "0", "--", query]);
        support::ids_in(&serde_json::from_str(&listing).unwrap())
    }

    /// Notes `filler-0` and so on, enough to be worth an index.
    fn fill(&self, count: usize) {
        for number in 0..count {
            self.put(&format!("filler-{number}"), "title: Filler", &format!("plain text {number}"));
        }
    }
}
