// The Cite control of each worked example, and notebooks that know where they came from.
import { button, element, find } from "./elements";
import { loadNotebook, saveNotebook } from "./notebook";
import { siteUrl } from "./site";

/** Written by linbook/site/html/cite.py. The values of `fields` are TeX already. */
interface Citation {
  name: string;
  base: string;
  path: string;
  plain: string;
  key: string;
  fields: Record<string, string>;
}

const SITE = siteUrl();
const FROM_DISK = location.protocol === "file:";

function formats({ base, path, plain, key, fields }: Citation): [string, string][] {
  // From a disk, a folder's address shows a list of its files.
  const url = base ? base + path : SITE + path + (FROM_DISK ? "index.html" : "");
  // BibTeX's standard styles ignore `url`, and print `note` with no package's help.
  const note = url.replace(/[#$%&_]/g, "\\$&").replace(/~/g, "\\textasciitilde{}");
  const entry = { ...fields, url, note };
  const lines = Object.entries(entry).map(([k, v]) => `  ${k} = {${v}}`);
  const inR = document.documentElement.dataset.language === "r";
  return [
    ["link", inR ? `${url}?lang=r` : url],
    ["citation", `${plain} ${url}`],
    ["BibTeX", `@misc{${key},\n${lines.join(",\n")}\n}`],
  ];
}

function row(format: string, text: string, status: HTMLElement): HTMLElement {
  const shown = element("div", { className: "cite-text" }, text);
  const copy = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = `Copied the ${format}.`;
    } catch {
      getSelection()?.selectAllChildren(shown);
      status.textContent = `This browser would not copy. The ${format} is selected for you to copy.`;
    }
  });
  copy.ariaLabel = `Copy ${format}`;
  const name = element("span", { className: "cite-format" }, format);
  return element("div", { className: "cite-row" }, name, copy, shown);
}

function setUpCite(tools: HTMLElement, citation: Citation): void {
  const status = element("p", { className: "cite-status", role: "status" });
  const panel = element("div", { className: "cite-panel", role: "group" });
  const fill = () => {
    const rows = formats(citation).map(([format, text]) => row(format, text, status));
    panel.replaceChildren(...rows, status);
  };
  fill();
  addEventListener("linbook:language", fill);
  const toggle = button("Cite", () => show(Boolean(panel.hidden)), "cite-button");
  panel.ariaLabel = `How to cite ${citation.name}`;
  toggle.ariaLabel = `Cite ${citation.name}`;

  function show(open: boolean): void {
    panel.hidden = !open;
    toggle.ariaExpanded = String(open);
    status.textContent = "";
  }

  for (const part of [toggle, panel]) {
    part.addEventListener("keydown", (event) => {
      if ((event as KeyboardEvent).key !== "Escape") return;
      show(false);
      toggle.focus();
    });
  }
  show(false);
  find(tools, ".permanent-link").replaceWith(toggle);
  tools.after(panel);
}

function download(link: HTMLAnchorElement): void {
  const name = link.pathname.split("/").pop() ?? "";
  loadNotebook(link.href).then(
    (notebook) => saveNotebook(name, notebook),
    () => element("a", { href: link.href, download: name }).click(),
  );
}

for (const tools of document.querySelectorAll<HTMLElement>("[data-citation]")) {
  setUpCite(tools, JSON.parse(tools.dataset.citation ?? ""));
}

for (const link of document.querySelectorAll<HTMLAnchorElement>(".notebook-link")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    download(link);
  });
}
