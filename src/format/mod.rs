//! Level files in every format, read and written.
