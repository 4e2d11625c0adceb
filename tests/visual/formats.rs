//! Descriptions, and the files that are written from them.

use dsh_notes::artifact::diagram::{Description, Format, Subject, mermaid_in};
use dsh_notes::artifact::{mermaid, vet};
use dsh_notes::secret::{Raw, scrub};
use resvg::usvg::roxmltree::Document;
use serde_json::{Value, json};

use crate::common::snapshot;
use crate::world::{AWKWARD, ID, every_diagram, graph, read, series, with_note};

fn write(format: &str, description: &Value) -> [String; 2] {
    let description =
        Description::parse(Raw::new(&description.to_string()), &scrub("T"), &|text| scrub(text))
            .unwrap();
    let written = description.write(Format::named(format).unwrap()).unwrap();
    [written.source, written.preview]
}

fn squeezed(text: &str) -> String {
    text.replace(char::is_whitespace, "")
}

/// The text of its `text` elements, or the values of draw.io's cells.
fn words(xml: &str) -> String {
    let document = Document::parse(xml).unwrap();
    let texts = document.descendants().filter_map(|node| {
        if node.has_tag_name("text") { node.text() } else { node.attribute("value") }
    });
    squeezed(&texts.collect::<String>())
}

#[test]
fn awkward_labels_stay_text_in_every_format() {
    for (format, description) in every_diagram(&AWKWARD) {
        let [source, preview] = write(format, &description);
        let has_all = |text: &str| {
            assert!(AWKWARD.iter().all(|label| text.contains(&squeezed(label))), "{format}: {text}")
        };
        assert_eq!(vet::svg(&preview), Ok(()));
        has_all(&words(&preview));
        assert!(words(&preview).contains("Previewbydsh-notes") && !source.contains("Preview"));
        assert_eq!(
            mermaid_in(&preview).map(|it| mermaid::parse(&it)),
            (format != "circuitikz").then_some(Ok(()))
        );
        match format {
            "mermaid" => {
                assert_eq!(mermaid::parse(&source), Ok(()), "{source}");
                assert!(!["<", "%%", "`"].iter().any(|sign| source.contains(sign)), "{source}");
            }
            "svg" => has_all(&words(&source)),
            "drawio" => has_all(&words(&vet::drawio(&source).unwrap())),
            "html" => assert!(!source.contains("<script") && source.contains("default-src 'none'")),
            "circuitikz" => assert_eq!(vet::tex(&source), Ok(source)),
            "vega-lite" => assert_eq!(vet::vega_lite(&source), Ok(source)),
            "canvas" => assert!(
                source.contains(r"\\!\\[a\\](/etc/passwd)") && source.contains("&lt;script>")
            ),
            _ => {
                let board: Value = serde_json::from_str(&source).unwrap();
                let elements = board["elements"].as_array().unwrap().iter();
                let labels = elements.filter_map(|it| it["text"]["children"][0]["text"].as_str());
                has_all(&squeezed(&labels.collect::<String>()))
            }
        }
    }
}

/// By the JSON Canvas 1.0 specification, and the element types of Plait, which Drawnix is built on.
#[test]
fn boards_have_the_fields_that_their_formats_require() {
    let [canvas, drawnix] = ["canvas", "drawnix"]
        .map(|format| serde_json::from_str::<Value>(&write(format, &graph(&AWKWARD))[0]).unwrap());
    let (nodes, edges) = (canvas["nodes"].as_array().unwrap(), canvas["edges"].as_array().unwrap());
    assert_eq!([nodes.len(), edges.len()], [9, 9]);
    for node in nodes {
        assert!(node["id"].is_string() && node["type"] == "text" && node["text"].is_string());
        assert!(["x", "y", "width", "height"].iter().all(|key| node[key].is_i64()));
    }
    for (edge, end) in edges.iter().flat_map(|edge| [(edge, "from"), (edge, "to")]) {
        assert!(nodes.iter().any(|node| node["id"] == edge[format!("{end}Node")]));
        assert!(
            ["top", "right", "bottom", "left"]
                .contains(&edge[format!("{end}Side")].as_str().unwrap())
        );
    }
    assert!(drawnix["type"] == "drawnix" && drawnix["viewport"].is_object());
    let (shapes, arrows) = drawnix["elements"].as_array().unwrap().split_at(9);
    for shape in shapes {
        assert!(
            shape["type"] == "geometry"
                && shape["points"][1][1].is_number()
                && shape["text"]["children"][0]["text"].is_string()
        );
        assert!(
            ["rectangle", "roundRectangle", "diamond"].contains(&shape["shape"].as_str().unwrap())
        );
    }
    for (arrow, end) in arrows.iter().flat_map(|arrow| [(arrow, "source"), (arrow, "target")]) {
        assert!(
            arrow["type"] == "arrow-line"
                && arrow["texts"][0]["position"] == 0.5
                && arrow["opacity"] == 1
        );
        assert!(shapes.iter().any(|shape| shape["id"] == arrow[end]["boundId"]));
        assert!((0.0..=1.0).contains(&arrow[end]["connection"][0].as_f64().unwrap()));
    }
}

