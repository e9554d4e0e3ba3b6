import { Prefilter, utf8 } from "bloomery";

test("a check does not wait for a call that has been open for over five seconds", async () => {
  let [time, calls] = [0, 0];
  const authority = () => (++calls === 1 ? new Promise(() => {}) : true);
  const guard = new Prefilter({ authority, maxAgeMs: Infinity, now: () => time });
  for (time of [0, 5000]) guard.has(utf8("key"));
  expect(calls).toBe(1);
  time = 5001;
  expect(await guard.has(utf8("key"))).toBe(true);
});
