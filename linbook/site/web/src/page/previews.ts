// Shows what a link leads to in place: a term, an equation, a theorem or a figure.
// As WCAG asks, it can be pointed at, stays until it is left, and closes on Escape.
import { element } from "../elements";
import { previewOf } from "./preview-content";

const LINKS = `main a.reference:is([href*="#term-"], [href*="#equation-"],
  :has(> .std-numref)):not([href*="#example-"], [href*="#exercise-"],
  .glossary-source a, .preview a)`;
const PAUSE = 300; // Milliseconds: a pointer that is only passing opens nothing.
const GAP = 6;

const card = element("div", {
  id: "link-preview",
  className: "preview",
  popover: "manual",
  role: "note",
  ariaLabel: "Preview",
});
let current: HTMLAnchorElement | undefined;
let timer = 0;

const linkAt = (target: EventTarget | null) =>
  (target instanceof Element && target.closest<HTMLAnchorElement>(LINKS)) || undefined;
const inCard = (target: EventTarget | null) =>
  target instanceof Node && card.contains(target);

/** Under the link or over it, and never on it. */
function position(link: HTMLElement): void {
  const { top, bottom, left } = link.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const column = (link.closest("main") ?? link).getBoundingClientRect();
  const below = clientHeight - bottom - 2 * GAP;
  const above = top - 2 * GAP;
  card.style.maxHeight = "none";
  const under = card.offsetHeight <= below || below >= above;
  card.style.maxHeight = `${under ? below : above}px`;
  const rightmost = Math.min(column.right, clientWidth - GAP) - card.offsetWidth;
  const x = Math.max(GAP, Math.min(left, rightmost));
  const y = under ? bottom + GAP : top - GAP - card.offsetHeight;
  card.style.left = `${scrollX + x}px`;
  card.style.top = `${scrollY + y}px`;
  if (card.scrollHeight > card.clientHeight) card.tabIndex = 0;
  else card.removeAttribute("tabindex");
}

export function hidePreview(): void {
  clearTimeout(timer);
  if (card.contains(document.activeElement)) current?.focus({ preventScroll: true });
  current?.removeAttribute("aria-describedby");
  current = undefined;
  if (card.isConnected) card.togglePopover(false);
}

/** False if there is nothing to show. */
async function show(link: HTMLAnchorElement): Promise<boolean> {
  clearTimeout(timer);
  if (link === current) return true;
  hidePreview();
  current = link;
  const content = await previewOf(link);
  if (link !== current) return true;
  if (!content) {
    hidePreview();
    return false;
  }
  card.replaceChildren(...content);
  link.closest("main")?.append(card);
  link.setAttribute("aria-describedby", card.id);
  card.togglePopover(true);
  position(link);
  return true;
}

function onPointerOver({ target, pointerType }: PointerEvent): void {
  if (pointerType === "touch") return;
  clearTimeout(timer);
  const link = linkAt(target);
  if (link) timer = setTimeout(show, current ? PAUSE : PAUSE / 2, link);
  else if (current && !inCard(target) && !current.matches(":focus-visible")) {
    timer = setTimeout(hidePreview, PAUSE);
  }
}

function onFocus({ target }: FocusEvent): void {
  const link = linkAt(target);
  if (link?.matches(":focus-visible")) void show(link);
  else if (link !== current && !inCard(target)) hidePreview();
}

/** A finger cannot point, so its first tap shows the preview and its second follows. */
function onClick(event: MouseEvent, byTouch: boolean): void {
  const link = linkAt(event.target);
  if (link && byTouch && link !== current) {
    event.preventDefault();
    void show(link).then((shown) => shown || link.click());
  } else if (!inCard(event.target) || (event.target as Element).closest("a")) {
    hidePreview();
  }
}

export function setUpPreviews(): void {
  let touched = false;
  addEventListener("pointerdown", ({ pointerType }) => {
    touched = pointerType === "touch";
  });
  addEventListener("pointerover", onPointerOver);
  addEventListener("focusin", onFocus);
  document.body.addEventListener("click", (event) =>
    onClick(event, touched && event.detail > 0),
  );
  addEventListener("keydown", ({ key }) => key === "Escape" && hidePreview());
  // Its size changes as fonts and pictures arrive, and its link moves with the column.
  const follow = new ResizeObserver(() =>
    requestAnimationFrame(() => current && position(current)),
  );
  follow.observe(card);
  follow.observe(document.body);
}

/** The link that a reader is leaving from, when they click inside its preview. */
export const sourceOf = (link: HTMLAnchorElement): HTMLAnchorElement =>
  (inCard(link) && current) || link;
