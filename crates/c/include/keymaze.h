// The engine of keymaze: generate, parse, solve and play key-and-door mazes. Link with keymaze_c.
//
// Errors     A call that fails returns NULL, false, '\0', -1 or KEYMAZE_OUTCOME_ERROR, and
//            keymaze_error() then says why. No Rust panic leaves the library.
// Ownership  You own each pointer to non-const that a call returns. Give it back, once, to the
//            function named for it, and never to free(). A pointer to const stays the library's.
//            No call keeps a pointer that you pass in.
// NULL       It is an error, unless a function says otherwise. Freeing NULL does nothing.
// Threads    Any thread may make any call. Threads may share a level, but take turns with a game.
// Values     Text is UTF-8 and ends in '\0'. Square 0,0 is the top left. A tile is its symbol in
//            level text, such as '#', and a move is 'U', 'D', 'L' or 'R', or 'W' to wait.

#ifndef KEYMAZE_H
#define KEYMAZE_H

// Generated from crates/c by .ci/c.sh --write.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Whether a move took a turn, or why not.
typedef enum {
  // The call failed.
  KEYMAZE_OUTCOME_ERROR = -1,
  // A turn passed. It may have been deadly.
  KEYMAZE_OUTCOME_MOVED,
  // A wall or the edge is in the way.
  KEYMAZE_OUTCOME_WALL,
  // A gate is shut.
  KEYMAZE_OUTCOME_GATE,
  // The door is closed.
  KEYMAZE_OUTCOME_DOOR,
  // An arrow points another way.
  KEYMAZE_OUTCOME_ARROW,
  // A lock needs a small key.
  KEYMAZE_OUTCOME_LOCK,
  // Only a level with movers allows waiting.
  KEYMAZE_OUTCOME_WAIT,
  // The player has won or died already.
  KEYMAZE_OUTCOME_OVER,
} KeymazeOutcome;

// What happens in an event.
typedef enum {
  // The player enters the next square, which has the tile.
  KEYMAZE_EVENT_KIND_PLAYER,
  // A patrol or a chaser takes a step. The tile shows where a patrol then faces.
  KEYMAZE_EVENT_KIND_MOVER,
  // The key or small key is picked up.
  KEYMAZE_EVENT_KIND_TAKE,
  // The gate, lock or door opens.
  KEYMAZE_EVENT_KIND_OPEN,
  // The hazard or mover kills the player.
  KEYMAZE_EVENT_KIND_DIE,
  // The player leaves by the door.
  KEYMAZE_EVENT_KIND_WIN,
} KeymazeEventKind;

// One attempt at a level.
typedef struct KeymazeGame KeymazeGame;

// A valid level. It never changes.
typedef struct KeymazeLevel KeymazeLevel;

// Levels in order.
typedef struct KeymazeLevels KeymazeLevels;

// One thing that happens in a turn.
typedef struct {
  // What happens.
  KeymazeEventKind kind;
  // When, from 0: a beat for each square that the player enters, and then for each step of the
  // movers. The events of one beat happen together.
  int32_t beat;
  // The mover's index for `keymaze_game_mover`, or -1 if no mover steps.
  int32_t mover;
  // The column that it begins in.
  int32_t from_x;
  // The row that it begins in.
  int32_t from_y;
  // The column that it ends in.
  int32_t x;
  // The row that it ends in.
  int32_t y;
  // What it happens to or with.
  char tile;
} KeymazeEvent;

// How a game stands.
typedef struct {
  // The moves made and not undone.
  uint64_t steps;
  // Those that ended beside a hazard or a mover.
  uint64_t exposure;
  // What they cost.
  uint64_t cost;
  // Whichever of those three the level's par is of.
  uint64_t score;
  // The player's column.
  int32_t x;
  // The player's row.
  int32_t y;
  // How many more keys the door needs. At 0 it is open.
  int32_t keys_missing;
  // The small keys taken and not yet spent.
  int32_t small_keys;
  // Whether the player has left by the door.
  bool won;
  // Whether the last move killed the player.
  bool dead;
} KeymazeState;

// A patrol or a chaser.
typedef struct {
  // Its column.
  int32_t x;
  // Its row.
  int32_t y;
  // Its tile, which shows where a patrol faces.
  char tile;
} KeymazeMover;

// A best route, or why none was found. Its texts go with it when it is freed.
typedef struct {
  // The moves, such as "RRDL", or NULL if there is no route.
  const char *route;
  // NULL if there is a route. Else what is in the way, such as "walls", or "limit" if the search
  // gave up.
  const char *reason;
  // The route's moves.
  uint64_t steps;
  // Those that end beside a hazard or a mover.
  uint64_t exposure;
  // The costs of the squares that it enters.
  uint64_t cost;
} KeymazeSolution;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's last call failed, or NULL if it did not. The text lasts until the thread's next
// call. This function, `keymaze_version` and those that free do not count as calls.
const char *keymaze_error(void);

