//! Actions of diagrams and slides.

use super::Action;

actions! {
    commands:
    ViewDiagram "view-diagram", RepairDiagrams "repair-diagrams", MakeDiagram "make-diagram",
    MapLinks "map-links", RenderDiagrams "render-diagrams", Present "present",
    ExportSlides "export-slides", DiagramStatus "diagram-status";
    motions: ;
}
