// A cell's code: the book's highlighted text, a saved edit as plain text, or an editor.
import { element, find } from "../elements";
import { bundle } from "./bundles";
import type { Editor } from "./editor";
import type { LanguageName } from "./messages";

export class Source {
  readonly original: string;
  text: string;
  private readonly pre: HTMLElement;
  private readonly highlighted: Node[];
  private editor?: Editor;

  constructor(
    input: HTMLElement,
    private readonly language: LanguageName,
    private readonly onChange: () => void,
    private readonly onRun: () => void,
  ) {
    this.pre = find(input, "pre");
    this.highlighted = [...this.pre.childNodes];
    this.original = this.pre.textContent.replace(/\n$/, "");
    this.text = this.original;
  }

  get edited(): boolean {
    return this.text !== this.original;
  }

  get editing(): boolean {
    return this.pre.hidden === true;
  }

  set(text: string): void {
    if (text === this.text) return;
    this.editor?.setText(text);
    this.show(text);
  }

  async edit(): Promise<void> {
    const { createEditor } = await bundle("editor");
    this.editor ??= createEditor({
      text: this.text,
      language: this.language,
      onRun: this.onRun,
      onChange: (text) => {
        this.show(text);
        this.onChange();
      },
    });
    this.pre.hidden = true;
    this.pre.before(this.editor.dom);
    this.editor.focus();
  }

  closeEditor(): void {
    this.editor?.dom.remove();
    this.pre.hidden = false;
  }

  /** The `pre` is kept current even while hidden, since Copy and printing read it. */
  private show(text: string): void {
    this.text = text;
    const plain = [element("span", {}, `${text}\n`)];
    this.pre.replaceChildren(...(this.edited ? plain : this.highlighted));
  }
}
