// The rules of one level. A player is a square and one bit for each key held.
function rulesOf({ rows, doorBlocks }, { moveOrder, costs }) {
  const keys = squaresOf(rows, symbolsOf("key"));
  const allKeys = 2 ** keys.length - 1;
  const bitOf = (wanted) => {
    const number = keys.findIndex(wanted);
    return number < 0 ? 0 : 1 << number;
  };
  const opens = (player, gate) => player.held & bitOf((key) => TILES[key.tile].colour === TILES[gate].colour);
  const kindAt = (x, y) => TILES[rows[y]?.[x] ?? "#"]?.kind;
  const isWon = (player) => kindAt(player.x, player.y) === "door" && player.held === allKeys;

  // The player after a move, or with `stop` the square that stopped it and why.
  function step(player, move) {
    const [x, y] = [player.x + MOVES[move][0], player.y + MOVES[move][1]];
    const [tile, kind] = [rows[y]?.[x], kindAt(x, y)];
    if (kind === "wall") return { stop: "wall" };
    if (kind === "hazard") return { stop: TILES[tile].name, deadly: true, x, y };
    if (kind === "door" && doorBlocks && player.held !== allKeys) return { stop: "door" };
    if (kind === "gate" && !opens(player, tile)) return { stop: "gate" };
    return { x, y, held: player.held | bitOf((key) => key.x === x && key.y === y) };
  }

  // The first move of the solver's route: fewest steps, then exposure, then cost, then `moveOrder`.
  // The search gives up before the page would hang.
  function bestMove(player) {
    const name = ({ x, y, held }) => (held * rows.length + y) * rows[0].length + x;
    const isExposed = ({ x, y }) => Object.values(MOVES).some(([dx, dy]) => kindAt(x + dx, y + dy) === "hazard");
    const start = { ...player, steps: 0, exposure: 0, cost: 0 };
    const [queue, seen] = [[start], new Map([[name(start), start]])];
    for (const here of queue) {
      if (isWon(here) || queue.length > 1e6) return isWon(here) ? moveOrder[here.first] : undefined;
      for (const move in MOVES) {
        const next = step(here, move);
        if (next.stop) continue;
        const known = seen.get(name(next));
        if (known && known.steps <= here.steps) continue;
        next.steps = here.steps + 1;
        next.exposure = here.exposure + isExposed(next);
        next.cost = here.cost + (costs[next.y * rows[0].length + next.x] ?? 1);
        next.first = here.first ?? moveOrder.indexOf(move);
        if (!known) {
          seen.set(name(next), next);
          queue.push(next);
        } else if ((next.exposure - known.exposure || next.cost - known.cost || next.first - known.first) < 0) {
          Object.assign(known, next);
        }
      }
    }
  }

  // The rows with held keys and open gates gone, and the open door as `O`.
  function rowsFor(player) {
    const shown = (tile, x, y) => {
      if (kindAt(x, y) === "door") return player.held === allKeys ? "O" : tile;
      const isGone = kindAt(x, y) === "gate" ? opens(player, tile) : player.held & bitOf((key) => key.x === x && key.y === y);
      return isGone ? "." : tile;
    };
    return rows.map((row, y) => row.replace(new RegExp(`[${symbolsOf("door", "key", "gate")}]`, "g"), (tile, x) => shown(tile, x, y)));
  }

  return { start: { ...squaresOf(rows, symbolsOf("start"))[0], held: 0 }, step, isWon, bestMove, rowsFor };
}
