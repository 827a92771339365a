//! Makes dungeons until 50 are long and have three keys, and prints their statistics.

use keymaze::RecipeOptions;
use keymaze::batch::Input;
use keymaze::format::MemoryFiles;
use keymaze::job::{Context, Error};
use keymaze::run::{self, RunOptions};
use keymaze::store::Folder;

fn main() -> Result<(), Error> {
    let mut options = RunOptions::default();
    options.recipe = RecipeOptions::preset("dungeon");
    options.selection.condition = Some("steps >= 80 and keys == 3".into());
    options.keep = Some(50);
    options.seed = Some(7);

    let (folder, context) = (Folder::Memory(MemoryFiles::new()), Context::new());
    let counts = run::generate(&options, folder.clone(), &context)?.counts;

    println!("Kept {} of {} dungeons.", counts.kept, counts.candidates);
    for sentence in &counts.rejections {
        println!("  {sentence}");
    }
    for (column, values) in counts.summary.numbers() {
        if let [Some(low), Some(median), Some(high)] = [5, 50, 95].map(|at| values.percentile(at)) {
            println!("{column:>12}: median {median}, and nine in ten from {low} to {high}");
        }
    }
    if let Some(first) = Input::stored(&folder)?.open(&context)?.next() {
        println!("\n{}", first?.level);
    }
    Ok(())
}
