// What a language supplies: how its syntax is read, how its names are looked up and where its modules are.

import type { Node } from "web-tree-sitter";
import type { Space } from "./facts.ts";
import type { CodeRole, SymbolKind } from "./graph.ts";
import type { MarkupElement } from "./templates.ts";

export interface Language {
  readonly id: string;
  readonly title: string;
  /** With the dot. The longest match wins. */
  readonly extensions: readonly string[];
  /** Whole file names that have no telling extension. */
  readonly fileNames?: readonly string[];
  /** The programs that the `#!` line of a script without an extension may name. */
  readonly interpreters?: readonly string[];
  /** Takes a file from the language that owns its extension when the text is this one's. */
  readonly claims?: { readonly extensions: readonly string[]; matches(text: string, path: string): boolean };
  /** Leaves a file of its own to be plain text, as a generated page should be. */
  declines?(path: string, text: string): boolean;
  readonly reader: GrammarReader | TokenReader;
  readonly syntax: SyntaxRules;
  readonly lookup: LookupRules;
  /** Takes a file by its place, whichever language owns its extension. */
  takes?(path: string, text: string | undefined): boolean;
  /** A configuration format: its keys are indexed, and its values are neither indexed nor shown. */
  readonly withholdsValues?: boolean;
  /** The credentials that only this language's syntax gives away. */
  secretsIn?(text: string): readonly TextRange[];
  /** What is no part of the source, as a notebook's outputs. It is neither indexed nor searched. */
  omittedIn?(text: string): readonly TextRange[];
  /** A role that the language's own conventions give to a path. */
  roleOf?(path: string): CodeRole | undefined;
}

export interface GrammarReader {
  /** The path of the grammar's .wasm file. */
  readonly grammar: string;
  /** One query in the vocabulary of docs/contributing.md. */
  readonly query: string;
  /** Rewrites, at equal length, what the grammar cannot parse. */
  mask?(text: string): string;
  /** Reads the nodes captured as `@expand.<key>`, where a pattern cannot say what they mean. */
  readonly expand?: Readonly<Record<string, (node: Node, path: string) => Iterable<TokenMatch>>>;
  /** Takes the matches of patterns with `(#set! refine)`, `_` captures included, and yields what stands in their place. */
  refine?(matches: readonly TokenMatch[], text: string): Iterable<TokenMatch>;
}

/** For a language without a grammar: yields what a query would capture. */
export interface TokenReader {
  tokenize(text: string, path: string): Iterable<TokenMatch>;
}

export interface TokenMatch {
  /** Capture names, as in a query, with what they cover. */
  readonly captures: Readonly<Record<string, TextRange | readonly TextRange[] | undefined>>;
  /** What `#set!` would set. */
  readonly settings?: PatternSettings;
  /** Of two matches of the same thing, the lower wins. A query's match has its pattern's position. */
  readonly precedence?: number;
}

export type PatternSettings = Readonly<Record<string, string | null | undefined>>;

/** UTF-16 offsets, the end excluded. */
export interface TextRange {
  readonly start: number;
  readonly end: number;
  /** The syntax node, when a query captured the range. */
  readonly node?: Node;
}

/** Code inside other code. */
export interface Embedded extends TextRange {
  /** The id of the language that reads it; by default the one that captured it. */
  readonly language?: string;
  /** Text parsed before and after the range, to make a whole program of a fragment. */
  readonly prefix?: string;
  readonly suffix?: string;
  /** The macro that is given the fragment, and so may leave what it declares out of the build. */
  readonly macro?: string;
  /** Whether it runs apart from the code around it. Code of another family always does. */
  readonly isGuest?: boolean;
  /** Rewrites the fragment, at equal length, before it is read. */
  mask?(fragment: string): string;
}

/** The text from a declaration's first decorator or modifier up to its name. */
export interface Header {
  readonly kind: SymbolKind | "import";
  readonly name: string;
  readonly text: string;
}

