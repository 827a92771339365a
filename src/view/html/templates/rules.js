// The rules of one level. A player is a square and one bit for each key held.
function rulesOf({ rows, doorBlocks }) {
  const keys = squaresOf(rows, "Krgbyp");
  const allKeys = 2 ** keys.length - 1;
  const bitOf = (wanted) => {
    const number = keys.findIndex(wanted);
    return number < 0 ? 0 : 1 << number;
  };
  const opens = (player, gate) => player.held & bitOf((key) => key.tile === gate.toLowerCase());
  const isWon = (player) => rows[player.y][player.x] === "D" && player.held === allKeys;

  // The player after a move, or with `stop` the square that stopped it and why.
  function step(player, move) {
    const [x, y] = [player.x + MOVES[move][0], player.y + MOVES[move][1]];
    const tile = rows[y]?.[x] ?? "#";
    if (tile === "#") return { stop: "wall" };
    if (tile === "^" || tile === "E") return { stop: tile === "^" ? "trap" : "enemy", x, y };
    if (tile === "D" && doorBlocks && player.held !== allKeys) return { stop: "door" };
    if ("RGBYP".includes(tile) && !opens(player, tile)) return { stop: "gate" };
    return { x, y, held: player.held | bitOf((key) => key.x === x && key.y === y) };
  }

  // The first move of a shortest way to win, by a search that gives up before the page would hang.
  function bestMove(player) {
    const name = ({ x, y, held }) => (held * rows.length + y) * rows[0].length + x;
    const [queue, seen] = [[player], new Set([name(player)])];
    for (const here of queue) {
      if (isWon(here) || queue.length > 1e6) return isWon(here) ? here.first : undefined;
      for (const move in MOVES) {
        const next = step(here, move);
        if (next.stop || seen.has(name(next))) continue;
        seen.add(name(next));
        queue.push({ ...next, first: here.first ?? move });
      }
    }
  }

  // The rows with held keys and open gates gone, and the open door as `O`.
  function rowsFor(player) {
    const shown = (tile, x, y) => {
      if (tile === "D") return player.held === allKeys ? "O" : tile;
      const isGone = "RGBYP".includes(tile) ? opens(player, tile) : player.held & bitOf((key) => key.x === x && key.y === y);
      return isGone ? "." : tile;
    };
    return rows.map((row, y) => row.replace(/[DKrgbypRGBYP]/g, (tile, x) => shown(tile, x, y)));
  }

  return { start: { ...squaresOf(rows, "S")[0], held: 0 }, step, isWon, bestMove, rowsFor };
}
