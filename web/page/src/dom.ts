// Making elements. A string is always added as text, so nothing from a mod can become markup.
import MarkdownIt from "markdown-it";

export type Child = Node | string | null | undefined | false;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`index.html has no ${kind.name} with the id ${id}.`);
  return found;
}

export function button(label: string, onClick: () => unknown, attributes: Record<string, string> = {}): HTMLElement {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", onClick);
  return made;
}

export function linkToGitHub(url: string, label: string, attributes: Record<string, string> = {}): HTMLElement {
  return element("a", { href: url, target: "_blank", rel: "noopener", ...attributes }, label);
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return element("section", { class: "part" }, element("h3", {}, title), ...children);
}

export function fold(title: string, attributes: Record<string, string>, ...children: Child[]): HTMLElement {
  return element("details", attributes, element("summary", {}, title), ...children);
}

const parser = new MarkdownIt({ html: false }).disable(["link", "image", "autolink", "reference"]);
parser.renderer.rules.heading_open = () => '<p class="heading">';
parser.renderer.rules.heading_close = () => "</p>";

/** HTML, links and pictures in the text stay text. Its headings become bold lines, to keep the page's own outline. */
export function markdown(text: string): HTMLElement {
  const made = element("div", { class: "prose" });
  made.innerHTML = parser.render(text);
  return made;
}
