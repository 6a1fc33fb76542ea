// Whether the text of a literal is a credential, or one of the harmless things that stand in the same places.

import { isSecretWord, isServiceWord, Suspicion, setOfWords, wordsOfName } from "./names.ts";

/** `name` is what the value is given to. */
export function isCredential(value: string, suspicion: Suspicion, name = ""): boolean {
  if (suspicion === Suspicion.None || value.length < MIN_LENGTH) return false;
  const head = /\S.*/.exec(value.slice(0, MAX_JUDGED))?.[0].trimEnd() ?? "";
  if (head.toLowerCase() === name.toLowerCase() || isPlaceholder(head) || NOT_DATA.test(head)) return false;
  if (looksRandom(head)) return suspicion > Suspicion.Low || (head.length >= MIN_KEY_LENGTH && ENCODED.test(head));
  if (suspicion === Suspicion.Low || MARKUP.test(head)) return false;
  if (/\s/.test(head)) return suspicion === Suspicion.High && isPassphrase(head);
  if (LONG_RUN.test(head)) return true;
  if (mixesDigits(head)) return !isReference(head) && (suspicion === Suspicion.High || isOneWord(head));
  return suspicion === Suspicion.High && !isReference(head) && !isTerm(head, name);
}

/** Letters, digits and cases change more often than they do in words. */
export function looksRandom(text: string): boolean {
  if (text.length < MIN_RANDOM_LENGTH) return false;
  // As in `TestSha256Base64Url2Token`.
  if ((text.match(CAPITALIZED)?.join("").length ?? 0) > text.length * 0.6) return false;
  const changes = text.match(CHANGE)?.length ?? 0;
  return changes >= Math.max(4, text.length / 6) && (text.match(/\s/g)?.length ?? 0) <= text.length / 16;
}

/** Stands for a value that is filled in elsewhere: `<password>`, `${DB_PASSWORD}`, `%s`, `your-api-key`, `xxxx`. */
export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text);
}

/** As `hunter2` does, and `sha256` does not. */
export function mixesDigits(text: string): boolean {
  const rest = text.replace(TECHNICAL, "");
  return /\d/.test(rest) && /[A-Za-z]/.test(rest);
}

const MIN_LENGTH = 3;
const MIN_MIXED_LENGTH = 6;
const MIN_RANDOM_LENGTH = 12;
const MIN_KEY_LENGTH = 16;
/** A value is judged by the start of its first line. */
const MAX_JUDGED = 256;

