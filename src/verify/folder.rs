//! Verifying whatever a folder holds.

use super::audit::{Audit, Difference, VerifyReport};
use super::{pack, run};
use crate::job::{Context, Error, InputError, Receiver};
use crate::store::{Folder, PACK, SUMMARY};

/// Checks a pack or run, and sends each difference to `receiver` as it is found.
pub fn verify(
    folder: &Folder,
    receiver: impl Receiver<Difference>,
    context: &Context,
) -> Result<VerifyReport, Error> {
    folder.keep_in_bounds(context)?;
    folder.recover(context);
    let is_pack = folder.holds(PACK);
    if !is_pack && !folder.holds(SUMMARY) {
        return Err(InputError::NoManifest(folder.path()).into());
    }
    let audit = Audit::new(Box::new(receiver), is_pack);
    let verify = if is_pack { pack::verify } else { run::verify };
    verify(folder, audit, context)?.finish()
}
