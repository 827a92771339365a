//! Telling the studio's own page from any other site that is open in the same browser.

use std::io;

use axum::http::HeaderMap;
use axum::http::header::{AUTHORIZATION, HOST, ORIGIN};
use subtle::ConstantTimeEq;

use super::refusal::{Kind, Refusal};

#[derive(Debug)]
pub struct Guard {
    port: u16,
    token: String,
}

impl Guard {
    pub fn new(port: u16) -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(io::Error::other)?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.port, self.token)
    }

    /// Another `Host` is a name that was made to resolve to this machine. Another `Origin` is
    /// another site, or another server here.
    pub fn check_site(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let hosts = Vec::from_iter(headers.get_all(HOST).iter().map(|host| host.to_str()));
        let host = match hosts[..] {
            [Ok(host)] if self.is_own(host) => host,
            _ => return Err(foreign("Host")),
        };
        let own = format!("http://{host}");
        if headers.get_all(ORIGIN).iter().all(|origin| *origin == own) {
            Ok(())
        } else {
            Err(foreign("Origin"))
        }
    }

    pub fn check_token(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let given =
            headers.get(AUTHORIZATION).and_then(|value| value.as_bytes().strip_prefix(b"Bearer "));
        if given.is_some_and(|given| given.ct_eq(self.token.as_bytes()).into()) {
            return Ok(());
        }
        let message =
            "the token is missing or wrong; open the address that `keymaze studio` printed";
        Err(Refusal::new(Kind::NoToken, message))
    }

    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string()
    }
}

fn foreign(header: &str) -> Refusal {
    let message = format!("the {header} is not the studio's; open the address that it printed");
    Refusal::new(Kind::Forbidden, message)
}
