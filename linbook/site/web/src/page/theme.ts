// The light and dark toggle. The page's head applies the stored choice before it paints.

const STORAGE_KEY = "linbook:v1:theme";

export function setUpThemeToggle(): void {
  const toggle = document.querySelector(".theme-toggle");
  const root = document.documentElement;
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () =>
    root.dataset.theme ? root.dataset.theme === "dark" : systemDark.matches;
  const show = () => toggle?.setAttribute("aria-pressed", String(isDark()));

  toggle?.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    show();
    try {
      localStorage.setItem(STORAGE_KEY, root.dataset.theme);
    } catch {
      // With storage blocked, the choice lasts as long as the page.
    }
  });
  // The choice may have changed on another page, while this one waited for Back.
  const catchUp = () => {
    try {
      const stored = localStorage.getItem(STORAGE_KEY);
      if (stored === "light" || stored === "dark") root.dataset.theme = stored;
    } catch {
      // Nothing was stored.
    }
    show();
  };
  addEventListener("pageshow", catchUp);
  addEventListener("storage", catchUp);
  systemDark.addEventListener("change", show);
  show();
}
