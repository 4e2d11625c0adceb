//! An OpenAI-style `/embeddings` endpoint.

use std::fmt;
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use crate::error;
use crate::error::Result;
use crate::llm::http;
use crate::secret::Masked;

/// Some services refuse more than ten texts in a request.
pub const BATCH: usize = 10;

#[derive(Clone, PartialEq)]
pub struct Endpoint {
    url: String,
    model: String,
    key_env: Option<String>,
}

#[derive(Deserialize)]
struct Reply {
    data: Vec<Row>,
}

#[derive(Deserialize)]
struct Row {
    #[serde(default)]
    index: usize,
    embedding: Vec<f32>,
}

impl Endpoint {
    pub(super) fn new(address: &str, model: Option<&str>, key_env: Option<&str>) -> Result<Self> {
        let base = http::base(address, "endpoint")?;
        let endpoint = Self {
            url: format!("{}/embeddings", base.trim_end_matches("/embeddings")),
            model: model.ok_or_else(|| error!(EndpointModel))?.to_owned(),
            key_env: key_env.map(str::to_owned),
        };
        http::key(key_env)?;
        Ok(endpoint)
    }

    /// A failure never quotes the reply, in which a server may repeat the key.
    pub(super) fn embed(
        &self,
        agent: &ureq::Agent,
        texts: &[&Masked],
        patience: Duration,
    ) -> Result<Vec<Vec<f32>>> {
        let failed = |cause: ureq::Error| error!(Endpoint, url = self.url, cause = cause);
        let mut request = agent.post(&self.url).content_type("application/json");
        if let Some(key) = http::key(self.key_env.as_deref())? {
            request = request.header("authorization", format!("Bearer {key}"));
        }
        // Notes go to the address that the user named, and to no other that it may point to.
        let request = request.config().max_redirects(0).timeout_global(Some(patience)).build();
        let body = json!({"model": self.model, "input": texts}).to_string();
        let reply = request.send(body).and_then(|mut reply| reply.body_mut().read_to_vec());
        let mut rows: Vec<Row> = serde_json::from_slice(&reply.map_err(failed)?)
            .map_or(Vec::new(), |Reply { data }| data);
        rows.sort_by_key(|row| row.index);
        let usable =
            |row: &Row| !row.embedding.is_empty() && row.embedding.len() == rows[0].embedding.len();
        if rows.len() != texts.len() || !rows.iter().all(usable) {
            return Err(error!(EndpointReply, url = self.url));
        }
        Ok(rows.into_iter().map(|row| row.embedding).collect())
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.model, self.url)
    }
}
