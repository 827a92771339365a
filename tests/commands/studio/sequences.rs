//! Random sequences of studio requests, commands and edits on disk, against one pack.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::{Studio, drawing};
use crate::paragraphs;
use crate::support::levels::for_all;

const CAMPAIGN: &str = "size = '12x9'\n[pack]\nby = 'steps'\ntolerance = 6\nexport = ['text']\n\
                        [[chapter]]\nname = 'One'\ncount = 3\nrange = '15..20'\n\
                        [[chapter]]\nname = 'Two'\ncount = 3\nrange = '25..30'\nwhere = 'keys >= 2'\n";
const LEVELS: &str = "game/world/levels.txt";

#[derive(Debug, Clone, Copy)]
enum Act {
    MoveAndUndo,
    Remove,
    Insert,
    Extend,
    WritePage,
    Open,
    SaveOpened,
    Command(&'static str),
    Comment,
    Field,
    Swap,
    RemarkInConfig,
    KeyInManifest,
}

const ACTS: [Act; 19] = [
    Act::MoveAndUndo,
    Act::MoveAndUndo,
    Act::Remove,
    Act::Insert,
    Act::Extend,
    Act::WritePage,
    Act::Open,
    Act::SaveOpened,
    Act::SaveOpened,
    Act::SaveOpened,
    Act::Command("--move A:B"),
    Act::Command("--replace A"),
    Act::Command("--remove A"),
    Act::Command("--objective cheapest"),
    Act::Comment,
    Act::Field,
    Act::Swap,
    Act::RemarkInConfig,
    Act::KeyInManifest,
];

struct Designer {
    studio: Studio,
    /// Words that were put into the pack, each just once.
    made: Vec<String>,
    opened: Value,
}

impl Designer {
    fn new() -> Self {
        let studio = Studio::start();
        studio
            .sandbox
            .write("c.toml", CAMPAIGN)
            .run("pack --config c.toml --seed 1 -o game/world")
            .ok();
        let opened = studio.pack()["slots"][1].clone();
        Self { studio, made: Vec::new(), opened }
    }

    fn word(&mut self) -> String {
        self.made.push(format!("word{}x", self.made.len()));
        self.made.last().unwrap().clone()
    }

    fn act(&mut self, act: Act, picks: [Index; 2]) {
        let dump = self.studio.sandbox.read(LEVELS);
        let mut levels = Vec::from_iter(paragraphs(&dump).into_iter().map(String::from));
        let [a, b] = picks.map(|pick| pick.index(levels.len()));
        let is_short = levels.len() <= 3;
        match act {
            Act::Remove | Act::Command("--remove A") if is_short => {}
            Act::MoveAndUndo => self.move_and_undo(a + 1, b + 1),
            Act::Remove => drop(self.studio.edit(json!({"kind": "remove", "slot": a + 1}))),
            Act::Insert => {
                let mut level = drawing(&format!("SK{}D", ".".repeat(b)));
                level["name"] = self.word().into();
                self.studio.edit(json!({"kind": "insert", "slot": a + 1, "drawing": level}));
            }
            Act::Extend => {
                drop(self.studio.edit(json!({"kind": "extend", "count": "1", "range": "25..30"})))
            }
            Act::WritePage => {
                drop(self.studio.ok("pack/page", json!({"path": "world", "force": true})))
            }
            Act::Open => self.opened = self.studio.pack()["slots"][a].clone(),
            Act::SaveOpened => self.save_opened(),
            Act::Command(flags) => {
                let flags =
                    flags.replace('A', &(a + 1).to_string()).replace('B', &(b + 1).to_string());
                let ran = self
                    .studio
                    .sandbox
                    .run(&format!("pack --update game/world --tolerance 40 {flags}"));
                ran.ok();
            }
            Act::Comment | Act::Field | Act::Swap => {
                match act {
                    Act::Comment => levels[a].insert_str(0, &format!("; {}\n", self.word())),
                    Act::Field => levels[a].insert_str(0, &format!("note: {}\n", self.word())),
                    _ => levels.swap(a, b),
                }
                self.studio.sandbox.write(LEVELS, levels.join("\n\n") + "\n\n");
                // Half of the time, a save comes before anything has taken the edit in.
                if b % 2 == 0 {
                    self.save_opened();
                }
                self.studio.edit(json!({"kind": "accept"}));
            }
            Act::RemarkInConfig => {
                let remark = format!("[pack]\n# {}", self.word());
                self.studio.sandbox.edit("game/world/config.toml", "[pack]", &remark);
            }
            Act::KeyInManifest => {
                let key = format!("{{\"{}\": 1,", self.word());
                self.studio.sandbox.edit("game/world/pack.json", "{", &key);
            }
        }
    }

    fn move_and_undo(&self, from: usize, to: usize) {
        self.studio.edit(json!({"kind": "accept"}));
        let files = || {
            let files = self.studio.sandbox.tree("game/world").into_iter();
            Vec::from_iter(files.map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap())))
        };
        let before = files();
        self.studio.edit(json!({"kind": "move", "from": from, "to": to}));
        self.check();
        self.studio.edit(json!({"kind": "move", "from": to, "to": from}));
        let after = files();
        assert_eq!(after.len(), before.len());
        after.iter().zip(&before).for_each(|(after, before)| assert_eq!(after, before));
    }

    /// Adds a field to the level that was opened, however long ago. If the studio asks, the answer is no.
    fn save_opened(&mut self) {
        let (word, before) = (self.word(), self.studio.sandbox.read(LEVELS));
        let mut level = self.opened["level"]["drawing"].clone();
        level["fields"].as_array_mut().unwrap().push(json!(["saved", word]));
        let origin = json!({"path": "world", "isPack": true, "bookmark": self.opened["bookmark"]});
        self.studio.call("level/save", json!({"drawing": level, "origin": origin}));
        let after = self.studio.sandbox.read(LEVELS);
        match paragraphs(&after).iter().position(|level| level.contains(&word)) {
            Some(place) => {
                let name = format!("name: {}\n", level["name"].as_str().unwrap());
                assert!(
                    paragraphs(&before)[place].contains(&name),
                    "another level was overwritten"
                );
                self.opened = self.studio.pack()["slots"][place].clone();
            }
            None => {
                assert_eq!(after, before);
                self.made.pop();
            }
        }
    }

    fn check(&self) {
        let sandbox = &self.studio.sandbox;
        sandbox.run("verify game/world").ok();
        let files = sandbox.snapshot("game/world");
        let kept =
            ["levels.txt", "avoided.txt", "config.toml", "pack.json"].map(|name| files.get(name));
        let kept = String::from_iter(
            kept.into_iter().flatten().map(|bytes| String::from_utf8_lossy(bytes)),
        );
        for word in &self.made {
            assert!(kept.contains(word), "{word} is lost");
        }
        if files.contains_key("play.html") {
            assert!(
                sandbox.read("game/world/play.html")
                    == sandbox.run("convert game/world --to html").ok()
            );
        }
    }
}

#[test]
fn the_pack_verifies_and_loses_nothing_whatever_is_done_to_it() {
    let acts = prop::collection::vec((select(&ACTS[..]), any::<[Index; 2]>()), 25);
    for_all(8, acts.no_shrink(), |acts| {
        let mut designer = Designer::new();
        for (act, picks) in acts {
            designer.act(act, picks);
            designer.check();
        }
        if !designer.made.is_empty() {
            designer
                .studio
                .sandbox
                .run("pack --config c.toml --seed 1 -o game/world --force")
                .exits(2);
            designer.check();
        }
    });
}
