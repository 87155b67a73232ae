// What the lesson teaches: the four captures, and then the second half of a game.
import { t } from "./text.js";

/**
 * @typedef {object} Step
 * @property {object} start the fields of its position
 * @property {(move: Move) => boolean} isAnswer
 * @property {string} character
 * @property {string} title
 * @property {string} text
 * @property {string} task
 */

/** @param {string} name @returns {Step["isAnswer"]} */
const calls = (name) => (move) => move.calls.some(({ call }) => call === name);

/** @returns {Record<string, Step>} */
export const lessonSteps = () => ({
  som: {
    start: { moves: "b6 g4 d6 d2" },
    isAnswer: calls("som"),
    character: t("參"),
    title: t("Som: three in a row"),
    text: t(
      "Line up three of your stones on any line, and call out: som! You take one enemy stone, whichever you like.",
    ),
    task: t("You are Black. Complete the row, then choose a white stone."),
  },
  tan: {
    start: { moves: "d7 b2 e4 f2" },
    isAnswer: calls("tan"),
    character: t("擔"),
    title: t("Taⁿ: the carrying pole"),
    text: t(
      "Step between two enemy stones on the side of a square, as if to carry a load at each end of a pole. You take both.",
    ),
    task: t("Place a black stone between two white ones."),
  },
  thoa: {
    start: { moves: "a4 g7 d2 f6" },
    isAnswer: calls("thoa"),
    character: t("拖"),
    title: t("Thoa: the drag"),
    text: t(
      "Where two enemy stones stand together on a diagonal, arrive at its free end and drag both away.",
    ),
    task: t("Find the diagonal that holds two white stones."),
  },
  kong: {
    start: { moves: "a7 a4 e3 d5" },
    isAnswer: calls("kong"),
    character: t("摃"),
    title: t("Kòng: the strike"),
    text: t(
      "On the side of a square, trap an enemy stone between one of yours and the stone that you play. You take the one in the middle.",
    ),
    task: t("Close the trap on the white stone."),
  },
  lift: {
    start: {
      black: "a7 d7 b6 f4 e5 c3 d2 g1 a1",
      white: "g7 g4 f6 c5 c4 e3 b2 f2",
      covered: "d6 d5 b4 a4 e4 d3",
      side: "white",
      phase: "place",
    },
    isAnswer: () => true,
    character: "提",
    title: t("The covers lift"),
    text: t(
      "A captured stone keeps its point, under a cover, until the board is full. Then every covered stone is lifted, which makes room to move.",
    ),
    task: t("Now you are White. Fill the last empty point, and watch the covers."),
  },
  slide: {
    start: { black: "a7 d7 g4 c3", white: "b4 f2 d5 a1", side: "black", phase: "slide" },
    isAnswer: calls("som"),
    character: "行",
    title: t("Sliding along the lines"),
    text: t(
      "From now on you slide a stone along a line, one step a turn. The four captures work as before. Leave your opponent two stones, or no move, and you win.",
    ),
    task: t("You are Black. Choose a stone, and slide it to make a som."),
  },
});
