import { expect, test } from "vitest";
import { appUrls } from "./app-urls";

test("at the root", () => {
  expect(appUrls("http://localhost:8080/app/")).toEqual({
    basepath: "/app",
    endpoint: "http://localhost:8080/graphql",
    socket: "ws://localhost:8080/graphql",
  });
});

test("below a prefix, over TLS", () => {
  expect(appUrls("https://s.example.com/go/app/")).toEqual({
    basepath: "/go/app",
    endpoint: "https://s.example.com/go/graphql",
    socket: "wss://s.example.com/go/graphql",
  });
});
