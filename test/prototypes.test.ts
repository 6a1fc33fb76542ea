// A prototype and its definition are one symbol to every question.

import { describe, expect, test } from "bun:test";
import { fixture } from "./support/fixture.ts";
import { answer } from "./support/market.ts";

const PUMP = `
//- /pump.h
namespace plant {
class Pump {
public:
  bool primed() const;
};
}
//- /pump.cpp
#include "pump.h"
using namespace plant;
static bool sense() { return true; }
bool Pump::primed() const { return sense(); }
//- /main.cpp
#include "pump.h"
bool probe(plant::Pump* pump) { return pump->primed(); }
`;

test("every way to name a method finds its callers, callees, uses, dependents, paths and source", () => {
  using project = fixture(PUMP);
  for (const name of ["primed", "Pump::primed", "plant::Pump::primed", "pump.h:4", "pump.cpp:4"]) {
    expect(answer(project, "callers", name)).toContain("Callers (1):\nprobe (line 2)");
    expect(answer(project, "callees", name)).toContain("Callees (1):\nsense (line 4)");
    expect(answer(project, "references", name)).toMatch(/Uses \(2\):\n.*calls.*main\.cpp.*declares.*pump\.h/s);
    expect(answer(project, "impact", name)).toContain("probe");
    expect(answer(project, "path", "probe", name)).toContain("Path 1 (1 hop):");
    expect(answer(project, "path", name, "sense")).toContain("Path 1 (1 hop):");
    expect(answer(project, "node", name, "--include-code")).toContain("return sense();");
  }
});

describe("in C", () => {
  const SPAWN = `
//- /spawn.h
void spawn(void);
//- /posix.c
#include "spawn.h"
void spawn(void) {}
//- /windows.c
#include "spawn.h"
void spawn(void) {}
//- /main.c
#include "spawn.h"
void start(void) { spawn(); }
`;

  test("each platform's definition has the callers of the prototype, once and for certain", () => {
    using project = fixture(SPAWN);
    for (const name of ["spawn", "posix.c:2", "windows.c:2"])
      expect(answer(project, "callers", name)).toContain("Callers (1):\nstart (line 2)");
  });

  test("a file's own namesake is another symbol, and a prototype is no further choice", () => {
    using project = fixture(`${SPAWN}//- /tool.c\nstatic void spawn(void) {}\n`);
    const { candidates } = JSON.parse(answer(project, "callers", "spawn", "--json"));
    expect(candidates.total).toBe(3);
    expect(JSON.stringify(candidates)).not.toContain("spawn.h");
    expect(answer(project, "callers", "tool.c:1")).not.toContain("start (line");
  });
});

test("an Objective-C method is found by its line in the interface", () => {
  using project = fixture(`
//- /Cart.h
@interface Cart : NSObject
- (void)empty;
@end
//- /Cart.m
#import "Cart.h"
@implementation Cart
- (void)empty {}
@end
//- /Shop.m
#import "Cart.h"
void closeShop(Cart *cart) { [cart empty]; }
`);
  for (const name of ["Cart.empty", "Cart.h:2"])
    expect(answer(project, "callers", name)).toContain("Callers (1):\ncloseShop (line 2)");
});
