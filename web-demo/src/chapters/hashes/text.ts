const en = {
  title: "More hashes are not always better",
  intro: [
    "Put $n$ keys into $m$ bits, setting $k$ bits for each. A larger $k$ gives a non-member more chances to meet a zero, but leaves fewer zeros to meet. The false-positive rate $(1 − e^{−kn/m})^{k}$ is least at $k = (m/n) ln 2$, when half the bits are set.",
    "Here is that formula put to the test. For each $k$ the page fills real filters with 2,000 keys, and counts how many non-members get through.",
  ],
  try: "Choose 16 bits per key and only 1,000 probes. Then raise the probes until the points settle on the curve.",
  notice:
    "Zero hits is not a rate of zero. No hits in N probes shows only that the rate is probably below 4 in N.",
  bitsPerKey: "Bits per key, m/n",
  probes: "Non-members probed for each k",
  probeCount: (probes: number) =>
    probes < 1e6 ? `${probes / 1000},000` : `${probes / 1e6} million`,
  chart: "False-positive rate against the number of hashes",
  x: "hashes per key, k",
  measured: "Measured rate, with 95% interval",
  formula: "Formula",
  bound: "No hits: the rate is below this",
  best: (k: number) => `best: k = ${k}`,
  head: ["k", "Hits", "Measured", "95% interval", "Formula"],
  caption: (bits: number, probes: string) => `${bits} bits per key, ${probes} probes`,
  found: (k: number) => `The formula’s best k is ${k}.`,
  foundBecause: (formula: string, measured: string, lastK: number, last: string) =>
    `It predicts ${formula}, and the page measured ${measured}. At k = ${lastK} it measured ${last}.`,
  none: (k: number, probes: string) => `No hits in ${probes} probes at k = ${k}.`,
  noneBecause: (high: string, formula: string) =>
    `The true rate could still be as high as ${high}. The formula says ${formula}.`,
};

const zh: typeof en = {
  title: "哈希并非越多越好",
  intro: [
    "把 $n$ 个键放进 $m$ 个比特，每个键置 $k$ 位。$k$ 越大，陌生键撞上 0 的机会越多，可剩下的 0 也越少。误报率 $(1 − e^{−kn/m})^{k}$ 在 $k = (m/n) ln 2$ 时最小，此时恰有一半的位是 1。",
    "下面就来检验这个公式。对每个 $k$，页面都往真实的过滤器里放入 2,000 个键，再数有多少陌生键蒙混过关。",
  ],
  try: "选每键 16 比特，只探测 1,000 次。再逐步增加探测次数，直到各点都落到曲线上。",
  notice: "零次命中不等于误报率为零。N 次探测无一命中，只说明误报率很可能低于 4/N。",
  bitsPerKey: "每键比特数 m/n",
  probes: "每个 k 探测的陌生键数",
  probeCount: (probes) => (probes < 1e4 ? `${probes / 1000},000` : `${probes / 1e4} 万`),
  chart: "误报率随哈希个数的变化",
  x: "每键哈希个数 k",
  measured: "实测误报率及 95% 区间",
  formula: "公式",
  bound: "零命中：误报率低于此值",
  best: (k) => `最优：k = ${k}`,
  head: ["k", "命中", "实测", "95% 区间", "公式"],
  caption: (bits, probes) => `每键 ${bits} 比特，探测 ${probes} 次`,
  found: (k) => `按公式，最优的 k 是 ${k}。`,
  foundBecause: (formula, measured, lastK, last) =>
    `公式预测 ${formula}，实测 ${measured}。k = ${lastK} 时，实测为 ${last}。`,
  none: (k, probes) => `k = ${k} 时，${probes} 次探测无一命中。`,
  noneBecause: (high, formula) => `真实的误报率仍可能高达 ${high}。公式给出的是 ${formula}。`,
};

export const text = { en, zh };
