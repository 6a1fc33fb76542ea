// The first-party adapters by name. Each runs in a process of its own, as `spectra adapter NAME`.

import type { ProvidedEdge, ProviderRequest } from "../protocol.ts";

type Adapter = (request: ProviderRequest) => Promise<ProvidedEdge[]>;

export const ADAPTERS = {
  typescript: async (request) => (await import("./typescript.ts")).typescriptEdges(request),
  pyright: async (request) => (await import("./pyright.ts")).pyrightEdges(request),
  scip: async (request) => (await import("./scip.ts")).scipEdges(request),
} satisfies Record<string, Adapter>;
