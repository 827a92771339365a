//! Other programs' files that people take for levels, and that keymaze does not read.

use super::ParseError;
use super::source::Head;

const DRAW_ELSEWHERE: &str = "export its grid as CSV or as text, or draw it in Tiled or LDtk";

/// Fails with what the file seems to be, if it is one of those.
pub(super) fn refuse(head: &Head) -> Result<(), ParseError> {
    let has = |key| head.text.starts_with('{') && head.has_key(key) && !head.has_key("rows");
    let opens = |starts: &[&str]| {
        let is_prologue = |line: &&str| line.starts_with("<?xml") && line.ends_with("?>");
        let first = head.text.lines().map(str::trim).find(|line| !is_prologue(line));
        let first = first.unwrap_or_default().to_ascii_lowercase();
        starts.iter().any(|start| first.starts_with(start))
    };
    let has_line = |text| head.text.lines().any(|line| line.trim().eq_ignore_ascii_case(text));
    let (what, fix) = if has("levelPaths") || opens(&["<project"]) && head.text.contains("Ogmo") {
        ("an Ogmo Editor project", DRAW_ELSEWHERE)
    } else if has("ogmoVersion") || has("gridCellWidth") || opens(&["<level ", "<level>"]) {
        ("an Ogmo Editor level", DRAW_ELSEWHERE)
    } else if opens(&["[gd_scene"]) {
        ("a Godot scene", DRAW_ELSEWHERE)
    } else if opens(&["[gd_resource"]) {
        ("a Godot resource", DRAW_ELSEWHERE)
    } else if has("resourceType") && head.text.contains("\"GMRoom\"") {
        ("a GameMaker room", DRAW_ELSEWHERE)
    } else if has("tilesetId") && has("encounterList") {
        ("an RPG Maker map", DRAW_ELSEWHERE)
    } else if has_line("COLLISIONLAYERS") {
        ("a PuzzleScript game", "copy the grids under its LEVELS into a file of their own")
    } else if opens(&["<svg", "<!doctype svg"]) {
        ("an SVG picture", "give the maze as a grid of characters")
    } else if opens(&["<html", "<!doctype html"]) {
        ("a web page", "if it shows a maze, download the raw file")
    } else if opens(&["version https://git-lfs."]) {
        ("a Git LFS pointer", "fetch the file itself with `git lfs pull`")
    } else {
        return Ok(());
    };
    Err(ParseError::foreign(format!("this seems to be {what}, which keymaze cannot read; {fix}")))
}
