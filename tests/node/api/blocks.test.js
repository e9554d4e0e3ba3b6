// The allocator of the small modules.
import { Blocks } from "../../../ts/engine/small/blocks.js";
import { seeded } from "../../support/random.js";

/** An allocator whose memory grows by an eighth more than it asks for, as the module's does. */
function allocator() {
  const blocks = new Blocks(100);
  const memory = { size: 1000 };
  const grow = (end) => (memory.size = Math.ceil(end + memory.size / 8));
  return {
    memory,
    take: (size) => blocks.take(size, memory.size, grow),
    free: (block) => blocks.free(block),
  };
}

test("blocks never overlap, and freed memory is used again", () => {
  const { memory, take, free } = allocator();
  const random = seeded(3);
  const live = [];
  for (let i = 0; i < 20_000; i++) {
    live.push(take(Math.floor(random() ** 3 * 5000)));
    if (live.length > 200) free(live.splice(Math.floor(random() * live.length), 1)[0]);
  }
  live.sort((a, b) => a.address - b.address);
  const starts = [...live.map(({ address }) => address), memory.size];
  expect(live.filter(({ address, end }, i) => address % 64 || end > starts[i + 1])).toEqual([]);
  expect(starts[0]).toBeGreaterThanOrEqual(100);
  expect(memory.size).toBeLessThan(2 * 200 * 1250); // twice what is live, on average
});

test("freed neighbours make one gap", () => {
  const { memory, take, free } = allocator();
  const parts = [take(10_000), take(10_000), take(10_000), take(10)];
  const { size } = memory;
  parts.slice(0, 3).forEach(free);
  expect([take(30_000).address, memory.size]).toEqual([parts[0].address, size]);
});

test("taking many blocks looks at each only a few times", () => {
  const { take } = allocator();
  let looks = 0;
  for (let i = 0; i < 20_000; i++) {
    const block = take(300);
    const { end } = block;
    Object.defineProperty(block, "end", { get: () => (looks++, end) });
  }
  expect(looks).toBeLessThan(20 * 20_000);
});
