// Messages that a platform names by generated members or looks up itself: Android, Apple, .NET and Flutter.

import type { Framework } from "../../model/framework.ts";
import { fileNameOf } from "../../text/paths.ts";
import { argumentsOf } from "../shared/literals.ts";
import { membersWritten, writtenIn } from "../shared/written.ts";
import { keysIn, useMessage } from "./keys.ts";

export const androidStrings: Framework = {
  id: "android-strings",
  languages: ["java", "kotlin", "xml", "catalog"],
  mayApply: (_, text) => /(?:R|Res)\.(?:string|plurals|array)|@string\//.test(text),
  read(file) {
    const isMarkup = file.path.endsWith(".xml");
    for (const { end, groups } of isMarkup ? writtenIn(file, IN_MARKUP) : membersWritten(file, RESOURCE))
      if (groups[0] !== "android.") useMessage(file, "android", [groups[1] as string], end - 1);
  },
};

export const appleStrings: Framework = {
  id: "apple-strings",
  languages: ["swift", "objc"],
  mayApply: (_, text) => /[lL]ocalized|import SwiftUI/.test(text),
  read(file) {
    for (const call of file.callsNamed((name) => LOCALIZES.test(name))) {
      const { positional, get } = argumentsOf(file, call.args);
      const argument = call.name === "String" ? get("localized") : positional[0];
      for (const [key, position] of keysIn(file, argument)) useMessage(file, "apple", [key], position);
    }
    for (const { start, groups } of writtenIn(file, /"([^"\n]+)"\.localized\b/g))
      useMessage(file, "apple", [groups[0] as string], start);
  },
};

export const dotnetResources: Framework = {
  id: "dotnet-resources",
  languages: ["csharp", "razor", "vbnet"],
  mayApply: (path, text) =>
    !/\.designer\.\w+$/i.test(path) &&
    /(?:Resources?|Strings?|Messages|Texts|\bSR)\.[A-Z]|ocalizer|\.GetString\("/.test(text),
  read(file) {
    for (const { end, groups } of writtenIn(file, RESOURCE_CLASS))
      useMessage(file, "resx", [`${groups[0]}.${groups[1]}`], end - 1);
    const own = fileNameOf(file.path).replace(/\..*/, "");
    for (const { start, groups } of writtenIn(file, LOCALIZER)) {
      const [isShared, key = ""] = groups;
      const shared = [`SharedResource.${key}`, `SharedResources.${key}`];
      useMessage(file, "resx", isShared ? [...shared, key] : [`${own}.${key}`, ...shared, key], start);
    }
  },
};

export const flutterMessages: Framework = {
  id: "flutter-messages",
  languages: ["dart"],
  mayApply: (_, text) => /l10n|[lL]ocalizations|\bS\.(?:of|current)/.test(text),
  read(file) {
    for (const { end, groups } of writtenIn(file, LOCALIZATIONS))
      useMessage(file, "arb", [groups[0] as string], end - 1);
  },
};

/** `android.R.string.ok` is the platform's own. `MR` and `Res` are those of Kotlin Multiplatform. */
const RESOURCE = /(?<![\w.])((?:\w+\.){0,12})(?:M?R|Res)\.(?:strings?|plurals|array)\.(\w+)/g;
const IN_MARKUP = /[">]()@string\/(\w+)/g;
/** SwiftUI takes a literal title for a key. */
const LOCALIZES =
  /^(?:NSLocalizedString\w*|LocalizedString(?:Key|Resource)|String|Text|Label|Button|Toggle|Section|Picker|Menu|Link|NavigationLink|(?:Text|Secure)Field|navigationTitle|alert|confirmationDialog|accessibility(?:Label|Hint)|help)$/;
const RESOURCE_CLASS = /\b(\w{0,60}(?:Resources?|Strings|Messages|Texts)|SR)\.([A-Z]\w*)\b(?!\()/g;
const LOCALIZER = /(?:([sS]hared)?(?:[lL]ocalizer|\bL)\[|(?:[lL]ocalizer|[rR]esourceManager)\.GetString\()"([^"\n]+)"/g;
const LOCALIZATIONS =
  /(?:\b(?:\w*Localizations|S|L10n)\.(?:of\(\w+\)|current)|\b(?:l10n|localizations))[!?]?\s*\.(\w+)\b(?!\.dart)/g;
