// Tells a finger that works a control from one that scrolls the page.

/** A finger must travel this many pixels sideways before it is not a scroll. */
const SLOP = 8;

/** Call `follow` for a tap, a sideways move, and all of a press that `grabs`. */
export function onGesture(
  target: HTMLElement,
  grabs: (press: PointerEvent) => boolean,
  follow: (event: PointerEvent) => void,
): void {
  let press: PointerEvent | undefined;
  let isDragging = false;
  const release = () => {
    press = undefined;
    isDragging = false;
  };
  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    press = event;
    isDragging = grabs(event);
    if (isDragging) follow(event);
  });
  target.addEventListener("pointermove", (event) => {
    if (!press) return;
    const upright = Math.abs(event.clientY - press.clientY);
    isDragging ||= Math.abs(event.clientX - press.clientX) > Math.max(SLOP, upright);
    if (isDragging) follow(event);
  });
  target.addEventListener("pointerup", (event) => {
    if (press) follow(event);
    release();
  });
  target.addEventListener("pointercancel", release);
}
