// Reads the URL, method and arguments of one mark, with a hole for each part that comes from elsewhere.

import { UNKNOWN } from "../../model/facts.ts";
import type { CallView, FileView } from "../../model/framework.ts";
import type { TextRange } from "../../model/language.ts";
import { COMPUTED } from "../../model/marks.ts";
import { holePlaceholder, type ParameterHole, type UrlArgument, type UrlHole } from "../../model/requests.ts";
import { givenValue, isRecord, literalOf, recordOf, stringOf } from "../shared/literals.ts";
import { childRanges, descendantsOf, fieldRange, typeOf, unwrapped } from "../shared/nodes.ts";

/** The name of something that holds a path or a part of one. */
export const URL_NAME = /url|uri|path|endpoint|route|resource|prefix|base|host|origin|api|server|backend/i;
const PATH_PARAMETER =
  /^(?!.*(?:base|host|origin|server|prefix|root))(?:.*(?:url|uri|path|endpoint|route)|resource|input)$/i;
const URL_KEYS = ["url", "uri", "path", "endpoint", "method"];
const NAME = /^[\p{L}_$][\p{L}\p{N}_$]*(?:\.#?[\p{L}_$][\p{L}\p{N}_$]*)*$/u;
const SELF_MEMBER = /^this\.#?[\w$]+$/;
/** `/users/{id}`, as generated clients write it. */
const TEMPLATE_PARAMETER = /\{[\w-]+\}|(?<=\/):\w+/g;
const MAX_ARGUMENTS = 4;
const MAX_DEPTH = 4;
/** Other text may be a secret, and is not stored. */
const STORABLE = /^[\w\p{L}<>\uD800{}:/.*@~%+,-]{0,300}$/u;

export class UrlReader {
  private readonly found: UrlHole[] = [];
  private depth = 0;

  /** Only the parameters of `symbol` become holes. */
  constructor(
    private readonly file: FileView,
    private readonly symbol: number,
  ) {}

  get holes(): readonly UrlHole[] | undefined {
    return this.found.length > 0 ? this.found : undefined;
  }

  /** Without its query. */
  url(range: TextRange | undefined): string {
    if (!range) return "";
    if (this.depth > MAX_DEPTH) return COMPUTED;
    this.depth++;
    const text = this.spell(range).replace(/[?#].*/s, "");
    this.depth--;
    // In `fetch(BASE + p)`, the parameter is a path whatever its name.
    const last = this.found.length - 1;
    const hole = this.found[last];
    const isTail = text.endsWith(holePlaceholder(last)) && !/[/=_.:-]<hole\uD800\d+>$/.test(text);
    if (this.depth === 0 && hole && "parameter" in hole && isTail) this.found[last] = { ...hole, isPath: true };
    return STORABLE.test(text) ? text.replace(TEMPLATE_PARAMETER, COMPUTED) : COMPUTED;
  }

  /** An entry of a record of settings, which may also come from the caller. `absent` counts when there is none. */
  entry(settings: TextRange | undefined, key: string, absent: string): string {
    if (!settings) return absent;
    const { file } = this;
    const record = recordOf(file, settings);
    const value = record.get(key);
    const [rest, ...others] = this.restsOf(settings).filter((each) => !value || each.start > value.start);
    const own = value && (key === "method" ? this.text(value) : this.url(value));
    if (!rest) return own ?? absent;
    const hole = others.length === 0 ? this.parameterAt(rest) : undefined;
    if (!hole || hole.key) return own ?? COMPUTED;
    return this.add({ parameter: hole.parameter, key, or: own ?? absent, isPath: key !== "method" });
  }

  /** A method, or an argument that may be one. */
  text(range: TextRange): string {
    const value = givenValue(this.file, range);
    const [left, right] = /\|\||\?\?/.test(operatorOf(this.file, value)) ? childRanges(value) : [];
    const hole = left && this.parameterAt(left);
    if (hole) return this.add({ ...hole, or: literalOf(this.file, right) });
    const text = this.spell(range).replace(/[?#].*/s, "");
    return STORABLE.test(text) ? text : COMPUTED;
  }

  argumentsOf({ args }: CallView): UrlArgument[] {
    const { file } = this;
    return args.slice(0, MAX_ARGUMENTS).map((range, at): UrlArgument => {
      if (!isRecord(file, range)) {
        const text = file.functionAt(range) ? COMPUTED : this.text(range);
        // What follows the URL and the method is data.
        return { text: at < 2 || /[/\uD800]/.test(text) ? text.replace(TEMPLATE_PARAMETER, COMPUTED) : COMPUTED };
      }
      const entries = recordOf(file, range).entries.filter(({ key }) => URL_KEYS.includes(key));
      const [rest, other] = this.restsOf(range);
      return {
        entries: Object.fromEntries(entries.map(({ key }) => [key, this.entry(range, key, COMPUTED)])),
        rest: rest && (other ? COMPUTED : this.text(rest)),
      };
    });
  }

  private spell(range: TextRange): string {
    const { file } = this;
    const name = unwrapped(file, range);
    const origin = file.originOf(name);
    // `let url = "/users"` with a later `url += "?…"` is still a start.
    const first = origin?.kind === "local" && origin.value && origin.value.end <= name.start ? origin.value : undefined;
    const isExtended = first && file.text({ start: first.end, end: name.start }).includes(`${file.text(name)} +=`);
    if (first && (isExtended || file.isReassigned(name)))
      return stringOf(file, first, (part) => this.part(part)) + COMPUTED;
    return stringOf(file, range, (part) => this.part(part));
  }

  private part(range: TextRange): string {
    const { file } = this;
    const call = file.callAt(range);
    if (call) return this.called(call);
    const parameter = this.parameterAt(range);
    if (parameter) return (!parameter.key && file.isReassigned(range) ? COMPUTED : "") + this.add(parameter);
    const member = file.memberAt(range);
    if (member?.object && member.name === "href" && file.callAt(givenValue(file, member.object))?.name === "URL")
      return this.url(member.object);
    const text = file.text(range);
    if (/^(?:window\.)?location\.origin$/.test(text)) return "";
    const mayBeUrl = text.length < 100 && NAME.test(text) && (URL_NAME.test(text) || /[A-Z]{3}/.test(text));
    const of = mayBeUrl ? file.expressionAt(range) : UNKNOWN;
    return of === UNKNOWN ? COMPUTED : this.add({ of, member: SELF_MEMBER.test(text) ? member?.name : undefined });
  }

  private called(call: CallView): string {
    const { file } = this;
    const { name, receiver, args, callee } = call;
    if (this.depth > MAX_DEPTH) return COMPUTED;
    const inner = (range: TextRange | undefined): string => {
      this.depth++;
      const text = range ? this.spell(range) : "";
      this.depth--;
      return text;
    };
    if (call.isNew) return name === "URL" ? inner(args[1]) + inner(args[0]) : COMPUTED;
    if (name === "encodeURI" || name === "String") return inner(args[0]);
    if (receiver && (/^(?:toString|to(?:Upper|Lower)Case|trim)$/.test(name) || keepsPath(file, call)))
      return inner(receiver);
    const written = file.text(callee);
    const mayBeUrl = URL_NAME.test(written) && !name.startsWith("encode");
    if (!mayBeUrl && !(args[0] && /^["'`]\//.test(file.text(args[0])))) return COMPUTED;
    this.depth++;
    const given = this.argumentsOf(call);
    this.depth--;
    return this.add({ of: file.calleeOf(call), member: SELF_MEMBER.test(written) ? name : undefined, args: given });
  }

  /** `url`, `options.method`, or the `url` of `function send({ url })`. */
  private parameterAt(range: TextRange): ParameterHole | undefined {
    const { file } = this;
    const value = givenValue(file, range);
    const member = file.memberAt(value);
    const head = member?.object ? unwrapped(file, member.object) : value;
    const origin = file.originOf(head);
    const name = member?.name ?? file.text(value);
    const isPath = PATH_PARAMETER.test(name) || undefined;
    const own = origin && file.symbols[this.symbol]?.function;
    for (const [parameter, declared] of own?.parameters.entries() ?? []) {
      const isNamed = origin?.kind === "parameter" && origin.of.start === own?.start && origin.index === parameter;
      if (isNamed && declared.name === file.text(head)) {
        const or = member ? undefined : defaultOf(file, declared, name);
        return { parameter, key: member?.name, or, isPath };
      }
      if (member || !URL_KEYS.includes(name) || !file.text(declared).startsWith("{")) continue;
      if (descendantsOf(declared, "shorthand_property_identifier_pattern").some((each) => file.text(each) === name))
        return { parameter, key: name, or: defaultOf(file, declared, name), isPath };
    }
    return undefined;
  }

  /** What is spread into a record, or the value itself if it is no record. */
  private restsOf(settings: TextRange): TextRange[] {
    if (!isRecord(this.file, settings)) return this.file.text(settings) === "undefined" ? [] : [settings];
    return recordOf(this.file, settings)
      .positional.filter((each) => typeOf(each) === "spread_element")
      .flatMap(childRanges);
  }

  private add(hole: UrlHole): string {
    return holePlaceholder(this.found.push(hole) - 1);
  }
}

/** A replacement that fills in a parameter, or takes a slash or a host away. */
function keepsPath(file: FileView, { name, args: [pattern, replacement] }: CallView): boolean {
  if (name !== "replace" || !pattern) return false;
  const text = file.text(pattern);
  return (
    /^["'`][{:]/.test(text) || (/^\/\^?\\\/\+?\$?\/|^["']https?:/.test(text) && literalOf(file, replacement) === "")
  );
}

function operatorOf(file: FileView, range: TextRange): string {
  const operator = file.is(range, "binary") ? fieldRange(range, "operator") : undefined;
  return operator ? file.text(operator) : "";
}

/** The `"GET"` of `method = "GET"`. */
function defaultOf(file: FileView, parameter: TextRange, name: string): string | undefined {
  if (name !== "method") return undefined;
  const around = file.text({ start: parameter.start, end: parameter.end + 12 });
  return /\bmethod\b[^,=]*=\s*["'](\w+)["']/.exec(around)?.[1];
}
