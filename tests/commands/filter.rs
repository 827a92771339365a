//! `filter` and `analyze`.

use crate::support::sandbox::{Sandbox, column};
use crate::{field, paragraphs};

const LEVELS: &str = "name: b\nS...D\n\nname: walled\nS#D\n\nname: a\nS.D\n\nname: c\nS..K..D\n\nname: mirror\nD.S\n";

fn names(flags: &str) -> Vec<String> {
    paragraphs(&Sandbox::new().pipe(LEVELS, &format!("filter - {flags}")).ok())
        .iter()
        .map(|level| field(level, "name"))
        .collect()
}

#[test]
fn filter_chooses_and_orders() {
    assert_eq!(names(""), ["b", "a", "c", "mirror"]);
    assert_eq!(names("--unique --where 'keys = 0'"), ["b", "a"]);
    assert_eq!(names("--top 2"), ["b", "a"]);
    assert_eq!(names("--sort steps --include-unsolvable"), ["a", "mirror", "b", "c", "walled"]);
    assert_eq!(names("--sort steps --reverse --top 3"), ["c", "b", "a"]);
    assert_eq!(names("--include-unsolvable --where 'not steps > 0'"), ["walled"]);
    Sandbox::new()
        .pipe(LEVELS, "filter - --where 'steps > 50'")
        .exits(1)
        .says("rejected 4 of 4; it saw 2 to 6");
}

#[test]
fn top_is_the_head_of_the_whole_order() {
    let sandbox = Sandbox::new();
    sandbox.run("generate -n 2000 --seed 1 -o run").ok();
    let (all, top) = (
        sandbox.run("filter run --sort -keys").ok(),
        sandbox.run("filter run --sort -keys --top 70").ok(),
    );
    assert_eq!(paragraphs(&top), paragraphs(&all)[..70]);
    assert!(sandbox.run("filter run").ok() == sandbox.read("run/levels.txt"));
    sandbox.run("filter run --exclude run").exits(1).says("were in --exclude");
}

#[test]
fn analyze_gives_a_dump_the_rows_that_generate_gave_it() {
    let (sandbox, columns) =
        (Sandbox::new(), "--columns index,id,algorithm,steps,difficulty,route");
    sandbox.run(&format!("generate --keep 300 --seed 1 {columns} -o run")).ok();
    assert!(sandbox.run(&format!("analyze run {columns}")).ok() == sandbox.read("run/stats.csv"));
    let unsolvable = sandbox.pipe(LEVELS, "analyze - --where 'not solvable'").ok();
    assert_eq!([column(&unsolvable, "index"), column(&unsolvable, "name")], [["1"], ["walled"]]);
}

#[test]
fn a_name_stays_text_in_a_sheet() {
    let csv =
        Sandbox::new().pipe("name: =1+1, \"x\"\nS.D\n", "analyze - --columns name,steps").ok();
    assert_eq!(csv, "name,steps\n\"'=1+1, \"\"x\"\"\",2\n");
}
