//! Converting into a stream.

use std::io::Write;

use super::conversion::{Conversion, ConvertReport};
use super::options::ConvertOptions;
use crate::batch::Input;
use crate::job::{Context, Error};

/// Writes the levels to `out`, unless their format needs a folder.
pub fn to_stream(
    input: &Input,
    options: &ConvertOptions,
    out: &mut dyn Write,
    context: &Context,
) -> Result<ConvertReport, Error> {
    Conversion::begin(input, options, context)?.write_stream(out, None)
}
