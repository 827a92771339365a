//! The flags of every command that reads levels.