#[test]
fn no_two_nodes_of_a_random_graph_overlap() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..40 {
        let count = random.usize(1..14);
        let nodes =
            Value::from_iter((0..count).map(
                |id| json!({"id": id.to_string(), "label": "字 x".repeat(random.usize(..12))}),
            ));
        let edges = Value::from_iter((0..random.usize(..20)).map(|_| json!({"from": random.usize(..count).to_string(), "to": random.usize(..count).to_string(), "label": "e".repeat(random.usize(..3))})));
        let description = json!({"type": "graph", "direction": if random.bool() { "down" } else { "right" }, "nodes": nodes, "edges": edges});
        let [canvas, preview] = write("canvas", &description);
        assert!(!preview.contains("NaN"), "{description}");
        let canvas: Value = serde_json::from_str(&canvas).unwrap();
        let boxes =
            Vec::from_iter(
                canvas["nodes"].as_array().unwrap().iter().map(|node| {
                    ["x", "y", "width", "height"].map(|key| node[key].as_i64().unwrap())
                }),
            );
        for (a, b) in
            boxes.iter().enumerate().flat_map(|(at, a)| boxes[..at].iter().map(move |b| (a, b)))
        {
            assert!(
                (0..2).any(
                    |axis| a[axis] + a[axis + 2] <= b[axis] || b[axis] + b[axis + 2] <= a[axis]
                ),
                "{description}"
            );
        }
    }
}

#[test]
fn charts_of_flat_tiny_and_huge_values_are_drawn() {
    for values in [[0.0, 0.0], [-3.0, -3.0], [1e-9, 3e-9], [1e18, -1e18], [0.1, 0.3]] {
        let [source, preview] = write(
            "mermaid",
            &json!({"type": "series", "labels": ["a", "b"], "series": [{"values": values}]}),
        );
        assert_eq!(mermaid::parse(&source), Ok(()), "{source}");
        assert!(
            !["NaN", "inf", "0000000000004"].iter().any(|it| preview.contains(it)),
            "{preview}"
        );
    }
}

#[test]
fn a_diagram_waits_in_a_plan_and_is_then_linked_with_its_preview() {
    let sandbox = with_note("Text");
    let args = ["diagram", "new", ID, "--format", "drawio", "--description", "-"];
    let plan =
        crate::common::stdout(sandbox.pipe(&args, format!("\u{feff}{}", Subject::Graph.example())));
    assert!(sandbox.body() == "Text" && !sandbox.store.join("assets").exists());
    sandbox.ok(&["plan", "approve", &plan]);
    let (body, files) = (sandbox.body(), sandbox.linked());
    assert!(
        body.starts_with("Text\n\n![Release (preview)](assets/")
            && body.contains(".drawio.preview.svg)\n[draw.io source](assets/"),
        "{body}"
    );
    assert!(read(&files[0]).starts_with("<svg") && read(&files[1]).contains("<mxfile"));
    assert!(sandbox.ok(&["diagram", "show", ID]).contains("Tests pass?"));
    let again = sandbox.pipe(&args, Subject::Graph.example());
    assert!(String::from_utf8_lossy(&again.stderr).contains("already links"));
}

#[test]
fn every_example_is_valid() {
    let sandbox = with_note("");
    for (subject, ending) in [("graph", "mmd"), ("series", "mmd"), ("circuit", "tex")] {
        sandbox.apply(&[
            "diagram",
            "new",
            ID,
            "--description",
            &sandbox.ok(&["diagram", "example", subject]),
        ]);
        assert_eq!(sandbox.linked().pop().unwrap().extension().unwrap(), ending);
    }
}

