// What this browser remembers: its seats, its unit of length and half-typed answers.

/** `token` is the one in its link, and `lang` any that was picked for it. @typedef {{game: string, seat: string, token: string, title: string, waiting?: boolean, lang?: string}} KeptSeat */

const MOST_SEATS = 40;
let unkept = "";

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

/**
 * A link works once. This trades it for a token that only this browser has, and finds that again.
 * @param {string} game
 * @param {string} link
 * @returns {Promise<{token?: string, error?: string, status: number}>}
 */
export async function claim(game, link) {
  /** @type {string[][]} */
  const claims = recall("claims") ?? [];
  const fresh = [...crypto.getRandomValues(new Uint32Array(6))].map((part) => part.toString(16).padStart(8, "0")).join("");
  const own = claims.find(([each]) => each === link)?.[1] ?? (unkept ||= fresh);
  keep("claims", [[link, own], ...claims.filter(([each]) => each !== link)].slice(0, 2 * MOST_SEATS));
  const headers = { Authorization: `Bearer ${encodeURIComponent(link)}` };
  const response = await fetch(`/join/${game}/claim?lang=${document.documentElement.lang}`, { method: "POST", headers, body: new URLSearchParams({ own }) });
  const reply = await response.json();
  // With no storage, the address has to hold it.
  if (reply.token && recall("claims")?.[0][1] !== own) history.replaceState(null, "", `#${reply.token}`);
  return { ...reply, status: response.status };
}

/** @param {KeptSeat} seat */
export function linkTo({ game, token, waiting, lang }) {
  return `/${waiting ? "join" : "play"}/${game}${lang ? `?lang=${lang}` : ""}#${token}`;
}

/** What opens a seat, now that its link has been used. @param {KeptSeat} seat @returns {string} */
export function tokenOf({ seat, token }) {
  return (seat !== "spectator" && recall("claims")?.find((/** @type {string[]} */ [link]) => link === token)?.[1]) || token;
}
