// Credentials in Terraform code, and every value in a variables file, stay out of the index.

import { expect, test } from "bun:test";
import { languageNamed, languageOf } from "../../../src/languages/registry.ts";
import { parseFile } from "../../../src/parse/parse.ts";
import { maskRanges } from "../../../src/text/secrets/blanks.ts";

const SECRETS = {
  "a variable's default": 'variable "db_password" {\n  description = "visible"\n  default = "zebra"\n}\n',
  "a default above its marker":
    'variable "a" {\n  description = "visible"\n  default = ["zebra"]\n  sensitive = true\n}\n',
  "a heredoc": 'resource "a" "b" {\n  private_key = <<-EOT\n    "zebra\n    zebra\n  EOT\n  size = "visible"\n}\n',
  "a nested map": 'locals {\n  secrets = {\n    first = "zebra"\n    "second" : "zebra"\n  }\n  size = "visible"\n}\n',
  "a fallback": 'provider "a" {\n  token = coalesce(var.visible, "zebra")\n}\n',
  "a condition": 'provider "a" {\n  client_secret = var.visible ? "zebra" : "zebra"\n}\n',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is Terraform's interpolation
  "a template": 'locals {\n  admin_pass = "zebra${lookup(var.visible, "zebra")}zebra"\n}\n',
  "a named value":
    'locals {\n  env = [{ value = "zebra", name = "API_KEY" }, { name = "MODE", value = "visible" }]\n}\n',
  "a secure parameter": 'resource "a" "visible" {\n  type = "SecureString"\n  value = "zebra"\n}\n',
  "a secret's data": 'resource "kubernetes_secret" "visible" {\n  data = {\n    user = "zebra"\n  }\n}\n',
  "a call of sensitive": 'locals {\n  visible = sensitive("zebra")\n}\n',
};

async function indexed(path: string, text: string) {
  const language = languageOf(path);
  if (!language) throw new Error(`no language reads ${path}`);
  return JSON.stringify(await parseFile(path, text, language, languageNamed));
}

for (const [name, text] of Object.entries(SECRETS)) {
  test(`${name} is blanked in place`, async () => {
    for (const saved of [text, text.replaceAll("\n", "\r\n")]) {
      const redacted = maskRanges(saved, JSON.parse(await indexed("main.tf", saved)).secrets);
      expect(redacted).toHaveLength(saved.length);
      expect(redacted).toContain("visible");
      expect(redacted).not.toContain("zebra");
      expect(await indexed("main.tf", saved)).not.toContain("zebra");
    }
  });
}

test("an ordinary value is searchable", async () => {
  expect(await indexed("main.tf", 'resource "a" "b" {\n  size = "zebra"\n}\n')).toContain("zebra");
});

test("a variables file gives only its keys", async () => {
  const found = await indexed("live.tfvars", '# zebra\nregion = "zebra"\ntags = { zebra = "zebra" }\n');
  expect(found).toContain("region");
  expect(found).not.toContain("zebra");
});
