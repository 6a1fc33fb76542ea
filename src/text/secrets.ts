// Blanks credential-shaped strings before source reaches the index or an answer.

/** Replaces each secret with `*` of equal length and keeps line breaks, so offsets and line numbers hold. */
export function redactSecrets(text: string): string {
  let result = text;
  if (result.includes("PRIVATE KEY")) result = result.replace(PRIVATE_KEY, blankValue);
  if (result.includes("://")) result = result.replace(URL_PASSWORD, blankValue);
  return result.replace(KNOWN_TOKEN, blankToken).replace(ASSIGNED_LITERAL, blankAssigned);
}

// Every repetition is bounded or consumes what it scans, which keeps the time linear.
const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,24}PRIVATE KEY(?: BLOCK)?-----)((?:(?!-----)[\s\S]){0,16384})/g;
const URL_PASSWORD = /(:\/\/[^\s:/@"'`]{0,64}:)([^\s/"'`]{1,128})(?=@)/g;
const KNOWN_TOKEN = new RegExp(
  `\\b(?:${[
    "(?:AKIA|ASIA)[A-Z0-9]{16}",
    "(?:gh[pousr]|npm|hf)_[A-Za-z0-9]{30,}",
    "(?:github_pat_|glpat-|xox[abeprs]-|xapp-|[sr]k_(?:live|test)_|whsec_|sk-|pypi-|AIza|ya29\\.|SG\\.)[\\w.-]{20,}",
    "eyJ[\\w-]{8,512}\\.eyJ[\\w.-]{8,}",
    "(?:Bearer|Basic) [\\w.+/=~-]{16,}",
  ].join("|")})`,
  "g",
);
const ASSIGNED_LITERAL = new RegExp(
  "((passw(?:or)?d|passphrase|pwd|secret|credential|token|(?:api|access|private|auth|signing|encryption)[_-]?key)" +
    // The rest of the name, a closing quote or bracket, a type, then the operator and a string prefix.
    "[\\w-]{0,24}[\"']?\\]?(?:[ \\t]{0,8}:?[ \\t]{0,2}&?(?:'static )?str(?:ing)?)?[ \\t]{0,40}(?::=|=>|={1,3}|:)\\s{0,40}" +
    "[bru@]?([\"'`]))((?:(?!\\3)[^\\\\\\r\\n]|\\\\.){1,512})(?=\\3)",
  "gi",
);

function blank(value: string): string {
  return value.replace(/[^\r\n]/g, "*");
}

function blankValue(_match: string, lead: string, value: string): string {
  // A header constant followed by code is no key.
  if (lead.startsWith("-") && !/^[^;(){}]{0,200}?[A-Za-z0-9+/]{16}/.test(value)) return lead + value;
  return lead + blank(value);
}

function blankToken(token: string): string {
  return /\d|[a-z][A-Z]|^A/.test(token) ? blank(token) : token;
}

function blankAssigned(match: string, lead: string, name: string, _quote: string, value: string): string {
  // Lexers call their words tokens too, so a token must also look random.
  const isSecret = name.toLowerCase() !== "token" || (value.length >= 8 && /^\S*\d\S*$|^\S{20,}$/.test(value));
  return isSecret ? lead + blank(value) : match;
}
