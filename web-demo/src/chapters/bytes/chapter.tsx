import { type AnyFilter, BloomFilter, deserialize, FilterError, KeyBatch } from "bloomery";
import { useMemo, useState } from "preact/hooks";
import { count, quoted, size } from "../../format.js";
import { useText } from "../../language.js";
import { type Chapter, Figure } from "../../page/chapter.js";
import { WORDS } from "../../sample.js";
import { Code } from "../../widgets/code.js";
import { Button } from "../../widgets/controls.js";
import { download, FileButton } from "../../widgets/files.js";
import { KeyQuery } from "../../widgets/key-query.js";
import { Verdict } from "../../widgets/meaning.js";
import { HexView } from "./hex-view.js";
import { fieldsOf, valuesOf } from "./layout.js";
import "./style.css";
import { text } from "./text.js";

const SAMPLE_NAME = "pantry.bloom";
const MOST_BYTES = 32e6;

function sampleFile() {
  const filter = BloomFilter.forCapacity({
    capacity: 20,
    falsePositiveRate: 0.01,
    keyRule: "text",
  });
  filter.addMany(KeyBatch.fromStrings(WORDS.slice(0, 20), "text"));
  return {
    name: SAMPLE_NAME,
    bytes: filter.serialize({ generation: 1, asOf: Date.UTC(2026, 0, 1) }),
  };
}

const damagedName = (name: string) => (name.startsWith("damaged-") ? name : `damaged-${name}`);

function open(bytes: Uint8Array): { filter?: AnyFilter; error?: FilterError } {
  try {
    return { filter: deserialize(bytes) };
  } catch (error) {
    if (error instanceof FilterError) return { error };
    throw error;
  }
}

function Bytes() {
  const t = useText(text);
  const [sample] = useState(sampleFile);
  const [file, setFile] = useState(sample);
  const [bytes, setBytes] = useState<Uint8Array>(file.bytes);
  const [unopened, setUnopened] = useState<{ name: string; error?: Error }>();
  const original = useMemo(() => open(file.bytes), [file]);
  const { filter, error } = useMemo(
    () => (bytes === file.bytes ? original : open(bytes)),
    [bytes, file, original],
  );
  const savedName = error ? damagedName(file.name) : file.name;

  function change(next: Uint8Array) {
    setUnopened(undefined);
    setBytes(next);
  }

  function show(next: typeof file) {
    setFile(next);
    change(next.bytes);
  }

  async function load(chosen: File) {
    const { name } = chosen;
    if (chosen.size > MOST_BYTES) return setUnopened({ name });
    try {
      show({ name, bytes: new Uint8Array(await chosen.arrayBuffer()) });
    } catch (error) {
      setUnopened({ name, error: error as Error });
    }
  }

  return (
    <Figure text={t}>
      <div class="buttons">
        <Button unavailable={bytes.length === 0} onClick={() => change(bytes.subarray(0, -1))}>
          {t.cut}
        </Button>
        <Button unavailable={bytes === file.bytes} onClick={() => change(file.bytes)}>
          {t.repair}
        </Button>
        <Button onClick={() => download(savedName, bytes)}>{t.download}</Button>
        <FileButton label={t.load} onFile={(chosen) => void load(chosen)} />
        <Button unavailable={bytes === sample.bytes && !unopened} onClick={() => show(sample)}>
          {t.reset}
        </Button>
      </div>
      <div class="file">
        <HexView
          label={t.view(quoted(file.name))}
          fields={fieldsOf(file.bytes.length, original.filter)}
          values={original.filter ? valuesOf(original.filter, file.bytes.length) : {}}
          original={file.bytes}
          bytes={bytes}
          onFlip={(offset) => change(bytes.with(offset, bytes[offset] ^ 1))}
        />
        {unopened ? (
          <Verdict meaning="neutral" title={t.notOpened(quoted(unopened.name))}>
            {unopened.error?.message ?? t.tooLarge(size(MOST_BYTES))}
          </Verdict>
        ) : (
          <Verdict
            meaning={error ? "broken" : "neutral"}
            title={error ? t.refused(quoted(file.name), error.code) : t.loads(quoted(file.name))}
          >
            {error && t.glosses[error.code]}
            {error ? <span lang="en">{error.message}</span> : t.loadsBecause(count(bytes.length))}
          </Verdict>
        )}
      </div>
      {filter && <KeyQuery filter={filter} example="walnut" />}
      {file === sample && (
        <Code label={t.command} code={`npx bloomery query ${savedName} apple walnut`} />
      )}
    </Figure>
  );
}

export const bytes: Chapter = { id: "bytes", text, Body: Bytes };
