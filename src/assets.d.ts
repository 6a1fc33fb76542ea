// Files that the bundler embeds: as text, or as a path to read.

declare module "*.scm" {
  const text: string;
  export default text;
}

declare module "*.stub" {
  const text: string;
  export default text;
}

declare module "*.wasm" {
  const path: string;
  export default path;
}
