// A mod's pictures, and its decks' sheets.
import { attachment } from "../checker";
import { button, element, section } from "../dom";
import { asFailure } from "../failure";
import type { Deck, Picture, Sheet } from "../report";

/** After a picture has failed, perhaps at GitHub's limit, the others wait for a click until one has arrived. */
let hasFailed = false;

/** A small picture is read when it scrolls into view, and a large one at a click. `overlay` is laid over it. */
function pictureFrame(picture: Picture, overlay?: HTMLElement): HTMLElement {
  const frame = element("div", { class: picture.loadsAtOnce ? "frame self-loading" : "frame" });

  async function load(): Promise<void> {
    // The button is about to go, and would take the keyboard's focus with it.
    if (frame.contains(document.activeElement)) Object.assign(frame, { tabIndex: -1 }).focus();
    frame.replaceChildren(element("p", { class: "quiet" }, "Loading…"));
    try {
      const image = element("img", { alt: picture.path, src: await attachment(picture.key, picture.contentType) });
      hasFailed = false;
      image.onload = URL.revokeObjectURL.bind(URL, image.src);
      image.onerror = () => {
        frame.replaceChildren(element("p", { class: "quiet" }, "This browser cannot show the picture."));
      };
      frame.replaceChildren(element("div", { class: "canvas" }, image, overlay));
    } catch (error) {
      hasFailed = true;
      frame.replaceChildren(element("p", { class: "quiet" }, asFailure(error).message), button("Try again", load));
    }
  }

  const observer = new IntersectionObserver((entries) => {
    if (hasFailed || !entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    void load();
  });
  if (picture.loadsAtOnce) observer.observe(frame);
  frame.append(button(`Show (${picture.size})`, load, { "aria-label": `Show (${picture.size}) ${picture.path}` }));
  return frame;
}

export function pictureView(picture: Picture): HTMLElement {
  return element("figure", { class: "thumbnail" }, pictureFrame(picture), element("figcaption", {}, picture.path));
}

export function decksView(decks: Deck[]): HTMLElement {
  const deckView = ({ title, sheets }: Deck) =>
    element(
      "div",
      { class: "card deck" },
      element("h4", {}, title),
      element("div", { class: "sheets" }, ...sheets.map((sheet) => sheetView(sheet))),
    );
  const hint = element("p", { class: "quiet" }, "The lines show where each sheet is cut into cards.");
  return section("Decks", hint, ...decks.map(deckView));
}

function sheetView({ caption, columns, rows, picture }: Sheet): HTMLElement {
  const grid = element("div", { class: "grid" });
  grid.style.backgroundSize = `${String(100 / columns)}% ${String(100 / rows)}%`;
  const frame = picture && pictureFrame(picture, grid);
  return element("figure", { class: "sheet" }, frame, element("figcaption", {}, caption));
}
