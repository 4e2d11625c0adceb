//! The one HTTP client. It trusts the system's certificates and follows the proxy variables.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use ureq::Agent;
use ureq::config::ConfigBuilder;
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;

use crate::config::table::is_plain_address;
use crate::error;
use crate::error::Result;

pub fn agent() -> Agent {
    config().build().into()
}

pub(super) fn config() -> ConfigBuilder<AgentScope> {
    #[allow(deprecated, reason = "the other provider adds post-quantum keys, and a large C build")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(provider);
    Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("dsh-notes/", env!("CARGO_PKG_VERSION")))
        .timeout_connect(Some(Duration::from_secs(20)))
        // A mirror may fetch a large file for itself before it sends the first byte.
        .timeout_per_read(Some(Duration::from_secs(120)))
}

/// The key in the variable of this name. The failure does not name the variable: what was given as
/// its name may be the key itself.
pub fn key(variable: Option<&str>) -> Result<Option<String>> {
    variable.map(|name| set(name).ok_or_else(|| error!(NoKey))).transpose()
}

/// A variable that is set and not blank.
pub(super) fn set(variable: &str) -> Option<String> {
    let value = std::env::var(variable).ok()?;
    Some(value.trim().to_owned()).filter(|value| !value.is_empty())
}

/// Whether an address names this machine, which a proxy would take to mean itself.
pub(super) fn is_local(uri: &Uri) -> bool {
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

/// An address that paths can be added to. It is stored and shown, so it may hold no credentials.
pub fn base(address: &str, setting: &str) -> Result<String> {
    if is_plain_address(address) && address.parse::<Uri>().is_ok() {
        Ok(address.trim_end_matches('/').to_owned())
    } else {
        Err(error!(BadAddress, setting = setting))
    }
}
