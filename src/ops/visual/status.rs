//! What can be drawn and exported on this machine. It only looks; no program is started.

use std::path::PathBuf;

use crate::artifact::diagram::Format;
use crate::external::Missing;
use crate::external::native::Renderer;
use crate::external::slidev::{Export, Exporter};
use crate::ops::Notebook;
use crate::secret::{Masked, scrub};
use crate::{outbound, t};

outbound! {
    pub struct Capability {
        /// For scripts, such as `render-drawio` or `slides-pdf`.
        pub name: Masked,
        pub title: Masked,
        pub available: bool,
        /// What does it, or how to get that.
        pub detail: Masked,
    }
}

impl Capability {
    pub fn state(&self) -> Masked {
        t!(if self.available { "capability-available" } else { "capability-unavailable" })
    }
}

impl Notebook {
    pub fn capabilities(&self) -> Vec<Capability> {
        let row = |name: &str, title, outcome: Result<Masked, Masked>| Capability {
            name: scrub(name),
            title,
            available: outcome.is_ok(),
            detail: outcome.unwrap_or_else(|advice| advice),
        };
        let outside = |found: Result<PathBuf, Missing>| {
            found.map(|path| self.short_path(&path)).map_err(Missing::advice)
        };
        let own = ["terminal", "writers", "slides-md"].map(|name| {
            row(name, t!(&format!("capability-{name}")), Ok(t!("capability-built-in")))
        });
        let status = self.model_status();
        let model = if status.ready { Ok(status.summary) } else { Err(status.summary) };
        let renderers = [
            (Format::VegaLite, false),
            (Format::Drawio, false),
            (Format::Circuitikz, false),
            (Format::Circuitikz, true),
        ]
        .map(|(format, unicode)| {
            let found = Renderer::find(format, unicode).map(|it| it.program().clone());
            let title = if unicode {
                t!("capability-render-unicode")
            } else {
                t!("capability-render", format = format.title())
            };
            row(
                &format!("render-{}{}", format.name(), if unicode { "-unicode" } else { "" }),
                title,
                outside(found),
            )
        });
        let exporters = Export::ALL.map(|export| {
            let (found, name) =
                (Exporter::find(export).map(|it| it.program().clone()), export.name());
            row(
                &format!("slides-{name}"),
                t!("capability-slides", format = name.to_uppercase()),
                outside(found),
            )
        });
        own.into_iter()
            .chain([row("model", t!("capability-model"), model)])
            .chain(renderers)
            .chain(exporters)
            .collect()
    }
}
