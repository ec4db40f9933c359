// Lets the pointer set a panel's sliders. The sliders remain the keyboard's way in.
import { element } from "../elements";
import type { Plot } from "./axes";
import type { Control, Panel, Setting } from "./data";
import { onGesture } from "./gesture";

function nearest(values: number[], target: number): number {
  const gaps = values.map((value) => Math.abs(value - target));
  return gaps.indexOf(Math.min(...gaps));
}

/** The screen's pixels to each of an element's own. It is 1, except on a slide. */
export function magnification(stage: HTMLElement): number {
  const own = Number.parseFloat(getComputedStyle(stage).width);
  return Math.round((1000 * stage.getBoundingClientRect().width) / own) / 1000;
}

export class DragSurface {
  private readonly surface = element("div", { className: "explorable-drag" });
  private readonly handle = element("div", { className: "explorable-handle" });
  private plot?: Plot;

  constructor(
    private readonly stage: HTMLElement,
    private readonly panel: Panel,
    private readonly controls: Control[],
    private readonly choose: (changes: [control: number, position: number][]) => void,
  ) {
    const [across, up] = panel.drag;
    this.surface.dataset.along =
      (across === null ? "" : "x") + (up === null ? "" : "y");
    this.surface.append(this.handle);
    stage.append(this.surface);
    this.listen();
  }

  place(plot: Plot): void {
    this.plot = plot;
    const [left, right] = plot.x.range();
    const [bottom, top] = plot.y.range();
    const box = { left, top, width: right - left, height: bottom - top };
    for (const [name, pixels] of Object.entries(box)) {
      this.surface.style.setProperty(name, `${pixels}px`);
    }
  }

  show(setting: Setting): void {
    (["x", "y"] as const).forEach((name, i) => {
      const control = this.panel.drag[i];
      if (control === null) return;
      const { low, high } = this.panel[name];
      const share =
        (this.controls[control].values[setting[control]] - low) / (high - low);
      this.handle.style.setProperty(
        `--${name}`,
        `${100 * Math.min(1, Math.max(0, share))}%`,
      );
    });
  }

  // A ring that moves up and down has to take an upright swipe from the page.
  private listen(): void {
    const grabs = ({ pointerId, pointerType, target }: PointerEvent) => {
      this.surface.setPointerCapture(pointerId);
      const onRing = target === this.handle && this.panel.drag[1] !== null;
      return pointerType === "mouse" || onRing;
    };
    onGesture(this.surface, grabs, (event) => this.follow(event));
  }

  private follow({ clientX, clientY }: PointerEvent): void {
    if (!this.plot) return;
    const { left, top } = this.stage.getBoundingClientRect();
    const scale = magnification(this.stage);
    const at = [
      this.plot.x.invert((clientX - left) / scale),
      this.plot.y.invert((clientY - top) / scale),
    ];
    this.choose(
      this.panel.drag.flatMap((control, i) =>
        control === null
          ? []
          : [[control, nearest(this.controls[control].values, at[i])]],
      ),
    );
  }
}
