// Chooses among files that could all be a module of one name.

/** The path that shares the most folders with `from`; nothing when several do. */
export function nearestPath(paths: readonly string[], from: string): string | undefined {
  const folders = from.split("/").slice(0, -1);
  let nearest: string | undefined;
  let best = -1;
  for (const path of paths) {
    const names = path.split("/");
    const differs = folders.findIndex((folder, at) => folder !== names[at]);
    const isBeside = differs < 0 && names.length === folders.length + 1;
    const shared = (differs < 0 ? folders.length : differs) + (isBeside ? 1 : 0);
    if (shared >= best) nearest = shared > best ? path : undefined;
    best = Math.max(best, shared);
  }
  return nearest;
}
