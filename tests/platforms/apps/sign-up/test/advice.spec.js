import { expect, test } from "vitest";
import { advice } from "../src/advice.js";

test("the filters load", async () => {
  expect(await advice.email("ada@mailinator.com")).toBe("throwaway");
  expect(await advice.password("an uncommon phrase")).toBe("fine");
});
