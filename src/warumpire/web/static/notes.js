// A note or a photo for the battle report.

import { Refusal } from "./line.js";
import { _ } from "./words.js";

const LONGEST_SIDE = 1600;
const QUALITY = 0.82;

/** Upright, small, and with only its pixels. @param {File} file @returns {Promise<string>} a JPEG, in base 64 */
async function shrunk(file) {
  const whole = await createImageBitmap(file).catch(() => Promise.reject(new Refusal(_("That is not a picture that this browser can read."), 422)));
  const scale = Math.min(LONGEST_SIDE / Math.max(whole.width, whole.height), 1);
  const canvas = Object.assign(document.createElement("canvas"), { width: Math.ceil(whole.width * scale), height: Math.ceil(whole.height * scale) });
  canvas.getContext("2d")?.drawImage(whole, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/jpeg", QUALITY).split(",")[1];
}

/** @param {HTMLFormElement} form */
export async function noteIn(form) {
  const fields = new FormData(form);
  const photo = fields.get("photo");
  form.dataset.once ||= crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { id: form.dataset.once, text: fields.get("text"), photo: photo instanceof File && photo.name ? await shrunk(photo) : "" };
}
