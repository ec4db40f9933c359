// What is particular to a Python cell.
import type { Failure, Language } from "../messages";
import { Runner } from "../runner";

const runner = new Runner("Python", "_static/worker.js", "python/manifest.json");

function adviceOn({ module, file }: Failure): string | undefined {
  if (module !== undefined) {
    return `This page cannot import ${module}. If the name is right, run the code in a notebook, where you can install it.`;
  }
  if (file === undefined) return;
  return document.querySelector(".open-file")
    ? "Check the name, or open the file at the top of this page. The page forgets your files when it is reloaded."
    : "This page cannot see your computer’s files. The sandbox can open them.";
}

export const python: Language = {
  name: "Python",
  scopes: ".example, .solution",
  adviceOn,
  run: (...job) => runner.run(...job),
  prepare: (sources) =>
    runner.prepare(sources.join("\n").match(/^(import|from) .*/gm) ?? []),
};
