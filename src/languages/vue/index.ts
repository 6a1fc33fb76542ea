// Vue single-file components.

import type { Language } from "../../model/language.ts";
import { camelCase, locateComponent, pascalCase } from "./components.ts";
import { componentLookup, componentSyntax } from "./template.ts";
import { tokenizeVue } from "./tokenize.ts";

export const vue: Language = {
  id: "vue",
  title: "Vue",
  extensions: [".vue"],
  reader: { tokenize: tokenizeVue },
  syntax: {
    ...componentSyntax,
    // `<user-card` stands for `UserCard`, and `user-card` for `userCard`.
    namePattern: /^<?[A-Za-z_$][\w$]*(?:-\w+)*$/,
    canonicalName: (name) => (name.startsWith("<") ? pascalCase(name.slice(1)) : camelCase(name)),
  },
  lookup: {
    ...componentLookup,
    modules: { ...componentLookup.modules, locate: locateComponent },
  },
};
