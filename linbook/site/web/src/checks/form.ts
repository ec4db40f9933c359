// What the three kinds of check share: a key, the author's feedback and a reply.
import { type Content, element, find } from "../elements";

const OPENINGS = { right: "Right.", wrong: "Not yet.", question: "", busy: "" };
export const TRY_AGAIN = "Try again, or open the hint.";

export class Form<Key> {
  readonly key: Key;
  /** What the reader's answer is saved under. */
  readonly name: string;
  private readonly status = element("div", {
    className: "check-reply",
    role: "status",
  });

  constructor(readonly root: HTMLElement) {
    this.key = JSON.parse(find(root, "script").textContent);
    this.name = `answer:${root.id.replace(/^check-/, "")}`;
    root.append(this.status);
  }

  /** The id of the prompt or the note, for a control to be labelled by. */
  idOf(part: "prompt" | "note"): string {
    const id = `${this.root.id}--${part}`;
    this.root.querySelector(`.check-${part}`)?.setAttribute("id", id);
    return id;
  }

  feedback(position: number): Node {
    return this.root.querySelectorAll("template")[position].content.cloneNode(true);
  }

  reply(tone: keyof typeof OPENINGS, ...content: Content[]): void {
    this.root.dataset.tone = tone;
    const opening = OPENINGS[tone] ? [element("strong", {}, OPENINGS[tone]), " "] : [];
    this.status.replaceChildren(element("div", {}, ...opening, ...content));
  }

  clearReply(): void {
    delete this.root.dataset.tone;
    this.status.replaceChildren();
  }
}

/** A real form, so that Enter submits it. */
export function submitting(onSubmit: () => void, ...controls: Content[]): HTMLElement {
  const submit = element("button", { className: "button" }, "Check");
  const onsubmit = (event: Event) => {
    event.preventDefault();
    onSubmit();
    // On a phone, the button is often the last thing on the screen.
    const check = submit.closest(".check");
    check?.querySelector(".check-reply")?.scrollIntoView({ block: "nearest" });
  };
  // Or Back would put in an older answer, under the verdict on the saved one.
  return element("form", { onsubmit, autocomplete: "off" }, ...controls, submit);
}
