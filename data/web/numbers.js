// Numbers as people read them. What rounds to zero has no sign.

/** @param {number} value */
export const fixed = (value, digits = 2) => Number(value.toFixed(digits)).toFixed(digits);

/** @param {number} value */
export function signed(value, digits = 2) {
  const text = fixed(value, digits);
  return Number(text) > 0 ? `+${text}` : text;
}

/** @param {number} share from 0 to 1 */
export const percent = (share, digits = 1) => `${fixed(100 * share, digits)}%`;

/** @param {number} whole */
export const count = (whole) => whole.toLocaleString("en");