const CHANGE = /[A-Za-z](?=\d)|\d(?=[A-Za-z])|[a-z](?=[A-Z](?![a-z]{2}))|\w(?=[!@#$%^&*+]\w)/g;
const CAPITALIZED = /[A-Z][a-z]{2,}/g;
/** Too long for a word or a quantity. */
const LONG_RUN = /^(?:[a-z]{24,}|[A-Z]{24,}|\d{12,})$/;
const ENCODED = /^(?:base64:)?[\w+/=!@#$%^&*-]+$/;
const TECHNICAL =
  /(?:sha|md|base|utf|aes|rsa|[hrep]s|oauth|pbkdf|argon|ed|x|pkcs|u?int|float|ipv|http|tls|ssl|latin|iso|ec|ctrl)[-_]?(?:[1-58]|12|16|32|64|128|256|384|509|512|25519)(?!\d)|(?<![a-z])(?:[vhs]\d|2fa|i18n|e2e|k8s|u2f|fido2|auth0)(?![a-z\d])/gi;
const PLACEHOLDER = new RegExp(
  [
    String.raw`^(?:<[^<>]*>|\[[^[\]]*\]|\{[^{}]*\}|%\w+%|__\w+__|@\w+@|#\w+#|\$\(.*\)?|\$[A-Za-z_][\w.:]*|\$\d|[:@][a-z_]+)$`,
    String.raw`[$#%]\{[\w.:-]*(?:\}|$)|\{\{|\{%|<%|<\?|\{\w*\}|^%[-\d.]*[a-z]$|%\(\w+\)s|%[sv](?![a-z\d])|\.\.\.|…|«`,
    String.raw`^[^\p{L}\p{N}]*$|xxxx|\*\*\*|^x+$|^(?:your|insert|enter|replace|put|paste)[-_ ]|^your|[-_ ]here$|redacted|placeholder`,
  ].join("|"),
  "iu",
);
/** Addresses, paths, patterns and alphabets, however random they look. */
const NOT_DATA =
  /^[a-z][\w+.-]*:\/\/|^(?:arn|urn|data):|^(?:~|\.\.?)\/|^(?:\/[a-z_:][a-z\d_.:-]*)+\/?$|^[A-Z]:\\|\(\?[=:!i<P]|\[[^\]]{0,20}(?:a-z|A-Z|0-9)|\\[dwsS][+*{]|abcdefghijklmnopqrstuvwxyz|ABCDEFGHIJKLMNOPQRSTUVWXYZ/;
/** Tags, selectors, rules of validation, calls, options, versions, colours and quantities. */
const MARKUP =
  /^<\/?\w|^[#.][a-z][a-z_-]*$|\w\[[\w-]+[=\]]|^[a-z_]+(?:[|,][a-z_]+(?:[:=][\w,.]+)?)+$|^(?:min|max|size):\d|^[\w.:$]+\(.*\);?$|^[~^]?\d+\.\d+\.\d+|^--?[a-z][a-z-]*=?$|^#[\da-f]{3,8}$|^\d{1,4}(?:px|r?em|ms|[smhd])$|\.[*+]|^\^.*\$$/i;
const FILE_NAME =
  /\.(?:pem|key|crt|pub|p12|pfx|jks|json|txt|html?|ya?ml|xml|env|[jt]sx?|php|py|rb|png|svg|properties)$/i;
/** Types, modes and states. */
const TERMS =
  setOfWords(`string str text varchar char number int integer boolean bool object array bytes binary function any
  undefined null nil none true false yes off required optional nullable hidden hashed encrypted masked filtered include omit
  same origin basic bearer digest plain plaintext bcrypt scrypt unknown empty blank missing invalid valid unset not set
  enabled disabled auto default value name field input current new old confirm confirmed confirmation lock error todo
  sensitive write only read id sha md base utf oauth hs rs jwt ignored unused env file prompt stdin ask user api access refresh client reset forgot`);
/** These make a made-up value of `my-secret-key`, while `user-secret-key` names one. */
const MADE_UP = setOfWords(
  "my super very top dev development test testing insecure unsafe change changeme strong random",
);
const FUNCTION_WORDS =
  setOfWords(`a an the is are was be not no must should can cannot has have to of for in on at with and or
  your you this that if too does do please invalid required de la le el du des da di der die das und ist nicht est`);

/** As `hunter22` is, and `0004_alter_token_options` is not. */
function isOneWord(text: string): boolean {
  return text.length >= MIN_MIXED_LENGTH && !/[a-z]{3}[_-][a-z]{3,}[_-][a-z]{3}/.test(text);
}

/** Names something that is kept elsewhere: `auth.password.label`, `DB_PASSWORD_2`, `X-Api-Key`, `server.key`. */
function isReference(text: string): boolean {
  if (FILE_NAME.test(text) || /^x-[a-z-]+$/i.test(text)) return true;
  if (/^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(text)) return wordsOfName(text).some(isSecretWord) || !/\d/.test(text);
  return /^[@$]?[A-Za-z_][A-Za-z_-]*\d?(?:(?:[./#\\]{1,2}|::?|->)[A-Za-z_][A-Za-z_-]*\d?)+$/.test(text);
}

/** The name again, the name of a field, a type, or a label such as `API-Schlüssel`. */
function isTerm(text: string, name: string): boolean {
  if (/[^ -~]|:$|^[A-Z][A-Za-z]*(?:-[A-Za-z]+)+$/.test(text)) return true;
  if (/[^\w-]/.test(text)) return false;
  const words = wordsOfName(text);
  if (words.length === 0) return false;
  const nameWords = wordsOfName(name);
  if (words.join("") === nameWords.join("")) return true;
  // `USER_PASSWORD = "password"` names a field, and `DB_PASSWORD = "password"` is one.
  if (/^(?:pass|password|secret)$/.test(text)) return nameWords.includes(text) && !nameWords.some(isServiceWord);
  if (/password|secret/.test(text) && nameWords.join("").includes(text)) return true;
  if (words.some((word) => MADE_UP.has(word))) return false;
  if (!words.some(isSecretWord)) return words.every((word) => TERMS.has(word));
  // A constant such as `API_KEY = "stripe_api_key"` names a setting, where `password: "shop-password"` gives one.
  const isConstant =
    !/[a-z]/.test(name) && !nameWords.some((word) => word === "secret" || (word !== "key" && isServiceWord(word)));
  return isConstant || words.every((word) => isSecretWord(word) || TERMS.has(word) || nameWords.includes(word));
}

/** `keyboard cat`, and not a sentence or a label. */
function isPassphrase(text: string): boolean {
  if (!/^[a-z\d]+(?: [a-z\d]+)+$/.test(text)) return false;
  const words = text.split(" ");
  if (words.some((word) => MADE_UP.has(word)) && words.some(isSecretWord)) return true;
  return !words.some((word) => FUNCTION_WORDS.has(word) || isSecretWord(word) || TERMS.has(word));
}
