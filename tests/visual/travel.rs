//! A diagram's files go where its note goes.

use crate::common::Sandbox;
use crate::world::{graph, read, with_note};

#[test]
fn source_and_preview_come_through_an_export_and_an_import() {
    let (sandbox, other) = (with_note("Text\n"), Sandbox::new());
    let files = sandbox.diagram("drawio", &graph(&["构建"]));
    let exported = sandbox.ok(&["export", "out"]);
    other.ok(&["import", sandbox.project.join(exported).to_str().unwrap(), "--yes"]);
    assert_eq!(Vec::from_iter(other.linked().iter().map(read)), files.map(read));
}
