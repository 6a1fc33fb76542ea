// The parts of a repository path, which has forward slashes and is empty for the root.

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Such a name would forge a line of an answer. */
export function hasLineBreak(path: string): boolean {
  return /[\n\r]/.test(path);
}
