//! The one HTTP client. It trusts the system's certificates and follows the proxy variables.

use std::sync::Arc;
use std::time::Duration;

use ureq::Agent;
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};

use crate::error;
use crate::error::Result;

pub fn agent() -> Agent {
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
        .build()
        .into()
}

/// An address that paths can be added to. It is stored and shown, so it may hold no credentials.
pub fn base(address: &str, setting: &str) -> Result<String> {
    let plain = |uri: Uri| matches!(uri.scheme_str(), Some("http" | "https"));
    if address.parse().is_ok_and(plain) && !address.contains(['@', '?', '#']) {
        Ok(address.trim_end_matches('/').to_owned())
    } else {
        Err(error!(BadAddress, setting = setting))
    }
}
