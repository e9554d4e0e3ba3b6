import { and } from "../../format.js";

const en = {
  title: "Smaller than any Bloom filter",
  intro: [
    "A Bloom filter must be ready for any key that comes next, and that costs space. If you know all the keys in advance, you can do better. This is the package’s **static filter**, a Ribbon filter.",
    "It rests on **XOR**, written ⊕. XOR compares two numbers bit by bit, and gives 1 where they differ and 0 where they agree: 110\u00a0⊕\u00a0011\u00a0=\u00a0101. So anything XORed with itself cancels out.",
    "Hash each key to a few slots and a short **fingerprint**. Then find values for the slots such that the XOR of each key’s slots equals its fingerprint. That is one equation for each key. This toy has six keys, and six slots of 3 bits.",
  ],
  table: { slot: "Slot", stored: "Stored", fingerprint: "Fingerprint", mustEqual: "Must equal" },
  solver: {
    try: "Step through the solution. First, each row gets a starting slot of its own. Then the slots are filled from the right, and the result is checked.",
    notice:
      "Only the top row is stored: 18 bits for six keys. The keys, the fingerprints and the equations are thrown away.",
    label: "The members’ equations",
    back: "Back",
    next: "Next step",
    again: "Start again",
    position: (step: number, steps: number) => `Step ${step} of ${steps}`,
    start: "Each row is an equation.",
    startBecause: (key: string, slots: number[], fingerprint: string) =>
      `The row of ${key} says: ${slots.map((slot) => `slot\u00a0${slot}`).join(" ⊕ ")} = ${fingerprint}.`,
    eliminate: (added: string, key: string) => `XOR the row of ${added} into the row of ${key}.`,
    eliminateBecause: (slot: number, next: number, sum: string) =>
      `Both started at slot ${slot}. Slots that are in both rows cancel out, so the new row starts at slot ${next}. It is a combined row, so its right side is no key’s fingerprint, but ${sum}.`,
    substitute: (slot: number, value: string) => `Slot ${slot} is ${value}.`,
    onlySlot: (key: string) => `It is the only slot left in the row of ${key}.`,
    otherSlots: (key: string, terms: string) =>
      `The rest of the row of ${key} is known, so this slot is ${terms}.`,
    checked: (holding: number, all: number) => `${holding} of the ${all} original equations hold.`,
    checkedBecause: (key: string, sum: string) =>
      `The combined rows were only a way to find the slots. Here is each key’s own row again, with its own fingerprint. For ${key}, ${sum}.`,
  },
  lookup: {
    title: "A lookup checks one equation",
    intro: [
      "To look up a key, hash it, XOR its slots, and compare the result with its fingerprint. For a member they are always equal. For a non-member they are equal only by chance: one time in $2^{r}$ with slots of $r$ bits, which is one in 8 here.",
    ],
    try: "Look up the three examples. Then pick a key that gets a “no”, and force it in.",
    notice:
      "This is the price: **you cannot add a key.** Every slot is already in use, and the filter no longer has the equations to solve them again. To change the list, build a new filter.",
    label: "The equation of the key that you look up",
    key: "Key to check",
    examples: "Example keys",
    force: "Force it in",
    undo: "Undo",
    answers: { no: "No.", member: "Maybe.", "false-positive": "Maybe, but wrongly." },
    because: {
      no: (sum: string, key: string, fingerprint: string) =>
        `${sum}, but the fingerprint of ${key} is ${fingerprint}.`,
      member: (sum: string, key: string) => `${sum}, which is the fingerprint of ${key}, a member.`,
      "false-positive": (sum: string, key: string) =>
        `${sum}, which by chance is the fingerprint of ${key}. It is not a member.`,
    },
    lost: (keys: string[]) => `${and(keys)} ${keys.length === 1 ? "is" : "are"} lost.`,
    lostBecause: (key: string, slot: number) =>
      `Slot ${slot} was changed to make ${key} match. Every member that uses this slot now gets a false “no”.`,
  },
  comparison: {
    title: "How close to the bound?",
    intro: [
      "The toy uses 3 bits per key for a rate of 1 in 8. No filter can do better: a rate of $p$ needs at least $log₂(1/p)$ bits per key. The real static filter uses a band of 64 slots where the toy uses 3, and moves the few keys that do not fit to a smaller layer.",
      "Here the package builds three files from the same keys. The blocked filter is a Bloom filter that keeps each key’s bits close together, which makes it faster but larger.",
    ],
    try: "Change the rate, and then the number of keys.",
    notice:
      "The sizes are those of whole files. With only 1,000 keys, the header and the checksum add about one bit per key. Each measured rate comes from about 100 hits, so chance can move it by a fifth.",
    keys: "Keys",
    target: "Target rate",
    caption: (keys: string, target: string) => `${keys} keys, a target of ${target}`,
    kinds: { blocked: "Blocked Bloom", bloom: "Bloom", static: "Static" },
    note: (rate: string, canAdd: boolean) =>
      `measured ${rate}; ${canAdd ? "can" : "cannot"} add keys`,
    bound: "The bound",
    boundNote: "no filter is smaller",
    perKey: (bits: string) => `${bits} bits per key`,
    head: ["Kind", "File size", "Bits per key", "Members found", "Non-members probed", "Hits"],
    saving: (share: string) => `The static filter is ${share} smaller than the Bloom filter.`,
    savingBecause: (fixed: string, bloom: string) =>
      `It is ${fixed} above the bound. The Bloom filter is ${bloom} above it.`,
  },
};

