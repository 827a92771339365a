// Putting a histogram's range into a `where` condition.

/** Text in quotes, a bracket, or a word that joins conditions. */
const TOKEN = /"[^"]*"|'[^']*'|[()]|&&|\|\||\b(?:and|or)\b/gi;
const NUMBER = String.raw`-?\d[\d_]*(?:\.\d+)?`;

/**
 * The `condition` with `range` in place of the bounds that it puts on `measure`, or without `range` if it has it.
 * @param {string} condition
 * @param {string} measure
 * @param {string} range
 */
export function withRange(condition, measure, range) {
  const comparison = String.raw`\s*(?:[<>=]=?)\s*`;
  const bound = new RegExp(String.raw`^(?:${measure}(?:${comparison}|\s+in\s+${NUMBER}\s*\.\.\s*)${NUMBER}|${NUMBER}${comparison}${measure})$`, "i");
  const terms = termsOf(condition);
  const others = terms.filter((term) => !bound.test(term));
  return (terms.includes(range) ? others : [...others, range]).join(" and ");
}

/**
 * The parts that must all hold.
 * @param {string} condition
 */
function termsOf(condition) {
  const terms = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of condition.matchAll(TOKEN)) {
    depth += Number(token === "(") - Number(token === ")");
    if (depth > 0) continue;
    if (/^(or|\|\|)$/i.test(token)) return [`(${condition.trim()})`];
    if (!/^(and|&&)$/i.test(token)) continue;
    terms.push(condition.slice(start, index));
    start = index + token.length;
  }
  return [...terms, condition.slice(start)].map((term) => term.trim()).filter(Boolean);
}
