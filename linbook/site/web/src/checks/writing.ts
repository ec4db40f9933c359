// The place for a lab's closing paragraph, which is saved as it is typed.
import { element } from "../elements";
import { PAGE } from "../live/cell";
import * as storage from "../storage";

export function setUpWriting(root: HTMLElement): void {
  const name = `answer:${PAGE}:${root.closest(".task")?.id}`;
  const text = element("textarea", { rows: 9 });
  const count = element("p");
  const recount = () => {
    const words = text.value.match(/\S+/g)?.length ?? 0;
    count.textContent = words === 1 ? "1 word" : `${words} words`;
  };
  text.oninput = () => {
    if (text.value) storage.save(name, { typed: text.value });
    else storage.remove(name);
    recount();
  };
  storage.follow(name, () => {
    text.value = storage.load(name, "typed") ?? "";
    recount();
  });
  root.append(element("label", {}, "Your paragraph", text), count);
}
