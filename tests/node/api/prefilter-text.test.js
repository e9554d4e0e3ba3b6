import * as main from "bloomery";
import * as query from "bloomery/query";

const { KeyBatch, StaticFilter, textKey } = main;

describe.each([
  ["bloomery", main],
  ["bloomery/query", query],
])("asText of a Prefilter, from %s", (_, { asText, deserialize, Prefilter }) => {
  /** A guard whose filter has `listed`, in front of a source that has `source`. */
  function guarded({ listed, source = listed, allow = [], rule = "domain", ...options }) {
    const asked = [];
    function authority(key) {
      asked.push(new TextDecoder().decode(key));
      return source.includes(asked.at(-1));
    }
    const guard = new Prefilter({ authority, maxAgeMs: Infinity, ...options });
    const text = asText(guard);
    const built = StaticFilter.build(KeyBatch.fromStrings(listed ?? [], rule), {
      falsePositiveRate: 1e-9,
      allow: KeyBatch.fromStrings(allow, rule),
    });
    if (listed) guard.use(deserialize(built.serialize()));
    return { guard, text, asked };
  }

  test("asks about the listed parent, and about nothing that the filter rules out", async () => {
    const { guard, text, asked } = guarded({ listed: ["evil.example"] });
    expect(["a@www.evil.example", "good.example", ""].map((each) => text.check(each))).toEqual([
      "maybe",
      "absent",
      "absent",
    ]);
    expect(await text.has("https://www.evil.example/")).toBe(true);
    expect(await text.has("www.good.example")).toBe(false);
    expect(asked).toEqual(["evil.example"]);
    expect(guard.stats()).toEqual({
      checks: 5,
      skipped: 3,
      confirmed: 1,
      falsePositives: 0,
      unknown: 0,
    });
    // With bytes, the question is about one exact key.
    expect(await guard.has(textKey("www.evil.example", "domain"))).toBe(false);
  });

  test("goes on after a false positive, and stops at the first name that is confirmed", async () => {
    const listed = ["a.b.c.example", "b.c.example", "c.example"];
    const { text, asked } = guarded({ listed, source: listed.slice(1) });
    expect(await text.has("x.a.b.c.example")).toBe(true);
    expect(asked).toEqual(listed.slice(0, 2));
  });

  test("asks about every name while no filter can be trusted", async () => {
    const { text, asked } = guarded({ source: [], keyRule: "domain" });
    expect(text.check("a.b.example")).toBe("unknown");
    expect(await text.has("a.b.example")).toBe(false);
    expect(asked).toEqual(["a.b.example", "b.example"]);
  });

  test("stops at an allowed name only while the filter is trusted", async () => {
    const { text } = guarded({ listed: ["tv.example"], allow: ["guide.tv.example"] });
    expect(await text.has("a.guide.tv.example")).toBe(false);
    expect(await text.has("a.guide.tv.example", { createdAt: 5 })).toBe(true);
  });

  test("a noted entry covers its subdomains until it is forgotten", async () => {
    const { text } = guarded({ listed: [], source: ["new.example"] });
    text.noteAdded("*.NEW.example");
    expect(await text.has("www.new.example")).toBe(true);
    text.forget("new.example");
    expect(text.check("www.new.example")).toBe("absent");
    expect(() => text.noteAdded("https://new.example/")).toThrow(RangeError);
  });

  test("makes keys by any rule", async () => {
    const { text } = guarded({ listed: ["ada"], rule: "caseless" });
    expect([await text.has(" ADA "), await text.has("bo")]).toEqual([true, false]);
  });

  test("never confirms or denies a text that it cannot read", async () => {
    const { text, asked } = guarded({ listed: ["evil.example"] });
    const long = "語".repeat(20_000);
    expect(text.check(long)).toBe("maybe");
    await expect(text.has(long)).rejects.toThrow(RangeError);
    expect(asked).toEqual([]);
  });

  test("refuses bytes, and text before it knows a rule", async () => {
    await expect(guarded({ listed: [] }).text.has(new Uint8Array(1))).rejects.toThrow(TypeError);
    await expect(guarded({ source: [] }).text.has("a")).rejects.toThrow(/give keyRule/);
  });
});
