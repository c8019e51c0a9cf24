// Between a matrix as text and the texts of its entries. The checker reads far more than `rowsIn`, which only fills the grid.

export const EMPTY = "?";
const WRAPPER = /^(?:(?:np|numpy)\.)?(?:array|matrix)\((.*?)(?:,\s*dtype=[\w.]+)?\)$/s;
const NUMBER = /^[-+−]?[\d.]+(?:\/\d+|e[-+]?\d+)?$/i;
const tight = (entry) => entry.trim().replace(/\s*([*/^])\s*/g, "$1").replace(/\s+([-+−])\s+/g, "$1");

// At each separator that is inside no bracket.
function split(text, separator) {
  const pieces = [""];
  let depth = 0;
  for (const char of text) {
    depth += "([{".includes(char) - ")]}".includes(char);
    if (!depth && separator.test(char)) pieces.push("");
    else pieces[pieces.length - 1] += char;
  }
  return pieces;
}

const isOne = (entry) => split(tight(entry), /[\s,;]/).length === 1;
const isBalanced = (text) => split(`${text},`, /,/).at(-1) === "";

function entriesIn(line) {
  if (line.includes("\t")) return line.split("\t").map((each) => each.trim()); // a spreadsheet's cells, whatever they hold
  const [words, listed] = [line.trim().split(/\s+/), split(line, /,/).map((each) => each.trim())];
  if (words.every((each) => NUMBER.test(each))) return words;
  return listed.every((each) => isOne(each) && !/[[\]\\]/.test(each)) ? listed : null;
}

// The rows of a plainly written matrix, or else null. One list is a column.
export function rowsIn(text) {
  const whole = text.trim().replace(WRAPPER, "$1");
  if (!whole) return [];
  const inside = whole.match(/^\[(.*)\]$|^\((.*,.*)\)$/s)?.slice(1).join("").trim();
  if (inside && split(`${inside},`, /,/).length === 1) return null;
  const isNested = /^(?:\[[^[\]]*\][\s,;]*)+$/.test(inside ?? "");
  const lines = isNested ? inside.match(/(?<=\[)[^\]]*/g) : split(inside ?? text, /[;\r\n]/).filter((line) => line.trim());
  const rows = lines.map(entriesIn);
  if (!rows.every((row) => row?.length === rows[0].length && row.every(isBalanced))) return null;
  return rows.length === 1 && inside && !isNested ? rows[0].map((entry) => [entry]) : rows;
}

// A space or a comma would part an entry in two, so one that has any is put in brackets.
export function asText(rows) {
  const written = rows.map((row) => row.map((entry) => (isOne(entry) ? tight(entry) || EMPTY : `(${entry.trim()})`)));
  if (written.flat().every((entry) => entry === EMPTY)) return "";
  const isList = rows.length > 1 && written.every((row) => row.length === 1 && !row[0].startsWith("("));
  return `[${written.map((row) => (isList ? row[0] : `[${row.join(", ")}]`)).join(", ")}]`;
}
