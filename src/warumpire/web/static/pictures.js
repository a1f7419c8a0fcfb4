// A player's own pictures for his units. They stay in this browser, and go by the unit's name.

import { keep, recall } from "./kept.js";
import { _ } from "./words.js";

const SVG = "http://www.w3.org/2000/svg";
const PIXELS = 96;
const MOST = 60;
const LARGEST = 20e6;

/** @returns {[string, string][]} each name with its picture, from the newest */
const kept = () => recall("pictures") ?? [];
/** @param {Element} figure */
const nameOf = (figure) => figure.querySelector("title")?.textContent ?? "";

/** @param {Element[]} figures */
export function showPictures(figures) {
  const pictures = new Map(kept());
  for (const figure of figures.filter((each) => each.matches(".man"))) {
    const [href, radius] = [pictures.get(nameOf(figure)), 0.9 * Number(figure.getAttribute("data-radius"))];
    figure.querySelector("image")?.remove();
    figure.classList.toggle("pictured", Boolean(href));
    if (!href) continue;
    const image = document.createElementNS(SVG, "image");
    for (const [name, value] of Object.entries({ href, x: -radius, y: -radius, width: 2 * radius, height: 2 * radius })) image.setAttribute(name, String(value));
    figure.querySelector("use")?.after(image);
  }
}

/** Its middle, as a small disc. @param {File} file */
async function disc(file) {
  if (file.size > LARGEST) throw new RangeError();
  const whole = await createImageBitmap(file);
  const canvas = Object.assign(document.createElement("canvas"), { width: PIXELS, height: PIXELS });
  const [pen, side] = [canvas.getContext("2d"), Math.min(whole.width, whole.height)];
  pen?.arc(PIXELS / 2, PIXELS / 2, PIXELS / 2, 0, 2 * Math.PI);
  pen?.clip();
  pen?.drawImage(whole, (whole.width - side) / 2, (whole.height - side) / 2, side, side, 0, 0, PIXELS, PIXELS);
  return canvas.toDataURL();
}

/** The button that gives a unit a picture, or takes it away. @param {Element} figure @param {() => void} changed */
export function pictureButton(figure, changed) {
  const name = nameOf(figure);
  const others = kept().filter(([each]) => each !== name);
  const hasOne = others.length < kept().length;
  const button = Object.assign(document.createElement("button"), { className: "button slight", textContent: hasOne ? _("Remove my picture") : _("Use my picture") });
  const picker = Object.assign(document.createElement("input"), { type: "file", accept: "image/*" });
  /** @param {[string, string][]} pictures */
  function store(pictures) {
    keep("pictures", pictures.slice(0, MOST));
    changed();
  }
  button.addEventListener("click", () => (hasOne ? store(others) : picker.click()));
  picker.addEventListener("change", async () => {
    try {
      for (const file of picker.files ?? []) store([[name, await disc(file)], ...others]);
    } catch {
      button.textContent = _("That is not a picture of up to {most} MB. Try another", { most: LARGEST / 1e6 });
    }
  });
  return button;
}
