// Sizes are in the pixels of a slide, which is 1280 by 720 on any screen.
(() => {
  const SMALLEST = { text: 18, lettering: 16 };
  const TICK_LABEL = (9.5 * 96) / 72; // In a static figure at its own size.
  const frame = () => new Promise(requestAnimationFrame);
  const all = (parent, selector) => [...parent.querySelectorAll(selector)];
  const seen = (element) => element.checkVisibility({ visibilityProperty: true });
  const still = "* { transition: none !important }";
  document.head.append(Object.assign(document.createElement("style"), { textContent: still }));

  async function show(index) {
    Reveal.slide(index, 0, Infinity);
    const slide = Reveal.getCurrentSlide();
    while (slide.querySelector(".fragment:not(.visible)") && Reveal.nextFragment());
    await Promise.all(all(slide, "img").map((image) => image.decode()));
    slide.getBoundingClientRect(); // Laying it out asks for its fonts.
    await document.fonts.ready;
    const waiting = () => all(slide, ".explorable:not([data-state])").some(seen);
    for (let tries = 0; waiting() && tries < 600; tries++) await frame();
    if (slide.querySelector(".explorable")) await frame().then(frame);
    return slide;
  }

  function* faultsOf(slide) {
    const scale = Reveal.getScale();
    const box = (element) => element.getBoundingClientRect();
    const beyond = (inner, outer) =>
      Math.max(
        outer.left - inner.left,
        inner.right - outer.right,
        outer.top - inner.top,
        inner.bottom - outer.bottom,
      ) / scale;
    const body = slide.querySelector(".slide-body");
    if (beyond(box(slide), new DOMRect(0, 0, innerWidth, innerHeight)) > 1) yield "is off the screen";

    // KaTeX's inner spans, and marks that their axes clip, are larger than they look.
    const parts = all(body, "*:not(.katex *, svg *, .explorable-handle, img), .katex-base");
    let over = 0;
    for (const part of parts.filter(seen)) {
      const room = box(part.closest(".beside") ?? body);
      if (box(part).width) over = Math.max(over, beyond(box(part), room));
      if (part.matches("pre")) over = Math.max(over, part.scrollWidth - part.clientWidth);
    }
    if (over > 3) yield `overflows by ${Math.round(over)} px`;

    for (const figure of all(slide, ".explorable").filter(seen)) {
      if (figure.dataset.state !== "live") yield "has a figure that is not live";
      const height = box(figure.querySelector(".explorable-stage")).height / scale;
      if (height < 300) yield `leaves its live plot ${Math.round(height)} px of height, under 300`;
    }
    for (const image of all(slide, "img").filter(seen)) {
      const { width, height } = box(image);
      const own = (name) => image.getAttribute(name);
      const size = (TICK_LABEL * Math.min(width / own("width"), height / own("height"))) / scale;
      if (size < SMALLEST.lettering) yield `has a figure with lettering of ${size.toFixed(1)} px, under ${SMALLEST.lettering}`;
    }
    // A formula counts at the size of its main line.
    for (const part of all(slide, "*:not(.katex *)").filter(seen)) {
      const words = [...part.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
      if (!words && !part.matches(".katex")) continue;
      const size = Number.parseFloat(getComputedStyle(part).fontSize) * part.currentCSSZoom;
      if (size < SMALLEST.text - 0.01) {
        yield `has text of ${size.toFixed(1)} px, under ${SMALLEST.text}: ${part.textContent.slice(0, 30)}`;
        break;
      }
    }
  }

  async function faults() {
    const root = document.documentElement;
    const first = root.dataset.language;
    const found = [];
    for (const [index, slide] of Reveal.getSlides().entries()) {
      const differs = slide.querySelector(".only-python, .only-r");
      for (const language of differs ? ["python", "r"] : [first]) {
        if (language) root.dataset.language = language;
        const name = `Slide ${index + 1} (${slide.id}${differs ? `, in ${language}` : ""})`;
        for (const fault of faultsOf(await show(index))) found.push(`${name} ${fault}`);
      }
    }
    if (first) root.dataset.language = first;
    return found;
  }

  window.inspect = { show, faults };
})();
