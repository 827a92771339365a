//! Recipes through the real binary.

use keymaze::generate::to_toml;

use crate::PRESETS;
use crate::support::sandbox::Sandbox;

const FEW: &str = "generate --seed 1 -n 5 --include-unsolvable -o -";

#[test]
fn presets_lists_each_with_a_level() {
    let list = Sandbox::new().run("presets").ok();
    let all = [&PRESETS[..], &crate::mechanics::PRESETS].concat();
    assert!(all.iter().all(|name| list.contains(&format!("{name}: "))), "{list}");
    let rows: String = list.lines().filter(|line| line.starts_with("    ")).collect();
    assert_eq!(rows.matches('S').count(), all.len());
    Sandbox::new().run("presets swmp").exits(2).says("did you mean `swamp`?");
}

#[test]
fn a_printed_preset_makes_the_levels_of_the_preset() {
    let sandbox = Sandbox::new();
    for name in PRESETS {
        sandbox.write("mine.toml", sandbox.run(&format!("presets {name}")).ok());
        let from_file = sandbox.run(&format!("{FEW} --config mine.toml")).ok();
        assert_eq!(from_file, sandbox.run(&format!("{FEW} --preset {name}")).ok());
    }
}

#[test]
fn flags_win_and_are_checked_together_with_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("r.toml", "algorithm = 'scatter'\nwalls = 9\nsize = '3x3'\nkeys = 12\n");
    sandbox.run(&format!("{FEW} --config r.toml")).exits(2).says("r.toml:4:1: keys: ");
    let levels = sandbox.run(&format!("{FEW} --config r.toml --size 9x9 --algorithm prim")).ok();
    assert_eq!(levels, sandbox.run(&format!("{FEW} --keys 12 --size 9x9 --algorithm prim")).ok());
    sandbox.run(&format!("{FEW} --walls 9")).exits(2).says("walls: not used by backtracker");
}

#[test]
fn a_template_lies_beside_its_recipe_in_any_encoding() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let sandbox = Sandbox::new();
    sandbox.write("game/r.toml", utf16("\u{feff}template = 'hall.txt'\r\nkeys = 1\r\n"));
    sandbox.write("game/hall.txt", utf16("\u{feff}S.K.D\r\n?????\r\n"));
    let levels = sandbox.run(&format!("{FEW} --config game/r.toml")).ok();
    assert_eq!(levels.matches("S.K.D\n").count(), 5);
}

#[test]
fn every_setting_has_a_flag_and_a_line_in_the_manual() {
    let help = Sandbox::new().run("generate --help").ok();
    let written = to_toml(&crate::recipe("algorithm=prim,caves template=?????\n keys=0"));
    for (name, _) in written.lines().filter_map(|line| line.split_once(" = ")) {
        assert!(help.contains(&format!("--{name} ")), "{name}");
        assert!(include_str!("../../docs/recipes.md").contains(&format!("| `{name}` |")), "{name}");
    }
}
