// Who sits where in a game of 三六九.
import { html } from "./dom.js";
import { seatToken, totalsText } from "./sanliujiu-board.js";
import { prefer, preference } from "./storage.js";
import { t, term } from "./text.js";
import { checkbox } from "./widgets.js";

/** Who played last: the people's seats and names, for the next game too. */
const party = () => preference("sanliujiu.party", { people: [1], names: [""], real: false });

/** @param {Race} game @param {ReturnType<typeof party>} players */
function fieldsFor({ seats }, { people, names, real }) {
  const seated = people.filter((seat) => seat <= seats.length);
  return {
    people: people.length === 0 ? "none" : seated.join(" ") || "1",
    names,
    throwing: real ? "real" : "screen",
  };
}

/** @param {Race} game */
export const usualParty = (game) => fieldsFor(game, party());

/** @param {Race} game */
export function partyForm(game) {
  const last = party();
  const rows = game.seats.map(({ seat }) => {
    const who = html(
      "select",
      { name: `seat-${seat}`, "aria-label": t("Seat {seat}", { seat }) },
      html("option", { value: "person" }, term("seat", "Person")),
      html(
        "option",
        { value: "program", selected: !last.people.includes(seat) },
        term("seat", "Program"),
      ),
    );
    const name = html("input", {
      name: `name-${seat}`,
      value: last.names[seat - 1],
      maxlength: 20,
      placeholder: t("Name"),
      "aria-label": t("The name of seat {seat}", { seat }),
    });
    who.onchange = () => enable();
    const group = html("span", { class: "small" }, totalsText(game, seat));
    return {
      seat,
      who,
      name,
      node: html("div", { class: "slj-sitter" }, seatToken(seat), group, who, name),
    };
  });
  let { real } = last;
  function enable() {
    for (const { who, name } of rows) {
      who.hidden = real;
      name.disabled = !real && who.value === "program";
    }
  }
  enable();
  const realBox = checkbox(t("We hide real stones, and type in each throw"), real, (isReal) => {
    real = isReal;
    enable();
  });
  return {
    nodes: [...rows.map(({ node }) => node), realBox],
    fields() {
      const people = rows.filter(({ who }) => who.value === "person").map(({ seat }) => seat);
      const players = { people, names: rows.map(({ name }) => name.value), real };
      prefer("sanliujiu.party", players);
      return fieldsFor(game, players);
    },
  };
}
