//! The agent's tools, with the plugin's names, parameters and result shapes.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::error;
use crate::error::Result;
use crate::ops::{Notebook, Request};
use crate::query::{Condition, Facet, Filter, Query};
use crate::secret::{Mask, Masked, MaskedJson};

/// DSH cuts a result at about 50 kB, in the middle of the JSON.
const MOST_LISTING_BYTES: usize = 45_000;

struct Tool {
    name: &'static str,
    description: &'static str,
    /// Name, JSON type and description. Each request pays for these words, so they are few.
    parameters: &'static [(&'static str, &'static str, &'static str)],
    required: &'static [&'static str],
    run: fn(&Notebook, &Value) -> Result<Masked>,
}

const TOOLS: [Tool; 2] = [
    Tool {
        name: "note_search",
        description: "Search the user's notes: decisions, conventions, todos, logs. Without a query, lists the newest. Read one in full with note_get.",
        parameters: &[
            ("query", "string", "Words that must all occur, as substrings in any language"),
            ("tag", "string", "Exact tag"),
            ("topic", "string", "Exact topic (older notes)"),
            ("kind", "string", "note, decision, todo, link, quote, log or sys"),
            ("folder", "string", "Folder name or id; empty for unfiled"),
            ("sensitive", "boolean", "Only, or no, sensitive notes"),
            ("inject", "boolean", "Only, or no, injected notes"),
            ("limit", "integer", "Default 50"),
        ],
        required: &[],
        run: search,
    },
    Tool {
        name: "note_get",
        description: "Read one note in full. Secrets stay masked; ask the user if you need one.",
        parameters: &[("id", "string", "Note id or exact title")],
        required: &["id"],
        run: get,
    },
];

pub fn specs() -> Vec<MaskedJson> {
    let spec = |tool: &Tool| {
        let properties: Value = tool
            .parameters
            .iter()
            .map(|(name, kind, about)| (*name, json!({"type": kind, "description": about})))
            .collect();
        let parameters =
            json!({"type": "object", "properties": properties, "required": tool.required});
        Mask { id: "", sensitive: false }.json(
            &json!({"name": tool.name, "description": tool.description, "parameters": parameters}),
        )
    };
    TOOLS.iter().map(spec).collect()
}

pub fn call(notes: &Notebook, name: &str, args: &Value) -> Result<Masked> {
    let unknown = || {
        error!(
            BadChoice,
            key = "tool",
            value = name,
            choices = TOOLS.map(|tool| tool.name).join(", ")
        )
    };
    let tool = TOOLS.iter().find(|tool| tool.name == name).ok_or_else(unknown)?;
    // DSH does not check arguments against the schema, and serde's complaints do not name the field.
    for (name, kind, _) in tool.parameters {
        let value = &args[name];
        let fits = match *kind {
            "string" => value.is_string(),
            "boolean" => value.is_boolean(),
            _ => value.is_u64(),
        };
        if !fits && (!value.is_null() || tool.required.contains(name)) {
            return Err(error!(BadArgument, cause = format!("`{name}` must be of type {kind}")));
        }
    }
    (tool.run)(notes, args)
}

fn parse<T: DeserializeOwned + Default>(args: &Value) -> Result<T> {
    Option::<T>::deserialize(args)
        .map(Option::unwrap_or_default)
        .map_err(|cause| error!(BadArgument, cause = cause))
}

fn search(notes: &Notebook, args: &Value) -> Result<Masked> {
    #[derive(Default, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Args {
        query: Option<String>,
        tag: Option<String>,
        topic: Option<String>,
        kind: Option<String>,
        folder: Option<String>,
        sensitive: Option<bool>,
        inject: Option<bool>,
        limit: Option<usize>,
        /// The plugin accepts and ignores it, so conventions written for the plugin may pass it.
        #[serde(rename = "includeLogs")]
        _include_logs: Value,
    }
    let args: Args = parse(args)?;
    let given = |value: Option<String>| value.filter(|value| !value.is_empty());
    let conditions = [
        (Facet::Tag, given(args.tag)),
        (Facet::Kind, given(args.kind)),
        (Facet::Folder, args.folder),
    ];
    let filter = Filter {
        topic: given(args.topic),
        sensitive: args.sensitive,
        injected: args.inject,
        ..Filter::of(
            conditions.into_iter().filter_map(|(facet, value)| Some(Condition::new(facet, value?))),
        )
    };
    let query = Query::parse(&args.query.unwrap_or_default())?;
    let limit = args.limit.filter(|&limit| limit > 0).unwrap_or(50).min(100);
    // A model takes every hit as a fact, so near misses are left out.
    let found =
        notes.search(&notes.catalog()?, Request { limit, ..Request::new(&query, &filter) })?;
    let mut listing = notes.listing(&found, Some(&query).filter(|query| !query.is_empty()))?;
    let mut bytes = 0;
    let fitting = listing.notes.iter().take_while(|note| {
        bytes += Masked::json(*note).len();
        bytes <= MOST_LISTING_BYTES
    });
    listing.notes.truncate(fitting.count().max(1));
    Ok(Masked::json(&listing))
}

fn get(notes: &Notebook, args: &Value) -> Result<Masked> {
    #[derive(Default, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Args {
        id: String,
        /// The plugin's placeholders tell a model to pass it. Only a person can reveal.
        reveal: Option<bool>,
    }
    let args: Args = parse(args)?;
    let mut one = notes.show(&notes.resolve_live(&args.id)?);
    if args.reveal == Some(true) {
        one.note.reveal_hint = Some(crate::t!("reveal-hint", id = one.note.id));
    }
    Ok(Masked::json(&one))
}
