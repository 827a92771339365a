//! The studio: a level editor, a recipe explorer and a pack curator, served to a browser.
//!
//! It listens on loopback, answers only those who have the token in its address, and reads and
//! writes only below one folder.
//!
//! ```
//! let studio = keymaze::studio::Studio::bind(".", Some(0))?;
//! assert!(studio.address().starts_with("http://127.0.0.1:"));
//! studio.serve(keymaze::Solver::new(), || true)?;
//! # Ok::<(), keymaze::studio::StudioError>(())
//! ```

mod assets;
mod drawing;
mod guard;
mod refusal;
mod routes;
mod server;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

use engine::solve::Solver;
use guard::{Guard, Workspace};

/// A server that has its port, and is yet to answer.
#[derive(Debug)]
pub struct Studio {
    listener: TcpListener,
    guard: Guard,
    workspace: Workspace,
}

/// Why the studio could not run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StudioError {
    /// This folder cannot be worked in.
    #[error("cannot open the folder {}: {}", .0.display(), .1)]
    Folder(PathBuf, #[source] io::Error),
    /// This port cannot be had.
    #[error("cannot listen on port {0}: {1}")]
    Port(u16, #[source] io::Error),
    /// The system refused threads, or random numbers for the token.
    #[error("cannot run the studio: {0}")]
    System(#[from] io::Error),
}

impl Studio {
    /// A browser keeps what a page stores by its port, so this one is taken whenever it is free.
    pub const USUAL_PORT: u16 = 5396;

    /// Takes `port`, of which 0 is any free one. Without a port it is the usual one, or else any.
    pub fn bind(folder: impl AsRef<Path>, port: Option<u16>) -> Result<Self, StudioError> {
        let folder = folder.as_ref();
        let workspace = Workspace::new(folder)
            .map_err(|error| StudioError::Folder(folder.to_owned(), error))?;
        let listen = |port| {
            TcpListener::bind((Ipv4Addr::LOCALHOST, port))
                .map_err(|error| StudioError::Port(port, error))
        };
        let listener =
            port.map_or_else(|| listen(Self::USUAL_PORT).or_else(|_| listen(0)), listen)?;
        let guard = Guard::new(listener.local_addr()?.port())?;
        Ok(Self { listener, guard, workspace })
    }

    /// What to open in a browser. Whoever has it can read and write the folder.
    pub fn address(&self) -> String {
        self.guard.address()
    }

    /// Answers requests until `is_stopped`, and then cancels the work that is under way.
    pub fn serve(self, solver: Solver, is_stopped: impl Fn() -> bool) -> Result<(), StudioError> {
        Ok(server::serve(self.listener, self.guard, self.workspace, solver, &is_stopped)?)
    }
}