export interface SyntaxRules {
  /** Names with a fixed meaning. `module` names are passed to `ModuleRules.locate`, as is `selfOrModule` in a path. */
  readonly keywords?: Readonly<
    Record<string, "self" | "selfOrModule" | "selfType" | "super" | "nothing" | "unknown" | "module">
  >;
  /** Whether a variable is visible in its whole scope and takes every value assigned to it. */
  readonly dynamicVariables?: boolean;
  /**
   * Where a type's members are visible without a receiver: in its methods too, or only directly in its body.
   * With `nearest`, a call goes only to the current receiver, not to the types around it.
   */
  readonly implicitMembers?: "methods" | "body" | "nearest";
  /** Whether a type may declare extensions of others, which apply where an instance of it is an implicit receiver. */
  readonly memberExtensions?: boolean;
  /** Whether a module's functions and variables are visible only after their definition, or in it if `recursive` is set. */
  readonly declaresInOrder?: boolean;
  /** Whether a method's first parameter is its receiver. */
  readonly receiverIsFirstParameter?: boolean;
  /** Whether a call passes over variables of the callee's name. */
  readonly variablesAreNotCallable?: boolean | "unlessFunctions";
  /** What each operator calls, written as the `calls` setting is. Python: `{ "+=": "__iadd__ | __add__" }`. */
  readonly operators?: Readonly<Record<string, string>>;
  /** What a name may look like, where letters, digits, `_` and `$` are not enough. */
  readonly namePattern?: RegExp;
  /** What separates the names in a path; `.` by default. */
  readonly pathSeparator?: string | RegExp;
  /** Whether a name in a pattern binds a variable, as opposed to matching a constant. */
  bindsName?(name: string): boolean;
  /** The one spelling of a name, in a language that ignores case or has sigils. */
  canonicalName?(name: string): string;
  /** `Flag` bits. For a file, the header is the start of its text and the name is its path. */
  flagsOf?(header: Header): number;
  /** The namespace that a file's top-level names belong to, given the one that it declares. */
  namespaceOf?(path: string, declared: string | undefined): string | undefined;
  /** The name that importing a module binds when the import gives none, unless the module declares another. */
  importedName?(specifier: string): string;
  /** A symbol that the file as a whole defines, such as a single-file component. */
  fileDefines?(path: string): { readonly kind: SymbolKind; readonly name: string; readonly exportedAs?: string };
  /** Narrows an `@embed` capture, or declines it. `label` is the text of the match's `@name`. */
  embed?(text: string, range: TextRange, label: string): Embedded | undefined;
  /** The elements of a file that is markup, in source order. */
  elementsOf?(text: string): readonly MarkupElement[];
  /** Set by the parser on code of another family inside a file, such as a page's script. Neither sees the other's names. */
  readonly isGuest?: boolean;
  /** The grammar's node types of each form, in a language whose literals a framework reads. */
  readonly nodeTypes?: Readonly<Partial<Record<NodeForm, readonly string[]>>>;
}

/** What frameworks need to know of a node that no capture describes. */
export type NodeForm =
  | "string" // "/users"
  | "rawString" // `/users` in Go: a backslash escapes nothing
  | "bareString" // `show` in %w[show edit]
  | "adjacentStrings" // "/users" "/all"
  | "interpolation" // {id} in f"/users/{id}"
  | "interpolationBrace" // its `{`, where that is a named node
  | "binary" // prefix + "/users"
  | "list" // ["GET", "POST"]
  | "record" // {"path": "/users"}
  | "object" // a record whose entries are read as members: PATHS.users
  | "literalBody" // {"GET"} in []string{"GET"}
  | "entry" // path: "/users", or an argument that may have a keyword
  | "shorthandEntry" // `path` in { path }
  | "assignment"; // api = router.group("/api")

/**
 * How a language's names are looked up. Every switch is off by default, and names a language that needs it.
 * The groups make one flat object, so that a language can spread another's rules and change a few.
 */
export interface LookupRules
  extends StandardLibraryRules,
    VisibilityRules,
    NameSpaceRules,
    MemberRules,
    CallRules,
    InteropRules {
  /** Languages of one family see each other's namespaces and members, as Java, Kotlin and Scala do. */
  readonly family: string;
  readonly modules?: ModuleRules;
}

/** What is known of the standard library. */
interface StandardLibraryRules {
  /** Declarations of the standard types whose results matter, written in the language itself. */
  readonly prelude?: string;
  /** The id of the language that the prelude is written in, when several share these rules. JavaScript: TypeScript. */
  readonly preludeLanguage?: string;
  /** The prelude type whose members every value has. Java: `Object`. */
  readonly rootType?: string;
  /** The prelude types whose parameters take no other prelude type. Java: `String`. */
  readonly finalTypes?: { has(name: string): boolean };
  /** The prelude's names that are matched by name alone all the same, as applications often declare them too. */
  readonly everydayMembers?: { has(name: string): boolean };
  /** The member of a prelude's type whose own type has the static members that the first lacks. Ruby: a relation's model. */
  readonly forwardsToType?: string;
  /** Standard method names, which are never matched by name alone. The prelude's are included. */
  readonly commonMembers?: { has(name: string): boolean };
}

