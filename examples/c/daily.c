// Generates the level of a day, solves it, and plays it by following hints.
//
//     cargo build --release -p keymaze-c
//     cc examples/c/daily.c -I crates/c/include -L target/release -lkeymaze_c -o daily
//     LD_LIBRARY_PATH=target/release ./daily vault 2026-12-25

#include <inttypes.h>
#include <stdio.h>

#include "keymaze.h"

static void tell_turn(const KeymazeGame *game, char move) {
    KeymazeEvent event;
    for (size_t i = 0; keymaze_game_event(game, i, &event); i++) {
        if (event.kind == KEYMAZE_EVENT_KIND_TAKE || event.kind == KEYMAZE_EVENT_KIND_OPEN) {
            const char *verb = event.kind == KEYMAZE_EVENT_KIND_TAKE ? "takes" : "opens";
            printf("%c %s %c at %" PRId32 ",%" PRId32 "\n", move, verb, event.tile, event.x, event.y);
        }
    }
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fprintf(stderr, "usage: %s PRESET SEED [SETTING VALUE]...\n", argv[0]);
        return 2;
    }
    // Like the list of settings, argv ends in NULL.
    KeymazeLevel *level = keymaze_generate(argv[1], argv[2], (const char *const *)argv + 3);
    if (!level) {
        fprintf(stderr, "%s\n", keymaze_error());
        return 2;
    }

    char *text = keymaze_level_text(level);
    printf("%s\n", text);
    keymaze_string_free(text);

    KeymazeSolution *best = keymaze_solve(level, NULL);
    printf("route: %s\n", best->route ? best->route : "none");
    keymaze_solution_free(best);

    KeymazeGame *game = keymaze_game_new(level);
    for (char move; (move = keymaze_game_hint(game));) {
        keymaze_game_move(game, move);
        tell_turn(game, move);
    }
    KeymazeState state;
    keymaze_game_state(game, &state);
    printf("%s after %" PRIu64 " steps\n", state.won ? "won" : "stuck", state.steps);

    keymaze_game_free(game);
    keymaze_level_free(level);
    return state.won ? 0 : 1;
}
