//! What an editor shows from outside its note: the titles behind links, pictures and diagrams.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::pictures::Pictures;
use super::visual::Drawings;
use crate::editor::{Figure, Surroundings};
use crate::ops::{Catalog, resolve_links};
use crate::t;

pub struct Around {
    catalog: Arc<Catalog>,
    /// Finding a link's note means a pass over the catalog, so the answers are kept.
    titles: RefCell<HashMap<String, Option<String>>>,
    pub pictures: Pictures,
    pub drawings: Drawings,
    reveal_key: String,
}

impl Around {
    pub fn new(catalog: Arc<Catalog>, pictures: Pictures, reveal_key: String) -> Self {
        let drawings = Drawings::new(pictures.waker());
        Self { catalog, titles: RefCell::default(), pictures, drawings, reveal_key }
    }

    pub fn set_catalog(&mut self, catalog: Arc<Catalog>) {
        self.catalog = catalog;
        let known: Vec<String> = self.titles.take().into_keys().take(200).collect();
        self.learn(&known.iter().map(String::as_str).collect::<Vec<_>>());
    }

    /// Looks up, in one pass, those of the links that are not known yet.
    pub fn learn(&self, links: &[&str]) {
        let mut titles = self.titles.borrow_mut();
        let new: Vec<&str> =
            links.iter().copied().filter(|link| !titles.contains_key(*link)).collect();
        if new.is_empty() {
            return;
        }
        for (link, found) in new.iter().zip(resolve_links(&self.catalog, &new)) {
            let title = found.map(|to| {
                [Some(to.entry.title()), to.heading]
                    .into_iter()
                    .flatten()
                    .collect::<Vec<_>>()
                    .join(" › ")
            });
            titles.insert((*link).to_owned(), title);
        }
    }
}

impl Surroundings for Around {
    fn title(&self, target: &str) -> Option<String> {
        self.learn(&[target]);
        self.titles.borrow().get(target).cloned().flatten()
    }

    fn picture_rows(&self, address: &str, columns: usize) -> usize {
        self.pictures.rows(address, columns)
    }

    fn diagram(&self, source: &str, columns: usize) -> Option<Figure> {
        self.drawings.figure(source, columns)
    }

    fn picture_as_text(&self, address: &str, columns: usize) -> Option<Figure> {
        let figure = self.diagram(&self.pictures.mermaid(address)?, columns);
        figure.filter(|figure| matches!(figure, Figure::Drawn { .. }))
    }

    fn cover(&self, lines: usize) -> String {
        t!("cover", count = lines, key = self.reveal_key).to_string()
    }
}
