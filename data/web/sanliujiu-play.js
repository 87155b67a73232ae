// A game of 三六九 at one screen. What a person hides is never drawn until all hands are open.
import { fill, html } from "./dom.js";
import { listCard } from "./race-rules.js";
import { Table } from "./race-table.js";
import { boardKey, RaceBoard, seatToken, totalsText } from "./sanliujiu-board.js";
import { partyForm, usualParty } from "./sanliujiu-party.js";
import { closedUp, t, term } from "./text.js";
import { button, pause } from "./widgets.js";

/** With more answers than this, the number is typed. */
const mostButtons = 21;

/** @param {Sitting} state */
const peopleAt = ({ seats }) => seats.filter(({ person }) => person).length;

/** @param {Race} game @param {Sitting} state @param {number} index */
function seatCard(game, state, index) {
  const { seat, person, name, standing, has_hidden } = state.seats[index];
  const { hands, guesses, mover } = state.shown ?? {};
  const kind = person ? term("seat", "Person") : term("seat", "Program");
  const who = name || (person && peopleAt(state) === 1 ? t("You") : state.seats.length < 5 && kind);
  const stones = Array.from({ length: hands?.[index] ?? 0 }, () => html("i"));
  return html(
    "li",
    {
      class: `slj-seat-${seat}${mover === seat ? " mover" : ""}`,
      "aria-current": state.asked?.seat === seat,
    },
    html("div", { class: "slj-who" }, seatToken(seat), html("span", {}, who)),
    html(
      "div",
      {},
      html("b", {}, totalsText(game, seat)),
      " ",
      html("span", { class: "small" }, standing),
    ),
    html(
      "div",
      { class: "slj-hand" },
      has_hidden && html("span", { class: "slj-fist", role: "img", "aria-label": t("Hidden") }),
      hands && html("b", {}, String(hands[index])),
      hands && stones.length <= 6 && html("span", { class: "slj-stones" }, ...stones),
      guesses && html("span", { class: "small" }, t("called {total}", { total: guesses[index] })),
    ),
  );
}

/** @param {Sitting} state */
const isPassedRound = (state) => Boolean(state.asked?.secret) && peopleAt(state) > 1;

/** @param {Sitting} state */
function throwText(state) {
  if (!state.shown) {
    return isPassedRound(state)
      ? t("Everybody else looks away. Nothing is shown until all hands open.")
      : "";
  }
  const { total, text = "" } = state.shown;
  return total === undefined ? text : t("Total {total}: {events}", { total, events: text || "…" });
}

/** @param {RaceQuestion} asked @param {(number: number) => unknown} answer */
function numberForm({ answers }, answer) {
  const [min, max] = [answers[0].number, answers[answers.length - 1].number];
  const label = t("A number from {min} to {max}", { min, max });
  const input = html("input", {
    type: "number",
    inputmode: "numeric",
    required: true,
    min,
    max,
    placeholder: label,
    "aria-label": label,
  });
  const form = html("form", { class: "slj-typed" }, input, html("button", {}, t("Enter")));
  form.onsubmit = (event) => {
    event.preventDefault();
    void answer(input.valueAsNumber);
  };
  return form;
}

/** @param {import("./exhibit.js").Exhibit<Race>} exhibit */
export function sittingTable(exhibit) {
  /** @type {{game: Race, board: RaceBoard} | undefined} */
  let drawn;
  const seatList = html("ol", { class: "slj-seats" });
  const news = html("p", { class: "slj-news", "aria-live": "polite" });
  const guide = html("div", { class: "slj-guide" });

  /** @param {number} number */
  function answer(number) {
    return table.act({ answers: `${table.state?.pending?.answers ?? ""} ${number}` });
  }

  /** People who have finished leave the rest to the program. @param {Sitting} state */
  const runsOn = ({ asked, over, seats }) => !asked && !over && seats.some(({ person }) => person);

  /** @param {Sitting} state */
  function controls(state) {
    const { asked } = state;
    if (state.over || runsOn(state)) return null;
    if (asked && asked.answers.length > mostButtons) return numberForm(asked, answer);
    const buttons = asked?.answers.map(({ number, text }) =>
      button(text, () => answer(number), { value: number }),
    ) ?? [button(t("Next throw"), () => table.act({ throw: true }), { "data-act": "throw" })];
    const kind = `race-choices slj-answers${asked?.secret ? " secret" : ""}`;
    const row = html("div", { class: kind }, ...buttons);
    // The second half of a double tap would hide for the next person.
    if (isPassedRound(state)) {
      row.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
    }
    return row;
  }

  /** @param {{text: string, best: number[]}} hint */
  function showHint({ text, best }) {
    for (const number of best) {
      table.prompt.querySelector(`[value="${number}"]`)?.classList.add("hinted");
      table.board.querySelector(`[data-choice="${number}"]`)?.classList.add("hinted");
    }
    return [text];
  }

  /** @type {Table<Sitting>} */
  const table = new Table(exhibit, {
    extension: "toml",
    setup: () => partyForm(exhibit.game),
    usual: () => usualParty(exhibit.game),
    async draw(state, before) {
      const { game } = exhibit;
      if (drawn?.game !== game) {
        drawn = { game, board: new RaceBoard(game) };
        fill(guide, listCard(t("How to play"), game.rules, true, boardKey(game)));
      }
      if (drawn.board.node.parentNode !== table.board)
        fill(table.board, drawn.board.node, seatList, news);
      const isNew = before !== null && state.log.length > before.log.length;
      drawn.board.show(state, isNew, answer);
      seatList.classList.toggle("opening", before !== null && before.asked?.kind !== "choose");
      fill(seatList, ...state.seats.map((_, index) => seatCard(game, state, index)));
      const isFirst = state.log.length === 0;
      news.textContent = closedUp(throwText(state));
      news.hidden = isFirst && !news.textContent;
      const isTyping = before !== null && table.prompt.querySelector("input") !== null;
      const buttons = controls(state);
      fill(table.prompt, buttons, isFirst && html("p", { class: "slj-gist" }, game.rules[0]));
      if (before) buttons?.scrollIntoView({ block: "nearest" });
      if (isTyping) table.prompt.querySelector("input")?.focus({ preventScroll: true });
      if (runsOn(state)) await pause(600);
    },
    next: (state) => (runsOn(state) ? { throw: true } : null),
    hint: () => ({ show: showHint }),
  });
  table.side.append(guide);

  // A key gives less away than a pointer that rests on its button.
  addEventListener("keydown", (event) => {
    const { key, target, repeat, ctrlKey, metaKey, altKey } = event;
    const isTyping = target instanceof Element && target.closest("input, select, textarea, dialog");
    if (isTyping || repeat || ctrlKey || metaKey || altKey || !table.prompt.offsetParent) return;
    const answers = table.state?.asked?.answers ?? [];
    const typed = answers.find(({ number }) => String(number) === key);
    if (typed && answers.every(({ number }) => number < 10)) void answer(typed.number);
  });
  return table;
}
