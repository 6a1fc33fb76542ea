// How much a name says about the value that it is given: `dbPassword` a lot, `token` less, `passwordLabel` nothing.

/** The less a name says, the more its value must look like a credential to be blanked. */
export const Suspicion = {
  None: 0,
  /** Only a long random value is one. */
  Low: 1,
  /** Letters mixed with digits are enough. */
  Medium: 2,
  /** Any value is one, unless it is plainly something else. */
  High: 3,
} as const;
export type Suspicion = (typeof Suspicion)[keyof typeof Suspicion];

/** Every name with some suspicion has one of these in it. */
export const NAME_STEMS = "pass|pw|secret|token|key|cred|auth|salt|psk|bearer|mnemonic|pepper";

export function suspicionOf(name: string): Suspicion {
  if (known.size > MAX_KNOWN) known.clear();
  return known.getOrInsertComputed(name, judge);
}

export function lowered(suspicion: Suspicion): Suspicion {
  return Math.max(0, suspicion - 1) as Suspicion;
}

export function atMost(suspicion: Suspicion, ceiling: Suspicion): Suspicion {
  return Math.min(suspicion, ceiling) as Suspicion;
}

/** In lower case, without digits. */
export function wordsOfName(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}

export function setOfWords(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export function isSecretWord(word: string): boolean {
  return SECRET_WORD.test(word);
}

/** What has a password of its own: `db`, `smtp`, `jwt`. */
export function isServiceWord(word: string): boolean {
  return SERVICES.has(word);
}

const MAX_KNOWN = 20_000;
const known = new Map<string, Suspicion>();

const SECRET_WORD =
  /^(?:pass(?:word|wd|phrase|code)?|pwd?|secret|token|(?:api)?key|cred(?:ential)?|auth(?:orization)?|salt)s?$/;
/** Also as the end of a word: `PGPASSWORD`. */
const PASSWORD = /(?:passw(?:or)?d|passphrase|secret|(?:api|secret|access|private)key|(?:auth|access|api)token)$/;
const PASSWORD_WORDS = setOfWords("pwd passcode psk storepass keypass sshpass dbpass dbpwd");
const LIKELY_WORDS = setOfWords("pass pw token credential credentials creds bearer passwords secrets mnemonic pepper");
const POSSIBLE_WORDS = setOfWords("key keys tokens auth authorization salt appkey");
const SERVICES =
  setOfWords(`db database mysql pg postgres redis mongo sql smtp mail ftp sftp ssh admin root wifi ap sta mqtt
  proxy ldap store keystore key default rabbitmq amqp jwt session`);
/** What makes a credential of `key`, `token` or `pass`. */
const QUALIFIERS: Readonly<Record<string, ReadonlySet<string>>> = {
  key: setOfWords("api secret access private priv signing encryption encrypt crypto master jwt hmac aes license auth"),
  token: setOfWords("api access auth refresh bearer secret private bot oauth jwt personal github gitlab slack admin"),
  pass: SERVICES.union(setOfWords("email user auth login")),
};
/** After the secret word, these leave its meaning as it is: `PASSWORD_PROD`, `secretKeyBase`. */
const SUFFIXES =
  setOfWords(`value val str string hex base b bytes plain raw default dev prod production staging test live
  local old new admin root confirmation`);
/** A name that ends in one of these only points at a secret, or describes one. */
const POINTERS =
  setOfWords(`url uri urls link endpoint route path file filename dir name names id ids arn field label title
  text message msg hint placeholder prompt description help error regex regexp re pattern format fmt template header
  param parameter attr attribute prop property env var type types kind mode method algorithm alg prefix suffix length len
  size count policy chars characters charset alphabet symbols class selector icon column query sql version provider
  encoding expiry expiration expires ttl timeout at date time code event view page tag ref scheme mask rules`);
/** A name that starts with one of these is an action, a state or a key: `showPassword`, `FIELD_PASSWORD`. */
const PREFIXES = setOfWords(`is has show hide toggle forgot forget reset change changed update edit enter confirm repeat
  retype invalid wrong bad incorrect missing empty no weak require required use need needs generate copy error err er
  msg message label field param arg attr extra pref prop property header column col type action event route path url icon
  on min max get remove delete create save validate verify check env option opt flag setting permission`);

function judge(name: string): Suspicion {
  const words = wordsOfName(name);
  // Encoded data holds `PW` and `Key` by chance.
  if (name.length > 20 && words.length > name.length / 3.5) return Suspicion.None;
  if (words.includes("public") || POINTERS.has(words.at(-1) ?? "")) return Suspicion.None;
  while (words.length > 1 && SUFFIXES.has(words.at(-1) as string)) words.pop();
  const each = words.map((word, at) => ofWord(word, words[at - 1] ?? ""));
  const last = each.pop() ?? Suspicion.None;
  // `PASSWORD_KEY` is the key under which a password is kept.
  const suspicion = Math.max(last, ...each.map((one) => (one === Suspicion.Low ? 0 : lowered(one)))) as Suspicion;
  const isDescribed = words.length > 1 && (PREFIXES.has(words[0] as string) || name.startsWith("KEY_"));
  return isDescribed && name !== "KEY_PASSWORD" ? atMost(suspicion, Suspicion.Medium) : suspicion;
}

function ofWord(word: string, before: string): Suspicion {
  if (PASSWORD.test(word) || PASSWORD_WORDS.has(word)) return Suspicion.High;
  if (Object.hasOwn(QUALIFIERS, word) && QUALIFIERS[word]?.has(before)) return Suspicion.High;
  if (LIKELY_WORDS.has(word)) return Suspicion.Medium;
  return POSSIBLE_WORDS.has(word) ? Suspicion.Low : Suspicion.None;
}
