// A line scratched in the ground with a stick: it wavers, overshoots, and has a lit edge.
import { svg } from "./dom.js";

/** @typedef {{x: number, y: number}} Spot */

const pieces = 12;

/**
 * The same ends always give the same line.
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} width
 */
export function scratchedLine(from, to, width) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const phase = 1.7 * from.x + 2.9 * from.y + 4.3 * to.x + 0.7 * to.y;
  const overshoot = 3.5 * width;
  /** @param {number} side */
  const edge = (side) =>
    Array.from({ length: pieces + 1 }, (_, index) => {
      const share = index / pieces;
      const along = share * (length + 2 * overshoot) - overshoot;
      const swell = Math.sin(Math.PI * share) ** 0.3 || 0;
      const half = swell * (0.5 + 0.14 * Math.sin(phase + 2.3 * index));
      const aside = width * (0.35 * Math.sin(phase + along / (14 * width)) + side * half);
      return `${from.x + dx * along - dy * aside},${from.y + dy * along + dx * aside}`;
    });
  const points = [...edge(1), ...edge(-1).reverse()].join(" ");
  return svg(
    "g",
    { class: "groove" },
    svg("polygon", { points, transform: `translate(${0.4 * width} ${0.5 * width})` }),
    svg("polygon", { points }),
  );
}
