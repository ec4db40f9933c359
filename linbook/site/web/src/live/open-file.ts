// Lets a reader hand a file to the page's cells. Nothing is sent anywhere.
import { element } from "../elements";
import { reviewResults } from "./order";

const MOST_MEGABYTES = 100;

/** The reader's own files, by name. */
export const files = new Map<string, File>();

async function open(file: File): Promise<HTMLElement> {
  const refuse = (why: string) =>
    element("p", { className: "problem" }, file.name, why);
  if (/\.(xls|xlsb|ods|numbers)$/i.test(file.name)) {
    return refuse(
      " is in a form that Python cannot read here. Save it as .xlsx or CSV.",
    );
  }
  if (file.size > MOST_MEGABYTES * 1e6) {
    return refuse(` is over ${MOST_MEGABYTES} MB, which is too large for this page.`);
  }
  // A Mac may keep é in a name as e and an accent, which is not what a keyboard types.
  const name = file.name.normalize();
  try {
    // A copy, which stays readable if the original is moved or saved again.
    files.set(name, new File([await file.arrayBuffer()], name));
    const call = element("code", {}, `read_data(${JSON.stringify(name)})`);
    return element("p", {}, "Ready. Read it with ", call);
  } catch {
    return refuse(" could not be read.");
  }
}

export function setUpOpenFile(root: HTMLElement): void {
  const status = element("div", { role: "status" });
  const replies = new Map<string, HTMLElement>();
  const input = element("input", {
    type: "file",
    accept: ".csv,.tsv,.txt,.xlsx",
    multiple: true,
    className: "visually-hidden",
  });
  const openAll = async (chosen?: FileList | null) => {
    for (const file of [...(chosen ?? [])]) replies.set(file.name, await open(file));
    status.replaceChildren(...replies.values());
    reviewResults();
    // So that the same file, once mended, can be chosen again.
    input.value = "";
  };
  input.onchange = () => openAll(input.files);
  root.ondragover = (event) => event.preventDefault();
  root.ondrop = (event) => {
    event.preventDefault();
    openAll(event.dataTransfer?.files);
  };
  const label = element(
    "label",
    { className: "button primary" },
    "Open a CSV file or a workbook",
    input,
  );
  root.prepend(label);
  root.append(status);
}
