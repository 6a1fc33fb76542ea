// Evaluates build constraints for an ordinary build, to choose among namesakes: Linux on amd64, with no tags.

const OTHER_PLATFORM =
  /_(?:aix|android|darwin|dragonfly|freebsd|illumos|ios|js|netbsd|openbsd|plan9|solaris|wasip1|windows|zos|386|arm|arm64|loong64|mips\w*|ppc64\w*|riscv64|s390x|wasm)(?:_amd64)?(?:_test)?\.go$/;
const SATISFIED = /^(?:linux|unix|amd64|gc|cgo|go1\.\d+)$/;

export function isInDefaultBuild(path: string, head: string): boolean {
  if (OTHER_PLATFORM.test(path)) return false;
  const tokens = /^\/\/go:build (.{1,300})/m.exec(head)?.[1]?.match(/[\w.]+|&&|\|\||[!()]/g);
  return !tokens || anyOf(tokens.reverse());
}

// Each of these takes its part of the expression off the end of `tokens`.

function anyOf(tokens: string[]): boolean {
  let holds = allOf(tokens);
  while (tokens.at(-1) === "||" && tokens.pop()) holds = allOf(tokens) || holds;
  return holds;
}

function allOf(tokens: string[]): boolean {
  let holds = term(tokens);
  while (tokens.at(-1) === "&&" && tokens.pop()) holds = term(tokens) && holds;
  return holds;
}

function term(tokens: string[]): boolean {
  const token = tokens.pop() ?? "";
  if (token === "!") return !term(tokens);
  if (token !== "(") return SATISFIED.test(token);
  const holds = anyOf(tokens);
  tokens.pop();
  return holds;
}
