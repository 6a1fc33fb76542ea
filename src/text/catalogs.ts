// Message catalogs by their paths: which files they are, and which of them are translations of another.

import { fileNameOf, folderOf } from "./paths.ts";

export type CatalogFormat = "json" | "yaml" | "php" | "properties" | "gettext" | "android" | "apple" | "resx" | "arb";

export interface CatalogPlace {
  readonly format: CatalogFormat;
  /** In lower case and with a hyphen. Empty for the catalog that a format falls back on. */
  readonly locale: string;
  /** The same for a catalog and all its translations. */
  readonly set: string;
  /** What the path says beside the locale: `admin/users` in `lang/en/admin/users.php`. */
  readonly domain: string;
}

export function catalogAt(path: string): CatalogPlace | undefined {
  const extension = path.slice(path.lastIndexOf(".") + 1);
  const format = FORMATS.get(extension);
  if (!format) return undefined;
  const bare = path.slice(0, -extension.length - 1);
  const place = (PLACES[format] ?? inCatalogFolder)(bare);
  return place && { ...place, format, locale: place.locale.toLowerCase().replace("_", "-"), set: format + place.set };
}

/**
 * The catalogs that only translate another. Of each set, the source is the one without a locale, else the English one,
 * else the first by its locale.
 */
export function translationsAmong(paths: Iterable<string>): Set<string> {
  const sets = new Map<string, (CatalogPlace & { path: string })[]>();
  for (const path of paths) {
    const place = catalogAt(path);
    if (place) sets.getOrInsert(place.set, []).push({ ...place, path });
  }
  const translations = new Set<string>();
  for (const catalogs of sets.values()) {
    const locales = catalogs.map(({ locale }) => locale).sort();
    const source = ["", "en", "en-us"].find((each) => locales.includes(each)) ?? locales.find(isEnglish) ?? locales[0];
    // Spring needs a `messages.properties`, which is often left empty beside `messages_en.properties`.
    for (const { path, format, locale } of catalogs)
      if (locale !== source && !(format === "properties" && locale === "en")) translations.add(path);
  }
  return translations;
}

export function isLocale(name: string): boolean {
  const language = LOCALE.exec(name)?.[1];
  return language !== undefined && (LANGUAGE_CODES.has(language) || (language.length === 3 && /[-_][A-Z]/.test(name)));
}

type Place = Omit<CatalogPlace, "format">;

const FORMATS = new Map<string, CatalogFormat>([
  ["json", "json"],
  ["yml", "yaml"],
  ["yaml", "yaml"],
  ["php", "php"],
  ["properties", "properties"],
  ["po", "gettext"],
  ["pot", "gettext"],
  ["xml", "android"],
  ["strings", "apple"],
  ["xcstrings", "apple"],
  ["resx", "resx"],
  ["arb", "arb"],
]);

const LOCALE = /^([a-z]{2,3})(?:[-_](?:r?[A-Za-z]{2}|[A-Za-z]{4}|\d{3})){0,2}(?:@\w+)?$/;
/** ISO 639-1, and the longer codes that translation platforms often use. */
const LANGUAGE_CODES = new Set(
  `aa ab ae af ak am an ar as av ay az ba be bg bh bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz ee el en eo es
  et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik in io is it iu iw ja jp jv ka
  kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn
  no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te
  tg th ti tk tl tn to tr ts tt tw ty ua ug uk ur uz ve vi vo wa wo xh yi yo za zh zu cn cz
  ast bar ceb ckb enm fil frp fur gsw haw hsb kab kmr lzh nan nds pap sah sat sco szl tok tzm vec vls yue zgh`.split(
    /\s+/,
  ),
);
const CATALOG_FOLDER =
  /(?:^|\/)(?:_?locales?|i18n|l10n|intl|translations?|langs?|languages|locali[sz]ations?|messages)\//i;
/** Other properties may hold credentials, and `lang` is a common name for a package. */
const BUNDLE =
  /(?:^|\/)(?:i18n|l10n|locales?|translations)\/|(?:messages|labels|i18n|strings|texts|(?:message|resource)bundle)$/i;
const ANDROID =
  /^(.*(?:^|\/)(?:res|composeResources|moko-resources))\/(?:values|base|(?:values-)?([^/]+))\/\w*(?:strings|plurals)\w*$/;

const PLACES: Partial<Record<CatalogFormat, (bare: string) => Place | undefined>> = {
  android(bare) {
    const [, set, qualifier] = ANDROID.exec(bare) ?? [];
    const locale = qualifier?.replace(/^b\+/, "").replaceAll("+", "-");
    // `values-night` is no locale.
    return set !== undefined && (!locale || LOCALE.test(locale))
      ? { locale: locale ?? "", set, domain: "" }
      : undefined;
  },
  apple(bare) {
    const [, set = bare, locale = ""] = /^(.*?)([^/]+)\.lproj\/[^/]+$/.exec(bare) ?? [];
    return { locale: locale === "Base" ? "" : locale, set: `${set} ${fileNameOf(bare)}`, domain: fileNameOf(bare) };
  },
  arb: (bare) => ({ ...bySuffix(bare, /(?:^|[_.])/g), set: folderOf(bare), domain: "" }),
  gettext(bare) {
    const [, set, locale] = /^(.*?)\/?([^/]+)\/LC_MESSAGES\/[^/]+$/.exec(bare) ?? [];
    if (set !== undefined && locale) return { locale, set, domain: "" };
    return inCatalogFolder(bare) ?? { ...bySuffix(bare, /(?:^|[-_.])/g), set: folderOf(bare) };
  },
  properties(bare) {
    const place = bySuffix(bare, /_/g);
    return BUNDLE.test(place.set) ? place : undefined;
  },
  resx: (bare) => bySuffix(bare, /\./g),
};

/** `locales/en.json`, `locales/en/common.json` or `locales/devise.en.yml`. */
function inCatalogFolder(bare: string): Place | undefined {
  const folder = CATALOG_FOLDER.exec(bare);
  if (!folder) return undefined;
  const root = bare.slice(0, folder.index + folder[0].length);
  const names = bare.slice(root.length).split("/");
  const at = names.findIndex(isLocale);
  const set = (root + names.slice(0, at).join("/")).replace(/\/$/, "");
  if (at >= 0) return { locale: names[at] as string, set, domain: names.slice(at + 1).join("/") };
  const { locale, domain } = bySuffix(bare, /[._]/g);
  return locale ? { locale, set, domain } : undefined;
}

/** The locale ends the name, after one of the separators. */
function bySuffix(bare: string, separators: RegExp): Place {
  const name = fileNameOf(bare);
  const split = [...name.matchAll(separators)].find((each) => isLocale(name.slice(each.index + each[0].length)));
  const domain = name.slice(0, split?.index);
  return { locale: split ? name.slice(split.index + split[0].length) : "", set: `${folderOf(bare)}/${domain}`, domain };
}

function isEnglish(locale: string): boolean {
  return locale.startsWith("en-");
}
