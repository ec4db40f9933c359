// A bundle of its own. Tab is left unbound, so that it moves on as it does elsewhere.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { LanguageName } from "./messages";
import { rLanguage } from "./r/syntax";

export interface Editor {
  dom: HTMLElement;
  focus(): void;
  /** Replace the text, in a way that Undo reverses, without calling `onChange`. */
  setText(text: string): void;
}

interface Options {
  text: string;
  language: LanguageName;
  onChange(text: string): void;
  onRun(): void;
}

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)" },
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--violet)" },
  { tag: [tags.string, tags.escape], color: "var(--good)" },
  { tag: tags.number, color: "var(--warm)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--accent)" },
]);

const SYNTAX = {
  Python: [pythonLanguage, indentUnit.of("    ")],
  R: [rLanguage, indentUnit.of("  ")],
};

const fromPage = Annotation.define<true>();

export function createEditor({ text, language, onChange, onRun }: Options): Editor {
  const run = () => {
    onRun();
    return true;
  };
  const view = new EditorView({
    doc: text,
    extensions: [
      keymap.of([{ key: "Shift-Enter", run }, ...defaultKeymap, ...historyKeymap]),
      history(),
      lineNumbers(),
      // A phone has room for some thirty characters.
      matchMedia("(pointer: coarse)").matches ? EditorView.lineWrapping : [],
      SYNTAX[language],
      syntaxHighlighting(colours),
      indentOnInput(),
      bracketMatching(),
      EditorView.contentAttributes.of({
        "aria-label": `${language} code`,
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const typed = transactions.some((change) => !change.annotation(fromPage));
        if (docChanged && typed) onChange(state.doc.toString());
      }),
    ],
  });
  return {
    dom: view.dom,
    focus: () => view.focus(),
    setText: (insert) =>
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        annotations: fromPage.of(true),
      }),
  };
}
