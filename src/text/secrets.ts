// Blanks credential-shaped strings before source reaches the index or an answer.

/** Replaces each secret with `*` of equal length and keeps line breaks, so offsets and line numbers hold. */
export function redactSecrets(text: string): string {
  let result = text;
  if (result.includes("PRIVATE KEY")) result = result.replace(PRIVATE_KEY, blankValue);
  if (result.includes("://")) result = result.replace(URL_PASSWORD, blankValue);
  return result
    .replace(STATED_PASSWORD, blankValue)
    .replace(KNOWN_TOKEN, blankToken)
    .replace(ASSIGNED_LITERAL, blankAssigned);
}

// Every repetition is bounded or consumes what it scans, which keeps the time linear.
const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,24}PRIVATE KEY(?: BLOCK)?-----)((?:(?!-----)[\s\S]){0,16384})/g;
const URL_PASSWORD = /(:\/\/[^\s:/@"'`]{0,64}:)([^\s/"'`]{1,128})(?=@)/g;
const STATED_PASSWORD = /((?:identified(?: with \w{1,40})? by|password) {1,8}')([^'\r\n]{1,256})(?=')/gi;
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
const SECRET_NAME =
  "passw(?:or)?d|passphrase|pwd|secret|credential|token|(?:api|access|private|auth|signing|encryption)[_-]?key";
// A closing quote or bracket, a type, then the operator.
const ASSIGNMENT =
  "[\"']?\\]?(?:[ \\t]{0,8}:?[ \\t]{0,2}&?(?:'static )?str(?:ing)?)?[ \\t]{0,40}(?::=|=>|={1,3}|:)\\s{0,40}";
// A setter's argument, or the default after a variable's name.
const ARGUMENT = "\\(|[\"'], ?|[\"']?\\]? ?(?:\\|\\||\\?\\?) ?";
const QUOTED = "[bru@]?(\"\"\"|'''|[\"'`]))((?:(?!\\4)[^\\\\\\r\\n]|\\\\.){1,512})(?=\\4)";
const BARE = "=[^\\s\"'`;&,(){}[\\]=]{6,512}";
const ASSIGNED_LITERAL = new RegExp(
  `(${SECRET_NAME})(?:([\\w-]{0,24}(?:${ASSIGNMENT}|(${ARGUMENT}))${QUOTED}|(${BARE}))`,
  "gi",
);
const ROUTE_TARGET = /^(?:[a-z_/]+#[a-z_]+|\/[a-z_/:-]+)$/;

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

function blankAssigned(match: string, name: string, ...groups: (string | undefined)[]): string {
  const [lead, argument, , value = "", bare] = groups;
  // Without quotes, as in a connection string, only a digit or a sign tells a value from a variable.
  if (bare !== undefined) return /[\d!@#$%]/.test(bare) ? `${name}=${blank(bare.slice(1))}` : match;
  // A route about passwords names them again in its action or its path.
  if (ROUTE_TARGET.test(value) && value.includes(name.toLowerCase()) && (value[0] === "/" || lead?.includes("=>")))
    return match;
  // Lexers call their words tokens too, and a call's argument may be a prompt, so these must also look random.
  const mustLookRandom = argument !== undefined || name.toLowerCase() === "token";
  const looksRandom = value.length >= 6 && !/\s/.test(value) && (/\d/.test(value) || value.length >= 24);
  return mustLookRandom && !looksRandom ? match : name + lead + blank(value);
}
