const en = {
  title: "Costs and limits",
  intro: [
    "**Time is O(L + k)** for an add or a lookup: hash the key’s L bytes once, then touch k bits. The number of keys does not come into it.",
  ],
  space: (loose: string, strict: string) =>
    `**Space is m bits**, fixed on the first day: ${loose} per key at a rate of 1%, and ${strict} at 0.1%.`,
  whenNot: "Do not use a filter when",
  cases: [
    "**The set is small.** A `Set` is exact. Up to about 1,000 short keys, it is also a smaller download than a filter and its code.",
    "**Most lookups are hits.** A filter saves work only on a miss.",
    "**A wrong “maybe” does harm** and nothing can confirm it. Never refuse a payment or a person on a filter’s word.",
    "**You need the keys back**, or their values, or an exact count.",
    "**The entries are ranges**, such as blocks of IP addresses. A filter matches whole keys; a sorted table finds ranges.",
    "**The list is secret.** Anyone with the filter can test guesses against it.",
    "**You cannot tell whether it is up to date.** A “no” is only as good as the filter is complete.",
  ],
  install: "For every other case",
};

const zh: typeof en = {
  title: "代价与局限",
  intro: [
    "**时间是 O(L + k)**，添加和查询都一样：把键的 L 个字节哈希一次，再访问 k 个位。这与键的数量无关。",
  ],
  space: (loose, strict) =>
    `**空间是 m 比特**，从创建那天起就定了：误报率 1% 时每键 ${loose} 比特，0.1% 时 ${strict} 比特。`,
  whenNot: "这些情况下不要用过滤器",
  cases: [
    "**集合很小。**`Set` 的结果是精确的。短键不超过约 1,000 个时，它的下载量也小于过滤器加上代码。",
    "**大多数查询都会命中。**过滤器只在查不到时才省事。",
    "**答错的“可能有”会造成伤害**，又无处确认。绝不要只凭过滤器就拒绝一笔付款或一个人。",
    "**你需要取回键**、键对应的值，或者精确的数量。",
    "**条目是区间**，比如 IP 地址段。过滤器只能匹配完整的键，区间要用有序表来查。",
    "**列表需要保密。**拿到过滤器的人都可以逐个试探。",
    "**你无法知道它是否最新。**过滤器有多完整，“没有”才有多可靠。",
  ],
  install: "其余的情况",
};

export const text = { en, zh };
