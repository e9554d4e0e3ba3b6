import { and } from "../../format.js";

const en = {
  title: "Why you cannot delete",
  intro: [
    "Bits are shared. Clear one key’s bits and you may clear one that another key needs. That key now gets a “no”, the one answer that was meant to be certain.",
    "A counting filter puts a 4-bit counter where each bit was: add counts up, remove counts down. That is safe only for keys that really were added, and the filter cannot tell you which those are.",
  ],
  try: "Remove “apple” with bits, then with counters. Put it back and remove “celery”, which matches but was never added.",
  notice:
    "A “maybe” is no licence to remove. That is why the method is called `removeKnownMember`: ask the source first.",
  storage: "Each position holds",
  storages: { bits: "a bit", counters: "a counter" },
  restore: "Put everything back",
  remove: "Remove",
  removeKey: (key: string) => `Remove ${key}`,
  filter: "The filter",
  uses: (positions: number[]) => `positions ${positions.join(", ")}`,
  cells: (cells: number[]) => `From position 0 up: ${cells.join(", ")}`,
  states: { member: "found", broken: "lost", no: "absent", "false-positive": "false positive" },
  whole: "All four members are found.",
  wholeBecause: "Look down the columns for the positions that two keys share.",
  safe: "No member was harmed.",
  safeBecause: "Every key that is left still has all its positions.",
  lost: (keys: string[]) => `${and(keys)} vanished.`,
  lostBecause: {
    bits: "A bit that was shared has been cleared.",
    counters: "The false positive took away counts that it had never added.",
  },
  tooLate: (keys: string[]) =>
    ` You have since removed ${and(keys)}, but until then the filter gave a false “no”.`,
  refused: (key: string) => `The package refused to remove ${key}.`,
  refusedBecause: "One of its counters is 0, so the error is not-a-member and nothing changes.",
};

const zh: typeof en = {
  title: "为什么不能删除",
  intro: [
    "比特是共用的。清掉一个键的位，就可能清掉另一个键也需要的位。那个键从此得到的回答是“没有”，而这本该是唯一靠得住的回答。",
    "计数过滤器把每一位换成 4 比特的计数器：添加时加一，删除时减一。但这只对真正添加过的键才安全，而哪些键真正添加过，过滤器自己说不清。",
  ],
  try: "先用比特删除“apple”，再换成计数器试一次。复原之后再删除“celery”：它从未被添加，却能命中。",
  notice: "“可能有”不是删除的许可。所以这个方法叫 `removeKnownMember`：先问数据源，再删。",
  storage: "每个位置存放",
  storages: { bits: "比特", counters: "计数器" },
  restore: "全部复原",
  remove: "删除",
  removeKey: (key) => `删除 ${key}`,
  filter: "过滤器",
  uses: (positions) => `位置 ${positions.join("、")}`,
  cells: (cells) => `从位置 0 起依次为：${cells.join("、")}`,
  states: { member: "查得到", broken: "丢失", no: "不存在", "false-positive": "误报" },
  whole: "四个成员都查得到。",
  wholeBecause: "顺着每一列往下看，找找被两个键共用的位置。",
  safe: "没有成员受到牵连。",
  safeBecause: "剩下的每个键，位置都完好无损。",
  lost: (keys) => `${keys.join("、")}消失了。`,
  lostBecause: {
    bits: "共用的位被清零了，殃及了无辜。",
    counters: "误报的键减掉了它从未加上的计数。",
  },
  tooLate: (keys) => `你后来删除了${keys.join("、")}，但在那之前，过滤器给出的是错误的“没有”。`,
  refused: (key) => `软件包拒绝删除${key}。`,
  refusedBecause: "它有一个计数器是 0，所以抛出 not-a-member，过滤器保持不变。",
};

export const text = { en, zh };
