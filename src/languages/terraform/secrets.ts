// Finds the literals that Terraform code gives to anything named or marked as a secret.

import type { TextRange } from "../../model/language.ts";
import { Suspicion } from "../../text/secrets/names.ts";
import { isCredential } from "../../text/secrets/values.ts";

const SECRET_NAME =
  /passw(?:or)?d|passphrase|secret|credential|token|connection_?string|[a-z][_-]?key$|private_key|webhook|(?:^|[^a-z])(?:pass|pwd|pw|psk|pat|sas|dsn|auth)(?:$|[^a-z])/i;
/** Such a name only points at a secret. */
const POINTER = /_(?:arns?|name|type|enabled|length|policy)$/i;
/** The attributes that hold what a block stands for. */
const VALUE_KEY = /^(?:default|values?|data|string_value|plaintext|plaintext_value|content)$/;
const CODE = /#.*|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|<<-?([A-Za-z_][\w-]*)\r?\n|[\w-]+|[=!<>]=|=>|["{}[\]()=:,\n]/g;
const TEMPLATE = /\\.|[$%]{2}\{|[$%]\{|"|\n[ \t]*[\w-]*/g;
const KEY_END = /^"[ \t]*(?:=(?![=>])|:)/;

/** One attribute. Whether it is secret may show only further down its block. */
interface Attribute {
  readonly key: string;
  readonly block: Level;
  isSecret: boolean;
}

/** A pair of brackets, or an interpolation. */
interface Level {
  readonly outer: Attribute | undefined;
  /** What closes the string that goes on after this interpolation. */
  readonly closer?: string;
  attribute?: Attribute | undefined;
  isMarked: boolean;
}

export function terraformSecrets(text: string): TextRange[] {
  const scanner = new Scanner(text);
  scanner.scan();
  for (const attribute of scanner.attributes) {
    const { key, block } = attribute;
    attribute.isSecret ||= isSecretName(key) || (block.isMarked && VALUE_KEY.test(key)) || !!block.outer?.isSecret;
  }
  return scanner.literals.filter(({ start, end, attribute }) => {
    const value = text.slice(start, end);
    // A heredoc of several lines is no label or reference.
    return attribute.isSecret && (/\S\s*\n\s*\S/.test(value) || isCredential(value, Suspicion.High, attribute.key));
  });
}

function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && !POINTER.test(name);
}

class Scanner {
  /** Outer before inner. */
  readonly attributes: Attribute[] = [];
  readonly literals: (TextRange & { readonly attribute: Attribute })[] = [];
  private readonly levels: Level[] = [{ outer: undefined, isMarked: false }];
  /** The words and strings since the last key, comma or line break. */
  private words: string[] = [];
  private at = 0;

  constructor(private readonly text: string) {}

  scan(): void {
    for (let found = this.next(CODE); found; found = this.next(CODE)) {
      const [token, heredoc] = found;
      const { level } = this;
      if (heredoc) this.at--;
      if (heredoc || token === '"') this.template(heredoc ?? token);
      else if (token === "=" || (token === ":" && !level.attribute)) this.begin(this.words.at(-1) ?? "");
      else if ("{[(".includes(token)) this.open(token);
      else if ("}])".includes(token) && this.levels.length > 1) {
        this.levels.pop();
        if (level.closer) this.template(level.closer);
      } else if (token === "\n" || token === ",") {
        level.attribute = undefined;
        this.words = [];
      } else if (/^\d{6}/.test(token)) this.keep(found.index, this.at);
      else if (/^\w/.test(token)) {
        level.isMarked ||= token === "true" && /^(?:sensitive|ephemeral)$/.test(level.attribute?.key ?? "");
        this.words.push(token);
      }
    }
  }

  private get level(): Level {
    return this.levels.at(-1) as Level;
  }

  private get attribute(): Attribute | undefined {
    return this.level.attribute ?? this.level.outer;
  }

  private next(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    this.at = found ? pattern.lastIndex : this.text.length;
    return found;
  }

  private begin(key: string): void {
    this.level.attribute = { key, block: this.level, isSecret: false };
    this.attributes.push(this.level.attribute);
    this.words = [];
  }

  private open(bracket: string): void {
    const isMarked = bracket === "{" && !this.level.attribute && this.words.some(isSecretName);
    const isSensitiveCall = bracket === "(" && this.words.at(-1) === "sensitive";
    if (isSensitiveCall && this.attribute) this.attribute.isSecret = true;
    this.levels.push({ outer: this.attribute, isMarked });
    this.words = [];
  }

  private keep(start: number, end: number): void {
    if (this.attribute) this.literals.push({ start, end, attribute: this.attribute });
  }

  /** Reads a string or heredoc up to its end or its next interpolation. */
  private template(closer: string): void {
    const start = this.at;
    for (let found = this.next(TEMPLATE); found; found = this.next(TEMPLATE)) {
      const [token] = found;
      const interpolates = token === "${" || token === "%{";
      const endsLine = token.startsWith("\n") && (closer === '"' || token.trim() === closer);
      if (!interpolates && !endsLine && token !== closer) continue;
      const content = this.text.slice(start, found.index);
      const isKey = !this.level.attribute && KEY_END.test(this.text.slice(found.index, found.index + 80));
      if (!isKey) this.keep(start, found.index);
      // `name = "DB_PASSWORD"` makes a secret of the value beside it.
      this.level.isMarked ||= /^(?:name|key|type)$/.test(this.level.attribute?.key ?? "") && /secure/i.test(content);
      this.level.isMarked ||= /^(?:name|key)$/.test(this.level.attribute?.key ?? "") && isSecretName(content);
      this.words.push(content);
      if (interpolates) this.levels.push({ outer: this.attribute, closer, isMarked: false });
      return;
    }
    this.keep(start, this.text.length);
  }
}
