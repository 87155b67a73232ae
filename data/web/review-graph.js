// The evaluation through a game. A strip for each ply takes the clicks.
import { svg } from "./dom.js";
import { t } from "./text.js";

/** @param {Review} review @param {number} at */
export function graph({ for_black: standings, moves, deciding_ply }, at) {
  const [width, height, margin] = [440, 96, 8];
  const step = (width - 2 * margin) / moves.length;
  /** @type {(ply: number, advantage: number) => number[]} */
  const place = (ply, advantage) => [
    margin + ply * step,
    height / 2 - advantage * (height / 2 - margin),
  ];
  const points = standings.map((it, ply) => place(ply, it.practical_advantage));
  /** @type {(from: number[], to: number[], kind: string) => SVGElement} */
  const line = ([x1, y1], [x2, y2], kind) => svg("line", { x1, y1, x2, y2, class: kind });
  const [left, right] = [
    [margin, height / 2],
    [width - margin, height / 2],
  ];
  return svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${width} ${height}`, role: "img" },
    svg(
      "title",
      {},
      t("The evaluation through the game. The thin line is the estimate, and the bars are proofs."),
    ),
    svg("polygon", { points: [left, ...points, right].join(" ") }),
    line(left, right, "axis"),
    svg("text", { x: margin, y: 26 }, t("Black")),
    svg("text", { x: margin, y: height - 14 }, t("White")),
    line([points[at][0], 0], [points[at][0], height], "cursor"),
    ...moves.map((_, ply) => line(points[ply], points[ply + 1], "")),
    ...standings.map(
      ({ proven, advantage }, ply) =>
        proven &&
        line(
          place(Math.max(ply - 0.5, 0), advantage),
          place(Math.min(ply + 0.5, moves.length), advantage),
          "proven",
        ),
    ),
    ...moves
      .filter(({ mark }) => mark)
      .map(({ ply, mark }) =>
        svg("circle", {
          cx: points[ply][0],
          cy: points[ply][1],
          r: ply === deciding_ply ? 5.5 : mark === "?!" ? 1.8 : 3,
        }),
      ),
    ...points.map(([x], ply) =>
      svg("rect", { x: x - step / 2, width: step, height, "data-ply": ply }),
    ),
  );
}
