// A button on each block of code that copies it.
import { button } from "../elements";

export function setUpCopyButtons(within: ParentNode = document): void {
  // Browsers offer no clipboard to a page served over plain HTTP.
  if (!navigator.clipboard) return;
  for (const code of within.querySelectorAll(".highlight > pre")) {
    if (code.closest(".cell_output")) continue;
    const copy = button("Copy", copyCode, "button copy-button");
    copy.ariaLive = "polite";
    code.after(copy);

    async function copyCode(): Promise<void> {
      copy.textContent = await navigator.clipboard
        .writeText(code.textContent)
        .then(() => "Copied")
        .catch(() => "Not copied");
      setTimeout(() => copy.replaceChildren("Copy"), 1500);
    }
  }
}