const zh: typeof en = {
  title: "比任何布隆过滤器都小",
  intro: [
    "布隆过滤器必须随时准备接收任何新键，这要占用空间。如果事先就知道全部的键，就能做得更小。这就是软件包里的**静态过滤器**，一种 Ribbon 过滤器。",
    "它的基础是**异或**，记作 ⊕。异或逐位比较两个数，不同的位得 1，相同的位得 0：110\u00a0⊕\u00a0011\u00a0=\u00a0101。所以任何数与自己异或，都会抵消。",
    "把每个键哈希成几个槽位和一个很短的**指纹**。再给各个槽位找一组值，使每个键的槽位异或起来正好等于它的指纹。这样每个键就是一个方程。下面的玩具有六个键、六个槽位，每个槽位 3 比特。",
  ],
  table: { slot: "槽位", stored: "存储值", fingerprint: "指纹", mustEqual: "应等于" },
  solver: {
    try: "一步步解这个方程组。先让每一行从不同的槽位开始，再从右往左填出各个槽位，最后验算。",
    notice: "存下来的只有最上面一行：六个键，共 18 比特。键、指纹和方程全都丢掉了。",
    label: "各成员的方程",
    back: "上一步",
    next: "下一步",
    again: "从头再来",
    position: (step, steps) => `第 ${step} 步，共 ${steps} 步`,
    start: "每一行都是一个方程。",
    startBecause: (key, slots, fingerprint) =>
      `${key}这一行表示：${slots.map((slot) => `槽位\u00a0${slot}`).join(" ⊕ ")} = ${fingerprint}。`,
    eliminate: (added, key) => `把${added}这一行异或到${key}这一行上。`,
    eliminateBecause: (slot, next, sum) =>
      `两行都从槽位 ${slot} 开始。两行共有的槽位相互抵消，所以新的一行从槽位 ${next} 开始。这是合并出来的行，所以等号右边不再是某个键的指纹，而是 ${sum}。`,
    substitute: (slot, value) => `槽位 ${slot} 是 ${value}。`,
    onlySlot: (key) => `${key}这一行只剩下这一个槽位。`,
    otherSlots: (key, terms) => `${key}这一行的其余部分都已知，所以这个槽位等于 ${terms}。`,
    checked: (holding, all) => `原来的 ${all} 个方程中，${holding} 个成立。`,
    checkedBecause: (key, sum) =>
      `合并的行只是求解的手段。这里又换回了每个键自己的那一行和自己的指纹。以${key}为例：${sum}。`,
  },
  lookup: {
    title: "查询就是验算一个方程",
    intro: [
      "查询一个键：对它做哈希，把它的槽位异或起来，再与它的指纹比较。成员的两个值一定相等；陌生键只会碰巧相等：槽位有 $r$ 比特时，每 $2^{r}$ 次才有一次，在这里是八分之一。",
    ],
    try: "查一查三个示例。再选一个得到“没有”的键，把它强行加进去。",
    notice:
      "这就是代价：**不能再添加键。**每个槽位都已被占用，过滤器也没有保留方程，无法重新求解。列表变了，就重新构建一个过滤器。",
    label: "所查询的键的方程",
    key: "要验算的键",
    examples: "示例键",
    force: "强行加入",
    undo: "撤销",
    answers: { no: "没有。", member: "可能有。", "false-positive": "可能有，但答错了。" },
    because: {
      no: (sum, key, fingerprint) => `${sum}，而${key}的指纹是 ${fingerprint}。`,
      member: (sum, key) => `${sum}，正是成员${key}的指纹。`,
      "false-positive": (sum, key) => `${sum}，碰巧等于${key}的指纹，可它并不是成员。`,
    },
    lost: (keys) => `${keys.join("、")}丢失了。`,
    lostBecause: (key, slot) =>
      `为了让${key}命中，槽位 ${slot} 被改写了。用到这个槽位的成员，现在都会得到错误的“没有”。`,
  },
  comparison: {
    title: "离理论下限有多远？",
    intro: [
      "玩具用每键 3 比特，得到八分之一的误报率。任何过滤器都不可能更省：误报率为 $p$ 时，每个键至少需要 $log₂(1/p)$ 比特。玩具的每个方程最多跨 3 个槽位，真正的静态过滤器跨 64 个，并把少数放不下的键移到更小的下一层。",
      "下面，软件包用同一批键构建三个文件。分块过滤器也是布隆过滤器，只是把每个键的位集中放在一起，因此更快，但也更大。",
    ],
    try: "先改变误报率，再改变键的数量。",
    notice:
      "这里量的是整个文件。只有 1,000 个键时，文件头和校验和会让每个键多出约 1 比特。每个实测误报率只来自约 100 次命中，随机偏差可达两成。",
    keys: "键数",
    target: "目标误报率",
    caption: (keys, target) => `${keys} 个键，目标误报率 ${target}`,
    kinds: { blocked: "分块布隆", bloom: "布隆", static: "静态" },
    note: (rate, canAdd) => `实测 ${rate}；${canAdd ? "可以" : "不能"}添加键`,
    bound: "理论下限",
    boundNote: "任何过滤器都不会更小",
    perKey: (bits) => `每键 ${bits} 比特`,
    head: ["种类", "文件大小", "每键比特数", "查到的成员", "探测的陌生键", "命中"],
    saving: (share) => `静态过滤器比布隆过滤器小 ${share}。`,
    savingBecause: (fixed, bloom) => `它比下限多 ${fixed}，而布隆过滤器多 ${bloom}。`,
  },
};

export const text = { en, zh };
