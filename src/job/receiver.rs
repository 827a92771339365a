//! Where a call sends its reports when there may be any number of them.

use std::io;

/// Takes reports one at a time and in order, perhaps on another thread. Any closure of the right
/// shape is one. An error ends the call in [`Error::Write`](crate::job::Error::Write).
pub trait Receiver<Report>: Send + 'static {
    /// Takes the next report.
    fn receive(&mut self, report: Report) -> io::Result<()>;

    /// Called after the last report, unless the call fails first.
    fn finish(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<Report, F: FnMut(Report) -> io::Result<()> + Send + 'static> Receiver<Report> for F {
    fn receive(&mut self, report: Report) -> io::Result<()> {
        self(report)
    }
}
