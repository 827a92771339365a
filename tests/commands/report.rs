//! The HTML pages as files. `.ci/browser.py` looks at them in a browser.

use serde_json::Value;

use crate::support::sandbox::Sandbox;

fn cards(page: &str) -> Vec<Value> {
    let json = page.split_once("id=\"levels\">").unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str(json).unwrap()
}

#[test]
fn charts_cover_every_row_and_the_gallery_the_whole_range() {
    let sandbox = Sandbox::new();
    sandbox.run("generate -n 3000 --seed 1 -o run").ok();
    let (page, summary) = (sandbox.run("report run -o -").ok(), sandbox.json("run/summary.json"));
    assert!(page.contains("of 3,000 solvable") && page.contains("Expressive range"));
    let (cards, range) = (cards(&page), &summary["stats"]["numbers"]["difficulty"]);
    assert_eq!(
        (cards.len(), &cards[0]["difficulty"], &cards[119]["difficulty"]),
        (120, &range["min"], &range["max"])
    );
    assert!(!page.contains("http:") && !page.contains("https:"));
}

#[test]
fn large_levels_keep_the_page_under_5_mb() {
    let sandbox = Sandbox::new();
    sandbox.run("generate -n 80 --size 250x250 --traps 0 --seed 1 -o run").ok();
    let page = sandbox.run("report run -o -").ok();
    assert!(page.len() < 5_000_000 && cards(&page).len() >= 10, "{} bytes", page.len());
}

#[test]
fn a_run_without_levels_or_without_rows_has_a_report_too() {
    let sandbox = Sandbox::new();
    for (folder, flags) in
        [("a", "--no-levels"), ("b", "--stats none"), ("c", "--keep 9 --columns index")]
    {
        sandbox.run(&format!("generate -n 100 --seed 1 {flags} -o {folder}")).ok();
        sandbox
            .run(&format!("report {folder} -o -"))
            .exits(0)
            .prints("Expressive range")
            .prints("95% interval");
    }
}

#[test]
fn names_stay_text_and_nothing_is_overwritten() {
    let (sandbox, name) = (Sandbox::new(), "</script><img src=x>");
    sandbox.write("a&b.txt", format!("name: {name}\nS.D\n"));
    for line in ["report a&b.txt", "convert a&b.txt --to html"] {
        let page = sandbox.run(&format!("{line} -o -")).ok();
        assert!(!page.contains("<img") && !page.contains("a&b") && cards(&page)[0]["name"] == name);
        sandbox.run(&format!("{line} -o a&b.txt --force")).exits(2).says("is an input too");
        sandbox
            .write("mine.html", "mine")
            .run(&format!("{line} -o mine.html"))
            .exits(2)
            .says("--force");
    }
}
