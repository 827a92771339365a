// Holds the library to what its header promises. It runs under valgrind, which checks who frees what.

#include <assert.h>
#include <pthread.h>
#include <string.h>

#include "keymaze.h"

#define FAILS(failed, words) assert((failed) && strstr(keymaze_error(), words))

static void is_text(char *text, const char *expected) {
    assert(strcmp(text, expected) == 0);
    keymaze_string_free(text);
}

static void null_is_an_error(void) {
    KeymazeEvent event;
    KeymazeMover mover;
    KeymazeState state;
    FAILS(!keymaze_generate(NULL, NULL, NULL), "seed is NULL");
    FAILS(!keymaze_level_parse(NULL), "text is NULL");
    FAILS(!keymaze_levels_parse(NULL), "text is NULL");
    FAILS(!keymaze_levels_get(NULL, 0), "levels is NULL");
    FAILS(!keymaze_level_text(NULL), "level is NULL");
    FAILS(!keymaze_level_rules(NULL), "level is NULL");
    FAILS(!keymaze_level_measure(NULL, "steps"), "level is NULL");
    FAILS(keymaze_level_width(NULL) == -1, "level is NULL");
    FAILS(keymaze_level_height(NULL) == -1, "level is NULL");
    FAILS(keymaze_level_cost(NULL, 0, 0) == -1, "level is NULL");
    FAILS(!keymaze_level_tile(NULL, 0, 0), "level is NULL");
    FAILS(!keymaze_solve(NULL, NULL), "level is NULL");
    FAILS(!keymaze_game_new(NULL), "level is NULL");
    FAILS(keymaze_game_move(NULL, 'U') == KEYMAZE_OUTCOME_ERROR, "game is NULL");
    FAILS(!keymaze_game_event(NULL, 0, &event), "game is NULL");
    FAILS(!keymaze_game_mover(NULL, 0, &mover), "game is NULL");
    FAILS(!keymaze_game_state(NULL, &state), "game is NULL");
    FAILS(!keymaze_game_undo(NULL), "game is NULL");
    FAILS(!keymaze_game_hint(NULL), "game is NULL");
    FAILS(!keymaze_game_doomed(NULL), "game is NULL");
    FAILS(keymaze_game_undos_needed(NULL) == -1, "game is NULL");
    FAILS(!keymaze_game_tile(NULL, 0, 0), "game is NULL");

    keymaze_string_free(NULL);
    keymaze_level_free(NULL);
    keymaze_levels_free(NULL);
    keymaze_solution_free(NULL);
    keymaze_game_free(NULL);
    FAILS(keymaze_version(), "game is NULL");
}

static void bad_input_is_named(void) {
    FAILS(!keymaze_level_parse("S.D\n.."), "line 2: this row has 2 tiles");
    FAILS(!keymaze_level_parse("name: Caf\xe9\nSD"), "text is not UTF-8");
    FAILS(!keymaze_levels_parse("SD\n\nS.\n"), "line 3: ");
    FAILS(!keymaze_generate("dungen", "1", NULL), "dungeon");
    FAILS(!keymaze_generate(NULL, "2026-02-30", NULL), "seed: ");
    FAILS(!keymaze_generate(NULL, "1", (const char *[]){"keys", NULL}), "keys has no value");
    FAILS(!keymaze_generate(NULL, "1", (const char *[]){"keys", "17", NULL}), "keys: 17 is past");
    FAILS(!keymaze_generate(NULL, "1", (const char *[]){"where", "keys > 9", "count", "3", NULL}),
          "no level was found among 3 candidates");
}