#[test]
fn a_bad_description_is_refused_with_its_cause_and_leaves_nothing() {
    let sandbox = with_note("Text\n");
    let before = snapshot(&sandbox.store);
    let many = Value::from_iter((0..101).map(|id| json!({"id": id.to_string()})));
    for (description, cause) in [
        (
            json!({"type": "graph", "nodes": [{"id": "a"}], "edges": [{"from": "a", "to": "b"}]}),
            "“b”, which is no node's id",
        ),
        (json!({"type": "graph", "nodes": [{"id": "a"}, {"id": "a"}]}), "used twice"),
        (json!({"type": "graph", "nodes": [{"id": "a", "url": "x"}]}), "unknown field `url`"),
        (json!({"type": "graph", "nodes": many}), "1 to 100"),
        (json!({"type": "graph", "nodes": [{"id": "x".repeat(201)}]}), "over 200 characters"),
        (
            json!({"type": "series", "labels": ["a"], "series": [{"values": [1, 2]}]}),
            "2 values for 1 labels",
        ),
        (
            json!({"type": "series", "chart": "pie", "labels": ["a"], "series": [{"values": [-1]}]}),
            "a pie takes",
        ),
        (json!({"type": "circuit", "parts": [{"kind": "lamp", "from": [0, 0]}]}), "part 1 needs"),
        (series("bar", &["a"]), "Choose from: mermaid, vega-lite, html, svg"),
    ] {
        let said = sandbox.fails(&[
            "diagram",
            "new",
            ID,
            "--format",
            "drawio",
            "--description",
            &description.to_string(),
        ]);
        assert!(said.contains(cause), "{said}");
    }
    assert!(sandbox.fails(&["diagram", "new", ID]).contains("No model is set up"));
    assert_eq!(snapshot(&sandbox.store), before);
}

#[test]
fn secrets_are_covered_in_every_file() {
    let sandbox = with_note("");
    sandbox.write(
        "n-one.md",
        "---\nid: n-one\ntitle: First\nsensitive: true\n---\n```secret\nopen-sesame\n```\n",
    );
    for (format, description) in every_diagram(&[
        "a open-sesame",
        "b sk-abcdefghijklmnopqrstuvwxyz012345",
        "password: hunter2",
    ]) {
        for file in sandbox.diagram(format, &description) {
            let all = format!("{} {}", file.display(), read(&file));
            assert!(
                !["sesame", "abcdefgh", "hunter2"].iter().any(|secret| all.contains(secret)),
                "{all}"
            );
        }
    }
}

#[test]
fn covering_a_sensitive_notes_files_again_leaves_them_well_formed() {
    let sandbox = with_note("").without_programs();
    sandbox.ok(&["set", ID, "--sensitive", "true"]);
    let [_, source] = sandbox.diagram("drawio", &graph(&["password: hunter2"]));
    std::fs::write(&source, read(&source).replacen("▒▒▒▒▒▒", "hunter3", 1)).unwrap();
    sandbox.stand_in("drawio", "cp in.drawio $HOME");
    sandbox.fails(&["diagram", "render", ID]);
    let given = read(sandbox.home.join("in.drawio"));
    assert!(words(&given).contains("password:▒") && !given.contains("hunter"), "{given}");
}

#[test]
fn links_stay_out_of_a_fence_that_is_never_closed() {
    let sandbox = with_note("```secret\nhunter2\n");
    sandbox.diagram("svg", &graph(&["a"]));
    assert!(sandbox.body().ends_with(".svg)\n```secret\nhunter2\n"), "{}", sandbox.body());
}

#[test]
fn a_map_of_links_needs_no_model_and_replaces_the_last_one() {
    let sandbox = with_note("See [[n-two]], [[n-two]] and [[Gone]].\n");
    sandbox.write("n-two.md", "---\nid: n-two\ntitle: 第二\n---\n");
    sandbox.apply(&["diagram", "map", ID]);
    sandbox.write("n-three.md", "---\nid: n-three\ntitle: Third\n---\n[[First]]\n");
    sandbox.apply(&["diagram", "map", ID]);
    let files = sandbox.linked();
    assert_eq!(files.len(), 2);
    let nodes =
        "    n0(\"First\")\n    n1[\"第二\"]\n    n2[\"Gone (no such note)\"]\n    n3[\"Third\"]\n";
    assert_eq!(
        read(&files[1]),
        format!("flowchart LR\n{nodes}    n0 --> n1\n    n0 --> n2\n    n3 --> n0\n")
    );
}
