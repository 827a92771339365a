//! `keymaze columns`.

use engine::measure::{COLUMNS, Column, Provenance, SPLIT_OPTION};

use super::console;
use super::exit::{Answer, Ending};
use crate::view::terminal::layout;

/// Explain the columns of the stats, which expressions can use too
#[derive(clap::Args)]
pub struct Args {
    /// Print a Markdown table
    #[arg(long)]
    markdown: bool,
}

pub fn run(args: Args) -> Ending {
    let lines = if args.markdown { markdown() } else { listing() };
    console::print(layout::text(lines))?;
    Ok(Answer::Yes)
}

fn default_for(column: &Column) -> &'static str {
    match column.default_for {
        [] => "",
        [Provenance::Generated] => "generate",
        [Provenance::Read] => "analyze",
        _ => "both",
    }
}

fn meaning(column: &Column) -> String {
    column.meaning.replace(SPLIT_OPTION, "--split")
}

fn markdown() -> Vec<String> {
    let row = |column: &Column| {
        format!("| `{}` | {} | {} |", column.name, default_for(column), meaning(column))
    };
    let header = ["| column | default in | meaning |", "| --- | --- | --- |"].map(String::from);
    header.into_iter().chain(COLUMNS.iter().map(row)).collect()
}

fn listing() -> Vec<String> {
    let (ink, width) = (console::stdout_ink(), console::columns().saturating_sub(29).max(30));
    let mut rows = vec![["column", "default in", "meaning"].map(String::from).to_vec()];
    for column in &COLUMNS {
        let mut first = [ink.cyan(column.name), default_for(column).to_owned()];
        for line in layout::wrap(&meaning(column), width) {
            rows.push(std::mem::take(&mut first).into_iter().chain([line]).collect());
        }
    }
    layout::table(ink, "<<<", &rows)
}
