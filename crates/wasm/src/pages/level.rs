//! A level, and what can be seen in its states.

use engine::grid::Pos;
use engine::level::{Player, Route};
use wasm_bindgen::prelude::*;

/// A valid level.
#[wasm_bindgen]
pub struct Level(pub(super) engine::level::Level);

/// One moment of a game. It means something only with its level.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub struct State(pub(super) Player);

/// A patrol or a chaser.
#[wasm_bindgen]
pub struct Mover {
    /// Where it stands.
    #[wasm_bindgen(readonly)]
    pub square: usize,
    /// Its tile, which shows where a patrol faces.
    #[wasm_bindgen(readonly)]
    pub symbol: char,
}

/// One way in which a level departs from the plain game.
#[wasm_bindgen(getter_with_clone)]
pub struct Rule {
    /// The name of a mechanic or of a field.
    #[wasm_bindgen(readonly)]
    pub name: String,
    /// A sentence or two for the player.
    #[wasm_bindgen(readonly)]
    pub text: String,
}

/// Where a route leads, up to its first bad move.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Walk {
    /// The squares that it enters, in order.
    #[wasm_bindgen(readonly)]
    pub squares: Vec<usize>,
    /// How many of those each move enters: several if it slides, and none if it waits.
    #[wasm_bindgen(readonly)]
    pub lengths: Vec<usize>,
    /// The squares of the keys, in the order picked up.
    #[wasm_bindgen(readonly)]
    pub keys: Vec<usize>,
}

#[wasm_bindgen]
impl Level {
    /// Reads level text, or throws an error that names the line and the fix.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Level, JsError> {
        Ok(Self(text.parse()?))
    }

    /// Whether it has patrols or chasers, and so lets the player wait.
    #[wasm_bindgen(getter, js_name = hasMovers)]
    pub fn has_movers(&self) -> bool {
        self.0.has_movers()
    }

    /// How many keys open the door.
    #[wasm_bindgen(getter, js_name = keysNeeded)]
    pub fn keys_needed(&self) -> usize {
        self.0.keys_needed()
    }

    /// The rules that it adds to the plain game.
    pub fn rules(&self) -> Vec<Rule> {
        let rules = self.0.rules().into_iter();
        rules.map(|rule| Rule { name: rule.name.into(), text: rule.text }).collect()
    }

    /// Follows a route from the start.
    pub fn walk(&self, route: &str) -> Result<Walk, JsError> {
        let mut walk = Walk::default();
        let mut player = self.0.player();
        for &action in route.parse::<Route>()?.moves() {
            let replay = self.0.replay_from(player, &Route::from_iter([action]));
            if replay.bad_move.is_some() {
                break;
            }
            player = replay.player;
            walk.lengths.push(replay.squares.len());
            walk.squares.extend(replay.squares.iter().map(|&pos| self.square(pos)));
            walk.keys.extend(replay.key_order.iter().map(|&pos| self.square(pos)));
        }
        Ok(walk)
    }

    /// The square that the player stands on.
    #[wasm_bindgen(js_name = playerSquare)]
    pub fn player_square(&self, state: &State) -> usize {
        self.square(state.0.pos())
    }

    /// How many more keys the door needs.
    #[wasm_bindgen(js_name = keysMissing)]
    pub fn keys_missing(&self, state: &State) -> usize {
        self.0.keys_missing(state.0)
    }

    /// The small keys that the player has taken and not yet spent.
    #[wasm_bindgen(js_name = smallKeys)]
    pub fn small_keys(&self, state: &State) -> u32 {
        state.0.small_keys()
    }

    /// Whether the piece drawn on a square is no longer there: it is taken, open, or a mover.
    #[wasm_bindgen(js_name = isVacated)]
    pub fn is_vacated(&self, state: &State, square: usize) -> bool {
        let size = self.0.size();
        square < size.squares() && self.0.is_vacated(state.0, size.pos(square))
    }

    /// The patrols, and then the chasers. Throughout a turn they keep their order.
    pub fn movers(&self, state: &State) -> Vec<Mover> {
        let movers = self.0.movers(state.0);
        movers
            .map(|(pos, tile)| Mover { square: self.square(pos), symbol: tile.symbol() })
            .collect()
    }
}

impl Level {
    fn square(&self, pos: Pos) -> usize {
        self.0.size().index(pos)
    }
}
