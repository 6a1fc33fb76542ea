// Finds the credentials that well-known calls take by position, as in `getConnection(url, "app", "…")`.

import { Suspicion } from "./names.ts";
import type { SecretSearch } from "./search.ts";

export function findCallArguments(search: SecretSearch): void {
  for (const { 0: call, index } of search.text.matchAll(CALL)) {
    const name = call.slice(0, -1).replaceAll(" ", "");
    const [position, suspicion] = ARGUMENTS.get(name) as Argument;
    const start = argumentAt(search, index + call.length, position);
    const value = start === undefined ? undefined : search.quotedAt(start);
    if (value) search.judge(value, suspicion);
  }
}

type Argument = readonly [position: number, suspicion: Suspicion];

const taking = (position: number, suspicion: Suspicion, names: string): [string, Argument][] =>
  names.split(/\s+/).map((name) => [name, [position, suspicion]]);

const ARGUMENTS = new Map([
  ...taking(0, Suspicion.High, "HMAC256 HMAC384 HMAC512 hmacShaKeyFor SecretKeySpec SymmetricSecurityKey cookieParser"),
  ...taking(0, Suspicion.High, "NewCookieStore Fernet bcrypt bcrypt.hash bcrypt.hashSync Hash::make hashpw"),
  ...taking(0, Suspicion.High, "passwordEncoder.encode GenerateFromPassword password_hash generate_password_hash"),
  ...taking(
    1,
    Suspicion.High,
    `NetworkCredential PasswordAuthentication UsernamePasswordCredentials BasicAWSCredentials
    HTTPBasicAuth HTTPDigestAuth BasicAuth SetBasicAuth setBasicAuth basicAuth basic_auth Credentials.basic UserPassword
    jwt.sign jwt.verify jwt.encode jwt.decode JWT.encode JWT.decode JWT::encode createHmac signWith WiFi.begin auth=`,
  ),
  ...taking(1, Suspicion.Medium, "login authenticate"),
  ...taking(2, Suspicion.High, "getConnection mysqli_connect mysql_connect mysqli PDO PlainAuth Sequelize hash_hmac"),
  ...taking(3, Suspicion.High, "mysql_real_connect"),
]);
const CALL = new RegExp(
  `\\b(?:${[...ARGUMENTS.keys()].join("|").replaceAll(".", "\\.").replace("=", " ?= ?")})\\(`,
  "g",
);
const CONVERSION = /\s{0,80}(?:\[\]byte\(|[\w.]{0,40}GetBytes\()?/y;
const MAX_ARGUMENTS_LENGTH = 400;

function argumentAt(search: SecretSearch, start: number, position: number): number | undefined {
  const { text } = search;
  let at = start;
  for (let passed = 0, depth = 0; passed < position; at++) {
    const character = text[at];
    if (character === undefined || depth < 0 || at > start + MAX_ARGUMENTS_LENGTH) return undefined;
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character)) depth--;
    else if (character === "," && depth === 0) passed++;
    else if ("\"'`".includes(character)) at = (search.quotedAt(at)?.end ?? at + 1) - 1;
  }
  return at + (search.match(CONVERSION, at)?.[0].length ?? 0);
}
