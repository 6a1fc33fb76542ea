// Terraform and OpenTofu. The files of one folder are one module.

import grammar from "tree-sitter-wasm/hcl/tree-sitter-hcl.wasm" with { type: "file" };
import type { Language, LookupRules, SyntaxRules } from "../../model/language.ts";
import { folderOf } from "../../text/paths.ts";
import { firstFile } from "../shared/files.ts";
import { folderNamespace, joinPath } from "../shared/paths.ts";
import { addresses, assignment, block } from "./blocks.ts";
import query from "./query.scm" with { type: "text" };
import { terraformSecrets } from "./secrets.ts";
import variablesQuery from "./variables.scm" with { type: "text" };

const MAIN_FILES = ["main.tofu", "main.tf"];

const syntax: SyntaxRules = { namespaceOf: (path) => folderNamespace(folderOf(path)) };

const lookup: LookupRules = {
  family: "terraform",
  modules: {
    locate(specifier, from, tree) {
      const folder = joinPath(folderOf(from.path), specifier);
      const mains = MAIN_FILES.map((name) => joinPath(folder, name));
      return firstFile(mains, tree) ?? { namespace: folderNamespace(folder) };
    },
  },
};

export const terraform: Language = {
  id: "terraform",
  title: "Terraform, OpenTofu",
  extensions: [".tf", ".tofu"],
  reader: { grammar, query, expand: { addresses, block } },
  syntax,
  lookup,
  secretsIn: terraformSecrets,
};

export const tfvars: Language = {
  id: "tfvars",
  title: "Terraform variables",
  extensions: [".tfvars"],
  reader: { grammar, query: variablesQuery, expand: { assignment } },
  syntax,
  lookup,
  withholdsValues: true,
};
