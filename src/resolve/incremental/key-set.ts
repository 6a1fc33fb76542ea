// A set of keys. Every look-up adds to one, mostly what it already holds, and a `Set` takes several times as long.

const INITIAL_SLOTS = 16;

export class KeySet {
  /** Open addressing over the complements of keys, none of which is 0. */
  private slots = new Int32Array(INITIAL_SLOTS);
  private readonly keys: number[] = [];

  add(key: number): void {
    if (this.enter(key) && this.keys.push(key) * 2 > this.slots.length) this.grow();
  }

  addAll(keys: Int32Array): void {
    for (let at = 0; at < keys.length; at++) this.add(keys[at] as number);
  }

  /** Empties the set, and returns what it held. */
  take(): Int32Array {
    const keys = new Int32Array(this.keys);
    this.slots = new Int32Array(Math.max(INITIAL_SLOTS, this.slots.length >> 1));
    this.keys.length = 0;
    return keys;
  }

  private enter(key: number): boolean {
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = (key ^ (key >>> 16)) & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) if (slots[slot] === ~key) return false;
    slots[slot] = ~key;
    return true;
  }

  private grow(): void {
    this.slots = new Int32Array(this.slots.length * 4);
    for (const key of this.keys) this.enter(key);
  }
}
