const cards = levels.map((level, order) => {
  const figure = document.createElement("figure");
  figure.innerHTML = `<figcaption></figcaption>${draw(level.rows, { route: level.route ?? "" })}<div class="soft"></div>`;
  figure.firstChild.textContent = level.name;
  figure.firstChild.title = level.id;
  figure.lastChild.textContent = level.route
    ? `${level.difficulty.toFixed(1)} ${level.tier} · ${level.route.length} steps · exposure ${level.exposure}`
    : `unsolvable: ${level.reason}`;
  return { ...level, order, steps: level.route?.length, figure };
});

function arrange() {
  const [column, sign] = [byId("sort").value, byId("descending").checked ? -1 : 1];
  const lacks = (card) => card[column] == null;
  cards.sort((a, b) => lacks(a) - lacks(b) || sign * (a[column] - b[column]) || a.order - b.order);
  byId("gallery").replaceChildren(...cards.map((card) => card.figure));
  byId("gallery").classList.toggle("bare", !byId("routes").checked);
}

addEventListener("change", arrange);
arrange();
