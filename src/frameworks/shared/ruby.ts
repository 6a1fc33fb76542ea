// What the frameworks of Ruby share.

/** With the templates that embed it. */
export const RUBY_LANGUAGES = ["ruby", "erb", "haml", "slim", "jbuilder"];
