import { CombinedError } from "urql";
import { expect, test } from "vitest";
import { formErrors, hasCode } from "./errors";

test("an error goes to its field, or to the form if that field is not shown", () => {
  const userErrors = [
    { field: "url", message: "Not a URL." },
    { field: "invitation", message: "Already used." },
  ];
  expect(formErrors(["url"], userErrors, undefined)).toEqual({ url: "Not a URL.", form: "Already used." });
});

test("a refusal is shown in the server's words", () => {
  const error = new CombinedError({
    graphQLErrors: [{ message: "Slow down.", extensions: { code: "RATE_LIMITED" } }],
  });
  expect(formErrors(["url"], undefined, error)).toEqual({ form: "Slow down." });
  expect(hasCode(error, "RATE_LIMITED")).toBe(true);
  expect(hasCode(error, "UNAUTHENTICATED")).toBe(false);
});

test("a network failure is not shown in the browser's words", () => {
  const error = new CombinedError({ networkError: new TypeError("Failed to fetch") });
  expect(formErrors([], undefined, error).form).toMatch(/cannot be reached/);
});
