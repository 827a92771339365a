//! Moving levels between formats.
//!
//! ```
//! use keymaze::batch::Input;
//! use keymaze::convert::{self, ConvertOptions};
//! use keymaze::format::{Export, MemoryFiles};
//! use keymaze::job::Context;
//! use keymaze::store::Folder;
//!
//! let (input, files) = (Input::text("hall.txt", "Hall\nS.K.D\n"), MemoryFiles::new());
//! let options = ConvertOptions::new(Export::Csv);
//! convert::to_folder(&input, &options, &Folder::Memory(files.clone()), &Context::new())?;
//! assert_eq!(files.names(), ["001-hall.csv"]);
//! # Ok::<(), keymaze::job::Error>(())
//! ```

mod conversion;
mod folder;
mod options;
#[cfg(feature = "folders")]
mod path;
mod stream;

pub use conversion::ConvertReport;
pub use folder::to_folder;
pub use options::{ConvertOptions, Target};
#[cfg(feature = "folders")]
pub use path::to_path;
pub use stream::to_stream;