// The library's version, such as "0.1.0".
const char *keymaze_version(void);

// Frees text that the library returned as a `char *`.
//
// # Safety
//
// Its length must not have changed.
void keymaze_string_free(char *text);

// A game with the player on the start. It has its own copy of the level. Free it with
// `keymaze_game_free`.
KeymazeGame *keymaze_game_new(const KeymazeLevel *level);

// Frees a game.
void keymaze_game_free(KeymazeGame *game);

// Makes a move. `keymaze_game_event` then tells what happened.
KeymazeOutcome keymaze_game_move(KeymazeGame *game, char letter);

// Writes the last move's event at `index`, from 0, to `out`. Past the last event it returns false,
// which is no error.
bool keymaze_game_event(const KeymazeGame *game, size_t index, KeymazeEvent *out);

// Takes back a move, a deadly one too, and returns whether there was one. A win stands.
bool keymaze_game_undo(KeymazeGame *game);

// The best next move. It is '\0', which is no error, if the game is over or no win is found.
char keymaze_game_hint(KeymazeGame *game);

// Whether the game is lost unless moves are undone: the player is dead, or no route wins. It is
// false if the search gives up at its limit.
bool keymaze_game_doomed(const KeymazeGame *game);

// How many moves to undo before a doomed game can be won again. It is 0 if the game is not doomed,
// or if no undoing is known to help.
int64_t keymaze_game_undos_needed(const KeymazeGame *game);

// Writes how the game stands to `out`.
bool keymaze_game_state(const KeymazeGame *game, KeymazeState *out);

// The tile on a square now. It is '.' where a key was taken, where a gate or a lock has opened, and
// where a mover began.
char keymaze_game_tile(const KeymazeGame *game, int32_t x, int32_t y);

// Writes the mover at `index`, from 0, to `out`. Each keeps its index throughout the game. Past the
// last mover it returns false, which is no error.
bool keymaze_game_mover(const KeymazeGame *game, size_t index, KeymazeMover *out);

// The level of `keymaze generate --preset PRESET --seed SEED --keep 1`. Free it with
// `keymaze_level_free`.
//
// `preset` is NULL for the default. `seed` is a number, a date or a word. `settings` is NULL, or
// lists names and values as the command's flags have them: `{"size", "24x16", "keys", "3", NULL}`.
//
// # Safety
//
// The list must end in NULL.
KeymazeLevel *keymaze_generate(const char *preset, const char *seed, const char *const *settings);

// Reads the text of one level. Free the level with `keymaze_level_free`.
//
// # Safety
//
// The text must end in '\0'.
KeymazeLevel *keymaze_level_parse(const char *text);

// Frees a level. Its games and solutions live on.
void keymaze_level_free(KeymazeLevel *level);

// The level's text. Free it with `keymaze_string_free`.
char *keymaze_level_text(const KeymazeLevel *level);

// The squares in a row.
int32_t keymaze_level_width(const KeymazeLevel *level);

// The rows.
int32_t keymaze_level_height(const KeymazeLevel *level);

// The tile on a square before the first move. Floor of any cost is '.'. Beyond the edge all is wall.
char keymaze_level_tile(const KeymazeLevel *level,
                        int32_t x,
                        int32_t y);

// What it costs to enter a square.
int32_t keymaze_level_cost(const KeymazeLevel *level, int32_t x, int32_t y);

// The rules that the level adds to the plain game, for the player: a line for each. Free the text
// with `keymaze_string_free`.
char *keymaze_level_rules(const KeymazeLevel *level);

// The level's value in one of the columns of `keymaze columns`, such as "difficulty" or "name". It
// is empty if the column does not apply. Free the text with `keymaze_string_free`.
//
// # Safety
//
// The name must end in '\0'.
char *keymaze_level_measure(const KeymazeLevel *level, const char *column);

// Reads any number of levels, such as a pack's levels.txt. Free them with `keymaze_levels_free`.
//
// # Safety
//
// The text must end in '\0'.
KeymazeLevels *keymaze_levels_parse(const char *text);

// The level at `index`, from 0. It lasts until `levels` is freed. Past the last level it is NULL,
// which is no error.
const KeymazeLevel *keymaze_levels_get(const KeymazeLevels *levels, size_t index);

// Frees the list, and the levels in it.
void keymaze_levels_free(KeymazeLevels *levels);

// Solves a level exactly. An unsolvable level is no error. Free the result, unchanged, with
// `keymaze_solution_free`.
//
// `objective` is "shortest", "cheapest" or "safest", or NULL for the level's own.
//
// # Safety
//
// The objective must end in '\0'.
KeymazeSolution *keymaze_solve(const KeymazeLevel *level, const char *objective);

// Frees a solution.
void keymaze_solution_free(KeymazeSolution *solution);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* KEYMAZE_H */
