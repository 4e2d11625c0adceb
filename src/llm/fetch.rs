//! Reads a web page for research.

use std::net::SocketAddr;
use std::sync::LazyLock;
use std::time::Duration;

use regex::bytes::Regex;
use ureq::config::Config;
use ureq::http::Uri;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};
use url::Url;

use super::address::is_public;
use super::http;
use crate::error::Result;
use crate::history::plans::sha256;
use crate::media::html::{is_too_deep, to_markdown};
use crate::secret::{Masked, Raw, scrub};
use crate::workflow::evidence::plain;
use crate::{error, t};

const MOST_BYTES: u64 = 5 << 20;
const MOST_REDIRECTS: usize = 5;
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Page {
    /// Where it was found in the end.
    pub url: Masked,
    pub title: Masked,
    pub text: Masked,
    /// SHA-256 of the bytes that were received.
    pub digest: String,
}

/// An http or https address without credentials.
pub fn web_url(address: &str) -> Option<Url> {
    Url::parse(address).ok().filter(|url| {
        ["http", "https"].contains(&url.scheme())
            && url.username().is_empty()
            && url.password().is_none()
    })
}

fn all_public(addresses: &[SocketAddr]) -> bool {
    addresses.iter().all(|address| is_public(address.ip()))
}

/// Checks the very addresses that are connected to: a name may resolve differently a second time.
#[derive(Debug)]
struct PublicOnly;

impl Resolver for PublicOnly {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let found = DefaultResolver::default().resolve(uri, config, timeout)?;
        if all_public(&found) { Ok(found) } else { Err(ureq::Error::HostNotFound) }
    }
}

fn agent(url: &Url, trusted: bool) -> Result<ureq::Agent> {
    let failed = |cause: &dyn std::fmt::Display| error!(Fetch, url = url, cause = cause);
    if !trusted && !all_public(&url.socket_addrs(|| None).map_err(|cause| failed(&cause))?) {
        return Err(error!(PrivateAddress, url = url));
    }
    let uri: Uri = url.as_str().parse().map_err(|cause| failed(&cause))?;
    let proxy =
        ureq::Proxy::try_from_env().filter(|it| !it.is_no_proxy(&uri) && !http::is_local(&uri));
    // A proxy is usually on a private address itself, and resolves the name on its own.
    let unchecked = trusted || proxy.is_some();
    let config =
        http::config().proxy(proxy).max_redirects(0).timeout_global(Some(PATIENCE)).build();
    Ok(match unchecked {
        true => config.into(),
        false => ureq::Agent::with_parts(config, DefaultConnector::new(), PublicOnly),
    })
}

/// Only an address that the user `typed` may be private, and a redirect from it only to the same server.
pub fn fetch(address: &str, typed: bool) -> Result<Page> {
    let bad = |url: &str| error!(BadOption, cause = t!("option-bad-url", url = url));
    let first = web_url(address).ok_or_else(|| bad(address))?;
    let mut url = first.clone();
    for _ in 0..=MOST_REDIRECTS {
        url.set_fragment(None);
        let failed = |cause: &dyn std::fmt::Display| error!(Fetch, url = address, cause = cause);
        let agent = agent(&url, typed && url.origin() == first.origin())?;
        let mut reply = agent.get(url.as_str()).call().map_err(|cause| failed(&cause))?;
        let header =
            |name| reply.headers().get(name).and_then(|it| it.to_str().ok()).unwrap_or_default();
        if reply.status().is_redirection() {
            let next = url.join(header("location")).map_err(|cause| failed(&cause))?;
            url = web_url(next.as_str()).ok_or_else(|| bad(next.as_str()))?;
            continue;
        }
        let kind = header("content-type").to_ascii_lowercase();
        if !(kind.is_empty() || ["text/", "xml", "json"].iter().any(|text| kind.contains(text))) {
            return Err(failed(&t!("fetch-not-text", kind = kind)));
        }
        let bytes = reply.body_mut().with_config().limit(MOST_BYTES).read_to_vec();
        let bytes = bytes.map_err(|cause| match cause {
            ureq::Error::BodyExceedsLimit(_) => failed(&t!("fetch-too-large")),
            cause => failed(&cause),
        })?;
        return page(&url, &kind, &bytes).ok_or_else(|| failed(&t!("fetch-too-deep")));
    }
    Err(error!(Fetch, url = address, cause = ureq::Error::TooManyRedirects))
}

/// `None` if it nests too deeply.
fn page(url: &Url, kind: &str, bytes: &[u8]) -> Option<Page> {
    static CHARSET: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?i-u)charset=["']?([\w-]+)"#).expect("valid pattern"));
    let named = [kind.as_bytes(), &bytes[..bytes.len().min(2048)]]
        .into_iter()
        .find_map(|text| encoding_rs::Encoding::for_label(&CHARSET.captures(text)?[1]));
    let (source, ..) = named.unwrap_or(encoding_rs::UTF_8).decode(bytes);
    let (mut title, mut text) = (String::new(), scrub(&source));
    if kind.contains("html") || kind.is_empty() && source.trim_start().starts_with('<') {
        if is_too_deep(&source) {
            return None;
        }
        let document = dom_query::Document::from(&*source);
        title = document.select("head > title").text().trim().to_owned();
        document.select("nav, footer, aside, body > header").remove();
        let markdown = to_markdown(Raw::new(&document.html())).unwrap_or_default();
        text = plain(markdown.borrowed());
    }
    let title = scrub(if title.is_empty() { url.as_str() } else { &title });
    Some(Page { url: scrub(url), title, text, digest: sha256(bytes) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gbk_page_gives_its_title_and_only_its_words() {
        let html = "<meta charset=gbk><title>连接池</title><nav>菜单</nav><script>x()</script>\
            <p>最多 <b>20</b> 个<a href=/x>连接</a>。";
        let url = Url::parse("https://a.example/").unwrap();
        let page = page(&url, "text/html", &encoding_rs::GBK.encode(html).0).unwrap();
        assert_eq!((&*page.title, page.text.trim()), ("连接池", "最多 20 个连接。"));
    }
}
