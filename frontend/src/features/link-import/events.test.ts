import { expect, test } from "vitest";
import { type ImportEvent, readEvents } from "./events";

test("lines and characters may be split anywhere, and a line that was cut off is dropped", async () => {
  const bytes = new TextEncoder().encode('{"type":"error","detail":"Café"}\n{"type":"done"}\n{"type":"ro');
  const body = new ReadableStream<Uint8Array>({
    start(stream) {
      for (const byte of bytes) stream.enqueue(Uint8Array.of(byte));
      stream.close();
    },
  });
  const events: ImportEvent[] = [];
  for await (const some of readEvents(body)) events.push(...some);
  expect(events).toEqual([{ type: "error", detail: "Café" }, { type: "done" }]);
});
