// Finds recipes by the words that people use for what they want.

const IDLE = new Set("a an and are as at be for i in is it make my of on the to up want we with".split(" "));
const SHORTEST_STEM = 4;

const wordsIn = (text) => text.toLowerCase().replace(/['’]/g, "").match(/[\p{L}\d]+/gu) ?? [];

/** "soak" finds "soaking", and "botches" finds "botch". But "1" is not "10", nor "no" "nobody". */
function fits(asked, word) {
  if (/^\d/.test(asked)) return asked.replace(/s$/, "") === word.replace(/s$/, "");
  if (asked === "no") return word === asked;
  return word.startsWith(asked) || (word.length >= SHORTEST_STEM && asked.startsWith(word));
}

/** The best first, down to half its score. A word counts for most in a title, and for less the more recipes have it. */
export function search(recipes, text) {
  const asked = wordsIn(text).filter((word) => !IDLE.has(word));
  if (asked.length === 0) return recipes;
  const scores = new Map(recipes.map((recipe) => [recipe, 0]));
  for (const word of asked) {
    const has = (known) => wordsIn(known).some((each) => fits(word, each));
    const weights = recipes.map(({ title, words, about }) => (has(title) ? 3 : has(words) ? 2 : has(about) ? 1 : 0));
    const sharing = weights.filter(Boolean).length || 1;
    recipes.forEach((recipe, at) => scores.set(recipe, scores.get(recipe) + weights[at] / sharing));
  }
  const best = Math.max(...scores.values());
  return recipes
    .filter((recipe) => best > 0 && scores.get(recipe) >= best / 2)
    .toSorted((a, b) => scores.get(b) - scores.get(a));
}
