//! Import and export, which must grow linearly with the number of notes.

use crate::generate::Store;
use crate::lab::{Lab, time};
use crate::table::Unit;

/// Ten times the notes may take this many times ten as long.
const SLACK: f64 = 1.5;

/// A fresh process exports everything, and another imports that into an empty store.
fn round_trip(lab: &Lab, store: &Store, format: &str) -> [f64; 2] {
    let scratch = tempfile::tempdir_in(lab.path("")).unwrap();
    let (export, empty) =
        (scratch.path().join(format!("out.{format}")), scratch.path().join("store"));
    let path = export.to_str().unwrap();
    let exported = time(&mut lab.ours(&store.dir, &["export", path, "--format", format]), "out.");
    let imported = (format != "single").then(|| {
        let taken = time(&mut lab.ours(&empty, &["import", path, "--yes"]), " new, 0 same");
        // The Markdown folder leaves out the trash and system notes.
        assert!(std::fs::read_dir(&empty).unwrap().count() > store.size * 9 / 10);
        taken
    });
    [exported, imported.unwrap_or_default()]
}

pub fn measure(lab: &Lab, stores: &[Store], _seed: u64) {
    for format in ["plugin", "folder", "jsonl", "single"] {
        let median = |store| {
            crate::commands::list(lab, store);
            let runs = [(); 3].map(|()| round_trip(lab, store, format));
            [0, 1].map(|step| {
                let mut taken = runs.map(|run| run[step]);
                taken.sort_by(f64::total_cmp);
                taken[1]
            })
        };
        let timings: Vec<_> = stores.iter().map(|store| (store.size, median(store))).collect();
        for [(few, small), (many, large)] in timings.array_windows() {
            let (beside, target) = (format!("itself at {few}"), SLACK * *many as f64 / *few as f64);
            let works = [format!("`export --format {format}`"), format!("`import` of {format}")];
            for (step, work) in works.iter().enumerate().filter(|(step, _)| large[*step] > 0.0) {
                Unit::Millis.row(
                    work,
                    &many.to_string(),
                    large[step],
                    (&beside, small[step]),
                    Some(target),
                );
            }
        }
    }
}
