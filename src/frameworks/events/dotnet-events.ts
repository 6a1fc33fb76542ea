// C#'s own events: `Changed?.Invoke()` leads to each handler that is added with `cart.Changed += handler`.

import type { Framework } from "../../model/framework.ts";
import { receive, registeredHandler } from "../shared/channels.ts";
import { fieldRange } from "../shared/nodes.ts";

export const dotnetEvents: Framework = {
  id: "dotnet-events",
  languages: ["csharp"],
  mayApply: (_, text) => text.includes("?.Invoke(") || /[A-Z]\w* \+= (?:[A-Z_(]|async|\w+ =>)/.test(text),
  read(file) {
    for (const { name, receiver, namePosition } of file.calls)
      if (name === "Invoke" && receiver)
        file.send({ kind: "event", channel, keys: [{ value: file.expressionAt(receiver) }] }, namePosition);
    for (const assignment of file.nodesOf("assignment_expression")) {
      const [event, handler] = [fieldRange(assignment, "left"), fieldRange(assignment, "right")];
      if (!event || !handler || file.text({ start: event.end, end: handler.start }).trim() !== "+=") continue;
      // `Total += Price(item)` adds a number.
      if (!file.functionAt(handler) && !/^[\w.]+$/.test(file.text(handler))) continue;
      const name = file.memberAt(event)?.name ?? file.text(event);
      const added = registeredHandler(file, { name, namePosition: event.start }, handler);
      receive(file, "event", channel, added, { key: { value: file.expressionAt(event) } });
    }
  },
};

const channel = ".net event";
