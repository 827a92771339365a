//! Recipes, and the levels that they make.
