// Ruby.

import grammar from "tree-sitter-wasm/ruby/tree-sitter-ruby.wasm" with { type: "file" };
import type { Language } from "../../model/language.ts";
import { wordSet } from "../shared/words.ts";
import { activeRecordPrelude, EVERYDAY_NAMES } from "./active-record.ts";
import { rubyModules } from "./modules.ts";
import prelude from "./prelude.stub" with { type: "text" };
import query from "./query.scm" with { type: "text" };
import { refine } from "./refine.ts";

export const ruby: Language = {
  id: "ruby",
  title: "Ruby",
  extensions: [".rb", ".rake", ".gemspec", ".ru"],
  fileNames: ["Rakefile", "Gemfile"],
  interpreters: ["ruby"],
  reader: { grammar, query, refine },
  syntax: {
    // `class` is read in `self.class`, `self` in a YARD type and `new` where it stands alone.
    keywords: { nil: "nothing", void: "nothing", class: "selfType", self: "selfType", new: "selfType" },
    dynamicVariables: true,
    implicitMembers: "nearest",
    namePattern: /^@{0,2}[\p{L}_][\p{L}\p{N}\p{M}_]*[?!]?$/u,
    pathSeparator: "::",
    namespaceOf: () => "",
    nodeTypes: {
      string: ["string"],
      bareString: ["bare_string", "bare_symbol", "string_content"],
      adjacentStrings: ["chained_string"],
      interpolation: ["interpolation"],
      binary: ["binary"],
      list: ["array", "string_array", "symbol_array"],
      record: ["hash"],
      entry: ["pair"],
      assignment: ["assignment", "operator_assignment"],
    },
  },
  lookup: {
    family: "ruby",
    modules: rubyModules,
    prelude: prelude + activeRecordPrelude,
    everydayMembers: EVERYDAY_NAMES,
    forwardsToType: "_model",
    constructorName: "initialize",
    privateImports: true,
    separateStatics: true,
    typesAreValues: true,
    commonMembers: wordSet(`
      [] []= add all? any? append basename blank? call chomp class clear clone close collect compact concat count debug delete
      detect dig dirname downcase drop dup each each_key each_line each_pair each_value each_with_index each_with_object empty?
      end_with? eql? equal? error exist? extname fetch filter flat_map flatten flush force_encoding group_by gsub has_key? hash
      include? index info inject insert inspect instance_of? is_a? join key? keys kind_of? length lines map match match? max
      merge merge! message method min name new nil? none? open parse path pop prepend present? print public_send push puts read
      reduce reject replace respond_to? reverse rewind scan select send shift size slice sort sort_by split start_with? strip sub
      sum synchronize take tap then to_a to_f to_h to_hash to_i to_json to_proc to_s to_str to_sym tr uniq unshift upcase update
      values warn write zip
      create destroy errors id includes joins limit order pluck save save! update! valid? where
    `),
  },
};
