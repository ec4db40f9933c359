// Enough of R's syntax to colour it in the editor.
import { StreamLanguage } from "@codemirror/language";

const TOKENS = {
  comment: /^#.*/,
  string: /^(["'])(\\.|(?!\1).)*\1?/,
  number: /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?L?/i,
  keyword:
    /^(function|if|else|for|in|while|repeat|break|next|TRUE|FALSE|NULL|NA|NaN|Inf)(?![\w.])/,
  variableName: /^([\p{L}.][\p{L}\d._]*|`[^`]*`)/u,
};

export const rLanguage = StreamLanguage.define({
  token(line) {
    const found = Object.entries(TOKENS).find(([, pattern]) => line.match(pattern));
    if (!found) line.next();
    return found?.[0] ?? null;
  },
  languageData: { commentTokens: { line: "#" } },
});
