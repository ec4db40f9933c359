import { button, type Content, element, find } from "../elements";
import type { LiveCell } from "../live/cell";
import type { Outcome, Verdict } from "../live/messages";
import * as storage from "../storage";
import { Form, TRY_AGAIN } from "./form";

function evidence(verdict: Verdict): Content[] {
  const probe = element("code", {}, verdict.probe ?? "");
  const result = verdict.error ?? verdict.gave ?? "";
  const verb = verdict.error ? " failed:" : " gave";
  const long = verdict.error || result.includes("\n") || result.length > 40;
  const shown = long
    ? [element("pre", {}, result)]
    : [" ", element("code", {}, result), "."];
  return [element("div", { className: "check-evidence" }, probe, verb, ...shown)];
}

function adviceOn({ unfinished, undefined: name, rounded, gave }: Verdict): Content {
  if (name) {
    const why = ", which your code does not define. Keep that name.";
    return element("span", {}, "The check uses ", element("code", {}, name), why);
  }
  if (unfinished) return "Replace each ... with your code.";
  if (rounded) return "That is right but for rounding. Give the result unrounded.";
  if (gave !== "None") return TRY_AGAIN;
  return "A function must return its result. Printing it is not enough.";
}

function reply(form: Form<string>, { verdict, error }: Outcome, own = ""): void {
  if (error && error.cell !== own) {
    form.reply(
      "question",
      "Mend or reset the earlier cell that failed, then check again.",
    );
  } else if (error) form.reply("wrong", "Your code stopped with the error above.");
  else if (!verdict) form.clearReply();
  else if (verdict.right) form.reply("right", "Your code agrees with the solution.");
  else if (verdict.mistake !== undefined) {
    form.reply("wrong", form.feedback(verdict.mistake), ...evidence(verdict));
  } else {
    const tone = verdict.rounded ? "question" : "wrong";
    form.reply(tone, adviceOn(verdict), ...evidence(verdict));
  }
}

export function setUpCode(root: HTMLElement, cells: LiveCell[]): void {
  const form = new Form<string>(root);
  const own = root.closest(".exercise")?.querySelector(":scope > .tag_starter");
  const starter = cells.find((cell) => cell.root === own);
  if (!starter) return;

  const check = async () => {
    if (starter.running) return;
    const code = starter.source;
    form.reply("busy", "Checking…");
    const outcome = await starter.run(form.key);
    if (code !== starter.source) return form.clearReply();
    reply(form, outcome, starter.root.id);
    if (outcome.verdict?.right) storage.save(form.name, { passed: code });
  };
  const advice = element("span", {}, "Complete the code above, then check it.");
  const controls = element("div", { className: "check-controls" });
  controls.append(button("Check", check), advice);
  find(root, ".check-static").after(controls);

  const restore = () => {
    if (storage.load(form.name, "passed") !== starter.source) form.clearReply();
    else reply(form, { verdict: { right: true } });
  };
  storage.follow(form.name, restore);
  starter.addEventListener("change", restore);
}
