import { homedir } from "node:os";
import { stripVTControlCharacters } from "node:util";
import { redactText } from "../../../project/redact.ts";

const EMAIL = /(?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]+(\.[a-z\d-]+)*\.[a-z]{2,}\b/gi;
const CONTROL = /[^\P{Cc}\n\t]/gu;

/** Text that may go to a model, to GitHub or to a terminal. Cut it only afterwards: half a secret is not recognised. */
export function redact(text: string): string {
  const plain = stripVTControlCharacters(text).replace(CONTROL, "");
  return redactText(plain).replace(EMAIL, "[email]").replace(homePattern(), "~");
}

/** Only as the start of a path: a home of /root is no part of src/root.ts. */
function homePattern(): RegExp {
  const escaped = homedir().replace(/[^\w/]/g, "\\$&");
  return new RegExp(`(?<![\\w.-])${escaped}(?=[\\\\/][\\w.])`, "g");
}

/** Markdown that notifies nobody, closes no issue, loads no image and hides nothing. */
export function inert(text: string): string {
  return redact(text)
    .replaceAll("<", "&lt;")
    .replaceAll("![", "!\\[")
    .replace(/@(?=\w)|(#|\bGH-|\/issues\/)(?=\d)/gi, "$&&#8203;");
}