static void levels_are_read_and_solved(void) {
    KeymazeLevels *levels = keymaze_levels_parse("name: Caf\xc3\xa9\nS9K\n...\n.#D\n\nSDK\n");
    const KeymazeLevel *level = keymaze_levels_get(levels, 0);
    assert(!keymaze_levels_get(levels, 2) && !keymaze_error());
    assert(keymaze_level_width(level) == 3 && keymaze_level_cost(level, 1, 0) == 9);
    assert(keymaze_level_tile(level, 2, 0) == 'K' && keymaze_level_tile(level, 1, 0) == '.');
    assert(keymaze_level_tile(level, -1, 0) == '#' && keymaze_level_tile(level, 65536, 0) == '#');
    is_text(keymaze_level_measure(level, "name"), "Caf\xc3\xa9");
    is_text(keymaze_level_rules(level), "");
    FAILS(!keymaze_level_measure(level, "stepz"), "did you mean `steps`");
    FAILS(!keymaze_level_measure(level, "all"), "one column");
    FAILS(!keymaze_solve(level, "fastest"), "not an objective");

    KeymazeSolution *best = keymaze_solve(level, "cheapest");
    KeymazeSolution *none = keymaze_solve(keymaze_levels_get(levels, 1), NULL);
    keymaze_levels_free(levels);
    assert(strcmp(best->route, "DRRUDD") == 0 && best->steps == 6 && best->cost == 6 && !best->reason);
    assert(!none->route && strcmp(none->reason, "door") == 0);
    keymaze_solution_free(best);
    keymaze_solution_free(none);
}

static void a_game_is_played(void) {
    KeymazeLevel *level = keymaze_level_parse("mechanics: all\nDKS>.^\n######\n}.####");
    KeymazeGame *game = keymaze_game_new(level);
    keymaze_level_free(level);
    KeymazeEvent event;
    KeymazeMover mover;
    KeymazeState state;
    FAILS(keymaze_game_move(game, 'x') == KEYMAZE_OUTCOME_ERROR, "`x` is not a move");
    FAILS(keymaze_game_move(game, '\xff') == KEYMAZE_OUTCOME_ERROR, "is not a move");
    FAILS(!keymaze_game_state(game, NULL), "out is NULL");
    assert(keymaze_game_move(game, 'D') == KEYMAZE_OUTCOME_WALL && !keymaze_game_undo(game));

    assert(keymaze_game_move(game, 'R') == KEYMAZE_OUTCOME_MOVED);
    assert(keymaze_game_event(game, 1, &event) && event.kind == KEYMAZE_EVENT_KIND_MOVER);
    assert(event.beat == 1 && event.mover == 0 && event.from_x == 0 && event.x == 1 && event.y == 2);
    assert(keymaze_game_mover(game, 0, &mover) && mover.x == 1 && mover.tile == '{');
    assert(!keymaze_game_mover(game, 1, &mover) && !keymaze_error());
    assert(keymaze_game_doomed(game) && !keymaze_game_hint(game) && !keymaze_error());
    assert(keymaze_game_move(game, 'L') == KEYMAZE_OUTCOME_ARROW && !keymaze_game_event(game, 0, &event));

    keymaze_game_move(game, 'R');
    keymaze_game_move(game, 'R');
    assert(keymaze_game_state(game, &state) && state.dead && state.x == 5 && state.steps == 2);
    assert(keymaze_game_move(game, 'L') == KEYMAZE_OUTCOME_OVER && keymaze_game_undos_needed(game) == 3);
    for (int undo = 0; undo < 3; undo++) assert(keymaze_game_undo(game));

    assert(!keymaze_game_doomed(game) && keymaze_game_hint(game) == 'L');
    keymaze_game_move(game, 'L');
    assert(keymaze_game_tile(game, 1, 0) == '.');
    keymaze_game_move(game, 'L');
    assert(keymaze_game_state(game, &state) && state.won && state.score == 2 && state.keys_missing == 0);
    keymaze_game_free(game);
}

static void *fail_elsewhere(void *unused) {
    assert(!keymaze_error());
    FAILS(!keymaze_level_parse(""), "there is no level");
    return unused;
}

static void each_thread_has_its_own_error(void) {
    pthread_t thread;
    keymaze_game_new(NULL);
    pthread_create(&thread, NULL, fail_elsewhere, NULL);
    FAILS(pthread_join(thread, NULL) == 0, "level is NULL");
}

int main(void) {
    null_is_an_error();
    bad_input_is_named();
    levels_are_read_and_solved();
    a_game_is_played();
    each_thread_has_its_own_error();
}
