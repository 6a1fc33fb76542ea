// Laravel's Blade: PHP in echoes, directives and the bound attributes of components.

import { php } from "../php/index.ts";
import { templateLanguage } from "../templates/template.ts";
import { bladeProgram, bladeRegions } from "./program.ts";

export const blade = templateLanguage({
  id: "blade",
  title: "Blade",
  extensions: [".blade.php"],
  host: php,
  regionsIn: bladeRegions,
  program: bladeProgram,
});
