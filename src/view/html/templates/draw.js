const levels = JSON.parse(document.getElementById("levels").textContent);
const TILES = JSON.parse(document.getElementById("tiles").textContent);
const byId = (id) => document.getElementById(id);
const MOVES = { D: [0, 1], L: [-1, 0], R: [1, 0], U: [0, -1] };

/**
 * The symbols of the tiles of some kinds.
 * @param {...string} kinds
 */
function symbolsOf(...kinds) {
  return Object.keys(TILES).filter((symbol) => kinds.includes(TILES[symbol].kind)).join("");
}

function squaresOf(rows, symbols) {
  return rows.flatMap((row, y) => [...row].flatMap((tile, x) => (symbols.includes(tile) ? [{ x, y, tile }] : [])));
}

// Every kind of thing has a shape of its own, and coloured ones a letter: colour is never the only signal.
function shape(tile) {
  const letter = (text) => `<text x=".5" y=".72">${text}</text>`;
  const block = (fill, text) => `<rect x=".08" y=".08" width=".84" height=".84" rx=".12" fill="var(--${fill})"/>${letter(text)}`;
  const key = (ink) =>
    `<g fill="none" stroke="var(--${ink})" stroke-width=".15" stroke-linecap="round">` +
    `<circle cx=".28" cy=".5" r=".16"/><path d="M.46 .5H.9V.7M.7 .5V.66"/></g>`;
  const [form, ink] = TILES[tile]?.drawing ?? [];
  if (form === "block") return block(ink, tile);
  if (form === "arch") return `<path d="M.12 .95V.42a.38 .38 0 0 1 .76 0V.95z" fill="var(--${ink})"/>${letter(tile)}`;
  if (tile === "O") return `<path d="M.18 .95V.44a.32 .32 0 0 1 .64 0V.95" fill="none" stroke="var(--good)" stroke-width=".16"/>`;
  if (form === "triangle") return `<path d="M.5 .12 .92 .86H.08z" fill="var(--${ink})"/>`;
  if (form === "diamond") return `<path d="M.5 .02 .98 .5 .5 .98 .02 .5z" fill="var(--${ink})"/>${letter("!")}`;
  if (form === "key") return `<circle cx=".5" cy=".5" r=".48" fill="var(--floor)"/>${key(ink)}`;
  if (form === "disc") return `<circle cx=".5" cy=".5" r=".44" fill="var(--${ink})"/>${letter(tile)}`;
  return `<rect width="1" height="1" fill="var(--mud)" opacity="${0.15 + tile / 14}"/>` +
    `<text x=".5" y=".72" style="fill:var(--ink)" opacity=".6">${tile}</text>`;
}

// The SVG of a level's rows, with `route` drawn from the square `from`, and `extra` on top.
function draw(rows, { route = "", from = squaresOf(rows, symbolsOf("start"))[0], extra = "", view } = {}) {
  const [width, height] = [rows[0].length, rows.length];
  const place = ({ x, y, tile }) => `<g transform="translate(${x} ${y})">${shape(tile)}</g>`;
  const runs = (row, y) => [...row.matchAll(/#+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`);
  const path = [...route].map((move) => `l${MOVES[move].join(" ")}`).join("");
  return `<svg class="level" role="img" aria-label="${width} by ${height} level" viewBox="${view ?? `0 0 ${width} ${height}`}">` +
    `<rect width="${width}" height="${height}" fill="var(--floor)" shape-rendering="crispEdges"/>` +
    `<path d="${rows.flatMap(runs).join("")}" fill="var(--wall)" shape-rendering="crispEdges"/>` +
    squaresOf(rows, "23456789").map(place).join("") +
    (route ? `<path class="route" d="M${from.x + 0.5} ${from.y + 0.5}${path}"/>` : "") +
    squaresOf(rows, "O" + symbolsOf("start", "door", "hazard", "key", "gate")).map(place).join("") + extra + "</svg>";
}

byId("legend").innerHTML = [
  ...[...["start", "key", "door", "hazard"].map((kind) => symbolsOf(kind)).join("")]
    .filter((tile) => !TILES[tile].colour).map((tile) => [tile, tile, TILES[tile].name]),
  ["r", [...symbolsOf("key")].filter((tile) => TILES[tile].colour), "coloured key"],
  ["R", symbolsOf("gate"), "its gate"], ["5", "23456789", "costly ground"],
].filter(([, symbols]) => levels.some((level) => level.rows.some((row) => [...symbols].some((s) => row.includes(s)))))
  .map(([tile, , name]) => `<span>${draw([tile])}${name}</span>`).join("");