/** Which declarations a file or module sees. */
interface VisibilityRules {
  /** JavaScript: other files see only what is exported. */
  readonly explicitExports?: boolean;
  /** Java, Go: a file's imports are hidden from other files. */
  readonly privateImports?: boolean;
  /** Rust: `mod inner { … }` starts with an empty scope. */
  readonly closedModules?: boolean;
  /** C#: `Shop.Cart` sees the members of `Shop`. With `inward` (PHP) a namespace sees only the namespaces in it. */
  readonly nestedNamespaces?: boolean | "inward";
  /** OCaml: other files see the last definition of a name. The counterpart of the syntax rule. */
  readonly declaresInOrder?: boolean;
  /** C: `#include` pastes a file in, so that its private names are visible and win over namesakes. */
  readonly textualImports?: boolean;
  /** Bash, browser scripts: an unbound name may be defined in a file that is not imported. */
  readonly guessesUnboundNames?: boolean;
}

/** Which kinds of declaration may share a name, and which of them a use means. */
interface NameSpaceRules {
  /** PHP: a function can only be called, so `$cart->total` never means `total()`. */
  readonly methodsAreNotValues?: boolean;
  /** Bash: the same, and a call never means a variable. */
  readonly separateVariables?: boolean;
  /** Java, Rust: a field and a method, or a macro and a function, may share a name. */
  readonly separateMembers?: boolean;
  /** Ruby: `def self.find` and `def find` never stand in for each other. */
  readonly separateStatics?: boolean;
  /** Haskell: types and modules are in a space of their own. */
  readonly separateTypes?: boolean;
  /** Python, JavaScript: a variable may stand where a type is expected, and may be given methods. */
  readonly typesAreValues?: boolean;
  /** Zig: a bare name never means a field. */
  readonly fieldsNeedReceiver?: boolean;
}

/** Where a type's members come from, beside its body and its supertypes. */
interface MemberRules {
  /** The member through which a wrapper passes on the members that it lacks. Rust: `Target` of `Deref`. */
  readonly forwardsTo?: string;
  /** C#: `var (id, total) = order` reads the first constructor's parameters, unless the type has this method. */
  readonly destructuringMethod?: string;
  /** C#: the members by which the nullable form of a struct or an enum gives its value. */
  readonly unwrappingMembers?: { has(name: string): boolean };
  /** Kotlin: `fun Cart.total()` applies only where `total` is in scope. */
  readonly scopedExtensions?: boolean;
  /** C#: an extension applies where its namespace is imported, as those that match this are everywhere. */
  readonly extensionsByNamespace?: RegExp;
  /** C#: the instance methods of the standard library, each of which comes before an extension of its name. */
  readonly standardMembers?: { has(name: string): boolean };
  /** Rust: a type has the methods of a trait only in files that name the trait. */
  readonly scopedTraits?: boolean;
  /** PHP: `parent::` passes over traits. */
  readonly superSkipsTraits?: boolean;
  /** Go: a type implements every interface whose methods it has. */
  readonly structuralInterfaces?: boolean;
}

/** What a call means, and how its arguments choose among namesakes. */
interface CallRules {
  /** The name of constructors, where it is not that of their type. Python: `__init__`. */
  readonly constructorName?: string;
  /** The method that makes a value callable. Kotlin: `invoke`. */
  readonly callOperator?: string;
  /** Go: `Celsius(degrees)` converts a value instead of making one. */
  readonly callingTypeConverts?: boolean;
  /** Scala, Pascal: `cart.total` calls a function that needs no arguments. */
  readonly callsWithoutParentheses?: boolean;
  /** ERB: a method of what a library returned is matched by name, as one of an unknown value is. */
  readonly guessesOnLibraryResults?: boolean;
  /** Django's templates: `cart.total` calls a method of any language, or else the getter that `otherNames` gives. */
  readonly readingCalls?: boolean;
  /** Java, C++: functions of one name are told apart by their arguments, also across supertypes. */
  readonly overloads?: boolean;
  /** Erlang: `save/1` and `save/2` are different functions. */
  readonly strictArity?: boolean;
  /** Swift: `move(to:)` and `move(by:)` are different functions. */
  readonly strictLabels?: boolean;
  /** C++: the members `&` and `*` add a pointer to a type and take one away, and a pointer has no operators. */
  readonly countsPointers?: boolean;
  /** C++: an argument may be converted to a parameter's type without a cast. */
  readonly implicitConversions?: boolean;
  /** C#: the name of the member that converts a value to the type of this name. */
  conversionOperator?(typeName: string): string;
  /** Kotlin: a library's name with a capital makes an instance when it is called, as `File(path)` does. */
  readonly callsConstruct?: boolean;
  /** Kotlin: `if (paper) Book() else Film()` has the members of `Item`, not those of either. */
  readonly joinsBranches?: boolean;
  /** Kotlin: a bare call passes over a receiver whose members of that name cannot take its arguments. */
  readonly callsSearchOutward?: boolean;
  /** C#: `(a, b) => …` fits only a delegate of two parameters. */
  readonly lambdasNameAllParameters?: boolean;
  /** Rust: a call passes as many arguments as its function has parameters, and `cart.total()` needs a `self`. */
  readonly exactParameters?: boolean;
  /** C: the library functions, such as `strlcpy`, that a project defines only for the platforms that lack them. */
  readonly suppliedFunctions?: { has(name: string): boolean };
  /** C++: whether a library may overload this function, such as `swap`, for a call with or without its namespace. */
  libraryMayOverload?(name: string, namespace: string, isQualified: boolean): boolean;
}

