//! Grids that other people's programs wrote: never misread, and explained in one message.

use crate::support::levels::{for_all, levels, small_sizes};
use crate::support::sandbox::{Sandbox, column};
use crate::{read, refused, warning};

impl Sandbox {
    /// What reading `arguments` prints on stderr.
    #[track_caller]
    fn warnings(&self, arguments: &str) -> String {
        self.run(&format!("convert {arguments} --to jsonl")).exits(0).stderr
    }

    /// The flag that the refusal of `arguments` offers.
    #[track_caller]
    pub fn offered_legend(&self, arguments: &str) -> String {
        let message = self.run(&format!("convert {arguments} --to text")).exits(2).stderr;
        let (_, rest) = message.split_once("--legend '").unwrap_or_else(|| panic!("{message}"));
        format!("--legend '{}'", rest.split_once('\'').unwrap().0)
    }
}

#[test]
fn stars_and_digits_that_form_the_walls_are_not_taken_for_floor() {
    let stars = Sandbox::with_case("text/star-walls.txt");
    assert_eq!(stars.steps(&format!("case.txt {}", stars.offered_legend("case.txt"))), Some(14));
    assert_eq!(stars.steps("case.txt --legend *=floor"), Some(10));

    let digits = Sandbox::with_case("text/digit-walls.txt");
    let offered = digits.offered_legend("case.txt --legend 0=floor,P=start,C=key,E=door");
    assert_eq!(offered, "--legend '0=floor,P=start,C=key,E=door,1=wall'");
    assert_eq!(digits.steps(&format!("case.txt {offered}")), Some(11));

    refused("*****\n*S.D*\n*****", "1:1", "`*=wall`");
    refused("88888\n8S D8\n88888", "1:1", "`space=floor,8=wall`");
    refused("1,1,1,1\n1,S,,1\n1,,D,1\n1,1,1,1", "1:1", "`1=wall`");
    refused(r#"["11111", "1S.D1", "11111"]"#, "1:1", "`1=wall`");
    assert!(warning("99999\n9S.D9\n99999").contains("`9=wall`"));
    assert!(warning("S..*\n.*..\n...D").contains("`*=wall`"));
    assert!(warning("S.1.\n.1..\n...D").contains("`1=wall`"));
}

#[test]
fn routes_terrain_and_what_keymaze_wrote_open_without_a_word() {
    let sandbox = Sandbox::new();
    sandbox
        .write("route.txt", "S**.\n..K.\n..*D")
        .write("terrain.txt", "S11111\n119111\n111111\n11111D");
    assert_eq!(sandbox.warnings("route.txt terrain.txt"), "");
    sandbox
        .write("ring.txt", "name: Ring\nS.K..\n.^^^.\n.^D^K\n.^...\n..K..\n\n99999\n9S.D9\n99999");
    for command in ["solve ring.txt", "convert ring.txt --to text", "convert ring.txt --to json"] {
        sandbox.write("written", sandbox.run(command).ok());
        assert_eq!(sandbox.warnings("written") + &sandbox.warnings("written --legend X=wall"), "");
    }
    for_all(12, proptest::collection::vec(levels(small_sizes(), 4), 200), |levels| {
        sandbox
            .write("all.txt", String::from_iter(levels.iter().map(|level| format!("{level}\n"))));
        assert_eq!(sandbox.warnings("all.txt"), "");
    });
}

#[test]
fn a_symbol_that_the_legend_leaves_out_is_named_once() {
    let sandbox = Sandbox::with_case("text/own-letters.txt");
    sandbox.write("again.txt", sandbox.read("case.txt"));
    let legend = "--legend 0=floor,1=wall,P=start,C=key,E=door";
    let said = sandbox.warnings(&format!("case.txt again.txt {legend}"));
    assert!(said.contains("read `K` as key") && said.lines().count() == 1, "{said}");
    assert_eq!(sandbox.warnings(&format!("case.txt {legend},K=enemy")), "");
}

#[test]
fn the_legend_that_is_offered_for_an_unknown_alphabet_works() {
    const CLEAN: &str = "#######\n#S..#K#\n#.#...#\n#...#D#\n#######\n";
    let alphabets =
        ["10PCE", "X @+G", "W-SKD", "█░AcF", "%_PCX", "=~@C$", "#OSKD", ";:PcG", "|\"PCE"];
    for alphabet in alphabets {
        let symbol = |c| "#.SKD".find(c).map_or(c, |at| alphabet.chars().nth(at).unwrap());
        let grid: String = CLEAN.chars().map(symbol).collect();
        let cells = |gap: &str| -> Vec<String> {
            grid.lines().map(|row| Vec::from_iter(row.matches(|_| true)).join(gap)).collect()
        };
        let mut files = vec![("a.txt", grid.clone()), ("a.txt", format!("5 7\n{grid}"))];
        if alphabet.chars().all(char::is_alphanumeric) {
            files.extend([("a.txt", cells(" ").join("\n")), ("a.csv", cells(",").join("\n"))]);
            files.push(("a.json", format!("{:?}", cells(""))));
        }
        for (name, text) in files {
            let sandbox = Sandbox::new();
            let legend = sandbox.write(name, &text).offered_legend(name);
            // Nothing shows that a symbol is a key, so the message asks.
            assert_eq!(
                legend.matches('?').count(),
                usize::from(!alphabet.contains(['K', '0'])),
                "{legend}"
            );
            let legend = legend.replace('?', "key");
            assert_eq!(sandbox.levels(&format!("{name} {legend}")), CLEAN, "{legend} for\n{text}");
        }
    }
    let counts =
        "`0`, `C` and `T` are not tiles (the grid holds 16 `1`, 4 `0`, 1 `P`, 1 `C`, 1 `T`";
    refused("111111\n1P0C01\n10T0E1\n111111", "2:3", counts);
    refused(
        "111111\n1P0C01\n10T0E1\n111111",
        "2:3",
        "E=door,C=key,T=?` with a meaning for the `?`",
    );
    refused("+-----+\n|S   #|\n|#   D|\n+-----+", "1:1", "-=wall,+=wall,|=wall");
}

#[test]
fn a_first_line_may_give_the_size() {
    assert_eq!(Sandbox::with_case("text/size-header.txt").steps("case.txt"), Some(8));
    for header in ["2 3", "3 2", "3,2", "3\t2", "2"] {
        assert_eq!(read(&format!("name: a\n{header}\nS.#\n..D")), "name: a\nS.#\n..D\n");
    }
    assert_eq!(read("3 3\nS##\n  #\nD #"), "S##\n..#\nD.#\n");
    assert_eq!(read("2 2\nS .\n. D"), "22\nS.\n.D\n");
    refused("4 3\nS.#\n..D", "1:1", "looks like a size, and the grid is 3x2");
}

#[test]
fn trimmed_rows_are_padded_when_asked() {
    let sandbox = Sandbox::with_case("text/trimmed-rows.txt");
    sandbox.refuses("case.txt", "--pad floor|wall");
    assert_eq!(sandbox.steps("case.txt --pad wall"), Some(7));
    for text in ["S#\n#..\nD", r##"["S#", "#..", "D"]"##, "m = ['S#', '#..', 'D']"] {
        sandbox.write("a", text).refuses("a", "--pad floor|wall");
        assert_eq!(sandbox.levels("a --pad floor"), "S#.\n#..\nD..\n");
        assert_eq!(sandbox.levels("a --pad wall"), "S##\n#..\nD##\n");
    }
}

#[test]
fn a_row_of_spaces_is_floor_inside_a_level_and_a_gap_between_two() {
    assert_eq!(Sandbox::with_case("text/blank-row.txt").steps("case.txt"), Some(7));
    assert_eq!(read("S  D\n    \nD  S\n    \n"), "S..D\n\nD..S\n");
    assert_eq!(
        read("Hall\nS  #\n    \n    \n#  D\n    \nKeep 2\nSD"),
        "name: Hall\nS..#\n....\n....\n#..D\n\nname: Keep 2\nSD\n"
    );
    refused("S  D\n    \n#  K", "3:1", "line 2 holds only spaces");
}

#[test]
fn the_gaps_in_the_border_can_be_the_ends() {
    let sandbox = Sandbox::with_case("text/gaps-in-border.txt");
    sandbox.refuses("case.txt", "--ends-at-gaps");
    assert_eq!(sandbox.steps("case.txt --ends-at-gaps"), Some(8));
    sandbox.write("a.txt", "..###\n#...#\n#...#\n#...#\n###.#\n\n##.\n#S.\n###\n");
    let both = ".S###\n#...#\n#...#\n#...#\n###D#\n\n##.\n#SD\n###\n";
    assert_eq!(sandbox.levels("a.txt --ends-at-gaps"), both);
    sandbox.write("b.txt", "#.#\n...\n###").refuses("b.txt --ends-at-gaps", "has 3 gaps");
}

#[test]
fn several_doors_are_listed_and_one_can_be_chosen() {
    let sandbox = Sandbox::with_case("text/two-doors.txt");
    sandbox
        .refuses("case.txt", "at (0,0) and (4,1); keep one, or choose one as with --door-at 0,0");
    assert_eq!(sandbox.steps("case.txt --door-at 4,1"), Some(5));
}

#[test]
fn a_folder_holds_ber_and_maz_files_too() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.ber", "SD").write("in/b.MAZ", "DS");
    sandbox.write("in/c.maz", [14, 2, 9, 3].repeat(64));
    assert_eq!(sandbox.levels("in"), "SD\n\nDS\n");
}

