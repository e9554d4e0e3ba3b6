const en = {
  title: "Why the step is odd",
  intro: [
    "One digest yields all $k$ positions: begin at `start` and keep adding `step`, round a ring of $m$ bits. If the step shares a factor with $m$, the walk closes early, and the key may get fewer bits than it paid for.",
    "So the package’s default scheme makes $m$ a power of two and the step odd. They then share no factor, and the walk meets every bit before it meets any twice.",
  ],
  rings: {
    try: "Slide the step through every value. Then give the toy 16 bits too, and try an even step.",
    notice: "It takes both rules. An odd step can fail on 10 bits, and an even one on 16.",
    step: "Step",
    toyBits: "Bits in the toy",
    toy: "The toy",
    real: "The package",
    settings: (m: number, step: number) => `m = ${m}, step ${step}`,
    madeOdd: (step: number) => ` (${step} made odd)`,
    distinct: (k: number) => `of ${k} bits`,
    cycle: (length: number, m: number) => `Its cycle covers ${length} of ${m} bits.`,
    arrows: (k: number) =>
      `Solid arrows join the key’s ${k} probes. Dotted arrows are the rest of the cycle.`,
    walk: (name: string, positions: number[]) => `${name} visits ${positions.join(", ")}.`,
    short: (bits: number, k: number) =>
      `The toy’s ${k} probes reach only ${bits} ${bits === 1 ? "bit" : "bits"}.`,
    shortBecause: (step: number, m: number, factor: number) =>
      `Step ${step} and m = ${m} share the factor ${factor}.`,
    full: (k: number) => `The toy’s ${k} probes all differ.`,
    narrowlyBecause: (cycle: number, k: number) =>
      `So the cycle has only ${cycle} bits. That is enough for ${k} probes, but probe ${cycle + 1} would repeat the first.`,
    alwaysBecause: (m: number) =>
      `Odd steps always work here: ${m} is a power of two, so no odd number shares a factor with it.`,
    luckyBecause: (step: number, m: number, badStep: number) =>
      `Step ${step} shares no factor with ${m}. But a hash can give any step, and step ${badStep} fails although it is odd.`,
  },
  small: {
    title: "Where the textbook fails",
    intro: [
      "The walk has a price. There are only $m^{2}/2$ pairs of start and step, so in a small filter a non-member may get exactly the same positions as a member. The textbook formula assumes independent positions and misses this. `plan()` allows for it, and spends more bits. (The `xxh64` scheme draws each position from the whole hash, and has no such floor.)",
    ],
    try: "Ask for one in a million. That takes 120 million probes. Watch the points settle, and cancel at any time.",
    notice: "The stricter the target and the smaller the filter, the further the textbook misses.",
    target: "Target rate",
    targetRule: "Target",
    chart: "False-positive rate of small filters against their number of keys",
    x: "keys in the filter, n",
    promise: "The textbook’s promise",
    model: "The package’s prediction",
    textbook: "Measured, textbook size",
    planned: "Measured, plan() size",
    bound: "No hits: below this",
    head: [
      "n",
      "Textbook m",
      "Promised",
      "Predicted",
      "Measured",
      "plan() m",
      "Measured with plan()",
    ],
    caption: (target: string, probes: string) =>
      `a target of ${target}, ${probes} probes per point`,
    tooFewProbes: "There were too few probes to tell.",
    miss: (keys: number, times: string) =>
      `With ${keys} keys, the textbook filter’s rate is ${times} times the target.`,
    missBecause: (bits: string, rate: string, plannedBits: string, planned: string) =>
      `It has ${bits} bits and measured ${rate}. plan() gives it ${plannedBits} bits, which measured ${planned}.`,
  },
};

const zh: typeof en = {
  title: "步长为什么是奇数",
  intro: [
    "一个摘要就能给出全部 $k$ 个位置：从起点出发，在 $m$ 位的环上不断加上步长。如果步长与 $m$ 有公因子，这条路会提前闭合，键实际占到的位就可能少于 $k$ 个。",
    "所以软件包的默认方案让 $m$ 取 2 的幂，让步长取奇数。两者互质，走遍每一位之前绝不会重复。",
  ],
  rings: {
    try: "把步长的每个值都试一遍。再把玩具也改成 16 位，试试偶数步长。",
    notice: "两条规则缺一不可。奇数步长在 10 位的环上可能失败，偶数步长在 16 位的环上也一样。",
    step: "步长",
    toyBits: "玩具的位数",
    toy: "玩具",
    real: "软件包",
    settings: (m, step) => `m = ${m}，步长 ${step}`,
    madeOdd: (step) => `（由 ${step} 变为奇数）`,
    distinct: (k) => `位（应有 ${k} 位）`,
    cycle: (length, m) => `整个循环经过 ${m} 位中的 ${length} 位。`,
    arrows: (k) => `实线箭头连接这个键的 ${k} 次探测，虚线箭头是循环的其余部分。`,
    walk: (name, positions) => `${name}依次访问 ${positions.join("、")}。`,
    short: (bits, k) => `玩具的 ${k} 次探测只落在 ${bits} 位上。`,
    shortBecause: (step, m, factor) => `步长 ${step} 与 m = ${m} 有公因子 ${factor}。`,
    full: (k) => `玩具的 ${k} 次探测各不相同。`,
    narrowlyBecause: (cycle, k) =>
      `所以循环只有 ${cycle} 位。这够 ${k} 次探测用，但第 ${cycle + 1} 次就会回到起点。`,
    alwaysBecause: (m) => `奇数步长在这里总是可行：${m} 是 2 的幂，与任何奇数都互质。`,
    luckyBecause: (step, m, badStep) =>
      `步长 ${step} 与 ${m} 互质。但哈希可能给出任何步长，比如 ${badStep} 虽是奇数，也会失败。`,
  },
  small: {
    title: "教科书公式在哪里失灵",
    intro: [
      "这种走法也有代价。起点和步长的组合只有 $m^{2}/2$ 种，所以在小过滤器里，陌生键可能恰好踩着某个成员的脚印走。教科书公式假定各位置相互独立，漏掉了这一点。`plan()` 把它算了进去，会多用一些比特。（`xxh64` 方案的每个位置都取自整个哈希值，没有这个下限。）",
    ],
    try: "把目标设为百万分之一。这需要探测 1.2 亿次。看着各点逐渐稳定，也可以随时取消。",
    notice: "目标越严格、过滤器越小，教科书就错得越远。",
    target: "目标误报率",
    targetRule: "目标",
    chart: "小过滤器的误报率随键数的变化",
    x: "过滤器中的键数 n",
    promise: "教科书的承诺",
    model: "软件包的预测",
    textbook: "实测：教科书的大小",
    planned: "实测：plan() 的大小",
    bound: "零命中：低于此值",
    head: ["n", "教科书的 m", "承诺", "预测", "实测", "plan() 的 m", "plan() 实测"],
    caption: (target, probes) => `目标 ${target}，每个点探测 ${probes} 次`,
    tooFewProbes: "探测次数太少，还看不出结果。",
    miss: (keys, times) => `只有 ${keys} 个键时，教科书过滤器的误报率是目标的 ${times} 倍。`,
    missBecause: (bits, rate, plannedBits, planned) =>
      `它用 ${bits} 位，实测 ${rate}。plan() 用 ${plannedBits} 位，实测 ${planned}。`,
  },
};

export const text = { en, zh };
