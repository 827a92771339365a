//! Solving a pack or run again, to find each claim in its folder that no longer holds.

mod audit;
mod pack;
mod run;

use audit::Audit;
pub use audit::{Difference, VerifyReport};

use crate::config::Versions;
use crate::job::{Context, Error, InputError, Receiver, parallel};
use crate::store::{Folder, PACK, SUMMARY};

/// Checks a pack or run, and sends each difference to `receiver` as it is found.
pub fn verify(
    folder: &Folder,
    receiver: impl Receiver<Difference>,
    context: &Context,
) -> Result<VerifyReport, Error> {
    verify_boxed(folder, Box::new(receiver), context)
}

fn verify_boxed(
    folder: &Folder,
    receiver: Box<dyn Receiver<Difference>>,
    context: &Context,
) -> Result<VerifyReport, Error> {
    folder.keep_in_bounds(context)?;
    folder.recover(context);
    let versions = Versions::of_figures(folder);
    versions.check().map_err(|error| Error::Config(folder.path(), error))?;
    let context = &versions.applied_to(context);
    let report = VerifyReport { is_pack: folder.holds(PACK), levels: 0, differences: 0 };
    let mut audit = Audit { folder: folder.clone(), context: context.clone(), report, receiver };
    if report.is_pack {
        parallel::scope(context, || pack::verify(folder, &mut audit, context))??;
    } else if folder.holds(SUMMARY) {
        audit = run::verify(folder, audit, context)?;
    } else {
        return Err(InputError::NoManifest(folder.path()).into());
    }
    audit.receiver.finish().map_err(Error::Write)?;
    Ok(audit.report)
}
