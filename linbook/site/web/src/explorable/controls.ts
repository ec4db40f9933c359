// Brings to life the native inputs that linbook/site/html/explorable.html writes.

import { all, setText } from "../elements";
import type { Control } from "./data";

/** Report the reader's choices to `choose`. The result shows a position. */
export function bindControl(
  element: HTMLElement,
  control: Control,
  choose: (position: number) => void,
): (position: number) => void {
  const inputs = all<HTMLInputElement>(element, "input");
  const [value] = all(element, ".explorable-value > span");
  const count = control.texts.length;

  switch (control.kind) {
    case "slider": {
      const [slider] = inputs;
      slider.addEventListener("input", () => choose(slider.valueAsNumber));
      return (position) => {
        slider.valueAsNumber = position;
        slider.setAttribute("aria-valuetext", control.texts[position]);
        slider.style.setProperty("--filled", String(position / (count - 1)));
        setText(value, control.texts[position]);
      };
    }
    case "options":
      element.addEventListener("change", () =>
        choose(inputs.findIndex((radio) => radio.checked)),
      );
      return (position) => {
        inputs[position].checked = true;
      };
    case "resample": {
      let shown = control.start;
      all(element, "button")[0].addEventListener("click", () =>
        choose((shown + 1) % count),
      );
      return (position) => {
        shown = position;
        setText(value, control.texts[position]);
      };
    }
  }
}
