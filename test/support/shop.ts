// A project of two files, for tests that are about the commands rather than the graph.

export const SHOP = `
//- /src/orders.ts
import { saveRecord } from "./store.ts";

export function placeOrder(item: string) {
  saveRecord(item);
}
//- /src/store.ts
export function saveRecord(record: string) {
  console.log("status 404", record);
}
`;

export const PLACE_ORDER = "src/orders.ts:3-5";
export const SAVE_RECORD = "src/store.ts:1-3";
