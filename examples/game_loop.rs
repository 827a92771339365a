//! A game loop. It takes the moves `U`, `D`, `L` and `R` from its first argument, and then follows
//! hints to the door: `cargo run --example game_loop -- RRDL`.

use std::error::Error;

use keymaze::play::Game;
use keymaze::{Level, Route, Solver};

const LEVEL: &str = "
    S.^.K
    #...#
    K.#.D
";

fn main() -> Result<(), Box<dyn Error>> {
    let level: Level = LEVEL.parse()?;
    let typed: Route = std::env::args().nth(1).unwrap_or("RR".into()).parse()?;
    println!("{level}");

    let mut game = Game::new(level, Solver::new());
    let mut typed = typed.moves().iter().copied();
    while !game.is_won() {
        let way = typed.next().or_else(|| game.hint()).ok_or("there is no way to win")?;
        match game.step(way) {
            Ok(()) => println!("{} to ({})", way.letter(), game.player().pos()),
            Err(stop) => println!("{} fails: {stop}", way.letter()),
        }
        if game.death().is_some() {
            game.undo();
        }
    }
    println!("Won in {} steps; par is {}.", game.steps(), game.par().unwrap_or_default());
    Ok(())
}
