//! A store with one note, and samples of diagrams.
#![allow(dead_code, reason = "each test binary uses a part of this")]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::common::Sandbox;

pub const ID: &str = "n-one";
pub const TALK: &str = include_str!("../fixtures/visual/talk.md");
/// What would be markup, code or a command in one format or another.
pub const AWKWARD: [&str; 9] = [
    "用户请求 → 缓存",
    "</text><script>alert(1)</script>",
    "a \"quoted\" & 'single' \\",
    r"\input{/etc/passwd} $x^^5c% #1 ~_",
    "%%{init: {}}%% `tick` **bold**",
    "end",
    "x] --> y[z|w; (v)",
    "]]> &amp; #quot; <!--",
    "![a](/etc/passwd) {{ 6*7 }}",
];

/// Broken Mermaid, and what the rules make of it.
pub const REPAIRS: [(&str, &str); 16] = [
    ("flowchart TD\n  A[Call f(x)] --> B[ok]\n", "flowchart TD\n  A[\"Call f(x)\"] --> B[ok]\n"),
    ("graph TD\n  A -> B[a -> b]\n  B → C\n", "graph TD\n  A --> B[a -> b]\n  B --> C\n"),
    ("A --> B\n", "flowchart TD\nA --> B\n"),
    ("mermaid\nA->>B: hi\n", "sequenceDiagram\nA->>B: hi\n"),
    ("Flowchart td\n  A【开始】 --> B\n", "flowchart TD\n  A[开始] --> B\n"),
    ("graph LR\n  A[Start --> B[Next]\n", "graph LR\n  A[Start] --> B[Next]\n"),
    ("graph LR\n  A[a} --> B[“引用”(x)]\n", "graph LR\n  A[a] --> B[\"“引用”(x)\"]\n"),
    (
        "graph TD\n  subgraph My (big) one\n  A --> end\n",
        "graph TD\n  subgraph \"My (big) one\"\n  A --> End\nend\n",
    ),
    ("graph TD\n  A --> B\n  end\n", "graph TD\n  A --> B\n"),
    (
        "graph TD\n  A -->|call (x)| B\n  B -->|x|> C\n",
        "graph TD\n  A -->|\"call (x)\"| B\n  B -->|x| C\n",
    ),
    (
        "graph TD\n  // first step\n  C --> D // why\n",
        "graph TD\n  %% first step\n  %% why\n  C --> D\n",
    ),
    ("graph TD\n  Load data --> B\n", "graph TD\n  Load_data[Load data] --> B\n"),
    (
        "graph TD\n  E[say \"hi\" (x)] --> F(g(x))\n",
        "graph TD\n  E[\"say #quot;hi#quot; (x)\"] --> F(\"g(x)\")\n",
    ),
    (
        "sequenceDiagram\n  loop x\n  A->>B：你好\n  B->>A hello\n",
        "sequenceDiagram\n  loop x\n  A->>B:你好\n  B->>A: hello\nend\n",
    ),
    ("pie\n  Dogs : 40%\n  猫：3\n", "pie\n  \"Dogs\" : 40\n  \"猫\" : 3\n"),
    ("classDiagram\n  class A {\n    +x\n", "classDiagram\n  class A {\n    +x\n}\n"),
];

pub fn graph(labels: &[&str]) -> Value {
    let shapes = ["box", "round", "diamond"];
    let nodes = labels.iter().enumerate().map(
        |(at, label)| json!({"id": format!("id {at}"), "label": label, "shape": shapes[at % 3]}),
    );
    let edges = labels.iter().enumerate().map(|(at, label)| json!({"from": format!("id {at}"), "to": format!("id {}", at / 2), "label": label}));
    json!({"type": "graph", "title": labels[0], "nodes": Value::from_iter(nodes), "edges": Value::from_iter(edges)})
}

pub fn series(chart: &str, labels: &[&str]) -> Value {
    let values =
        |first: usize| Vec::from_iter((first..first + labels.len()).map(|n| n as f64 * 1.5));
    let last = labels[labels.len() - 1];
    let mut series = vec![json!({"name": labels[0], "values": values(1)})];
    series.extend((chart != "pie").then(|| json!({"name": "p99", "values": values(4)})));
    json!({"type": "series", "chart": chart, "title": last, "x": labels[labels.len() / 3], "y": last, "labels": labels, "series": series})
}

pub fn circuit(labels: &[&str]) -> Value {
    let kinds = [
        "resistor",
        "capacitor",
        "inductor",
        "diode",
        "led",
        "battery",
        "voltage",
        "current",
        "switch",
        "lamp",
        "wire",
    ];
    let part = |(at, kind): (usize, &&str)| json!({"kind": kind, "from": [0, at as f64 * 1.5], "to": [3, at as f64 * 1.5], "label": labels[at % labels.len()]});
    let parts = kinds
        .iter()
        .enumerate()
        .map(part)
        .chain([json!({"kind": "ground", "from": [0, 0], "label": labels[0]})]);
    json!({"type": "circuit", "parts": Value::from_iter(parts)})
}

/// Each format, with each kind of description that it takes.
pub fn every_diagram(labels: &[&str]) -> Vec<(&'static str, Value)> {
    let graphs = ["mermaid", "canvas", "html", "svg", "drawio", "drawnix"]
        .map(|format| (format, graph(labels)));
    let charts = ["mermaid", "vega-lite", "html", "svg"]
        .into_iter()
        .flat_map(|format| ["bar", "line", "pie"].map(|chart| (format, series(chart, labels))));
    graphs.into_iter().chain(charts).chain([("circuitikz", circuit(labels))]).collect()
}

pub fn with_note(body: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.set_body(body);
    sandbox
}

pub fn fence(source: &str) -> String {
    format!("```mermaid\n{source}```\n")
}

impl Sandbox {
    pub fn set_body(&self, body: &str) {
        self.write("n-one.md", format!("---\nid: n-one\ntitle: First\n---\n{body}"));
    }

    pub fn body(&self) -> String {
        self.note(ID).split_once("\n---\n").unwrap().1.to_owned()
    }

    /// Runs a command that makes one plan, and approves it.
    #[track_caller]
    pub fn apply(&self, args: &[&str]) {
        self.ok(&["plan", "approve", &self.ok(args)]);
    }

    /// The files that the note links to, in order.
    pub fn linked(&self) -> Vec<PathBuf> {
        let body = self.body();
        let names = body.split("](assets/").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        names.map(|name| self.store.join("assets").join(name)).collect()
    }

    /// Adds a diagram, and returns its preview and its source.
    #[track_caller]
    pub fn diagram(&self, format: &str, description: &Value) -> [PathBuf; 2] {
        self.apply(&[
            "diagram",
            "new",
            ID,
            "--format",
            format,
            "--description",
            &description.to_string(),
        ]);
        self.linked().last_chunk().unwrap().clone()
    }

    /// From now on PATH holds only what [`Sandbox::stand_in`] puts there.
    pub fn without_programs(mut self) -> Self {
        self.set_env("PATH", self.home.join("node_modules/.bin"));
        self
    }

    /// A shell script in a program's place.
    pub fn stand_in(&self, name: &str, script: &str) {
        let path = self.home.join("node_modules/.bin").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, format!("#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n")).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
}

pub fn read(path: impl AsRef<std::path::Path>) -> String {
    fs::read_to_string(path).unwrap()
}
