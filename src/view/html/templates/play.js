const WORDS = { D: "down", L: "left", R: "right", U: "up" };
const KEYS = {
  arrowup: "U", w: "U", k: "U", arrowdown: "D", s: "D", j: "D",
  arrowleft: "L", a: "L", h: "L", arrowright: "R", d: "R", l: "R",
};
// Of a level larger than this, the part round the player is shown.
const VIEW = [41, 31];
const ties = JSON.parse(byId("ties").textContent);

// Attempts outlive a reload where the browser allows it, and are kept in memory where it does not.
const store = `keymaze ${document.title} ${levels[0]?.id}`;
let attempts = [];
try { attempts = JSON.parse(localStorage.getItem(store)) ?? []; } catch {}

let game;
const player = () => game.past.at(-1);
const isOver = () => game.death || game.rules.isWon(player());

function record(outcome) {
  const seconds = ((performance.now() - game.began) / 1000).toFixed(1);
  attempts.push([game.level.id, outcome, game.moves.length + (outcome === "died"), seconds, game.hints].join(","));
  try { localStorage.setItem(store, JSON.stringify(attempts)); } catch {}
}

function abandon() {
  if (game?.moves && !isOver()) record("quit");
}

function begin(number) {
  if (!levels[number]) return;
  abandon();
  const rules = rulesOf(levels[number], ties[number]);
  game = { number, level: levels[number], rules, past: [rules.start], moves: "", hints: 0, began: performance.now() };
  show(game.level.route ? "Collect every key, then leave by the door." : "This level cannot be won.");
}

function move(way) {
  if (isOver()) return;
  const next = game.rules.step(player(), way);
  if (next.deadly) {
    game.death = next;
    record("died");
    show(`Killed by the ${next.stop}. Undo, or restart.`, "died");
  } else if (next.stop) {
    show({ wall: "", door: "The door is closed until every key is held.", gate: "The gate is shut: find its key." }[next.stop]);
  } else {
    game.past.push(next);
    game.moves += way;
    if (!game.rules.isWon(next)) return show("");
    record("won");
    const over = game.moves.length - game.level.route.length;
    const onward = levels[game.number + 1] ? "Enter or › goes on." : "That was the last level.";
    show(`${over ? `Won, ${over} over par.` : "Won at par!"} ${onward}`, "won");
  }
}

function undo() {
  if (game.rules.isWon(player())) return;
  if (game.death) game.death = undefined;
  else if (game.moves) [game.past, game.moves] = [game.past.slice(0, -1), game.moves.slice(0, -1)];
  show("");
}

function hint() {
  if (isOver() || !game.level.route) return;
  const { route } = game.level;
  const way = route.startsWith(game.moves) ? route[game.moves.length] : game.rules.bestMove(player());
  game.hints += 1;
  show(way ? `Hint: go ${WORDS[way]}.` : "Too far off the best route for a hint: restart.", "", way);
}

function show(message, mood = "", route = "") {
  const { level, rules, death } = game;
  const [rows, { x, y }] = [rules.rowsFor(player()), death ?? player()];
  const [[left, width], [top, height]] = [[x, rows[0].length], [y, rows.length]].map(([at, length], axis) => {
    const room = Math.min(length, VIEW[axis]);
    return [Math.min(Math.max(0, at - (room >> 1)), length - room), room];
  });
  const figure = `<circle cx=".5" cy=".5" r=".48" fill="var(--${death ? "hazard" : "accent"})" stroke="var(--ink)" stroke-width=".09"/>`;
  const extra = `<g transform="translate(${x} ${y})">${figure}<text x=".5" y=".7">${death ? "×" : "@"}</text></g>`;
  byId("board").innerHTML = draw(rows, { route, from: player(), extra, view: `${left} ${top} ${width} ${height}` });
  const held = level.keys - squaresOf(rows, symbolsOf("key")).length;
  byId("status").textContent =
    `Steps ${game.moves.length} / par ${level.route?.length ?? "none"} · Keys ${held}/${level.keys} · Door ${held < level.keys ? "closed" : "open"}`;
  Object.assign(byId("message"), { textContent: message, className: mood });
  Object.assign(byId("download"), { textContent: `Download attempts (${attempts.length})`, disabled: !attempts.length });
  byId("previous").disabled = game.number === 0;
  byId("next").disabled = game.number === levels.length - 1;
  byId("pick").selectedIndex = game.number;
}

function download() {
  const csv = ["id,outcome,steps,seconds,hints", ...attempts, ""].join("\n");
  const href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "playtests.csv" }).click();
}

const actions = {
  undo, hint, download,
  restart: () => begin(game.number),
  previous: () => begin(game.number - 1),
  next: () => begin(game.number + 1),
};
const SHORTCUTS = { u: "undo", z: "undo", backspace: "undo", r: "restart", "?": "hint", i: "hint", n: "next", p: "previous" };

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === byId("pick")) return;
  const key = event.key.toLowerCase();
  if (KEYS[key]) move(KEYS[key]);
  else if (SHORTCUTS[key]) actions[SHORTCUTS[key]]();
  else if (key === "enter" && game.rules.isWon(player()) && event.target !== byId("download")) actions.next();
  else return;
  event.preventDefault();
});
for (const id in actions) byId(id).addEventListener("click", actions[id]);
for (const button of byId("pad").children) button.addEventListener("click", () => move(button.dataset.move));
addEventListener("pagehide", abandon);

// A swipe makes one move for each stretch that the finger travels.
let finger;
byId("board").addEventListener("pointerdown", (event) => {
  finger = event;
  byId("board").setPointerCapture(event.pointerId);
});
byId("board").addEventListener("lostpointercapture", () => (finger = undefined));
byId("board").addEventListener("pointermove", (event) => {
  const [dx, dy] = finger ? [event.clientX - finger.clientX, event.clientY - finger.clientY] : [0, 0];
  if (Math.hypot(dx, dy) < 36) return;
  finger = event;
  move(Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "R" : "L") : dy > 0 ? "D" : "U");
});

for (const level of levels) byId("pick").add(new Option(level.name));
byId("pick").addEventListener("change", ({ target }) => {
  begin(target.selectedIndex);
  target.blur();
});
begin(0);
