// Finds the credentials that need no name: their own shape, or that of the address or command around them, tells.

import { Suspicion } from "./names.ts";
import type { SecretSearch } from "./search.ts";
import { isCredential, isPlaceholder, looksRandom, mixesDigits } from "./values.ts";

export function findShapes(search: SecretSearch): void {
  const { text } = search;
  if (text.includes("PRIVATE KEY")) findPrivateKeys(search);
  for (const { hints, pattern, follows, accepts } of SHAPES) {
    if (hints && !hints.some((hint) => text.includes(hint))) continue;
    for (const found of text.matchAll(pattern)) {
      if (follows && !follows.test(search.before(found.index, MAX_COMMAND_LENGTH))) continue;
      const secret = found[1] ?? found[0];
      const end = found.index + found[0].length;
      if (accepts(secret)) search.addIfData(end - secret.length, end);
    }
  }
}

interface Shape {
  /** A text that has none of these is not searched. */
  readonly hints?: readonly string[];
  /** The credential ends the match, and is its first group if it has one. Every repetition is bounded or final. */
  readonly pattern: RegExp;
  /** What the text before a match must end in. */
  readonly follows?: RegExp;
  accepts(secret: string): boolean;
}

const isGiven = (secret: string): boolean =>
  !isPlaceholder(secret) && !/^[$/]|^(?:pass(?:word|wd)?|pwd?|[a-z]*(?:token|key))\]*$/i.test(secret);
const isRandom = (secret: string): boolean => !isPlaceholder(secret) && (looksRandom(secret) || mixesDigits(secret));
const ISSUED_TOKENS = [
  "(?:AKIA|ASIA)[A-Z0-9]{16}\\b",
  "(?:gh[pousr]|npm|hf|gsk|shpat|shpss|dop_v1|lin_api)_[A-Za-z0-9]{30,}",
  "(?:github_pat_|glpat-|xox[abeprs]-|xapp-|[sr]k_(?:live|test)_|whsec_|sk-|pypi-|AIza|GOCSPX-|ya29\\.|SG\\.|hvs\\.|dckr_pat_)[\\w.-]{20,}",
  "eyJ[\\w-]{8,512}\\.eyJ[\\w.-]{8,}",
];
const WORD = String.raw`["']?([^\s"'\x60;&|\\)-][^\s"'\x60;&|\\)]{0,255})`;
const USER = String.raw`["']?[^\s:"']{0,64}:`;
const MAX_COMMAND_LENGTH = 300;

const SHAPES: readonly Shape[] = [
  {
    pattern: new RegExp(`\\b(?:${ISSUED_TOKENS.join("|")})`, "g"),
    accepts: (token) => !/xxxx|your/i.test(token) && (/^A[KS]IA|\d{4}/.test(token) || looksRandom(token.slice(0, 256))),
  },
  {
    hints: ["Bearer ", "Basic ", "Token "],
    pattern: /\b(?:Bearer|Basic|Token) ([\w.+/~-]{8,}=*)/g,
    accepts: (token) =>
      looksRandom(token.slice(0, 256)) || token.endsWith("=") || (token.length > 11 && isRandom(token)),
  },
  { hints: ["://"], pattern: /:\/\/[^\s:/@"'`]{0,64}:([^\s/"'`]{1,128})(?=@)/g, accepts: isGiven },
  { hints: ["://"], pattern: /:\/\/([\w-]{20,128})(?=@)/g, accepts: looksRandom },
  { hints: ["@tcp(", "@unix("], pattern: /\w:([^\s:"'`]{1,128})(?=@(?:tcp|unix)\()/g, accepts: isGiven },
  { hints: ["jdbc:oracle"], pattern: /jdbc:oracle:\w{1,8}:\w{1,64}\/([^\s@"']{1,128})(?=@)/g, accepts: isGiven },
  {
    hints: ["hooks.slack.com", "/api/webhooks/", "api.telegram.org"],
    pattern: /(?:hooks\.slack\.com\/services\/|\/api\/webhooks\/\d{1,24}\/|api\.telegram\.org\/bot)([\w/:-]{20,})/g,
    accepts: isRandom,
  },
  { hints: ["sig="], pattern: /[?&]sig=([\w%+/=]{20,})/g, accepts: isRandom },
  { hints: ["$2", "$argon2"], pattern: /\$(?:2[aby]\$\d\d|argon2i?d?)\$([\w./+=,$]{40,})/g, accepts: isRandom },
  {
    hints: ["IDENTIFIED", "fied by", "fied with"],
    pattern: /identified(?: with \w{1,40})? by {1,8}\\?["']([^"'\\\r\n]{1,256})(?=\\?["'])/gi,
    accepts: isGiven,
  },
  commandFlag("(?:mysql|mariadb)[\\w-]{0,12}", "-p", ""),
  commandFlag("(?:sshpass|mongo(?:sh|dump|restore)?|(?:docker|podman|az|oc|registry) login)", "-p", " ?"),
  commandFlag("sqlcmd", "-P", " ?"),
  commandFlag("redis-cli", "-a ", ""),
  commandFlag("ldap(?:search|add|modify|delete)", "-w ", ""),
  commandFlag("curl", "-u", ` ?${USER}`),
  commandFlag("curl", "--user", `[ =]${USER}`),
  commandFlag("openssl", "-pass", `(?:in|out|word)? ["']?pass:`),
];

/** The word after a program's flag. `program` and `gap` are patterns. */
function commandFlag(program: string, flag: string, gap: string): Shape {
  return {
    hints: [flag],
    pattern: new RegExp(`[ \\t]${flag}${gap}${WORD}`, "g"),
    // The command goes on after a line break that follows a backslash.
    follows: new RegExp(`\\b${program}(?:[ \\t](?:[^\\n|;&]|(?<=\\\\\\r?)\\n)*)?$`),
    accepts: (word) => isGiven(word) && (/^[a-z\d]+$/.test(word) || isCredential(word, Suspicion.High)),
  };
}

const KEY_BLOCK = /-----BEGIN [A-Z ]{0,24}PRIVATE KEY(?: BLOCK)?-----((?:(?!-----)[\s\S]){0,16384})/g;
/** The `n` of an escaped line break is no part of a line. */
const KEY_LINE = /(?<!\\)[A-Za-z0-9+/]{4,}=*/g;

/** Only the encoded lines, so that the quotes and operators between them stay. */
function findPrivateKeys(search: SecretSearch): void {
  for (const block of search.text.matchAll(KEY_BLOCK)) {
    const body = block[1] as string;
    const offset = block.index + block[0].length - body.length;
    const lines = [...body.matchAll(KEY_LINE)];
    // A header that is followed by code or prose starts no key.
    const first = lines.findIndex(([line]) => line.length >= 16 && looksRandom(line));
    if (first < 0 || (lines[first] as RegExpExecArray).index > 200) continue;
    const isClosed = search.text.startsWith("-----END", offset + body.length);
    for (const { 0: line, index } of lines.slice(first)) {
      if (
        looksRandom(line) ||
        (isClosed && /^(?:\s|\\[rn]|["'`]|$)/.test(body.slice(index + line.length, index + line.length + 2)))
      )
        search.addIfData(offset + index, offset + index + line.length);
    }
  }
}
