const en = {
  title: "Sixty-four bits and a hash",
  intro: [
    "To add a key, hash it to a few positions and set those bits. To look one up, read the same positions. One zero proves that it was never added. All ones proves nothing: other keys may have set them.",
  ],
  try: "Type a key, then add it. Then let the page hunt for a false positive.",
  notice:
    "No bit knows which key set it. A false positive is a non-member whose bits all happen to belong to others.",
  key: "Key to look up",
  add: "Add",
  hunt: "Find a false positive",
  clear: "Empty the filter",
  digest: "Its BLAKE2b digest: two little-endian numbers",
  start: "start",
  step: "step",
  madeOdd: "made odd, ",
  probe: (number: number) => `Probe ${number}`,
  zero: "is 0: stop here.",
  one: (owners: string[]) => `is 1, set by ${owners.join(", ")}.`,
  unread: "need not be read.",
  bit: (position: number) => `Bit ${position}`,
  grid: (positions: number[]) => `The filter’s bits. Those set: ${positions.join(", ") || "none"}.`,
  keys: "Keys added",
  fill: (keys: number, set: number, hits: string, strangers: string) =>
    `${keys} ${keys === 1 ? "key" : "keys"}, ${set} of 64 bits set. Of ${strangers} non-members, ${hits} match.`,
  no: "No.",
  noBecause: (key: string, bit: number) => `Bit ${bit} is 0, and adding ${key} would have set it.`,
  member: "Maybe.",
  memberBecause: (key: string) => `All three bits are set, and ${key} really was added.`,
  falsePositive: "Maybe, but wrongly.",
  falsePositiveBecause: (key: string) => `All three bits are set, yet ${key} was never added.`,
};

const zh: typeof en = {
  title: "六十四个比特，一个哈希",
  intro: [
    "添加一个键：把它哈希到几个位置，把这些位设为 1。查询一个键：读同样的位置。只要有一个 0，就证明它从未被添加；全是 1 却什么也证明不了，因为它们可能是别的键设上的。",
  ],
  try: "输入一个键，再把它添加进去。然后让页面去找一个误报。",
  notice:
    "没有哪一位记得是谁把它设为 1 的。所谓误报，就是一个陌生的键，它的每一位恰好都被别人占了。",
  key: "要查询的键",
  add: "添加",
  hunt: "找一个误报",
  clear: "清空过滤器",
  digest: "它的 BLAKE2b 摘要：两个小端序整数",
  start: "起点",
  step: "步长",
  madeOdd: "取奇数，",
  probe: (number) => `第 ${number} 次探测`,
  zero: "是 0：到此为止。",
  one: (owners) => `是 1，来自 ${owners.join("、")}。`,
  unread: "不必再读。",
  bit: (position) => `第 ${position} 位`,
  grid: (positions) => `过滤器的位数组。已置 1 的位：${positions.join("、") || "无"}。`,
  keys: "已添加的键",
  fill: (keys, set, hits, strangers) =>
    `${keys} 个键，64 位中有 ${set} 位为 1。${strangers} 个陌生键里有 ${hits} 个命中。`,
  no: "没有。",
  noBecause: (key, bit) => `第 ${bit} 位是 0；如果添加过${key}，这一位必定是 1。`,
  member: "可能有。",
  memberBecause: (key) => `三位都是 1，而${key}确实添加过。`,
  falsePositive: "可能有，但答错了。",
  falsePositiveBecause: (key) => `三位都是 1，可${key}从未被添加。`,
};

export const text = { en, zh };
