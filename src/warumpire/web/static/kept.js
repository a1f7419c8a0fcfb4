// What this browser remembers: its seats, its unit of length and half-typed answers.

/** @typedef {{game: string, seat: string, token: string, title: string, waiting?: boolean}} KeptSeat */

const MOST_SEATS = 40;

/** Storage may be switched off or full, and play goes on without it. @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`warumpire.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function keep(key, value) {
  try {
    localStorage.setItem(`warumpire.${key}`, JSON.stringify(value));
  } catch {}
}

/** The last used comes first. @returns {KeptSeat[]} */
export function seats() {
  return recall("seats") ?? [];
}

/** @param {KeptSeat} seat */
export function keepSeat(seat) {
  const others = seats().filter((each) => each.game !== seat.game || each.seat !== seat.seat);
  keep("seats", [seat, ...others].slice(0, MOST_SEATS));
}

/** @param {string} token */
export function forgetSeat(token) {
  keep("seats", seats().filter((each) => each.token !== token));
}

/** @param {KeptSeat} seat */
export function linkTo({ game, token, waiting }) {
  return `/${waiting ? "join" : "play"}/${game}#${token}`;
}
