// A line of moves, each of which shows its position on the board.
import { html } from "./dom.js";

/**
 * @param {string[]} line
 * @param {number} from the plies before it
 * @param {number} [provenPlies] a bar marks where a proof ends
 */
export const lineButtons = (line, from, provenPlies) =>
  html(
    "span",
    { class: "line-moves" },
    ...line.flatMap((move, index) => [
      index === provenPlies && html("span", {}, "|"),
      html("button", { "data-line": JSON.stringify([from, line, index + 1]) }, move),
    ]),
  );

/**
 * What a button's data-line stands for.
 * @param {string} data
 * @param {string[]} shown the moves of what is on the board
 */
export function lineOfButton(data, shown) {
  const [from, line, plies] = JSON.parse(data);
  return { moves: [...shown.slice(0, from), ...line], at: from + plies };
}
