//! Comments, authors' fields, the objective and par travel with a level, and par stays true.

use oracle::Oracle;

use crate::support::sandbox::Sandbox;
use crate::{field, paragraphs};

const OWN: [&str; 9] = [
    "; by Ann: keep the corner",
    "difficulty: hard",
    "steps: 30 max",
    "route: scenic",
    "source: my notebook",
    "chapter: 3",
    "objective: Rescue the cat",
    "par: 30",
    "; among the rows",
];

/// Straight across it is 4 steps for a cost of 28, and round it is 6 steps for 6.
const MARSH: &str = "name: Marsh\nobjective: cheapest\npar: 6\nS999D\n.....\n";

#[test]
fn an_authors_lines_survive_every_command() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", format!("name: Cat\n{}\nS.K\n{}\n#.D\n", OWN[..8].join("\n"), OWN[8]));
    sandbox.write("c.toml", "[[chapter]]\nname = 'One'\ncount = 1\n");
    let mut texts = Vec::from(
        ["convert in.txt --to text", "filter in.txt", "repair in.txt", "solve in.txt"]
            .map(|line| sandbox.run(line).ok()),
    );
    for (number, flags) in
        ["--as-given", "-n 1 --objective cheapest", "--config c.toml"].iter().enumerate()
    {
        sandbox.run(&format!("pack --from in.txt {flags} -o p{number}")).ok();
        sandbox.run(&format!("pack --update p{number} --objective safest")).ok();
        sandbox.run(&format!("verify p{number}")).ok();
        sandbox.run(&format!("pack --update p{number} --objective shortest")).ok();
        texts.push(sandbox.read(&format!("p{number}/levels.txt")));
    }
    for format in ["json", "jsonl", "thin", "unity", "ldtk"]
        .into_iter()
        .chain(cfg!(feature = "tiled").then_some("tiled"))
    {
        sandbox.run(&format!("convert in.txt --to {format} -o {format}")).ok();
        texts.push(sandbox.run(&format!("convert {format} --to text")).ok());
    }
    for text in texts {
        // The second of these is read the quick way.
        let twice = sandbox.pipe(format!("{text}\n{text}\n"), "filter -").ok();
        for level in paragraphs(&twice) {
            for line in OWN {
                assert_eq!(
                    level.lines().filter(|&own| own == line).count(),
                    1,
                    "{line} in:\n{level}"
                );
            }
            assert_eq!(level.matches(';').count(), 2, "{level}");
        }
    }
}

#[test]
fn a_field_that_only_looks_like_a_figure_is_kept_among_plain_levels() {
    let sandbox = Sandbox::new();
    for line in &OWN[1..4] {
        let filtered = sandbox.pipe(format!("{line}\nS.K\n#.D\n\n").repeat(3), "filter -").ok();
        assert_eq!(filtered.matches(line).count(), 3, "{filtered}");
    }
    let json = r#"{"rows": ["S.D"], "difficulty": 3, "2nd key": "a", "name?": "b"}"#;
    let text = sandbox.pipe(json, "convert - --to text").ok();
    assert!(text.starts_with("difficulty: 3\n_2nd_key: a\nown name_: b\nsteps: 2\n"), "{text}");
}

#[test]
fn no_remark_of_solving_outlives_it() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "S999D\n.....\n\nS#D\n");
    for flags in
        ["", "--objective safest", "--route RRRR", "--route DRRRRU", "--route R", "--route U"]
    {
        let solved = sandbox.run(&format!("solve in.txt {flags}")).stdout;
        let remarks = Vec::from_iter(solved.lines().filter(|line| line.starts_with(';')));
        assert!(remarks.len() > 1);
        let again = sandbox.pipe(remarks.join("\n") + "\nS.D", "convert - --to text").ok();
        assert!(!again.contains(';'), "{again}");
    }
}

#[test]
fn every_command_goes_by_a_levels_own_objective() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", MARSH);
    sandbox.run("solve in.txt").prints("; cheapest: 6 steps");
    sandbox.run("solve in.txt --objective shortest").prints("; shortest: 4 steps");
    sandbox.run("check in.txt --what-if").prints("cost 6").prints("more cost");
    sandbox.run("pack --from in.txt --as-given -o p").ok();
    sandbox.run("verify p").ok();
    let json = sandbox.run("convert in.txt --to jsonl").prints(r#""route":"DRRRRU""#).ok();
    let filtered = sandbox.pipe(format!("{MARSH}\n").repeat(3), "filter -").ok();
    let sorted = sandbox.pipe(json, "filter - --sort steps").ok();
    for level in paragraphs(&(filtered + &sorted + &sandbox.read("p/levels.txt"))) {
        let fields = ["objective", "par", "route"].map(|name| field::<String>(level, name));
        assert_eq!(fields, ["cheapest", "6", "DRRRRU"]);
    }
    sandbox.run("pack --from in.txt --as-given --objective shortest -o q").ok();
    assert!(!sandbox.read("q/levels.txt").contains("par"));
}

#[test]
fn par_is_true_whatever_changed_the_grid() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", MARSH).write("edited.txt", MARSH.replace(".....", "..5.."));
    sandbox.write("shut.txt", MARSH.replace("9D\n.....", "#D\n...##"));
    sandbox.write(
        "big.txt",
        "objective: cheapest\npar: 1\nS.3....\n.#.#9#.\n..K.2..\n.#.#.#.\n.4....D\n",
    );
    for line in [
        "convert in.txt --key-at 2,0 --to text",
        "convert edited.txt --to text",
        "repair shut.txt",
        "evolve --from big.txt --maximize steps -n 1 --budget 500 --seed 1",
    ] {
        let level = sandbox.run(line).ok();
        let par: u64 = field(&level, "par");
        assert!(par != 6 && Some(par) == Oracle::new(&level).least_cost(), "{line}:\n{level}");
    }
    assert!(!sandbox.run("convert shut.txt --to text").ok().contains("par"));

    sandbox.run("pack --from in.txt --as-given -o p").ok();
    sandbox
        .edit("p/levels.txt", "par: 6", "par: 7")
        .run("verify p")
        .exits(1)
        .prints("par is 6, not 7");
}
