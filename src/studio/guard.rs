//! Who may ask, and which files they may reach.

use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use axum::http::HeaderMap;
use axum::http::header::{AUTHORIZATION, HOST, ORIGIN};
use subtle::ConstantTimeEq;

use super::refusal::{Kind, Refusal};
use crate::boundary::Boundary;
use crate::job::Error;
use crate::store::stays_inside;

/// Keeps out any other site that is open in the same browser.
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

/// The one folder that the studio works in, and the paths below it as the page writes them.
#[derive(Debug)]
pub struct Workspace {
    pub root: PathBuf,
    pub boundary: Boundary,
}

impl Workspace {
    pub fn new(folder: &Path) -> io::Result<Self> {
        let root = folder.canonicalize()?;
        if !root.is_dir() {
            return Err(io::Error::other("it is a file; name the folder that holds it"));
        }
        Ok(Self { boundary: Boundary::around(&root)?, root })
    }

    /// The file or folder that the page calls `name`. An empty name is the root.
    pub fn path(&self, name: &str) -> Result<PathBuf, Refusal> {
        let name = name.trim_start_matches("./");
        if !stays_inside(name) {
            let message = format!(
                "{name} is not below the studio's folder; write a name such as levels/hall.txt"
            );
            return Err(Refusal::new(Kind::Forbidden, message));
        }
        let path = PathBuf::from_iter(self.root.components().chain(Path::new(name).components()));
        self.boundary.admit(&path).map_err(Error::from)?;
        Ok(path)
    }

    /// Like [`path`](Self::path), for something new. A hidden file may be some program's settings.
    pub fn new_path(&self, name: &str) -> Result<PathBuf, Refusal> {
        let path = self.path(name.trim())?;
        let parts = path.strip_prefix(&self.root).unwrap_or(&path);
        if path == self.root || parts.iter().any(|part| part.as_encoded_bytes().starts_with(b".")) {
            return Err(Refusal::invalid("give it a name, of which no part begins with a dot")
                .about("path"));
        }
        Ok(path)
    }

    /// What the page calls `path`.
    pub fn name_of(&self, path: &Path) -> String {
        let parts = path.strip_prefix(&self.root).unwrap_or(path).iter();
        Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/")
    }

    /// `message` with the paths in it made short.
    pub fn shortened(&self, message: &str) -> String {
        message.replace(&format!("{}{MAIN_SEPARATOR}", self.root.display()), "")
    }
}