/** How the declarations of a related language appear. */
interface InteropRules {
  /** What a member that a type lacks may be called there. Kotlin: `getName` for `name`. */
  otherNames?(name: string, space: Space): readonly string[];
  /** Whether those names also lead to the language's own fields, but only to those that are `Accessed`. Java: Lombok. */
  readonly generatesAccessors?: boolean;
  /** The channel on which it offers its types, and their members on `channel.Type`. Swift: `objc`. */
  readonly importsFrom?: string;
}

export interface ModuleRules {
  /** What an import's specifier means; nothing when it is outside the repository. */
  locate(specifier: string, from: ModulePlace, tree: SourceTree): ModuleTarget | undefined;
  /** A module that is a member of another by its place on disk. `from` is the file that asks. */
  submodule?(name: string, of: ModulePlace, tree: SourceTree, from: string): ModuleTarget | undefined;
  /** A module that an otherwise unbound name stands for. */
  ambient?(name: string, from: ModulePlace, tree: SourceTree): ModuleTarget | undefined;
  /** What a file sees as if it imported all of it. */
  implicitWildcards?(from: ModulePlace, tree: SourceTree): readonly ModuleTarget[];
  /** Of the files that export an import, as `global using` does, those whose imports `from` has too. */
  sharingImports?(from: string, paths: readonly string[], tree: SourceTree): readonly string[];
  /** The module whose text a file is part of. */
  pastedInto?(from: ModulePlace, tree: SourceTree): ModuleTarget | undefined;
  /** Whether a name that nothing declares is a class that the compiler makes of its namespace's functions. */
  isFacade?(name: string, tree: SourceTree): boolean;
  /** Of namesakes in a namespace, those in the nearest file are meant. One at an infinite distance is invisible. */
  distance?(from: string, of: string, tree: SourceTree): number;
  /** Whether no distance is infinite, so that none is needed for a name that is declared once. */
  readonly seesAll?: boolean;
  /** Whether a file may use the macro of this name in the file `of` without importing it. */
  sharesMacro?(name: string, from: string, of: string, tree: SourceTree): boolean;
  /** Whether wildcard imports of `from` see the private names of the file `of`. */
  seesPrivate?(from: string, of: string): boolean;
}

export interface ModulePlace {
  readonly path: string;
  /** The modules declared inside the file, outermost first. */
  readonly inline: readonly string[];
}

/** A file (or a module inside it), a namespace, or a folder that has only submodules. */
export type ModuleTarget =
  | { readonly path: string; readonly inline?: readonly string[] }
  | { readonly namespace: string }
  | { readonly folder: string };

/** The repository as module rules see it. Every question asked is remembered, so that a change re-resolves the asker. */
export interface SourceTree {
  has(path: string): boolean;
  hasFolder(path: string): boolean;
  /** The paths of all files with this base name in any case, sorted. */
  named(baseName: string): readonly string[];
  /** The files directly in a folder, sorted. */
  filesIn(folder: string): readonly string[];
  /** Those of them with this part between the dots of their name, as `config` is in `vite.config.ts`. */
  filesWithPart(folder: string, part: string): readonly string[];
  /** What a rule that many files need gives for a path. The result is cached by path and rule. */
  remember<T>(rule: (path: string, tree: SourceTree) => T, path: string): T;
  /** One file, through `parse`. The result is cached by path and parser. */
  read<T>(path: string, parse: (text: string) => T): T | undefined;
  /** A summary of all files with this base name. The result is cached by name and summariser. */
  summarise<T>(baseName: string, summarise: (files: readonly { path: string; text: string }[]) => T): T;
}
