import { element, find } from "../elements";
import * as storage from "../storage";
import { Form, submitting, TRY_AGAIN } from "./form";
import { asksPercent, type Finding, lookUp, type NumberKey } from "./look-up";

function scaleQuestion(key: NumberKey): string {
  if (key.proportion) {
    return "Is that a percentage? Add the % sign, or give a proportion between 0 and 1.";
  }
  return asksPercent(key)
    ? "Is that a proportion? The question asks for a percentage."
    : "Did you mean to add the % sign? The answer is not a percentage.";
}

function unitQuestion({ unit }: NumberKey): string {
  return unit
    ? "Is that in the unit beside the box? If not, convert it. The number alone will do."
    : "Can you give the number alone? The question asks for no unit.";
}

function reply(form: Form<NumberKey>, finding: Finding): void {
  switch (finding.is) {
    case "right":
      form.reply("right");
      break;
    case "wrong":
      form.reply("wrong", TRY_AGAIN);
      break;
    case "mistake":
      form.reply("wrong", form.feedback(finding.position));
      break;
    case "coarse":
      form.reply("question", `That is close. Can you give it ${form.key.precision}?`);
      break;
    case "near":
      form.reply(
        "question",
        "Very nearly. Did you round along the way? Keep every digit until the last ",
        "step. If you did keep them, look for a small slip in the method.",
      );
      break;
    case "unit":
      form.reply("question", unitQuestion(form.key));
      break;
    case "scale":
      form.reply("question", scaleQuestion(form.key));
      break;
    case "separator":
      form.reply(
        "question",
        `Do you mean ${finding.values.join(" or ")}? `,
        "Use a point for decimals, and nothing between the thousands.",
      );
      break;
    case "unreadable":
      form.reply("question", "Can you give one number, such as 12.5, 3/4 or 2e-6?");
  }
}

export function setUpNumber(root: HTMLElement): void {
  const form = new Form<NumberKey>(root);
  const input = element("input", { type: "text", maxLength: 80 });
  input.spellcheck = false;
  const unit = element("span", { id: `${root.id}--unit` }, form.key.unit);
  input.setAttribute("aria-labelledby", `${form.idOf("prompt")} ${unit.id}`);
  input.setAttribute("aria-describedby", form.idOf("note"));

  const mark = () => reply(form, lookUp(input.value, form.key));
  input.oninput = () => {
    form.clearReply();
    if (input.value) storage.save(form.name, { typed: input.value });
    else storage.remove(form.name);
  };
  const onSubmit = () => {
    mark();
    if (input.value) storage.save(form.name, { typed: input.value, checked: "yes" });
  };
  find(root, ".check-note").after(submitting(onSubmit, input, unit));

  storage.follow(form.name, () => {
    input.value = storage.load(form.name, "typed") ?? "";
    if (input.value && storage.load(form.name, "checked")) mark();
    else form.clearReply();
  });
}
