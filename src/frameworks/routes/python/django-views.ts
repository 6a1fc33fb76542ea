// What Django's views answer to: the methods that decorators allow, and the actions that generic classes supply.

import type { FileView, Framework, SymbolView } from "../../../model/framework.ts";
import type { Action } from "../../../model/marks.ts";
import { decoratorsOf } from "../../shared/decorators.ts";
import { literalOf, namesIn, stringOf } from "../../shared/literals.ts";
import { actionsOf } from "../../shared/resources.ts";
import { nameIn } from "../../shared/targets.ts";

export const djangoViews: Framework = {
  id: "django-views",
  languages: ["python"],
  mayApply: (_, text) => /rest_framework|django\.views|django\.contrib\.auth(?:\.| import .*)views/.test(text),
  read(file) {
    for (const symbol of file.symbols) {
      if (symbol.kind === "class") readBases(file, symbol);
      else if (symbol.function) readDecorators(file, symbol);
      else if (/^lookup_(?:field|url_kwarg)$/.test(symbol.name) && symbol.parent) {
        const name = literalOf(file, symbol.value);
        if (name) file.mark({ type: "action", symbol: symbol.parent.index, name: "", respells: [ITEM, `<${name}>`] });
      }
    }
  },
};

const ITEM = "<pk>";

export const VIEWSET_ACTIONS: readonly Action[] = actionsOf(
  { list: "list", create: "create", show: "retrieve", replace: "update", update: "partial_update", destroy: "destroy" },
  { item: ITEM },
);

/** For each word in the name of a generic view or mixin: its HTTP methods, and the actions that serve them. */
const WORDS: Readonly<Record<string, Readonly<Record<string, readonly [string, ...string[]]>>>> = {
  List: { get: ["list"] },
  Create: { post: ["create"] },
  Retrieve: { get: ["retrieve"] },
  Update: { put: ["update"], patch: ["partial_update", "update"] },
  Destroy: { delete: ["destroy"] },
};
const VIEWSETS: Readonly<Record<string, string>> = {
  ModelViewSet: "ListCreateRetrieveUpdateDestroy",
  ReadOnlyModelViewSet: "ListRetrieve",
};
const READING = /^(?:Template|Redirect|List|Detail|\w*Archive\w*|DateDetail)View$/;
const EDITING = /^(?:Form|Create|Update|Delete|Login|Password(?:Change|Reset|ResetConfirm))View$/;
const ALLOWED: Readonly<Record<string, readonly string[]>> = {
  require_GET: ["GET"],
  require_POST: ["POST"],
  require_safe: ["GET", "HEAD"],
  api_view: ["GET"],
  require_http_methods: [],
};

function readBases(file: FileView, { index: symbol, supertypes }: SymbolView): void {
  const supply = (name: string, via: readonly string[] = []): void => file.mark({ type: "action", symbol, name, via });
  for (const base of supertypes) {
    const names = file.importOf(base);
    const name = names.at(-1) ?? "";
    if (nameIn(names, /^django\b/) !== undefined) {
      if (READING.test(name) || EDITING.test(name)) supply("get");
      if (EDITING.test(name)) supply("post", ["form_valid"]);
    } else if (nameIn(names, /^rest_framework\b/) !== undefined) {
      const words = Object.entries(WORDS).filter(([word]) => (VIEWSETS[name] ?? name).includes(word));
      for (const [verb, actions] of words.flatMap(([, verbs]) => Object.entries(verbs)))
        supply(name.endsWith("APIView") ? verb : actions[0], actions);
    }
  }
}

function readDecorators(file: FileView, view: SymbolView): void {
  for (const { name, args } of decoratorsOf(file, view)) {
    const listed = namesIn(file, args.get("methods", "http_method_names") ?? args.positional[0]);
    const methods = listed.map((method) => method.toUpperCase());
    const mark = { type: "action", name: view.name } as const;
    if (Object.hasOwn(ALLOWED, name)) {
      for (const method of methods.length > 0 ? methods : (ALLOWED[name] ?? []))
        file.mark({ ...mark, symbol: view.index, method });
    } else if (name === "action" && view.parent) {
      const detail = args.get("detail");
      const item = detail && file.text(detail) === "True" ? `/${ITEM}` : "";
      const own = args.get("url_path");
      const path = `${item}/${own ? stringOf(file, own) : view.name}`;
      for (const method of methods.length > 0 ? methods : ["GET"])
        file.mark({ ...mark, symbol: view.parent.index, method, path });
    }
  }
}
