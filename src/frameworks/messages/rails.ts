// Rails: `t("key")`, the lazy `t(".key")` that a view or an action completes, and the keys of models and validations.

import type { CallView, FileView, Framework } from "../../model/framework.ts";
import { snakeCase } from "../../text/nouns.ts";
import { argumentsOf, literalOf, namesIn } from "../shared/literals.ts";
import { RUBY_LANGUAGES } from "../shared/ruby.ts";
import { keysIn, useMessage } from "./keys.ts";

export const railsMessages: Framework = {
  id: "rails-messages",
  languages: RUBY_LANGUAGES,
  mayApply: (_, text) => /\bt!?[ (]+["':]|translate|I18n|errors\.add|validates |human|i18n_subject/.test(text),
  read(file) {
    for (const call of file.callsNamed((name) => Object.hasOwn(READERS, name))) READERS[call.name]?.(file, call);
  },
};

const READERS: Readonly<Record<string, (file: FileView, call: CallView) => void>> = {
  t: readTranslation,
  "t!": readTranslation,
  translate: readTranslation,
  default_i18n_subject: (file, { namePosition }) =>
    useMessage(file, "keys", lazyKeys(file, ".subject", namePosition), namePosition),
  human_attribute_name(file, call) {
    const model = call.receiver ? modelKey(file.text(call.receiver)) : modelAround(file, call);
    for (const [name, position] of keysIn(file, call.args[0]))
      useMessage(
        file,
        "keys",
        [...SCOPES.map((at) => `${at}.attributes.${model}.${name}`), `attributes.${name}`],
        position,
      );
  },
  human(file, { receiver, namePosition }) {
    const model = receiver && /^([\w:]+)\.model_name$/.exec(file.text(receiver))?.[1];
    const keys = model ? SCOPES.map((scope) => `${scope}.models.${modelKey(model)}`) : [];
    if (model) useMessage(file, "keys", keys, namePosition);
  },
  add(file, call) {
    const [attribute, kind] = argumentsOf(file, call.args).positional;
    if (!call.receiver || file.text(call.receiver) !== "errors" || !kind || !file.text(kind).startsWith(":")) return;
    useError(file, call, literalOf(file, attribute), file.text(kind).slice(1));
  },
  validates(file, call) {
    const { positional, entries } = argumentsOf(file, call.args);
    for (const { key, value } of entries) {
      const options = file.text(value);
      const kind = /\bmessage\b/.test(options) ? /\bmessage: :(\w+)/.exec(options)?.[1] : ERRORS.get(key);
      for (const attribute of kind ? positional : []) useError(file, call, literalOf(file, attribute), kind as string);
    }
  },
};

const SCOPES = ["activerecord", "activemodel"];
/** The error that each validator adds. */
const ERRORS = new Map([
  ["presence", "blank"],
  ["absence", "present"],
  ["uniqueness", "taken"],
  ["format", "invalid"],
  ["inclusion", "inclusion"],
  ["exclusion", "exclusion"],
  ["acceptance", "accepted"],
  ["confirmation", "confirmation"],
]);
const LAZY_PLACE = /(?:^|\/)app\/(views|controllers|mailers|components)\/([^.]+)/;

function readTranslation(file: FileView, call: CallView): void {
  if (call.receiver && !/^(?:(?:::)?I18n|helpers|h|view_context|self)$/.test(file.text(call.receiver))) return;
  const { positional, get } = argumentsOf(file, call.args);
  const scope = get("scope");
  if (scope && !/^(?:[[:"']|%[iw])/.test(file.text(scope))) return;
  for (const [key, position] of keysIn(file, positional[0])) {
    const keys = key.startsWith(".") ? lazyKeys(file, key, position) : [[...namesIn(file, scope), key].join(".")];
    useMessage(file, "keys", keys, position);
  }
}

/** `.title` is `users.form.title` in `users/_form.html.erb`, and `users.show.title` in `UsersController#show`. */
function lazyKeys(file: FileView, key: string, position: number): string[] {
  const [, folder, path = ""] = LAZY_PLACE.exec(file.path) ?? [];
  const scope = path.replace(/(?:^|\/)_?/g, ".").slice(1);
  if (folder === "views" || folder === "components") return [scope + key];
  if (!folder) return [];
  const owner = scope.replace(/_controller$/, "");
  return [`${owner}.${file.symbolAround(position).name}${key}`, owner + key];
}

/** In the order in which Active Model looks. */
function useError(file: FileView, call: CallView, attribute: string | undefined, kind: string): void {
  const model = modelAround(file, call);
  const own = [`models.${model}.attributes.${attribute}`, `models.${model}`, "messages"];
  const places = SCOPES.flatMap((scope) => own.map((place) => `${scope}.errors.${place}`));
  const keys = [...places, `errors.attributes.${attribute}`, "errors.messages"].map((place) => `${place}.${kind}`);
  useMessage(file, "keys", keys, call.namePosition);
}

function modelAround(file: FileView, { namePosition }: CallView): string {
  const names: string[] = [];
  for (let at = file.symbolAround(namePosition); at.parent; at = at.parent) if (!at.function) names.unshift(at.name);
  return modelKey(names.join("::"));
}

function modelKey(name: string): string {
  return snakeCase(name).replace(/::|\./g, "/");
}
