//! A diagram drawn by its format's own program.

use std::path::PathBuf;
use std::time::Duration;

use super::run::Scratch;
use super::{Cancelled, Missing, find};
use crate::artifact::diagram::Format;
use crate::artifact::vet;
use crate::error;
use crate::error::Result;
use crate::secret::Masked;

/// The formats that have such a program.
pub const FORMATS: [Format; 3] = [Format::VegaLite, Format::Drawio, Format::Circuitikz];

pub struct Renderer {
    format: Format,
    /// Each program in turn, with its arguments. The last writes `out.svg`.
    steps: Vec<(PathBuf, Vec<&'static str>)>,
}

impl Renderer {
    /// `unicode` is for a source that is not all ASCII, which pdfLaTeX cannot set.
    pub fn find(format: Format, unicode: bool) -> Result<Self, Missing> {
        let step = |names: &[&str], missing, args: &'static str| {
            Ok((find(names, missing)?, args.split(' ').collect::<Vec<_>>()))
        };
        let steps = match format {
            Format::VegaLite => vec![step(&["vl2svg"], "vega", "in.vl.json out.svg")?],
            Format::Drawio => {
                let (program, mut args) = step(
                    &["drawio", "draw.io"],
                    "drawio",
                    "--export --format svg --output out.svg in.drawio --disable-update",
                )?;
                // Electron does not start as root otherwise.
                args.extend(crate::os::is_root().then_some("--no-sandbox"));
                vec![(program, args)]
            }
            Format::Circuitikz => {
                let (engines, missing) = if unicode {
                    (&["xelatex"][..], "xetex")
                } else {
                    (&["pdflatex", "xelatex"][..], "tex")
                };
                vec![
                    step(
                        engines,
                        missing,
                        "-no-shell-escape -interaction=nonstopmode -halt-on-error in.tex",
                    )
                    .or_else(|_| {
                        step(&["tectonic"], missing, "--untrusted --only-cached in.tex")
                    })?,
                    step(&["pdftocairo"], "poppler", "-svg in.pdf out.svg")?,
                ]
            }
            _ => return Err(Missing("nothing")),
        };
        Ok(Self { format, steps })
    }

    pub fn program(&self) -> &PathBuf {
        &self.steps[0].0
    }

    /// The SVG of `source`, which is the text of the file `name`.
    pub fn render(
        &self,
        name: &str,
        source: &Masked,
        patience: Duration,
        cancelled: Cancelled<'_>,
    ) -> Result<String> {
        let vetted = match self.format {
            Format::Circuitikz => vet::tex(source),
            Format::Drawio => vet::drawio(source),
            _ => vet::vega_lite(source),
        };
        let vetted = vetted.map_err(|piece| error!(UnsafeSource, file = name, piece = piece))?;
        let mut scratch = Scratch::new(patience, cancelled)?;
        scratch.write(&format!("in.{}", self.format.extension()), vetted)?;
        self.steps.iter().try_for_each(|(program, args)| scratch.run(program, args))?;
        let svg = String::from_utf8(scratch.output("out.svg", |_| true)?)
            .map_err(|cause| scratch.bad_output(cause))?;
        vet::svg(&svg).map_err(|piece| scratch.bad_output(format!("out.svg: {piece}")))?;
        Ok(svg)
    }
}
