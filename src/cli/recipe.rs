//! The flags of every command that takes a recipe.
