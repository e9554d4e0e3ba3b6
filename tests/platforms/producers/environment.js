// Where the producers are. scripts/system.js installs Java, Guava and Go; Spark is installed here.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { condaPrefix } from "../../../scripts/conda.js";
import { root } from "../../../scripts/process.js";
import { findGoBloom, findGuava } from "../../../scripts/programs.js";

const SPARK_VERSION = "4.1.2";
const LOOPBACK = "127.0.0.1";
const SPARK_SETTINGS = `spark.master local[2]
spark.driver.host ${LOOPBACK}
spark.driver.bindAddress ${LOOPBACK}
spark.driver.memory 2g
spark.ui.enabled false
spark.log.level WARN
`;

/** The environment in which `java`, `go` and `spark-submit` run offline. It writes to `folder`. */
export function producerEnvironment(folder) {
  const spark = condaPrefix("pyspark", SPARK_VERSION);
  if (!spark) throw new Error("Spark comes from conda-forge: install micromamba, mamba or conda.");
  const settings = join(folder, "spark");
  mkdirSync(settings, { recursive: true });
  writeFileSync(join(settings, "spark-defaults.conf"), SPARK_SETTINGS);
  // Without Go modules, "/v3" in an import must be a real folder, which Debian's package lacks.
  const library = "src/github.com/bits-and-blooms/bloom";
  mkdirSync(join(folder, "go", library), { recursive: true });
  symlinkSync(join(findGoBloom(), library), join(folder, "go", library, "v3"));
  return {
    ...process.env,
    // Last, so that its Python does not replace the machine's.
    PATH: process.env.PATH + delimiter + join(spark, "bin"),
    CLASSPATH: findGuava(),
    GO111MODULE: "off",
    GOPATH: join(folder, "go") + delimiter + findGoBloom(),
    GOCACHE: join(root, "build/go"),
    CGO_ENABLED: "0",
    PYSPARK_PYTHON: join(spark, "bin/python3"),
    SPARK_CONF_DIR: settings,
    SPARK_LOCAL_DIRS: settings,
    SPARK_LOCAL_IP: LOOPBACK,
    SPARK_LOCAL_HOSTNAME: LOOPBACK,
  };
}