#[test]
fn analyze_can_give_every_grid_a_row() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "S.D\n\n...\n.#.\n\nS#D\n\nS.x\n..D\n\nSD\n\nSDD\n\n".repeat(200));
    let csv = sandbox.run("analyze a.txt --keep-invalid --columns index,file,steps").ok();
    assert!(csv.starts_with(
        "index,file,steps,valid,error\n0,a.txt,2,true,\n1,a.txt,,false,\"a.txt:3:1: "
    ));
    assert_eq!(column(&csv, "index"), Vec::from_iter((0..1200).map(|index| index.to_string())));
    assert_eq!(column(&csv, "valid"), ["true", "false"].repeat(600));
    assert!(
        column(&csv, "error")[3].contains("a.txt:8:3: `x` is not a tile")
            && csv.contains("--legend")
    );
    let plain = sandbox.run("analyze a.txt --skip-invalid").ok();
    let all = sandbox.run("analyze a.txt --keep-invalid").ok();
    let valid: Vec<_> = all.lines().filter_map(|row| row.strip_suffix(",true,")).collect();
    assert_eq!(valid, Vec::from_iter(plain.lines().skip(1)));
    let some = sandbox.run("analyze a.txt --keep-invalid --where 'steps == 1'").ok();
    assert_eq!(column(&some, "index")[..4], ["1", "3", "4", "5"]);
    sandbox.pipe(all, "stats -").exits(0).prints("valid");
}
