// Brings to life the native inputs that linbook/site/html/explorable.html writes.

import { all, setText } from "../elements";
import type { Control } from "./data";
import { onGesture } from "./gesture";

/** Its width in pixels on a touch screen. */
const THUMB = 24;

/** A browser moves a slider as soon as a finger lands, even one that goes on to scroll.
 * So while a finger is down, its gesture decides and the browser's moves are undone. */
function bindSlider(slider: HTMLInputElement, choose: (position: number) => void) {
  let isTouched = false;
  let shown = slider.valueAsNumber;
  const watch = (event: Event) => {
    isTouched = event.type === "touchstart";
  };
  for (const type of ["touchstart", "touchend", "touchcancel"]) {
    slider.addEventListener(type, watch, { passive: true });
  }
  slider.addEventListener("input", () => {
    if (isTouched) slider.valueAsNumber = shown;
    else choose(slider.valueAsNumber);
  });
  onGesture(
    slider,
    () => false,
    ({ clientX }) => {
      if (!isTouched) return;
      const { left, width } = slider.getBoundingClientRect();
      const share = (clientX - left - THUMB / 2) / (width - THUMB);
      choose(Math.round(Math.min(1, Math.max(0, share)) * Number(slider.max)));
    },
  );
  return (position: number) => {
    slider.valueAsNumber = shown = position;
  };
}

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
      const moveThumb = bindSlider(slider, choose);
      return (position) => {
        moveThumb(position);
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
