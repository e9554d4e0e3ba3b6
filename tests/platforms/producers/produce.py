"""Builds filters with Spark. real-filters.test.js describes the files that it reads and writes."""

from pathlib import Path
from typing import Any

from pyspark.sql import SparkSession, functions  # type: ignore[import]

PARTITIONS = 5
CAPACITY, RATE = 20_000, 0.02
COLUMN_TYPES = {"string": "string", "int32": "int", "int64": "long"}

spark = SparkSession.builder.getOrCreate()
java = spark._jvm.java
sketch = spark._jvm.org.apache.spark.util.sketch


def keys(path: str, is_hashed: bool = False) -> Any:
    column = functions.col("value").cast(COLUMN_TYPES[path.split(".")[1]])
    key = functions.xxhash64(column) if is_hashed else column
    return spark.read.text(path).select(key.alias("key"))


def save(name: str, bloom: Any, others: Any) -> None:
    answers = (bloom.mightContain(row.key) for row in others.collect())
    Path(f"{name}.answers").write_text("".join(str(int(answer)) for answer in answers))
    out = java.io.BufferedOutputStream(java.io.FileOutputStream(f"{name}.bin"))
    bloom.writeTo(out)
    out.close()


def aggregate(name: str, kind: str, is_hashed: bool = False, capacity: int = CAPACITY) -> None:
    """Each partition fills a filter of its own, and Spark merges them."""
    members = keys(f"members.{kind}", is_hashed).repartition(PARTITIONS)
    assert members.select(functions.spark_partition_id()).distinct().count() == PARTITIONS
    bloom = members._jdf.stat().bloomFilter("key", capacity, RATE)
    save(name, bloom, keys(f"others.{kind}", is_hashed))


def fill(name: str, version: str, bit_count: int, seed: int) -> None:
    """For what a DataFrame does not offer. Six probes suit 8 bits for each key."""
    chosen = sketch.BloomFilter.Version.valueOf(version)
    bloom = sketch.BloomFilter.create(chosen, bit_count // 8, bit_count, seed)
    for row in keys("members.string").collect():
        bloom.putString(row.key)
    save(name, bloom, keys("others.string"))


for kind in COLUMN_TYPES:
    aggregate(kind, kind)
    aggregate(f"xxhash64-{kind}", kind, is_hashed=True)

assert spark.conf.get("spark.sql.optimizer.runtime.bloomFilter.maxNumItems") == "4000000"
aggregate("capped", "string", capacity=10_000_000)
spark.conf.set("spark.sql.optimizer.runtime.bloomFilter.maxNumItems", 10_000_000)
spark.conf.set("spark.sql.optimizer.runtime.bloomFilter.maxNumBits", 2**33)
aggregate("uncapped", "string", capacity=10_000_000)

fill("version1", "V1", 8 * CAPACITY, 0)
fill("large", "V2", 4_500_000_000, -7)
