//! Pictures and puzzle books. `.ci/formats/paper.py` prints one, and counts its pages.

use roxmltree::{Document, Node};

use crate::support::sandbox::Sandbox;

fn book(levels: &str) -> String {
    Sandbox::new().pipe(levels, "convert - --to print").ok()
}

/// The text between each `open` and the `close` after it.
fn between<'a>(text: &'a str, open: &str, close: &str) -> Vec<&'a str> {
    text.split(open).skip(1).map(|rest| rest.split_once(close).unwrap().0).collect()
}

fn of_class<'a>(picture: &'a Document, class: &str) -> Option<Node<'a, 'a>> {
    picture.descendants().find(|node| node.attribute("class") == Some(class))
}

#[test]
fn a_picture_has_each_piece_on_its_square_and_a_route_only_on_request() {
    let (sandbox, level) =
        (Sandbox::new(), "name: <b>&\u{ffff}\nmechanics: patrols\nS#r\n..D\n{.#\n");
    let text = sandbox.pipe(level, "convert - --to svg").ok();
    let picture = Document::parse(&text).unwrap();
    assert_eq!(picture.root_element().first_child().unwrap().text(), Some("<b>&\u{fffd}, 3x3"));
    let place = |class| of_class(&picture, class).unwrap().attribute("transform").unwrap();
    // The patrol faces the edge, and so turns round before it moves.
    let places = ["start", "red-key", "door", "right-patrol"].map(place);
    assert_eq!(places, ["12 12", "60 12", "60 36", "12 60"].map(|at| format!("translate({at})")));
    let walls = of_class(&picture, "walls").unwrap().attribute("d");
    assert_eq!(walls, Some("M24 0h24v24h-24zM48 48h24v24h-24z"));
    assert!(of_class(&picture, "route").is_none());

    // There on one side of the squares, and back on the other.
    let text = sandbox.pipe("DS.K\n", "convert - --to svg --route").ok();
    let picture = Document::parse(&text).unwrap();
    let line = of_class(&picture, "route").unwrap().first_child().unwrap().attribute("d");
    assert_eq!(line, Some("M36 16L84 16L84 8L12 8"));
    sandbox.pipe("S#D\n", "convert - --to svg --route").exits(0).says("none was found");
    sandbox.pipe("SD\n", "convert - --to json --route").exits(2).says("--to svg");
}

#[test]
fn many_pictures_go_in_a_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "name: ../Up\nS.D\n\nSD\n").run("convert a.txt --to svg -o out").ok();
    assert_eq!(
        Vec::from_iter(sandbox.snapshot("out").into_keys()),
        ["001-up.svg", "002-level.svg"]
    );
    sandbox.run("convert a.txt --to svg -o one.svg").exits(2).says("holds one level");
    sandbox.pipe("SD\n", "convert - --to svg -o out").exits(0).says("002-level.svg");
}

#[test]
fn the_rules_are_those_that_the_levels_use() {
    let topics = [
        ("SK.D", "every key"),
        ("SrRD", "A gate"),
        ("S.D\n.^.", "Deadly"),
        ("S#.\n..D", "A wall"),
        ("closed-door: passable\nSDK", "lets you cross"),
        ("keys-needed: 1\nKSKD", "as many as the puzzle says"),
        ("objective: cheapest\nS5D", "add up"),
        ("objective: safest\nS.D", "close call"),
        ("mechanics: ice\nS~~D", "you slide"),
        ("mechanics: arrows\nS>D", "one-way"),
        ("mechanics: locks\nSfLD", "opens any lock"),
        ("mechanics: patrols\nS.D\n.}.", "A patrol"),
        ("mechanics: chasers\nSD..M", "A chaser"),
        ("mechanics: exits\nDSD", "several"),
        ("mechanics: patrols\nS.....D\n###.###\n###A###", "W is a wait"),
    ];
    let rules = |levels: &str| between(&book(levels), r#"id="rules""#, "</section>").concat();
    let bare = rules("S.D");
    for (level, words) in topics {
        assert!(rules(level).contains(words) && !bare.contains(words), "{words}");
    }
}

#[test]
fn every_printed_answer_wins_in_the_fewest_moves() {
    let sandbox = Sandbox::new();
    // The last is a maze whose answer needs more than its page.
    sandbox
        .run("generate --preset labyrinth --size 159x159 --keys 8 --keep 1 --seed 1 -o big")
        .ok();
    let levels = format!(
        "{}\n{}",
        include_str!("../../samples/mechanics.txt"),
        sandbox.read("big/levels.txt")
    );
    let page = book(&levels);
    let mut routes = Vec::<String>::new();
    for figure in between(page.split_once(r#"id="answers""#).unwrap().1, "<figure>", "</figure>") {
        routes.resize(between(figure, "<b>", "</b>")[0].parse().unwrap(), String::new());
        for word in between(figure, "<pre>", "</pre>")[0].split_whitespace() {
            *routes.last_mut().unwrap() += &word[..1].repeat(word[1..].parse().unwrap_or(1));
        }
    }
    let levels = crate::try_read(&levels).unwrap();
    assert!(routes.len() == levels.len() && page.contains(" continued"));
    for (level, route) in levels.iter().zip(routes) {
        assert!(level.replay(&route.parse().unwrap()).won, "{route}");
        assert_eq!(Some(route.len() as u64), keymaze::Solver::new().steps(level));
    }
    assert!(book("S.#\n.K.\n#.D\n").contains("Best: 4 moves"));
}

#[test]
fn chapters_begin_pages_and_names_stay_text() {
    let grid = format!(
        "S{}\n{}{}D\n\n",
        ".".repeat(19),
        format!("{}\n", ".".repeat(20)).repeat(13),
        ".".repeat(19)
    );
    let chapter =
        |name: &str, levels| format!("name: <script>\nchapter: {name}\n{grid}").repeat(levels);
    let page = book(&(chapter("<i>One", 7) + &chapter("Two", 1)));
    let puzzles = between(&page, r#"id="puzzles""#, r#"id="answers""#).concat();
    let pages = between(&puzzles, "<section", "</section>");
    let described = |page: &&str| {
        (between(page, "<h2><bdi>", "</bdi>").concat(), page.matches("<figure>").count())
    };
    assert_eq!(
        Vec::from_iter(pages.iter().map(described)),
        [("&lt;i&gt;One".into(), 6), (String::new(), 1), ("Two".into(), 1)]
    );
    assert!(!page.contains("<script"));
}

#[test]
fn a_book_says_what_it_cannot_print_well() {
    let (sandbox, line) = (Sandbox::new(), "convert - --to print");
    let wide = |width: usize| format!("S{}D\n", ".".repeat(width - 2));
    sandbox
        .pipe("SD\n\nS#D\n", line)
        .exits(0)
        .says("no answer to puzzle 2")
        .prints("cannot be won");
    sandbox.pipe(wide(160), line).exits(0).says("under 2 mm");
    sandbox.pipe(wide(161), line).exits(2).says("at most 160x200");
    sandbox.pipe("SD\n\n".repeat(2_001), line).exits(2).says("2,000");
}
