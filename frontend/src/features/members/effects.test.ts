import { expect, test } from "vitest";
import type { Role } from "@/lib/roles";
import { effectsOf } from "./effects";

const now = Date.parse("2026-03-01T00:00:00Z");

function token(name: string, scopes: string[], expiresAt: string | null = null) {
  return { id: name, name, scopes, expiresAt, lastUsedAt: null };
}

const apiTokens = [
  token("read", ["READ"]),
  token("create", ["CREATE"]),
  token("both", ["CREATE", "READ"]),
  token("write", ["WRITE"], "2026-04-01T00:00:00Z"),
  token("expired", ["WRITE"], "2026-02-01T00:00:00Z"),
];

function team(role: Role, otherRole: Role = "OWNER", otherDisabled = false) {
  return {
    members: [
      { userId: "1", username: "ada", role, disabled: false, apiTokens },
      {
        userId: "2",
        username: "grace",
        role: otherRole,
        disabled: otherDisabled,
        apiTokens: [token("other", ["WRITE"])],
      },
    ],
    invitations: ["ada", "grace"].map((name) => ({
      id: name,
      email: null,
      note: "",
      role,
      creatorName: name,
    })),
    reports: ["ada", "grace"].map((name) => ({ id: name, shortUrl: null, tag: name, creatorName: name })),
    webhooks: ["ada", "grace"].flatMap((name) =>
      ["ACTIVE", "PAUSED"].map((state) => ({ id: name, url: "", description: "", state, creatorName: name })),
    ),
  };
}

test.each([
  ["OWNER", null, ["read", "create", "both", "write"], [], ["ada"]],
  ["OWNER", "EDITOR", [], [], ["ada"]],
  ["OWNER", "OWNER", [], [], []],
  ["EDITOR", "VIEWER", ["create"], ["both", "write"], []],
  ["VIEWER", "VIEWER", [], [], []],
] as const)("from %s to %s", (from, to, stopped, readOnly, voided) => {
  const withIds = (ids: readonly string[]) => ids.map((id) => ({ id }));
  expect(effectsOf(team(from), "1", to, now)).toMatchObject({
    lastOwner: false,
    stopped: withIds(stopped),
    readOnly: withIds(readOnly),
    voided: withIds(voided),
    webhooks: withIds(voided),
  });
});

test.each([
  ["EDITOR", null, ["ada"]],
  ["OWNER", "VIEWER", ["ada"]],
  ["OWNER", "EDITOR", []],
] as const)("shared reports, from %s to %s", (from, to, ended) => {
  expect(effectsOf(team(from), "1", to, now)?.reports.map(({ id }) => id)).toEqual(ended);
});

test("the only owner who can sign in is the last", () => {
  expect(effectsOf(team("OWNER", "OWNER", true), "1", null, now)?.lastOwner).toBe(true);
  expect(effectsOf(team("OWNER", "EDITOR"), "1", "EDITOR", now)?.lastOwner).toBe(true);
});
