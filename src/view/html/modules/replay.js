// The best route, walked for the player to watch.

import { prefersStillness } from "./dom.js";
import { Game } from "./game.js";
import { Trail } from "./trail.js";

/** @import { Grid } from "./grid.js" */
/** @import { Stage } from "./stage.js" */

/** In milliseconds: a whole walk if its steps allow, the quickest and the slowest step, and the rest at the end. */
const PACE = { walk: 10_000, quickest: 40, slowest: 160, rest: 900 };

/**
 * Shows the route, and walks it unless the user wants no motion. Returns a function that stops it.
 * @param {Grid} grid
 * @param {Stage} stage
 * @param {() => void} onEnd
 */
export function replayBestRoute(grid, stage, onEnd) {
  const route = grid.card.route ?? "";
  const [game, trail] = [new Game(grid), new Trail(grid, route)];
  const delay = Math.max(PACE.quickest, Math.min(PACE.walk / route.length, PACE.slowest));
  const walk = () => {
    if (game.nextOnRoute) game.move(game.nextOnRoute);
    stage.show(game, { trail });
    timer = game.isWon ? setTimeout(onEnd, PACE.rest) : setTimeout(walk, delay);
  };
  let timer = prefersStillness() ? undefined : setTimeout(walk, PACE.rest);
  stage.show(game, { trail });
  return () => clearTimeout(timer);
}
