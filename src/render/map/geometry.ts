// Points and boxes, with y growing downwards.

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export const CANVAS = { width: 1536, height: 1024 } as const;
/** What the title and the key leave of the canvas. */
export const STAGE: Box = { x: 40, y: 104, width: 1456, height: 850 };

export function boundsOf(shapes: readonly (Point & Partial<Box>)[]): Box {
  const [x, y] = [Math.min(...shapes.map(({ x }) => x)), Math.min(...shapes.map(({ y }) => y))];
  const right = Math.max(...shapes.map(({ x, width = 0 }) => x + width));
  const bottom = Math.max(...shapes.map(({ y, height = 0 }) => y + height));
  return { x, y, width: right - x, height: bottom - y };
}

/** The point `distance` along the way from one point to another, or half way if that is nearer. */
export function toward(from: Point, to: Point, distance: number): Point {
  const share = Math.min(0.5, distance / Math.hypot(to.x - from.x, to.y - from.y));
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
